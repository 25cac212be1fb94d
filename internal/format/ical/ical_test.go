package ical

import (
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/locale"
)

func sample() *event.Event {
	e := &event.Event{Name: "League"}
	e.Enter(event.Entry{Name: `Polar; North, \Far`})
	e.Enter(event.Entry{Name: strings.Repeat("ดอยสูง", 10)})
	noon := event.Clock{Minutes: 720, Known: true}
	e.Matches = []event.Match{
		{Stage: 1, Round: 1, Sides: [2]event.EntryID{1, 2}, Date: event.Date{Year: 2027, Month: 3, Day: 27}, Time: noon, Court: "3"},
		{Stage: 1, Round: 2, Sides: [2]event.EntryID{2, 1}, Date: event.Date{Year: 2027, Month: 3, Day: 28}, Time: noon},
		{Stage: 2, Round: 3, Sides: [2]event.EntryID{1, 2}, Date: event.Date{Year: 2027, Month: 12, Day: 31}},
		{Stage: 2, Round: 4, Sides: [2]event.EntryID{1}, Date: event.Date{Year: 2028, Month: 1, Day: 7}},
	}
	return e
}

func TestTimesFollowTheZoneAndTextStaysText(t *testing.T) {
	zone, _ := hall.ReadZone("Europe/Berlin")
	c, e := Calendar{Name: "Sample", Now: time.Date(2027, 1, 1, 0, 0, 0, 0, zone)}, sample()
	for i, uid := range UIDs(e) {
		c.Matches = append(c.Matches, Match{Match: &e.Matches[i], Event: e, UID: uid})
	}
	var out strings.Builder
	if err := c.Write(&out, locale.English.Word); err != nil {
		t.Fatal(err)
	}
	for line := range strings.SplitSeq(out.String(), "\r\n") {
		if len(line) > 75 || !utf8.ValidString(line) || strings.Contains(line, "\n") {
			t.Errorf("the line %q", line)
		}
	}
	text := strings.ReplaceAll(out.String(), "\r\n ", "")
	for _, want := range []string{
		"DTSTART:20270327T110000Z", "DTEND:20270327T130000Z", "DTSTART:20270328T100000Z", // summer time has begun
		"DTSTART;VALUE=DATE:20271231", "DTEND;VALUE=DATE:20280101", "LOCATION:Court 3",
		`SUMMARY:Polar\; North\, \\Far v ` + e.Entries[1].Name,
	} {
		if !strings.Contains(text, want+"\r\n") || strings.Count(text, "BEGIN:VEVENT") != 3 {
			t.Fatalf("no %s among three entries in\n%s", want, text)
		}
	}
}

func TestAMatchWithAnUnknownSideIsTentative(t *testing.T) {
	m := sample().Matches[0]
	m.Sides[event.Away], m.Feeds[event.Away] = event.Nobody, event.Feed{Kind: event.WinnerOf, Match: "SF2"}
	if got := (Match{Match: &m}).status(); got != "TENTATIVE" {
		t.Errorf("it is %s", got)
	}
}

func TestAMovedMatchKeepsItsUID(t *testing.T) {
	e := sample()
	before := UIDs(e)
	e.Matches[0].Round, e.Matches[0].Date.Month = 9, 5
	e.Matches[2].Sides = [2]event.EntryID{2, 1}
	slices.Reverse(e.Matches)
	after := UIDs(e)
	slices.Reverse(after)
	if !slices.Equal(before, after) || len(slices.Compact(slices.Sorted(slices.Values(before)))) != 4 {
		t.Errorf("%v became %v", before, after)
	}
}
