package desk

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/tournament"
)

// stranded erases the details of those whom a command has left in no event. No
// page shows them any more, so nobody could do that by hand.
func stranded(command tournament.Command, after *tournament.Tournament) (erased []tournament.Private) {
	switch command.(type) {
	case tournament.RemoveEvent, tournament.RemoveEntry, tournament.Substitute, tournament.SetSquad, tournament.Undo:
	default:
		return nil
	}
	entered := map[event.PersonID]bool{}
	for _, e := range after.Events {
		for _, entry := range e.Listed() {
			for _, p := range entry.People {
				entered[p.ID] = true
			}
			for _, member := range entry.Squad {
				entered[member.ID] = true
			}
		}
	}
	for _, p := range after.People {
		if !entered[p.ID] {
			erased = append(erased, tournament.Private{Person: p.ID})
		}
	}
	return erased
}

// dropPrivateColumns keeps a sheet's phone numbers and birth dates from the
// journal, which would hold them for good among the notes of its matches.
func dropPrivateColumns(events []*event.Event) (warnings fault.List) {
	isPrivate := map[string]bool{}
	var lists [][]event.Match
	for _, e := range events {
		lists = append(lists, e.Matches, e.Extras)
	}
	for _, matches := range lists {
		for i := range matches {
			matches[i].Notes = slices.DeleteFunc(matches[i].Notes, func(note event.Note) bool {
				if _, known := isPrivate[note.Header]; !known {
					isPrivate[note.Header] = sheet.IsPrivate(note.Header)
					if isPrivate[note.Header] {
						warnings.Add(fault.Place{}, "upload.private_column", "column", note.Header)
					}
				}
				return isPrivate[note.Header]
			})
		}
	}
	return warnings
}
