package prospects_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/prospects"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/rules/outlook"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// league has played its first match, and has left both of those between the
// first and the third entry.
func league() (*event.Event, *rulebook.Rulebook) {
	resolved, _ := settings.Resolve(nil, []settings.Line{{Key: "rules", Value: "uefa"}})
	e := &event.Event{Stages: []event.Stage{{System: "round-robin"}}}
	for _, name := range []string{"North", "East v West", "South - 2"} {
		e.Enter(event.Entry{Name: name})
	}
	for i, sides := range [][2]event.EntryID{{1, 2}, {3, 1}, {1, 3}, {2, 3}} {
		e.Matches = append(e.Matches, event.Match{Stage: 1, Round: i + 1, Sides: sides})
	}
	e.Matches[0].Result, _ = resolved.Book.Notation.Read("1-0", false)
	return e, &resolved.Book
}

func TestReadWhatIfs(t *testing.T) {
	e, book := league()
	o, _ := outlook.New(e, book, outlook.Options{})
	for texts, want := range map[string]string{
		"north=WIN":                     "1: 0-1",
		"North=loss;North = เสมอ":       "1: 1-0, 2: 0-0",
		"North v South - 2=3-1":         "2: 3-1",
		"South - 2 - East v West=2-0":   "3: 0-2",
		"East v West=win":               "3: 1-0",
		"East v West vs North=5-0":      "0: 0-5",
		"North v East v West=":          "0: ",
		"North=1-0":                     "outlook.bad_what_if",
		"North":                         "outlook.bad_what_if",
		"=win":                          "outlook.bad_what_if",
		"Nort=win":                      "settings.no_such_entry",
		"North v North=1-0":             "outlook.no_match_for",
		"North=win;North=win;North=win": "outlook.no_match_for",
		"North v South - 2=lots":        "notation.unknown",
	} {
		suppositions, err := prospects.ReadWhatIfs(o, book.Notation, strings.Split(texts, ";"))
		got := fault.Codes(err)
		for _, s := range suppositions {
			if err == nil {
				got = append(got, fmt.Sprintf("%d: %s", s.Match, book.Notation.Write(s.Result)))
			}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %v, want %s", texts, got, want)
		}
	}
}

func FuzzReadWhatIfs(f *testing.F) {
	f.Add("North=win", "South - 2 v North=2-2")
	e, book := league()
	o, _ := outlook.New(e, book, outlook.Options{})
	f.Fuzz(func(t *testing.T, first, second string) {
		suppositions, err := prospects.ReadWhatIfs(o, book.Notation, []string{first, second})
		if err != nil {
			return
		}
		if _, err := outlook.New(e, book, outlook.Options{Suppose: suppositions}); err != nil || suppositions[0].Match == suppositions[1].Match {
			t.Errorf("%+v: %v", suppositions, err)
		}
	})
}
