package outlook

import (
	"context"
	"math"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
)

// Needs say what it takes for an entry to finish in a place or better.
type Needs struct {
	Entry     event.EntryID
	Top       int
	Goal      phrase.Phrase
	Sentences []Sentence
	Match     int   // its next one, among the event's; -1 if it has none left
	Rows      []Row // one for each ending of that match, its best first; else a single one
	Proved    bool  // no row's Enough is [Unknown]
}

// A Sentence may end in a list of cases, of which any one will do.
type Sentence struct {
	Says  phrase.Phrase
	Cases []phrase.Phrase
}

// A Row is what follows from one ending of the entry's next match.
type Row struct {
	Own    string // "win", "draw" or "loss"; in a sport in sets those won, such as "2-1"
	Enough Enough
	Counts *Counts // nil if the other matches are too many to go through

	diagram *diagram
	rough   bool // the diagram leaves every tie on points open, though the rules do not
}

// Enough says whether an ending takes an entry to its goal, with no open tie.
type Enough string

// The answers. All but the last are proved.
const (
	Always    Enough = "always"
	Sometimes Enough = "sometimes"
	Never     Enough = "never"
	Unknown   Enough = "unproved"
)

// Counts are how many combinations of endings of the other matches leave an
// entry within its goal, in an open tie across the line, or outside; or leave
// that to the goals or points scored.
type Counts struct{ Yes, Tied, No, Margins int64 }

// All returns the number of combinations.
func (c *Counts) All() int64 { return c.Yes + c.Tied + c.No + c.Margins }

// maxEnumerated is the steps, of a few seconds, after which a diagram is not worth waiting for.
const maxEnumerated = 50_000_000

// Needs says what an entry needs for the place top, or a better one.
func (o *Outlook) Needs(ctx context.Context, entry event.EntryID, top int, effort Effort) (*Needs, error) {
	r, seat, err := o.find(entry)
	if err != nil {
		return nil, err
	}
	if last := len(o.Report.Event.Entries); top < 1 || top > last {
		return nil, fault.New("outlook.no_such_place", "place", top, "most", last)
	}
	a := advice{race: r, seat: seat, top: top, order: r.byBearing(seat), own: -1}
	needs := &Needs{Entry: entry, Top: top, Goal: a.goal(), Match: -1, Rows: make([]Row, 1), Proved: true}
	if len(r.gamesOf(seat)) > 0 {
		a.own, a.order = a.order[0], a.order[1:]
		needs.Match, needs.Rows = r.games[a.own].match, make([]Row, len(o.endings))
	}
	begin := func(row int, steps int) *trial {
		t := r.newTrial()
		t.seat, t.budget = seat, newBudget(ctx, min(steps, effort.steps()))
		if a.own >= 0 && row >= 0 {
			t.pick(a.own, a.ending(row))
		}
		return t
	}
	// The quick answers come first, in case the time ends during a slow one.
	totals := a.totals(begin(-1, glance))
	progress := meter{tell: effort.Progress, total: len(needs.Rows)}
	eachRow := func(do func(i int, row *Row)) {
		o.afford(effort).spread(len(needs.Rows), func() func(int) { return func(i int) { do(i, &needs.Rows[i]) } })
	}
	eachRow(func(i int, row *Row) {
		row.Own = a.label(i)
		a.outline(row, func() *trial { return begin(i, glance) })
	})
	eachRow(func(i int, row *Row) {
		a.enumerate(row, begin(i, maxEnumerated))
		if row.Enough == Unknown {
			row.Enough = begin(i, math.MaxInt).enough(top)
		}
		progress.add(1)
	})
	needs.Proved = !slices.ContainsFunc(needs.Rows, func(row Row) bool { return row.Enough == Unknown })
	needs.Sentences = a.sentences(needs.Rows, totals)
	for i := range needs.Rows {
		needs.Rows[i].diagram = nil
	}
	return needs, nil
}

// glance is the steps for a first look.
const glance = 100_000

// An advice is the making of one entry's needs.
type advice struct {
	*race
	seat, top int
	own       int   // its next game, or -1
	order     []int // the other games
}

// ending returns the ending of the entry's own game that a row stands for.
func (a *advice) ending(row int) int8 {
	if side, _ := a.games[a.own].side(a.seat); side == event.Away {
		row = len(a.endings) - 1 - row
	}
	return int8(row)
}
