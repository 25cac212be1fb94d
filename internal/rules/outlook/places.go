package outlook

import (
	"context"
	"fmt"
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
)

// A Table holds the prospects of a group, in the order of its standings.
// Entries whose results are struck out have none.
type Table struct {
	Group     string
	First     int // its best place: 1, but in the lower half of a split
	Prospects []Prospect
}

// Last returns the table's worst place.
func (t Table) Last() int { return t.First + len(t.Prospects) - 1 }

// A Prospect is where an entry can still finish. A tie that the rules leave open
// counts for it in Best, and against it in Worst.
type Prospect struct {
	Entry       event.EntryID
	Left        int // its games
	Best, Worst Limit
	Verdict     Verdict // always proved, even if a limit is not
}

// Proved reports whether both limits are exact.
func (p *Prospect) Proved() bool { return p.Best.Proved() && p.Worst.Proved() }

// A Limit is a best or a worst place. It lies between Reached, for which there
// is a witness, and Bound, beyond which nothing is possible.
type Limit struct {
	Reached, Bound int
	witness        *witness
}

// Proved reports whether the limit is known exactly.
func (l Limit) Proved() bool { return l.Reached == l.Bound }

// Range returns the places between which the limit lies, the better one first.
func (l Limit) Range() (from, to int) { return min(l.Reached, l.Bound), max(l.Reached, l.Bound) }

// String gives "3" or, if that is not proved, "3-5?".
func (l Limit) String() string {
	if from, to := l.Range(); from < to {
		return fmt.Sprintf("%d-%d?", from, to)
	}
	return strconv.Itoa(l.Reached)
}

// Unproved counts the limits that are not exact.
func Unproved(tables []Table) (count int) {
	for _, table := range tables {
		for _, p := range table.Prospects {
			for _, limit := range [...]Limit{p.Best, p.Worst} {
				if !limit.Proved() {
					count++
				}
			}
		}
	}
	return count
}

// A question is one limit to be found.
type question struct {
	race *race
	seat int
	direction
	limit *Limit
}

func (r *race) questions(seat int, p *Prospect) []question {
	return []question{{r, seat, up, &p.Best}, {r, seat, down, &p.Worst}}
}

// roughly returns prospects that take no search: the bounds are the points that
// can still be won, and the witness is that every home side wins.
func (r *race) roughly() []Prospect {
	t, prospects := r.newTrial(), make([]Prospect, len(r.rows))
	for t.seat = range prospects {
		p := &prospects[t.seat]
		p.Entry = r.rows[t.seat].Entry
		p.Best.Bound, p.Worst.Bound = t.bounds()
	}
	for _, g := range r.games {
		prospects[g.seats[event.Home]].Left++
		prospects[g.seats[event.Away]].Left++
	}
	w, ranks := &witness{race: r, picks: make([]int8, len(r.games))}, make([]int, len(r.rows))
	t.pickAll(w.picks)
	switch {
	case r.pointsOnly:
		for t.seat = range ranks {
			ranks[t.seat], _ = t.bounds()
		}
	case r.isOver():
		for seat, row := range r.rows {
			ranks[seat] = row.Rank
		}
	default:
		ranker, homeWin := r.table.Ranker(), &r.Choices()[0]
		for _, g := range r.games {
			ranker.Set(g.number, homeWin)
		}
		ranker.Order(ranks)
	}
	sharing := map[int]int{}
	for _, rank := range ranks {
		sharing[rank]++
	}
	for seat, rank := range ranks {
		p := &prospects[seat]
		p.Best.Reached, p.Worst.Reached, p.Best.witness, p.Worst.witness = rank, rank+sharing[rank]-1, w, w
		if r.isOver() {
			p.Best.Bound, p.Worst.Bound = p.Best.Reached, p.Worst.Reached
		}
	}
	return prospects
}

// Places returns every entry's prospect, in a table for each of the report's.
func (o *Outlook) Places(ctx context.Context, effort Effort) []Table {
	tables := make([]Table, len(o.races))
	var questions []question
	for i, r := range o.races {
		tables[i] = Table{r.table.Group, r.first, r.roughly()}
		for seat := range r.rows {
			questions = append(questions, r.questions(seat, &tables[i].Prospects[seat])...)
		}
	}
	answer(ctx, questions, o.afford(effort))
	thirds := o.newThirds(ctx)
	for _, table := range tables {
		for i := range table.Prospects {
			o.decide(&table.Prospects[i], thirds)
		}
	}
	return tables
}

// Prospect returns one entry's prospect.
func (o *Outlook) Prospect(ctx context.Context, entry event.EntryID, effort Effort) (p Prospect, err error) {
	r, seat, err := o.find(entry)
	if err != nil {
		return p, err
	}
	p = r.roughly()[seat]
	answer(ctx, r.questions(seat, &p), o.afford(effort))
	o.decide(&p, o.newThirds(ctx))
	return p, nil
}

// answer goes over the questions again and again, each time with more steps for
// those that are left, so that a hard one does not take the time of the easy.
func answer(ctx context.Context, questions []question, effort Effort) {
	const first, growth = 50_000, 8
	progress := meter{tell: effort.Progress, total: len(questions)}
	for steps := min(first, effort.steps()); ; steps = min(steps, effort.steps()/growth+1) * growth {
		effort.spread(len(questions), func() func(int) {
			var t *trial
			return func(i int) {
				q := questions[i]
				if ctx.Err() != nil {
					return
				}
				if t == nil || t.race != q.race {
					t = q.race.newTrial()
				}
				t.seat, t.budget = q.seat, newBudget(ctx, steps)
				t.narrow(q.limit, q.direction)
				if q.limit.Proved() {
					progress.add(1)
				}
			}
		})
		left := questions[:0]
		for _, q := range questions {
			if !q.limit.Proved() {
				left = append(left, q)
			}
		}
		questions = left
		if len(left) == 0 || ctx.Err() != nil || steps >= effort.steps() {
			return
		}
	}
}
