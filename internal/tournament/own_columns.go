package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// roundHeader marks the note that holds a round's name, such as "Final".
const roundHeader = "round"

// splitNotes tells the notes that are public from the organiser's own cells,
// which may hold anything: a guardian's name, a chat id, an illness.
func splitNotes(notes []event.Note) (public, own []event.Note) {
	for _, note := range notes {
		if note.Header == roundHeader {
			public = append(public, note)
		} else {
			own = append(own, note)
		}
	}
	return public, own
}

// OwnHeaders names the columns that the import keeps from the public.
func (c Import) OwnHeaders() (headers []string) {
	for _, e := range c.Events {
		matches := e.AllMatches()
		for i := range matches {
			_, own := splitNotes(matches[i].Notes)
			for _, note := range own {
				if !slices.Contains(headers, note.Header) {
					headers = append(headers, note.Header)
				}
			}
		}
	}
	return headers
}

// OwnColumns returns the organiser's own cells of an imported sheet, by the number
// of their match. Only the journal has them: the fold leaves them out, so nothing
// that is made from a [Tournament] can show them.
func OwnColumns(records [][]Fact, id EventID) map[int][]event.Note {
	cells := map[int][]event.Note{}
	for _, facts := range records {
		for _, fact := range facts {
			set, ok := fact.(matchesSet)
			if !ok || set.Event != id {
				continue
			}
			for _, m := range set.Matches {
				if _, own := splitNotes(m.Notes); own != nil {
					cells[m.Number] = own
				}
			}
		}
	}
	return cells
}
