package trf

import (
	"strings"
	"unicode"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
)

// Gaps are what the report of an event would leave blank, and a rating officer
// will ask for.
type Gaps struct {
	Details []phrase.Phrase // of the tournament
	Players []PlayersGap
	Undated int // rounds with no date
	Open    int // games with no result
}

// A PlayersGap is a particular, and the players who lack it.
type PlayersGap struct {
	What  phrase.Phrase
	Names []string
}

// IsNone reports whether the report is complete.
func (g Gaps) IsNone() bool { return len(g.Details)+len(g.Players)+g.Undated+g.Open == 0 }

// GapsOf looks through a chess event. A player with no rating is taken to be unrated.
func GapsOf(e *event.Event) (g Gaps) {
	d := e.Details
	for _, detail := range []struct{ name, text string }{
		{"city", d.City}, {"federation", d.Federation}, {"start", d.Start.String()}, {"end", d.End.String()},
		{"arbiter", d.Arbiter}, {"time_control", d.TimeControl},
	} {
		if detail.text == "" {
			g.Details = append(g.Details, phrase.New("trf.gap."+detail.name))
		}
	}
	if d.TimeControl != "" && encodeTimeControl(d.TimeControl) == "" {
		g.Details = append(g.Details, phrase.New("trf.gap.time_in_figures"))
	}
	for at, name := range []string{"latin_name", "fide_id", "federation", "born", "sex"} {
		gap := PlayersGap{What: phrase.New("trf.gap." + name)}
		for _, entry := range e.Entries {
			p := personOf(entry)
			lacks := [...]bool{!isLatin(p.Name), p.FideID == "", entry.Federation == "", p.Born == event.Date{}, p.Sex == ""}
			if lacks[at] {
				gap.Names = append(gap.Names, entry.Name)
			}
		}
		if gap.Names != nil {
			g.Players = append(g.Players, gap)
		}
	}
	dated := map[[2]int]bool{}
	for _, m := range e.Matches {
		round := [2]int{m.Stage, m.Round}
		dated[round] = dated[round] || m.Date.Month != 0
		if m.IsOpen() {
			g.Open++
		}
	}
	for _, isDated := range dated {
		if !isDated {
			g.Undated++
		}
	}
	return g
}

// isLatin reports whether a name is in the letters of FIDE's rating list.
func isLatin(name string) bool {
	return !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Common) })
}

func personOf(entry event.Entry) event.Person {
	if len(entry.People) == 1 {
		return entry.People[0]
	}
	return event.Person{Name: entry.Name}
}
