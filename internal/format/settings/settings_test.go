package settings

import (
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// resolve takes each text as a layer, and the files as the user's own rulebooks.
func resolve(files map[string]string, texts ...string) (*Settings, error) {
	var layers [][]Line
	for i, text := range texts {
		lines, err := Parse(string(rune('a'+i)), text)
		if err != nil {
			return nil, err
		}
		layers = append(layers, lines)
	}
	return Resolve(func(l Line) ([]Line, error) {
		if text, ok := files[l.Value]; ok {
			return Parse(l.Value, text)
		}
		return nil, fs.ErrNotExist
	}, layers...)
}

func TestAPrintedRulebookIsTheBuiltInOne(t *testing.T) {
	for _, name := range Names() {
		text, _ := Builtin(name)
		own, err := resolve(map[string]string{"own": text}, "rules = own")
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		own.Book.Name = name
		if !reflect.DeepEqual(&own.Book, Book(name)) {
			t.Errorf("%s reads as %+v", name, own.Book)
		}
	}
	files, _ := rulebooks.ReadDir("rulebooks")
	for _, file := range files {
		if !slices.ContainsFunc(Names(), func(name string) bool { return Family(name)+".rules" == file.Name() }) {
			t.Errorf("no name leads to %s", file.Name())
		}
	}
}

func TestLayers(t *testing.T) {
	files := map[string]string{"own": "rules = chess\ntiebreaks = KS\n"}
	for _, test := range []struct {
		layers    []string
		win       int
		tieBreaks string
	}{
		{[]string{"rules = chess"}, 1, "BH/C1 BH SB DE WIN"},
		{[]string{"points = 3-1-0\ntiebreaks = PTS, DE", "rules = chess"}, 3, "DE"},
		{[]string{"points = 3-1-0\ntiebreaks = DE", "rules = own"}, 3, "KS"},
		{[]string{"rules = own", "Tiebreaks: 'WIN'"}, 1, "WIN"},
		{[]string{"rules = own", "rules = uefa\ntiebreaks = none"}, 3, ""},
		{[]string{"swiss tiebreaks = BH\r\n# a comment\r\ntiebreaks = SB\rrules = CHESS"}, 1, "BH"},
	} {
		s, err := resolve(files, test.layers...)
		if err != nil {
			t.Fatalf("%q: %v", test.layers, err)
		}
		if got := strings.Join(rulebook.Codes(s.Book.For("swiss")), " "); got != test.tieBreaks || s.Book.Points.Win != event.Whole(test.win) {
			t.Errorf("%q: got %s, and %v for a win", test.layers, got, s.Book.Points.Win)
		}
	}
}

func TestPoints(t *testing.T) {
	s, err := resolve(nil, "bye = 0,5\nrules = chess\npoints = 2 / 1 / ½")
	want := rulebook.Scale{Win: 2 * event.One, Draw: event.One, Loss: event.Half, ForfeitWin: 2 * event.One, Bye: event.Half}
	if err != nil || s.Book.Points != want {
		t.Errorf("got %+v, %v", s, err)
	}
}

func TestFaults(t *testing.T) {
	files := map[string]string{"loop": "rules = loop", "bare": "tiebreaks = GD", "no-format": "results = badminton\npoints = 1-0-0"}
	for text, want := range map[string]string{
		"rules = chess\nwhat":                        "a:2: settings.not_a_setting",
		"colour = red\nedition = 2023":               "a:1: settings.unknown_key a:2: common.not_a_choice",
		"split = 6\nsplit = 8":                       "a:2: settings.twice",
		"split = six":                                "a:1: settings.bad_number",
		"points = 0-1-3":                             "a:1: settings.bad_points",
		"points = 3-1":                               "a:1: settings.bad_points",
		"points = 1-0--1":                            "a:1: settings.bad_points",
		"adjust = North":                             "a:1: settings.bad_adjustment",
		"fact = GD:North=1":                          "a:1: settings.bad_fact",
		"rules = loop":                               "loop:1: settings.circle",
		"rules = bare":                               "bare: settings.lacks bare: settings.lacks",
		"rules = no-format":                          "no-format: settings.lacks",
		"rules = uefa\nscoring = bwf-21":             "uefa: settings.scoring_without_badminton",
		"rules = uefa\ntiebreaks = GD, XY\nbye = -1": "a:2: rulebook.unknown_criterion a:3: settings.bad_points",
	} {
		_, err := resolve(files, text)
		var got []string
		for _, f := range fault.Of(err) {
			got = append(got, f.Place.String()+": "+f.Phrase.Code)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %s", text, got, want)
		}
	}
}

func TestSettingsAboutEntries(t *testing.T) {
	events := func() (men, mixed *event.Event) {
		men, mixed = new(event.Event), new(event.Event)
		men.Enter(event.Entry{Name: "Anan #12"})
		men.Enter(event.Entry{Name: "A=B: United"})
		mixed.Enter(event.Entry{Name: "Anan #12"})
		mixed.Enter(event.Entry{Name: "Dao"})
		return men, mixed
	}
	s, err := resolve(nil, "adjust = a=b: united = -1,5 @ 3: late = again\nfact = cards: Anan #12 = 4\nfact = LOTS:Dao=1",
		"adjust = a=b: united = -1,5 @ 3: late = again")
	if err != nil {
		t.Fatal(err)
	}
	men, mixed := events()
	if err := s.Apply([]*event.Event{men}, []*event.Event{mixed}); err != nil {
		t.Fatal(err)
	}
	if want := []event.Adjustment{{Entry: 2, Points: -3 * event.Half, Round: 3, Reason: "late = again"}}; !slices.Equal(men.Adjustments, want) {
		t.Errorf("got %+v", men.Adjustments)
	}
	if want := []event.TieBreakValue{{Code: "CARDS", Entry: 1, Value: event.Whole(4)}}; !slices.Equal(men.TieBreakValues, want) || mixed.TieBreakValues != nil {
		t.Errorf("got %+v and %+v", men.TieBreakValues, mixed.TieBreakValues)
	}
	men, mixed = events()
	if got := fault.Codes(s.Apply([]*event.Event{men, mixed}, nil)); !slices.Equal(got, []string{"settings.several_entries"}) {
		t.Errorf("a name in two events: got %v", got)
	}
	if got := fault.Codes(s.Apply([]*event.Event{men}, nil)); !slices.Equal(got, []string{"settings.no_such_entry"}) {
		t.Errorf("an unknown name: got %v", got)
	}
}

// Whatever is accepted means the same once it is flattened and written out.
func FuzzSettings(f *testing.F) {
	for _, name := range []string{"chess", "2x21", "la-liga"} {
		text, _ := Builtin(name)
		f.Add(text + "adjust = A=-1@2:late\nfact = LOTS:A=1\n")
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := resolve(nil, text)
		if err != nil {
			return
		}
		lines, _ := Parse("a", text)
		var written strings.Builder
		for _, line := range Flatten(lines) {
			written.WriteString(line.String() + "\n")
		}
		if again, err := resolve(nil, written.String()); err != nil || !reflect.DeepEqual(again.Book, s.Book) || len(again.claims) != len(s.claims) {
			t.Errorf("%q is written %q, which reads as %+v, %v", text, &written, again, err)
		}
	})
}
