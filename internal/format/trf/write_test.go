package trf

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/roundrobin"
)

// records writes a report, and returns its lines of some kinds.
func records(t *testing.T, report *Report, kinds string) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, report); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(out.String()), "\r\n")
	lines = slices.DeleteFunc(lines, func(line string) bool { return !strings.Contains(kinds, line[:3]) })
	return strings.Join(lines, "\n")
}

func TestRecordsAreWritten(t *testing.T) {
	const national = "THA    1      Ash                               1850"
	for _, c := range []struct{ given, kinds, want string }{
		{"XXR 5\nXXC black1", "142 152 182 XXR XXC", "142 5\n152 B\n182 Drawhall\nXXR 5\nXXC black1"},
		{"XXR 5\nXXP 1 4", "260 XXP", "260 001 005    1    4\nXXP    1    4"},
		{"XXR 5\nXXP 1 4\n260 001 005    1    4", "260 XXP", "260 001 005    1    4\nXXP    1    4"},
		{"260   2   3    1    4", "260 XXP", "260 002 003    1    4"},
		{"XXR 5\n192 FIDE_DUTCH_BAKU", "250 XXA",
			"XXA    1  1.0  1.0  0.5\nXXA    2  1.0  1.0  0.5\n250       1.0 001 002    1    2\n250       0.5 003 003    1    2"},
		{"XXA    1  1.0\nXXA    3       1.0", "250", "250       1.0 001 001    1    1\n250       1.0 002 002    3    3"},
		{"XXS W=3 D=1 PAB=3", "162", "162  W 3.0    D 1.0"},
		{"BBU  0.5", "162", "162  P 0.5"},
		{"162  W 1.0    A 0.0", "162", ""},
		{"212 PTS", "202 212", "212 PTS"},
		{"122 90 min + 30 s a move", "222", "222 5400+30"},
		{"240 H 002    3\n240 Z 004    1    2", "240 XXZ", "240 H 002    3\n240 Z 004    1    2\nXXZ    3"},
		{"192 FIDE_DUBOV\n182 Other 2.1\n122 90+30\n222 40/6000:900", "182 192 222", "182 Other 2.1\n192 FIDE_DUBOV\n222 40/6000:900"},
		{"192 FIDE_DUTCH_2017\n" + national + "\n### note\nXXQ 1", "192 THA ### XXQ", "### note\n192 FIDE_DUTCH_2017\n" + national + "\nXXQ 1"},
		{"202 EDE,BC\n310   1 Team\n240 H 002  001", "202 240 310 XXZ", "202 EDE,BC\n240 H 002  001\n310   1 Team"},
	} {
		read, err := Read("", afterOneRound+c.given)
		if err != nil {
			t.Fatal(err)
		}
		if got := records(t, read, c.kinds); got != c.want {
			t.Errorf("%q is written as %q, not %q", c.given, got, c.want)
		}
	}
}

func TestRoundsToComeStayOutOfThePlayersRecords(t *testing.T) {
	read, _ := Read("", "192 FIDE_DUTCH\n142 3\n"+strings.Replace(afterOneRound, "1 b 0", "1 b 0            0000 - H", 1))
	read.Event.Entry(2).Withdrawn = true
	read.Event.Constraints.Absences = []event.Absence{{Entry: 4, Stage: 1, Round: 2, Worth: event.Draw}}
	report, _ := NewReport([]*event.Event{read.Event}, settings.Book("chess"), read.Settings)
	want := `202 BH/C1,BH,SB,DE,WIN
001    1      Ash                               2200                             1.0    1     3 w 1
001    2      Birch                             2100                             0.0    3     4 b 0
001    3      Cedar                             2000                             0.0    3     1 b 0
001    4      Dale                              1900                             1.0    1     2 w 1
240 H 002    4
240 Z 002    2
240 H 003    3
240 Z 003    2`
	if got := records(t, report, "001 202 240"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestABergerTableIsNamed(t *testing.T) {
	for _, c := range []struct {
		entries, cycles int
		variant         roundrobin.Variant
		want            string
	}{
		{6, 1, roundrobin.FIDE, "192 BERGER_ROUNDROBIN"},
		{5, 1, roundrobin.FIDE, "192 BERGER_ROUNDROBIN"},
		{6, 2, roundrobin.Plain, "192 BERGER_DOUBLEROUNDROBIN"},
		{6, 2, roundrobin.FIDE, "192 FIDE_DOUBLEROUNDROBIN"},
		{4, 3, roundrobin.Plain, "192 BERGER_ROUNDROBIN_G3"},
		{6, 2, roundrobin.League, "192 CUSTOM_ROUNDROBIN"},
	} {
		// As on a sheet, the entries have no start numbers, and their ids are others.
		e := &event.Event{Stages: []event.Stage{{System: "round-robin"}}}
		for range c.entries {
			e.Enter(event.Entry{})
		}
		table, _ := roundrobin.New(c.entries, c.cycles, c.variant)
		for p := range table.All() {
			if p.Away > 0 {
				sides := [2]event.EntryID{event.EntryID(p.Home%c.entries + 1), event.EntryID(p.Away%c.entries + 1)}
				e.Matches = append(e.Matches, event.Match{Stage: 1, Round: p.Round, Sides: sides})
			}
		}
		if got := records(t, &Report{Event: e}, "192"); got != c.want {
			t.Errorf("%+v is written as %q", c, got)
		}
	}
}

func TestAFileThatIsCutOffHasOneFault(t *testing.T) {
	lines := strings.SplitAfter(afterOneRound, "\n")
	_, err := Read("", lines[0]+lines[1])
	if got := fault.Codes(err); !slices.Equal(got, []string{"crosstable.cut_off"}) {
		t.Errorf("got %v", got)
	}
}

var timeControls = map[string]string{
	"90+30": "5400+30", `90'+30"`: "5400+30", "3 min + 2 s": "180+2", "G/60 inc 5": "3600+5", "15+0": "900", "2 hours": "7200",
	"๙๐ นาที เพิ่ม 30 วินาทีต่อตา":                                  "5400+30",
	"100 min for 40 moves + 15 min, with 30 sec a move from move 1": "40/6000+30:900+30",
	"40 moves in 2 h, then 30 minutes":                              "40/7200:1800",

	"120 min for 40 moves + 30 min + 30 s": "", "5 min + 3 s delay": "", "1.5 hours": "", "rapid": "", "": "", "90 min + 30": "",
}

func TestTimeControls(t *testing.T) {
	for text, want := range timeControls {
		if got := encodeTimeControl(text); got != want {
			t.Errorf("%q is written as %q, not %q", text, got, want)
		}
	}
}

// Whatever is written follows the grammar of record 222.
func FuzzTimeControl(f *testing.F) {
	for text := range timeControls {
		f.Add(text)
	}
	grammar := regexp.MustCompile(`^((\d+/\d+(\+\d+)?:)*\d+(\+\d+)?)?$`)
	f.Fuzz(func(t *testing.T, text string) {
		if got := encodeTimeControl(text); !grammar.MatchString(got) {
			t.Errorf("%q is written as %q", text, got)
		}
	})
}
