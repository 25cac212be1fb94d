package intake

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/sport"
)

// A seedBand is shared by entries whose order the draw leaves to lot: "3/4", "5-8".
type seedBand struct{ from, to int }

var seedBandShape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\[(]?(\d{1,3}) ?[/–-] ?(\d{1,3})[\])]?$`)
})

func readSeedBand(cell string) (band seedBand, ok bool) {
	match := seedBandShape().FindStringSubmatch(sport.Digits(cell))
	if match == nil {
		return bandOfDate(cell)
	}
	band.from, _ = strconv.Atoi(match[1])
	band.to, _ = strconv.Atoi(match[2])
	if band.from == 0 || band.from >= band.to {
		return seedBand{}, false
	}
	return band, true
}

// bandOfDate recovers the band of which a spreadsheet made a date, with or without
// its year: "03-Apr". Only 3/4, 5/8 and 9/16 can be meant.
func bandOfDate(cell string) (seedBand, bool) {
	for _, text := range []string{cell + " 2000", cell} {
		date, _, isDate := dates.Parse(text, dates.DayFirst)
		band := seedBand{min(date.Day, date.Month), max(date.Day, date.Month)}
		if isDate && slices.Contains([]seedBand{{3, 4}, {5, 8}, {9, 16}}, band) {
			return band, true
		}
	}
	return seedBand{}, false
}

// seededName is a name as a draw prints it: "Anan [1]", "Boon [3/4]".
var seededName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.*\S) ?\[([^\[\]]+)\]$`) })

// cutSeeds takes the seeds off the names, if one of them is seed 1.
func cutSeeds(list []entrant) []entrant {
	cut := slices.Clone(list)
	for i := range cut {
		match := seededName().FindStringSubmatch(cut[i].name)
		if match == nil {
			continue
		}
		if band, ok := readSeedBand(match[2]); ok {
			cut[i].name, cut[i].seeds = match[1], band
		} else if seed, ok := count(match[2]); ok && seed <= len(list) {
			cut[i].name, cut[i].entry.Seed = match[1], seed
		}
	}
	if !slices.ContainsFunc(cut, func(e entrant) bool { return e.entry.Seed == 1 }) {
		return list
	}
	return cut
}

// shareSeeds gives each entry of a band the first of its seeds that is free. One
// too many gets the band's last, which is then reported as given twice.
func shareSeeds(rows []*entrant) {
	taken := map[int]bool{}
	var banded []*entrant
	for _, row := range rows {
		taken[row.entry.Seed] = true
		if row.seeds != (seedBand{}) {
			banded = append(banded, row)
		}
	}
	slices.SortStableFunc(banded, func(a, b *entrant) int { return cmp.Compare(a.seeds.to, b.seeds.to) })
	given := map[string]int{} // a pair may have a row for each partner
	for _, row := range banded {
		key := entryKey(row.members())
		if given[key] == 0 {
			seed := row.seeds.from
			for taken[seed] && seed < row.seeds.to {
				seed++
			}
			given[key], taken[seed] = seed, true
		}
		row.entry.Seed = given[key]
	}
}
