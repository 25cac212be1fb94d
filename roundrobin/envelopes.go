package roundrobin

import "slices"

// An Envelope holds start numbers of which no two meet in the last three
// rounds of a [FIDE] or [Plain] table.
type Envelope struct {
	Name    string // "A" to "D"
	Numbers []int  // in rising order
}

// Envelopes divides the start numbers of a field among four envelopes. With
// fewer than four entries some are empty.
//
// For 9 to 24 entries they are those that FIDE publishes, with one mend. In the
// published row for twelve, 6 and 12 share an envelope and yet meet in the last
// round; here 11 and 12 have changed places. Other sizes continue the pattern.
func Envelopes(entries int) []Envelope {
	rows, ok := published(entries)
	if !ok {
		rows = patterned(Table{entries: max(entries, 2)})
	}
	envelopes := make([]Envelope, len(rows))
	for i, numbers := range rows {
		numbers = slices.DeleteFunc(numbers, func(n int) bool { return n > entries })
		slices.Sort(numbers)
		envelopes[i] = Envelope{string(rune('A' + i)), numbers}
	}
	return envelopes
}

// published returns a row of FIDE C.05 Annex 2.
func published(entries int) (rows [4][]int, ok bool) {
	switch entries {
	case 9, 10:
		rows = [4][]int{{3, 4, 8}, {5, 7, 9}, {1, 6}, {2, 10}}
	case 11:
		rows = [4][]int{{4, 5, 9, 10}, {1, 2, 7}, {6, 8}, {3, 11}}
	case 12:
		rows = [4][]int{{4, 5, 9, 10}, {1, 2, 7}, {6, 8, 11}, {3, 12}}
	case 13, 14:
		rows = [4][]int{{4, 5, 6, 11, 12}, {1, 2, 8, 9}, {7, 10, 13}, {3, 14}}
	case 15, 16:
		rows = [4][]int{{5, 6, 7, 12, 13, 14}, {1, 2, 3, 9, 10}, {8, 11, 15}, {4, 16}}
	case 17, 18:
		rows = [4][]int{{5, 6, 7, 8, 14, 15, 16}, {1, 2, 3, 10, 11, 12}, {9, 13, 17}, {4, 18}}
	case 19, 20:
		rows = [4][]int{{6, 7, 8, 9, 15, 16, 17, 18}, {1, 2, 3, 11, 12, 13, 14}, {5, 10, 19}, {4, 20}}
	case 21, 22:
		rows = [4][]int{{6, 7, 8, 9, 10, 17, 18, 19, 20}, {1, 2, 3, 4, 12, 13, 14, 15}, {11, 16, 21}, {5, 22}}
	case 23, 24:
		rows = [4][]int{{6, 7, 8, 9, 10, 11, 19, 20, 21, 22}, {1, 2, 3, 4, 13, 14, 15, 16, 17}, {12, 18, 23}, {5, 24}}
	}
	return rows, rows[0] != nil
}

// patterned returns the envelopes of the pattern that the published rows for
// 12 to 18 follow. Two numbers meet late if they add up to one of the three
// numbers below the last; A and B each take a run of low numbers and the run
// of high ones that avoids those sums.
func patterned(t Table) [4][]int {
	last := t.last()
	half, quarter := last/2, last/4
	if last <= 6 {
		return [4][]int{span(1, half-1), span(half, last-2), {last - 1}, {last}}
	}
	return [4][]int{
		append(span(quarter+1, half-1), span(last-quarter, last-2)...),
		append(span(1, quarter-1), span(half+1, last-quarter-2)...),
		{half, last - quarter - 1, last - 1},
		{quarter, last},
	}
}

func span(from, to int) []int {
	var numbers []int
	for n := from; n <= to; n++ {
		numbers = append(numbers, n)
	}
	return numbers
}
