package intake

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/infer"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/sport"
)

// readInOwnFormats reads each result again, in the format of its own match. That goes
// by the match's place in a bracket, which only all the rows together tell.
func (b *builder) readInOwnFormats(e *event.Event) {
	if b.notation.Others() == nil || len(b.faults) > 0 {
		return
	}
	known := e.Clone()
	infer.Systems(known, &rulebook.Rulebook{Notation: b.notation})
	readers := map[sport.Notation]func(string, bool) (event.Result, error){}
	for _, each := range b.notation.Each() {
		readers[each] = resultReader(each)
	}
	reread := func(matches, placed []event.Match, rows []*fixture) {
		for i := range matches {
			m, row := &matches[i], *rows[i]
			row.settleBye(b.notation)
			read := readers[b.notation.For(known, &placed[i])]
			if b.tie != nil && !m.IsBye() {
				b.faults.Take(row.resultPlace, b.readTieResult(m, &row, read))
				continue
			}
			result, err := read(row.result, m.IsBye())
			m.Result = result
			b.faults.Take(row.resultPlace, err)
		}
	}
	reread(e.Matches, known.Matches, b.matchRows)
	reread(e.Extras, known.Extras, b.extraRows)
}
