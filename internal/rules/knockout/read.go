package knockout

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// Read returns the bracket of a stage. Rows find their place by their ids. On a
// sheet made by hand, the first round stands in bracket order, and a later row
// belongs where its two entries would meet.
func Read(e *event.Event, stage int) (*Bracket, error) {
	b := &Bracket{event: e, stage: stage, rows: e.MatchesOf(stage)}
	if len(b.rows) == 0 {
		return nil, fault.New("knockout.no_matches")
	}
	r := reader{event: e, builder: builder{map[string]*event.Match{}, map[string]*Fixture{}}}
	loose := r.file(b.rows)
	if !r.hasFirstRound(loose) {
		loose = r.adoptFirstRound(loose)
	}
	lines, round := r.firstRound(false)
	r.adoptLater(loose, lines)
	if len(r.faults) > 0 {
		return nil, r.faults
	}

	options := e.Stages[stage-1]
	b.Main = r.tree(lines, round, false)
	if last := len(b.Main) - 1; last > 0 && (options.ThirdPlace || r.rows[thirdPlaceID] != nil) {
		semis := b.Main[last-1]
		b.Third = r.fixture(thirdPlaceID, round+last, [2]Side{semis[0].loser(), semis[1].loser()})
	}
	if options.Consolation {
		lines, round = losersLines(b.Main[0]), round+1
	} else {
		lines, round = r.firstRound(true)
	}
	b.Consolation = r.tree(lines, round, true)

	if len(r.faults) == 0 {
		for _, id := range slices.Sorted(maps.Keys(r.rows)) {
			r.faults.Add(r.rows[id].Place, "knockout.no_place")
		}
	}
	if len(r.faults) > 0 {
		return nil, r.faults
	}
	return b, nil
}

// A reader files rows under the ids of their positions.
type reader struct {
	builder
	event  *event.Event
	widest [2]int // of the main bracket's rounds, and of the consolation's
	faults fault.List
}

// file takes the rows whose ids give a position, and returns the others.
func (r *reader) file(rows []event.Match) (loose []*event.Match) {
	for i := range rows {
		row := &rows[i]
		if p, ok := locate(row.ID); ok {
			r.put(p, row)
		} else if strings.EqualFold(row.ID, thirdPlaceID) {
			r.claim(thirdPlaceID, row)
		} else {
			loose = append(loose, row)
		}
	}
	slices.SortStableFunc(loose, func(a, b *event.Match) int { return cmp.Compare(a.Round, b.Round) })
	return loose
}

func (r *reader) put(p position, row *event.Match) {
	r.claim(p.id(), row)
	*r.width(p.consolation) = max(*r.width(p.consolation), p.width)
}

func (r *reader) claim(id string, row *event.Match) {
	if other := r.rows[id]; other != nil {
		r.faults.Add(row.Place, "knockout.place_taken", "match", id, "line", other.Place.Line)
	}
	r.rows[id] = row
}

func (r *reader) width(consolation bool) *int {
	if consolation {
		return &r.widest[1]
	}
	return &r.widest[0]
}

// firstRound returns the lines of a bracket, and the number of its first round.
func (r *reader) firstRound(consolation bool) (lines []Side, round int) {
	seen := map[event.EntryID]bool{}
	width := *r.width(consolation)
	for i := range width {
		id := position{consolation, width, i}.id()
		row := r.rows[id]
		if row == nil {
			r.faults.Add(fault.Place{}, "knockout.missing", "match", id)
			return nil, 0
		}
		for _, side := range SidesOf(row) {
			if seen[side.Entry] {
				r.faults.Add(row.Place, "knockout.twice", "name", r.event.Entry(side.Entry).Name)
			}
			seen[side.Entry] = side.Entry != event.Nobody
			lines = append(lines, side)
		}
		round = max(row.Round, 1)
	}
	return lines, round
}
