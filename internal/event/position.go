package event

// A Position is where an entry stands in a draw, if people and not the program have
// settled that: by a lot from a bowl, or in a list of entries.
type Position struct {
	Entry EntryID `json:"entry"`
	Group string  `json:"group,omitzero"`
	Line  int     `json:"line,omitzero"` // of a bracket, or a start number; from 1
}

// ListedPositions returns those that the list of entries gives for the first stage.
func (e *Event) ListedPositions() (positions []Position) {
	for i := range e.Entries {
		entry := &e.Entries[i]
		if !entry.Withdrawn && (entry.Group != "" || entry.Line != 0) {
			positions = append(positions, Position{entry.ID, entry.Group, entry.Line})
		}
	}
	return positions
}
