// Package ical writes matches as iCalendar (RFC 5545).
package ical

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	ics "github.com/arran4/golang-ical"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/sport"
)

// MediaType is that of a calendar.
const MediaType = "text/calendar; charset=utf-8"

// A Calendar is matches for somebody's diary.
type Calendar struct {
	Name    string
	Now     time.Time // in the zone of the matches that have none of their own
	Matches []Match
}

// A Match is one entry. A program replaces an entry that it has by one with
// the same UID and a higher Sequence.
type Match struct {
	*event.Match
	Event    *event.Event
	Notation sport.Notation
	Minutes  int // how long it takes; 0 for what is usual in the sport
	Zone     *time.Location
	UID      string
	Sequence int
	Clashes  bool // one of its players may be needed in another match at its time
}

// Write writes the matches that have a date. One without a time takes its
// whole day; times are in UTC, which needs no rules of a zone at the other end.
func (c *Calendar) Write(w io.Writer, word func(phrase.Phrase) string) error {
	out := ics.NewCalendarFor("Drawhall")
	out.SetProductId("-//Drawhall//Drawhall//EN")
	out.SetMethod(ics.MethodPublish)
	out.SetName(c.Name)
	out.SetRefreshInterval("PT1H")
	out.SetXPublishedTTL("PT1H")
	for _, m := range c.Matches {
		if m.IsBye() || m.Date.Month == 0 {
			continue
		}
		entry := out.AddEvent(m.UID + "@drawhall")
		entry.SetDtStampTime(c.Now)
		entry.SetSequence(m.Sequence)
		m.schedule(entry, cmp.Or(m.Zone, c.Now.Location()))
		m.describe(entry, word)
	}
	return out.SerializeTo(w, ics.WithNewLineWindows)
}

func (m Match) schedule(entry *ics.VEvent, zone *time.Location) {
	year, month, day := m.Date.Year, time.Month(m.Date.Month), m.Date.Day
	if !m.Time.Known {
		entry.SetAllDayStartAt(time.Date(year, month, day, 0, 0, 0, 0, time.UTC))
		entry.SetAllDayEndAt(time.Date(year, month, day+1, 0, 0, 0, 0, time.UTC))
		return
	}
	start := time.Date(year, month, day, 0, m.Time.Minutes, 0, 0, zone)
	entry.SetStartAt(start)
	entry.SetEndAt(start.Add(time.Duration(cmp.Or(m.Minutes, m.Notation.Traits().Minutes, 120)) * time.Minute))
}

func (m Match) describe(entry *ics.VEvent, word func(phrase.Phrase) string) {
	var names [2]string
	for side, id := range m.Sides {
		if id == event.Nobody {
			names[side] = word(knockout.Awaited(m.Feeds[side]))
		} else {
			names[side] = m.Event.Entry(id).Name
		}
	}
	entry.SetSummary(word(phrase.New("wishes.match", "home", names[event.Home], "away", names[event.Away])))
	lines := []string{m.Event.Details.Title, m.Event.Name, word(hall.Round(m.Match)), m.Notation.Write(m.Result)}
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	if len(lines) > 0 {
		entry.SetDescription(strings.Join(lines, "\n"))
	}
	if m.Court != "" {
		entry.SetLocation(word(phrase.New("ical.place", "court", m.Court, "numbered", strings.Trim(m.Court, "0123456789") == "")))
	}
	entry.SetStatus(m.status())
}

func (m Match) status() ics.ObjectStatus {
	switch kind := m.Result.Kind; {
	case kind == event.Forfeit, kind == event.Withdrawal:
		return ics.ObjectStatusCancelled
	case kind == event.Postponed, m.Clashes, slices.Contains(m.Sides[:], event.Nobody):
		return ics.ObjectStatusTentative
	}
	return ics.ObjectStatusConfirmed
}

// UIDs names the matches of a sheet by what stays when one is moved: the event,
// the year in which it begins, and the match's id or else who meets for which time.
func UIDs(e *event.Event) []string {
	year, meetings := 9999, map[string]int{}
	pair := func(m *event.Match) string {
		names := e.Names(slices.DeleteFunc(slices.Clone(m.Sides[:]), func(id event.EntryID) bool { return id == event.Nobody }))
		return fmt.Sprintf("%d %q", m.Stage, slices.Sorted(slices.Values(names)))
	}
	for i := range e.Matches {
		if m := &e.Matches[i]; m.Date.Year > 0 {
			year = min(year, m.Date.Year)
		}
		meetings[pair(&e.Matches[i])]++
	}
	uids, seen := make([]string, len(e.Matches)), map[string]int{}
	for i := range e.Matches {
		m := &e.Matches[i]
		key := pair(m)
		if m.ID != "" {
			key = fmt.Sprint(m.Stage, " ", m.ID)
		} else if meetings[key] > 1 && m.Sides[event.Home] != event.Nobody {
			key += e.Entry(m.Sides[event.Home]).Name
		}
		seen[key]++
		uids[i] = fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendln(nil, e.Name, year, key, seen[key])))
	}
	return uids
}
