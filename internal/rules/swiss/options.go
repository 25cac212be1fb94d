package swiss

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// Options are what a pairing depends on, apart from the results.
type Options struct {
	Stage int // 0 is the first

	// Round is the round to pair, or 0 for the one after the last that was paired.
	// Its own games and later ones are ignored, so an old round can be paired again.
	Round int

	Rounds  int             // as announced; with 0, no round is taken for the last
	Scale   rulebook.Scale  // the zero value is 1, ½ and 0, with a point for the bye
	Initial event.Side      // the colour drawn before round 1: Home is White
	Field   []event.EntryID // by pairing number; nil is every entry, by start number
	Absent  []event.EntryID // left out of this round, besides those whom the event excuses
	Bonuses []Bonus
	Apart   []Apart

	// Teams is the rulebook if the entries are teams, and otherwise nil. It says what
	// their ties are worth, and how colours are given.
	Teams *rulebook.Rulebook
}

// Points returns what a match adds to the score that one side is paired on.
func (o *Options) Points(m *event.Match, side event.Side) event.Points {
	result := o.resultOf(m)
	if o.Teams != nil {
		return o.Teams.PrimaryPoints(&result, side)
	}
	return o.Scale.Of(&result, side)
}

// Counts reports whether an adjustment is of the score that is paired on.
func (o *Options) Counts(a event.Adjustment) bool {
	isByGamePoints := o.Teams != nil && o.Teams.RankBy == rulebook.ByGamePoints
	return a.Of == "" || (a.Of == event.GamePoints) == isByGamePoints
}

// resultOf counts an adjourned game as a draw, in a tie too.
func (o *Options) resultOf(m *event.Match) event.Result {
	switch {
	case m.Result.Kind != event.Adjourned:
		return m.Result
	case o.Teams == nil || len(m.Rubbers) == 0:
		return event.Result{Kind: event.Played, Outcomes: [2]event.Outcome{event.Draw, event.Draw}}
	}
	tie := *m
	for i := range m.Rubbers {
		tie.EditRubber(i).Result = o.resultOf(&m.Rubbers[i])
	}
	return o.Teams.Tie.Decide(&tie, false).Result
}

// A Bonus accelerates the pairings: in some rounds, some players are paired as
// though they had more points.
type Bonus struct {
	From, To int // rounds, both included
	Entries  []event.EntryID
	Points   event.Points
}

// Apart names players of whom no two may meet.
type Apart struct {
	From, To int // rounds, both included; a To of 0 has no end
	Entries  []event.EntryID
}

func orUsual(scale rulebook.Scale) rulebook.Scale {
	return cmp.Or(scale, rulebook.Scale{Win: event.One, Draw: event.Half, ForfeitWin: event.One, Bye: event.One})
}

// Baku returns the bonuses of the Baku acceleration (C.04.7). Group A runs from
// the top of the field down to last, who stays its last member when others
// enter late. If last is Nobody, it is the upper half, rounded up to an even number.
func Baku(field []event.EntryID, last event.EntryID, rounds int, scale rulebook.Scale) ([]Bonus, error) {
	scale = orUsual(scale)
	switch {
	case rounds < 1:
		return nil, fault.New("dutch.baku_rounds")
	case scale.Win != 2*scale.Draw || scale.Loss != 0:
		return nil, fault.New("dutch.baku_points")
	}
	size := cmp.Or(slices.Index(field, last)+1, min(2*((len(field)+3)/4), len(field)))
	group := slices.Clone(field[:size])
	accelerated := (rounds + 1) / 2
	whole := (accelerated + 1) / 2
	bonuses := []Bonus{{From: 1, To: whole, Entries: group, Points: scale.Win}}
	if accelerated > whole {
		bonuses = append(bonuses, Bonus{From: whole + 1, To: accelerated, Entries: group, Points: scale.Draw})
	}
	return bonuses, nil
}

// Seeded returns entries in the order in which they get their pairing numbers:
// by rating, title and name (C.04.2).
func Seeded(e *event.Event, ids []event.EntryID) []event.EntryID {
	rising := []string{"WCM", "WFM", "CM", "WIM", "FM", "WGM", "IM", "GM"}
	title := func(entry *event.Entry) int {
		if len(entry.People) == 0 {
			return -1
		}
		return slices.Index(rising, entry.People[0].Title)
	}
	return slices.SortedStableFunc(slices.Values(ids), func(x, y event.EntryID) int {
		a, b := e.Entry(x), e.Entry(y)
		return cmp.Or(b.Rating-a.Rating, title(b)-title(a), cmp.Compare(a.Name, b.Name))
	})
}
