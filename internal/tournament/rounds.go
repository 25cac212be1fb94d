package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

// PairRound pairs the next round of a Swiss or a McMahon, whose first is a [Draw].
// It draws no lots, so [Tournament.PreviewRound] shows just what it will do.
type PairRound struct {
	Event     EventID
	Round     int // which must be the next, if it is given
	Exchanges [][2]event.EntryID
	Seen      int // the event's version in the preview, if there was one
}

// PreviewRound returns what a PairRound would give.
func (t *Tournament) PreviewRound(c PairRound) (*Preview, error) {
	e := t.Event(c.Event)
	switch {
	case e == nil:
		return nil, ErrNoSuchEvent
	case !e.IsSwiss():
		return nil, errNoSwiss
	case c.Round != 0 && c.Round != e.LastPaired()+1:
		return nil, fault.Conflict.New("conflict.round", "round", c.Round)
	case !pairing.IsUnderWay(e.Event, &e.Rules.Book):
		return nil, fault.New("pairing.no_round_left", "count", e.LastPaired())
	}
	draw, err := stages.Next(e.Event, &e.Rules.Book, system.Plan{}, lot.New(0))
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

var errNoSwiss = fault.Conflict.New("conflict.no_swiss")

// IsSwiss reports whether the event's last stage is paired round by round.
func (e *Event) IsSwiss() bool { return e.PairsRounds(len(e.Stages)) }

// PairsRounds reports whether there is such a stage, and it is a Swiss or a McMahon.
func (e *Event) PairsRounds(stage int) bool {
	return stage >= 1 && stage <= len(e.Stages) && e.Stages[stage-1].Traits().PairsRounds
}

// LastPaired returns how many rounds of the event's last Swiss are paired.
func (e *Event) LastPaired() int { return e.RoundsPaired(e.LastSwiss()) }

// AnnouncedRounds returns how many rounds the event's last Swiss is to have, or 0.
func (e *Event) AnnouncedRounds() int {
	return pairing.Announced(e.Event, &e.Rules.Book, e.LastSwiss())
}

func (c PairRound) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		if c.Seen != 0 && c.Seen != e.Version {
			return fault.Conflict.New("conflict.event_changed")
		}
		preview, err := d.PreviewRound(c)
		if err != nil {
			return err
		}
		d.noteBreaches(preview.Round.Breaches())
		d.setSwiss(e.ID, preview.Event)
		d.setMatches(e.ID, preview.Number, preview.Matches)
		d.emit(roundPaired{Event: e.ID, Stage: preview.Number, Round: preview.Round.Number, Exchanges: c.Exchanges})
		return nil
	})
}

// roundPaired follows the matches of a round. Of a file, it stands for all its rounds.
type roundPaired struct {
	Event     EventID            `json:"event"`
	Stage     int                `json:"stage,omitzero"` // in journals of format 1, 0 is the first
	Round     int                `json:"round"`
	Exchanges [][2]event.EntryID `json:"exchanges,omitzero"` // made by hand, in this order
}

func (f roundPaired) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		stage := max(f.Stage, 1)
		if !e.PairsRounds(stage) || f.Round <= len(e.pairings[stage]) || f.Round != e.RoundsPaired(stage) ||
			slices.ContainsFunc(f.Exchanges, func(pair [2]event.EntryID) bool { return !e.hasEntries(pair[:]) }) {
			return errStray
		}
		e.recordPairings(stage, f.Round)
		return nil
	})
}

func (f roundPaired) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(e *Event) phrase.Phrase {
		var exchanges []phrase.Phrase
		for _, pair := range f.Exchanges {
			exchanges = append(exchanges, e.describeExchange(pair))
		}
		return phrase.New("history.round_paired", "round", f.Round, "exchanges", exchanges)
	})
}

func (e *Event) describeExchange(pair [2]event.EntryID) phrase.Phrase {
	return phrase.New("history.exchange", "one", e.Entry(pair[0]).Name, "another", e.Entry(pair[1]).Name)
}
