package event

import "cmp"

// Lines say what follows from a place in a table.
type Lines struct {
	Advance   int `json:"advance,omitzero"`   // so many go on from each group
	Best      int `json:"best,omitzero"`      // and so many of those in the next place
	Promoted  int `json:"promoted,omitzero"`  // so many go up from the top
	Relegated int `json:"relegated,omitzero"` // so many go down from the foot
}

// DrawnLines returns the lines that a stage was drawn with. A stage that carries
// a table on has that table's promotion and relegation.
func (e *Event) DrawnLines(stage int) Lines {
	own := e.Stages[stage-1]
	if stage == 1 || !own.Traits().CarriesTable {
		return own.Lines
	}
	before := e.DrawnLines(e.TableBefore(stage))
	return Lines{Promoted: before.Promoted, Relegated: before.Relegated}
}

// Or returns l, with the lines of other where it has none.
func (l Lines) Or(other Lines) Lines {
	if l.Advance == 0 {
		l.Advance = other.Advance
		l.Best = cmp.Or(l.Best, other.Best)
	}
	l.Promoted = cmp.Or(l.Promoted, other.Promoted)
	l.Relegated = cmp.Or(l.Relegated, other.Relegated)
	return l
}
