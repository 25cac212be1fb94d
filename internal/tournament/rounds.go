package tournament

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/stages"
)

// PairRound pairs the next round of a Swiss or a McMahon, whose first is a [Draw].
// It draws no lots, so [Tournament.PreviewRound] shows just what it will do.
type PairRound struct {
	Event     EventID
	Round     int // which must be the next, if it is given
	Exchanges [][2]event.EntryID
	Seen      int  // the event's version in the preview, if there was one
	Confirmed bool // to break a rule by an exchange
}

// PreviewRound returns what a PairRound would give.
func (t *Tournament) PreviewRound(c PairRound) (*Preview, error) {
	e := t.Event(c.Event)
	switch {
	case e == nil:
		return nil, fault.New("tournament.no_such_event")
	case !e.IsSwiss():
		return nil, errNoSwiss
	case c.Round != 0 && c.Round != e.RoundsPaired(1)+1:
		return nil, fault.New("conflict.round", "round", c.Round)
	case !pairing.IsUnderWay(e.Event, &e.Rules.Book):
		return nil, fault.New("pairing.no_round_left", "count", e.RoundsPaired(1))
	}
	draw, err := stages.Next(e.Event, &e.Rules.Book, stages.Plan{}, lot.New(0))
	if err != nil {
		return nil, err
	}
	for _, pair := range c.Exchanges {
		if err := draw.Exchange(pair[0], pair[1]); err != nil {
			return nil, fault.Of(err)[0].At(field("exchanges"))
		}
	}
	return &Preview{Draw: draw, Event: draw.Apply(e.Event), Warnings: append(draw.Warnings, draw.Round.Breaches()...)}, nil
}

var errNoSwiss = fault.New("conflict.no_swiss")

// IsSwiss reports whether the event's last stage is paired round by round.
func (e *Event) IsSwiss() bool { return len(e.Stages) == 1 && e.Stages[0].System.IsSwiss() }

func (c PairRound) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		if c.Seen != 0 && c.Seen != e.Version {
			return fault.New("conflict.event_changed")
		}
		preview, err := d.PreviewRound(c)
		if err != nil {
			return err
		}
		if breaches := preview.Round.Breaches(); len(breaches) > 0 && !c.Confirmed {
			return append(fault.List{fault.New(Unconfirmed)}, breaches...)
		}
		d.setSwiss(e.ID, preview.Event)
		d.setMatches(e.ID, 1, preview.Matches)
		d.emit(roundPaired{Event: e.ID, Round: preview.Round.Number, Exchanges: c.Exchanges})
		return nil
	})
}

// roundPaired follows the matches of a round. Of a file, it stands for all its rounds.
type roundPaired struct {
	Event     EventID            `json:"event"`
	Round     int                `json:"round"`
	Exchanges [][2]event.EntryID `json:"exchanges,omitzero"` // made by hand, in this order
}

func (f roundPaired) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		if len(e.Stages) == 0 || !e.Stages[0].System.IsSwiss() || f.Round <= len(e.pairings) || f.Round != e.RoundsPaired(1) ||
			slices.ContainsFunc(f.Exchanges, func(pair [2]event.EntryID) bool { return !e.hasEntries(pair[:]) }) {
			return errStray
		}
		e.recordPairings(f.Round)
		return nil
	})
}

func (f roundPaired) tell(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(e *Event) phrase.Phrase {
		var exchanges []phrase.Phrase
		for _, pair := range f.Exchanges {
			exchanges = append(exchanges, e.tellExchange(pair))
		}
		return phrase.New("history.round_paired", "round", f.Round, "exchanges", exchanges)
	})
}

func (e *Event) tellExchange(pair [2]event.EntryID) phrase.Phrase {
	return phrase.New("history.exchange", "one", e.Entry(pair[0]).Name, "another", e.Entry(pair[1]).Name)
}

// withLastRound runs the rest of a command, if a round is the last that a Swiss has.
func (d *decision) withLastRound(id EventID, round int, rest func(*Event) error) error {
	return d.within(id, func(e *Event) error {
		switch {
		case !e.IsSwiss():
			return errNoSwiss
		case round < 1 || round != e.RoundsPaired(1):
			return fault.New("conflict.round", "round", round)
		}
		return rest(e)
	})
}

// ChangeRound lets two entries change places in the last round, once that is
// published. Their games must have no result.
type ChangeRound struct {
	Event     EventID
	Round     int
	Exchange  [2]event.EntryID
	Confirmed bool // to break a rule
}

func (c ChangeRound) decide(d *decision) error {
	return d.withLastRound(c.Event, c.Round, func(e *Event) error {
		published, err := e.Pairing(c.Round)
		if err != nil {
			return err
		}
		round := *published
		if err := round.Exchange(c.Exchange[0], c.Exchange[1]); err != nil || c.Exchange[0] == c.Exchange[1] {
			return fault.New("pairing.no_exchange").At(field("exchange"))
		}
		matches, rows := e.MatchesOf(1), round.Rows()
		for i := range matches {
			m := &matches[i]
			at := slices.IndexFunc(c.Exchange[:], func(id event.EntryID) bool { return slices.Contains(m.Sides[:], id) })
			if m.Round != c.Round || at < 0 {
				continue
			}
			if !m.IsBye() && m.Result.Kind != event.Pending {
				return fault.New("tournament.game_begun", "match", e.Label(m))
			}
			side := slices.Index(m.Sides[:], c.Exchange[at])
			row := rows[slices.IndexFunc(rows, func(row event.Match) bool { return row.Sides[side] == c.Exchange[1-at] })]
			m.Sides, m.Handicap = row.Sides, row.Handicap
		}
		known := published.Breaches().Error()
		breaches := slices.DeleteFunc(round.Breaches(), func(f fault.Fault) bool { return strings.Contains(known, f.Error()) })
		if len(breaches) > 0 && !c.Confirmed {
			return append(fault.List{fault.New(Unconfirmed)}, breaches...)
		}
		d.setMatches(e.ID, 1, matches)
		d.emit(roundChanged{e.ID, c.Round, c.Exchange})
		return d.advance(e.ID)
	})
}

type roundChanged struct {
	Event    EventID          `json:"event"`
	Round    int              `json:"round"`
	Exchange [2]event.EntryID `json:"exchange"`
}

func (f roundChanged) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		if f.Round < 1 || f.Round > len(e.pairings) || !e.hasEntries(f.Exchange[:]) {
			return errStray
		}
		e.pairings = slices.Clone(e.pairings)
		e.pairings[f.Round-1] = &pairingRecord{position: e.pairings[f.Round-1].position}
		return nil
	})
}

func (f roundChanged) tell(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(e *Event) phrase.Phrase {
		return phrase.New("history.round_changed", "round", f.Round, "exchange", e.tellExchange(f.Exchange))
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
		inRound := slices.DeleteFunc(e.MatchesOf(1), func(m event.Match) bool { return m.Round != c.Round })
		if n := countResults(inRound); n > 0 {
			return fault.New("tournament.round_has_results", "round", c.Round, "count", n)
		}
		for _, m := range inRound {
			if m.Result.Kind == event.GrantedBye && !m.Result.Left {
				d.setAbsence(e.ID, event.Absence{Entry: m.Sides[event.Home], Round: c.Round, Worth: m.Result.Outcomes[event.Home]})
			}
		}
		d.setMatches(e.ID, 1, slices.DeleteFunc(e.MatchesOf(1), func(m event.Match) bool { return m.Round == c.Round }))
		if d.emit(roundTakenBack{e.ID, c.Round}); c.Round == 1 {
			d.emit(stageTakenBack{e.ID, 1})
		}
		return nil
	})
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
		e.pairings = e.pairings[:min(len(e.pairings), f.Round-1)]
		return nil
	})
}

func (f roundTakenBack) tell(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(*Event) phrase.Phrase { return phrase.New("history.round_taken_back", "round", f.Round) })
}
