package intake

import (
	"math/bits"

	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/sheet"
)

// isFirstRound reports whether the rows are those of a knockout's first round:
// 2, 4, 8... of them, with nobody named twice. A name alone in its row is then
// a bye, and no remark.
func (rr *rowReader) isFirstRound(body []grid.Row) bool {
	if len(body) < 2 || bits.OnesCount(uint(len(body))) != 1 {
		return false
	}
	seen := map[string]bool{}
	for _, row := range body {
		home, away := row.Cell(rr.header.at(sheet.Home)), row.Cell(rr.header.at(sheet.Away))
		if home == "" || seen[home] || seen[away] || isRoundHeading(home) || isGroupHeading(home) || len(row.Cells) < len(rr.header.Filled()) {
			return false
		}
		seen[home], seen[away] = true, away != ""
	}
	return true
}
