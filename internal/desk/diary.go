package desk

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/format/ical"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/tournament"
)

// EventDiary returns an event's matches as iCalendar.
func (d *Desk) EventDiary(v *View, id tournament.EventID, word func(phrase.Phrase) string) (*File, error) {
	e, err := v.FindEvent(id)
	if err != nil {
		return nil, err
	}
	return d.diary(v, e.Name, word, tournament.Appearance{Event: e})
}

// PersonDiary returns the matches of a player or a team, in all events, as iCalendar.
func (d *Desk) PersonDiary(v *View, id event.PersonID, word func(phrase.Phrase) string) (*File, error) {
	appearances := v.Appearances(id)
	if len(appearances) == 0 {
		return nil, fault.NotFound.New("desk.not_found")
	}
	return d.diary(v, v.Person(id).Name, word, appearances...)
}

// diary takes all matches of an appearance that has no entry. A match's number
// stays when it is moved, and its revisions only ever rise.
func (d *Desk) diary(v *View, name string, word func(phrase.Phrase) string, appearances ...tournament.Appearance) (*File, error) {
	c := ical.Calendar{Name: name + " · " + v.Name, Now: d.HallTime(v.Tournament)}
	queue := d.CourtQueue(v.ID, v.Tournament)
	for _, a := range appearances {
		zone, _ := hall.ReadZone(a.Event.Season.Zone) // nil unless it is set, and known
		matches := a.Event.AllMatches()
		for i := range matches {
			m := &matches[i]
			if a.Entry != nil && !slices.Contains(m.Sides[:], a.Entry.ID) {
				continue
			}
			revision := a.Event.Revision(m.Number)
			entry := ical.Match{
				Match: m, Event: a.Event.Event, Notation: a.Event.Notation(m), Zone: zone,
				UID: fmt.Sprintf("%s-%d-%d", v.ID, a.Event.ID, m.Number), Sequence: max(revision.Result, revision.Slot),
			}
			if w := queue.Estimate(a.Event.ID, m); w != nil {
				entry.Clashes = w.Clash != ""
			}
			if len(v.Hall.Lengths) > 0 {
				entry.Minutes = v.Hall.Lengths.Minutes(a.Event.Event, m, a.Event.Rules.Book.Notation.Length(a.Event.Event, m))
			}
			c.Matches = append(c.Matches, entry)
		}
	}
	var out bytes.Buffer
	err := c.Write(&out, word)
	return &File{FileName(c.Name) + ".ics", ical.MediaType, out.Bytes()}, err
}
