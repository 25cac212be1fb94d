package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
)

// withLastRound runs the rest of a command, if a round is the last that a Swiss has.
func (d *decision) withLastRound(id EventID, round int, rest func(*Event) error) error {
	return d.within(id, func(e *Event) error {
		switch {
		case !e.IsSwiss():
			return errNoSwiss
		case round < 1 || round != e.LastPaired():
			return fault.Conflict.New("conflict.round", "round", round)
		}
		return rest(e)
	})
}

// ChangeRound lets two entries change places in the last round, once that is
// published. Their games must have no result.
//
// One who is not in the round, such as a late entry, first gets a place: against whoever
// has the bye, or else the bye. If that makes the two opponents, they stay so.
type ChangeRound struct {
	Event    EventID
	Round    int
	Exchange [2]event.EntryID
}

func (c ChangeRound) decide(d *decision) error {
	return d.withLastRound(c.Event, c.Round, func(e *Event) error {
		stage := len(e.Stages)
		errNoExchange := fault.New("pairing.no_exchange").At(field("exchange"))
		if c.Exchange[0] == c.Exchange[1] {
			return errNoExchange
		}
		published, err := e.Pairing(stage, c.Round)
		if err != nil {
			return err
		}
		meet := d.seat(e.ID, c.Exchange)
		e = d.Event(e.ID)
		seated, err := e.Pairing(stage, c.Round)
		if err != nil {
			return err
		}
		round, takes := *seated, c.Exchange
		if !meet {
			takes = [2]event.EntryID{c.Exchange[1], c.Exchange[0]}
			if round.Exchange(c.Exchange[0], c.Exchange[1]) != nil {
				return errNoExchange
			}
		}
		matches, rows := e.MatchesOf(stage), round.Rows()
		for i := range matches {
			m := &matches[i]
			at := slices.IndexFunc(c.Exchange[:], func(id event.EntryID) bool { return slices.Contains(m.Sides[:], id) })
			if m.Round != c.Round || at < 0 {
				continue
			}
			if !m.IsBye() && m.Result.Kind != event.Pending || isEntered(m) {
				return fault.New("tournament.game_begun", "match", e.Label(m))
			}
			side := slices.Index(m.Sides[:], c.Exchange[at])
			row := rows[slices.IndexFunc(rows, func(row event.Match) bool { return row.Sides[side] == takes[at] })]
			m.Sides, m.Handicap = row.Sides, row.Handicap
		}
		known := published.Breaches()
		breaches := slices.DeleteFunc(round.Breaches(), func(f fault.Fault) bool {
			return slices.ContainsFunc(known, func(old fault.Fault) bool { return old.Error() == f.Error() })
		})
		d.noteBreaches(breaches)
		d.setMatches(e.ID, stage, matches)
		if !meet {
			d.emit(roundChanged{Event: e.ID, Round: c.Round, Exchange: c.Exchange})
		}
		return d.advance(e.ID)
	})
}

type roundChanged struct {
	Event    EventID          `json:"event"`
	Round    int              `json:"round"`
	Exchange [2]event.EntryID `json:"exchange"`
	Seated   []event.EntryID  `json:"seated,omitzero"` // these of the two have only joined the round
}

func (f roundChanged) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		if f.Round < 1 || f.Round > len(e.pairings[len(e.Stages)]) || !e.hasEntries(slices.Concat(f.Exchange[:], f.Seated)) {
			return errStray
		}
		e.notePairingChange(f.Round, len(f.Seated) > 0)
		return nil
	})
}

func (f roundChanged) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(e *Event) phrase.Phrase {
		if len(f.Seated) > 0 {
			return phrase.New("history.round_joined", "round", f.Round, "names", e.Names(f.Seated))
		}
		return phrase.New("history.round_changed", "round", f.Round, "exchange", e.describeExchange(f.Exchange))
	})
}

// TakeBackRound undoes the last round's pairing, while none of its games has a
// result. The byes that were asked for stay asked for.
type TakeBackRound struct {
	Event EventID
	Round int
}

func (c TakeBackRound) decide(d *decision) error {
	return d.withLastRound(c.Event, c.Round, func(e *Event) error {
		stage := len(e.Stages)
		inRound := slices.DeleteFunc(e.MatchesOf(stage), func(m event.Match) bool { return m.Round != c.Round })
		if n := len(e.resultsAmong(inRound)); n > 0 {
			return fault.New("tournament.round_has_results", "round", c.Round, "count", n)
		}
		d.takeBackRound(e, c.Round)
		if c.Round == 1 {
			d.emit(stageTakenBack{e.ID, stage})
		}
		return nil
	})
}

func (d *decision) takeBackRound(e *Event, round int) {
	stage := len(e.Stages)
	for _, m := range e.MatchesOf(stage) {
		if m.Round == round && m.Result.Kind == event.GrantedBye && !m.Result.Left {
			d.setAbsence(e.ID, event.Absence{Entry: m.Sides[event.Home], Stage: stage, Round: round, Worth: m.Result.Outcomes[event.Home]})
		}
	}
	d.setMatches(e.ID, stage, slices.DeleteFunc(e.MatchesOf(stage), func(m event.Match) bool { return m.Round == round }))
	d.emit(roundTakenBack{e.ID, round})
}

type roundTakenBack struct {
	Event EventID `json:"event"`
	Round int     `json:"round"`
}

func (f roundTakenBack) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		if f.Round < 1 {
			return errStray
		}
		records := e.pairings[len(e.Stages)]
		e.setPairings(len(e.Stages), records[:min(len(records), f.Round-1)])
		return nil
	})
}

func (f roundTakenBack) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(*Event) phrase.Phrase { return phrase.New("history.round_taken_back", "round", f.Round) })
}
