package standings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// A ClubRow is a club's or a school's line in the team standings of an individual event.
type ClubRow struct {
	Name   string
	Rank   int
	Shared bool
	Points event.Points
	Ranks  int   // of the entries that count, added up
	Best   []Row // those entries, the best first
}

// Clubs ranks each club, or federation where there is none, by the points of its best few entries.
// Then it is better to have more who count, a lower sum of their ranks, and the best single rank.
func (r *Report) Clubs(best int) ([]ClubRow, error) {
	if !r.Traits().HasTable() {
		return nil, fault.New("teams.clubs.no_table")
	}
	var rows []Row
	for _, table := range r.Tables {
		rows = append(rows, table.Rows[:ranked(table)]...)
	}
	if len(r.Tables) > 1 && !r.Traits().CarriesTable { // ranks start again in each group
		slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Or(cmp.Compare(b.Points, a.Points), a.Rank-b.Rank) })
	}
	clubs := gatherClubs(r.Event, rows, best)
	if len(clubs) == 0 {
		return nil, fault.New("teams.clubs.none")
	}
	order := func(a, b ClubRow) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), len(b.Best)-len(a.Best), a.Ranks-b.Ranks, a.Best[0].Rank-b.Best[0].Rank)
	}
	slices.SortStableFunc(clubs, order)
	for i := range clubs {
		clubs[i].Rank = i + 1
		if i > 0 && order(clubs[i-1], clubs[i]) == 0 {
			clubs[i].Rank, clubs[i].Shared, clubs[i-1].Shared = clubs[i-1].Rank, true, true
		}
	}
	return clubs, nil
}

// gatherClubs takes each club's first rows. A pair from two clubs counts for both.
func gatherClubs(e *event.Event, rows []Row, best int) (clubs []ClubRow) {
	index := map[string]int{}
	for _, row := range rows {
		for _, name := range slices.Compact(e.Entry(row.Entry).Affiliations()) {
			if name == "" {
				continue
			}
			key := strings.ToLower(name)
			if _, known := index[key]; !known {
				index[key], clubs = len(clubs), append(clubs, ClubRow{Name: name})
			}
			if club := &clubs[index[key]]; len(club.Best) < best {
				club.Best = append(club.Best, row)
				club.Points += row.Points
				club.Ranks += row.Rank
			}
		}
	}
	return clubs
}
