package intake

import "github.com/drawhall/drawhall/internal/format/grid"

// headings are the rows of a sheet that name the round and the group of those below them.
type headings struct{ round, group string }

// take reports whether text is a heading.
func (h *headings) take(text string) bool {
	switch {
	case isRoundHeading(text):
		h.round = text
	case isGroupHeading(text):
		h.group = text
	case knockoutHeading().MatchString(text):
		*h = headings{round: text}
	default:
		return false
	}
	return true
}

// firstHeadings returns those above the header row. Each counts only if another of its kind
// follows; alone it is a title, such as "Round 3 results".
func firstHeadings(above, body []grid.Row) (first headings) {
	for _, row := range above {
		first.take(loneCell(row))
	}
	if first == (headings{}) {
		return first
	}
	var later, counted headings
	for _, row := range body {
		later.take(loneCell(row))
		if later.round != "" {
			counted.round = first.round
		}
		if later.group != "" {
			counted.group = first.group
		}
	}
	return counted
}

// loneCell returns a row's only cell, or nothing if it has several.
func loneCell(row grid.Row) string {
	filled := row.Filled()
	if len(filled) != 1 {
		return ""
	}
	return filled[0]
}
