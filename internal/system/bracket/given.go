package bracket

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/system"
)

// obey moves the entries whose lines are given. The others keep the lines that they
// have drawn, as far as those are free.
func obey(d *system.Drawer, lines knockout.Lines) error {
	bowl := &system.Bowl{Field: lines.Entries(), Lines: len(lines), Bracket: true}
	if err := d.Obey(bowl); err != nil {
		return err
	}
	system.Arrange(bowl, lines, func(line knockout.Entrant) event.EntryID { return line.Entry })
	isBye := func(line int) bool { return lines[line].Side == knockout.Side{} }
	for empty := 0; empty < len(lines); empty += 2 {
		if !isBye(empty) || !isBye(empty+1) {
			continue
		}
		// Two byes cannot meet. The weakest who has an opponent and may move takes one's place.
		weakest := -1
		for line, entrant := range lines {
			mayMove := !isBye(line) && !isBye(line^1) && !bowl.Has(entrant.Entry)
			if mayMove && (weakest < 0 || entrant.Tier >= lines[weakest].Tier) {
				weakest = line
			}
		}
		lines[empty], lines[weakest] = lines[weakest], lines[empty]
	}
	return nil
}
