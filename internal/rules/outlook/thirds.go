package outlook

import (
	"context"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// thirds decides for the place below the line of each group, from which only
// the best go on: the "best thirds".
type thirds struct {
	*Outlook
	ctx   context.Context
	place int
	final []standings.Row // of those in that place, once all groups have ended
	equal bool            // the groups are of one size, so that no games are dropped
	known map[thirdsQuestion][]bool
}

type thirdsQuestion struct {
	direction
	mark event.Points
}

func (o *Outlook) newThirds(ctx context.Context) *thirds {
	t := &thirds{Outlook: o, ctx: ctx, place: o.lines.Advance + 1, known: map[thirdsQuestion][]bool{}}
	t.equal = !slices.ContainsFunc(o.races, func(r *race) bool { return len(r.rows) != len(o.races[0].rows) })
	if o.lines.Best > 0 && len(o.Open()) == 0 && !o.pointsOnly {
		across, err := standings.Rank(o.Report.Event, o.book, standings.Options{Stage: o.Report.Stage, Across: t.place})
		if err == nil && !slices.ContainsFunc(across.Warnings, standings.IsTiedInGroup) {
			t.final = across.Tables[0].Rows
		}
	}
	return t
}

// verdict returns [Through], [Out] or nothing. While games are left it goes by
// points alone, and only where all games will count.
func (t *thirds) verdict(p *Prospect) Verdict {
	if at := slices.IndexFunc(t.final, func(row standings.Row) bool { return row.Entry == p.Entry }); at >= 0 {
		switch rank, best := t.final[at].Rank, t.lines.Best; {
		case rank > best:
			return Out
		case best >= len(t.final) || t.final[best].Rank > rank:
			return Through
		}
		return ""
	}
	own := t.seats[p.Entry]
	points, left := own.race.rows[own.at].SortKey, event.Points(p.Left)
	switch {
	case !t.equal:
	case p.Worst.Bound <= t.place && t.others(own.race, down, points+left*t.scale.Loss) < t.lines.Best:
		return Through
	case p.Best.Bound >= t.place && len(t.races)-1-t.others(own.race, up, points+left*t.scale.Win) >= t.lines.Best:
		return Out
	}
	return ""
}

// others counts the other groups whose third may end at a mark or below it (up),
// or at it or above (down).
func (t *thirds) others(own *race, d direction, mark event.Points) (count int) {
	q := thirdsQuestion{d, mark}
	if t.known[q] == nil {
		for _, r := range t.races {
			trial := r.newTrial()
			trial.budget = newBudget(t.ctx, glance)
			_, most := trial.pack(d, mark, -1, nil)
			t.known[q] = append(t.known[q], most >= d.of(len(r.rows)-t.place+1, t.place))
		}
	}
	for i, may := range t.known[q] {
		if may && t.races[i] != own {
			count++
		}
	}
	return count
}
