package event

import "maps"

// A Seat is a place in a table that leads into a later stage, and who holds it.
// When a correction gives the place to another entry, the seat goes with it.
type Seat struct {
	Entry EntryID `json:"entry"`
	Group string  `json:"group,omitzero"`
	Place int     `json:"place"`
	// Best says that only the best of those in this place go on, from whichever groups.
	Best bool `json:"best,omitzero"`
}

// SetSeats records the seats of a stage or, with nil, forgets them.
func (e *Event) SetSeats(stage int, seats []Seat) {
	all := map[int][]Seat{} // copies of the event share the old map
	maps.Copy(all, e.Seats)
	all[stage] = seats
	if seats == nil {
		delete(all, stage)
	}
	e.Seats = all
}
