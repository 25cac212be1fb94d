package advice

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	bracket "github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/stages"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// A Sequel is a stage that may follow an event's last.
type Sequel struct {
	Name  phrase.Phrase
	Plan  stages.Plan
	Upper int  // a split's upper half
	Due   bool // without it, or another, the event has no winner or is cut short
}

// Next returns the sensible ways for a drawn event to go on, the usual one first.
func Next(e *event.Event, book *rulebook.Rulebook) []Sequel {
	last := stages.LastTable(e)
	if last == 0 || bracket.Is(e, last) {
		return nil
	}
	report, err := standings.Rank(e, book, standings.Options{Stage: last})
	if err != nil {
		return nil
	}
	if len(report.Tables) > 1 && report.System != event.Split {
		return afterGroups(report.Tables)
	}
	return afterTable(report, book)
}

func afterGroups(tables []standings.Table) []Sequel {
	groups := len(tables)
	through := groups * advancing
	sequels := []Sequel{{
		Name: phrase.New("sequel.top_two", "count", through), Plan: stages.Plan{System: event.Knockout, Advance: advancing}, Due: true,
	}}
	thirds := len(slices.DeleteFunc(slices.Clone(tables), func(t standings.Table) bool { return len(t.Rows) <= advancing }))
	if best := bracket.Size(through) - through; best > 0 && best <= thirds {
		sequels = append(sequels, Sequel{
			Name: phrase.New("sequel.best_thirds", "count", through+best, "best", best),
			Plan: stages.Plan{System: event.Knockout, Advance: advancing, Best: best},
		})
	}
	sequels = append(sequels, Sequel{Name: phrase.New("sequel.winners", "count", groups), Plan: stages.Plan{System: event.Knockout, Advance: 1}})
	if further := ceil(through, 4); further > 1 {
		return append(sequels, Sequel{Name: phrase.New("sequel.groups", "count", further), Plan: stages.Plan{System: stages.Groups, Advance: advancing, Groups: further}})
	}
	return append(sequels, Sequel{Name: phrase.New("sequel.final_group", "count", through), Plan: stages.Plan{System: event.RoundRobin, Advance: advancing}})
}

func afterTable(report *standings.Report, book *rulebook.Rulebook) (sequels []Sequel) {
	table := report.Tables[0]
	rows, entries := table.Rows, len(table.Rows)
	if report.System == event.RoundRobin && entries >= 4 {
		upper := cmp.Or(book.Split.Upper, entries/2)
		sequels = append(sequels, Sequel{
			Name: phrase.New("sequel.split", "upper", upper, "lower", entries-upper), Plan: stages.Plan{System: event.Split},
			Upper: upper, Due: book.Split.Upper > 0,
		})
	}
	if entries > 2 {
		through := min(4, bracket.Size(entries)/2)
		sequels = append(sequels, Sequel{Name: phrase.New("sequel.top", "count", through), Plan: stages.Plan{System: event.Knockout, Advance: through}})
	}
	playedOff := len(report.Event.Stages) > report.Stage
	if table.Finished && entries > 1 && rows[0].Points == rows[1].Points && (rows[0].Shared || !playedOff) {
		playOff := Sequel{Name: phrase.New("sequel.play_off"), Plan: stages.Plan{System: event.PlayOff, Places: [2]int{1}}, Due: rows[0].Shared}
		if len(sequels) > 0 && sequels[0].Due {
			return append(sequels, playOff)
		}
		return slices.Insert(sequels, 0, playOff)
	}
	return sequels
}

// Due returns the index of the sequel that is due, or -1 if the event may end here.
func Due(sequels []Sequel) int {
	return slices.IndexFunc(sequels, func(s Sequel) bool { return s.Due })
}
