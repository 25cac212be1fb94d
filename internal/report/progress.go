package report

import (
	"slices"

	"github.com/drawhall/drawhall/internal/advice"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/stages"
)

// A Step is what the organiser has to do next. Programs see its text.
type Step string

// The steps.
const (
	AddEntries   Step = "entries"
	Draw         Step = "draw"
	EnterResults Step = "results"
	NextRound    Step = "round"
	NextStage    Step = "stage"
	Nothing      Step = "none" // the event is finished
)

// Progress says how far an event has come.
type Progress struct {
	Played, All int           // matches
	Summary     phrase.Phrase // "3 of 15 matches played"
	Next        Step
	Action      phrase.Phrase // the next step in words: "Enter results"
}

// Progress returns how far the event has come, and what is to be done next.
func (e Event) Progress() Progress {
	var p Progress
	p.Played, p.All = Count(e.CountingMatches())
	p.Next, p.Summary = e.nextStep(p.Played, p.All)
	p.Action = p.Next.Describe()
	if p.Next == NextRound {
		p.Action = phrase.New("rounds.pair", "round", e.RoundsPaired(len(e.Stages))+1)
	}
	return p
}

func (e Event) nextStep(played, all int) (Step, phrase.Phrase) {
	last := len(e.Stages)
	round := e.RoundsPaired(last)
	switch {
	case len(e.Matches) == 0 && len(e.field()) < 2:
		return AddEntries, phrase.New("progress.no_entries")
	case last == 0:
		return Draw, phrase.New("progress.not_drawn")
	case pairing.IsUnderWay(e.Event, e.Book) && !slices.ContainsFunc(e.Matches, holdsUpPairing):
		return NextRound, phrase.New("rounds.over", "round", round)
	case played < all && e.Stages[last-1].Traits().PairsRounds:
		return EnterResults, phrase.New("rounds.in_play", "round", pairing.Title(e.Event, e.Book, last, round), "count", all-played)
	case played < all:
		return EnterResults, phrase.New("progress.played", "played", played, "all", all)
	case e.lacksMatches():
		return NextRound, phrase.New("progress.round_over")
	case advice.Due(e.NextStages()) >= 0:
		return NextStage, phrase.New("progress.stage_over")
	}
	if first, decided := e.Leaders(); decided {
		return Nothing, phrase.New("draw.champion", "name", e.Entry(first[0]).Name)
	}
	return Nothing, phrase.New("progress.finished")
}

// holdsUpPairing knows that an adjourned game counts as a draw meanwhile.
func holdsUpPairing(m event.Match) bool { return m.IsOpen() && m.Result.Kind != event.Adjourned }

// lacksMatches reports whether the results call for matches that are not written yet, as
// on the sheet of a knockout. The desk writes them by itself.
func (e Event) lacksMatches() bool {
	last := len(e.Stages)
	matches, err := stages.Follow(e.Event, e.Book, last)
	return err == nil && len(matches) > len(e.MatchesOf(last))
}

// Describe words a step as a button does. After the last, that leads to the standings.
func (s Step) Describe() phrase.Phrase {
	switch s {
	case AddEntries:
		return phrase.New("progress.add_entries")
	case Draw:
		return phrase.New("progress.draw")
	case EnterResults:
		return phrase.New("progress.results")
	case NextStage:
		return phrase.New("progress.next_stage")
	}
	return phrase.New("progress.standings")
}
