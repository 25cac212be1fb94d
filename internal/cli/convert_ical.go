package cli

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/format/ical"
)

const asICS = "ics"

// A diary is the flags with which a sheet becomes iCalendar.
type diary struct {
	who  string
	zone *time.Location
}

func diaryFlags(cmd *cobra.Command) *diary {
	d := new(diary)
	cmd.Flags().StringVar(&d.who, "for", "", "")
	cmd.Flags().Func("zone", "", func(name string) (err error) {
		d.zone, err = hall.ReadZone(name)
		return err
	})
	return d
}

func (d *diary) write(t *loaded, out *output) error {
	c := ical.Calendar{Now: time.Now().In(cmp.Or(d.zone, time.Local))}
	c.Name = cmp.Or(d.who, t.events[0].Details.Title, strings.TrimSuffix(filepath.Base(t.name), filepath.Ext(t.name)))
	undated := 0
	for _, e := range t.events {
		e = e.ForCourts()
		for i, uid := range ical.UIDs(e) {
			switch m := &e.Matches[i]; {
			case m.IsBye() || d.who != "" && !d.plays(e, m.Sides[event.Home]) && !d.plays(e, m.Sides[event.Away]):
			case m.Date.Month == 0:
				undated++
			default: // a sheet has no revisions, so each file is newer than the one before
				c.Matches = append(c.Matches, ical.Match{Match: m, Event: e, Notation: t.book.Notation, UID: uid, Sequence: int(c.Now.Unix() / 10)})
			}
		}
	}
	switch {
	case len(c.Matches)+undated == 0 && d.who != "":
		return t.within(fault.New("ical.nobody", "name", d.who))
	case len(c.Matches) == 0:
		return t.within(fault.New("ical.no_dates"))
	case undated > 0:
		out.app.note("ical.undated", "count", undated)
	}
	return out.write(func(w io.Writer) error { return c.Write(w, out.app.lang.Word) })
}

// plays reports whether an entry, or one of its players, is the one asked for.
func (d *diary) plays(e *event.Event, id event.EntryID) bool {
	if id == event.Nobody {
		return false
	}
	name := e.Entry(id).Name
	return slices.ContainsFunc(append(strings.Split(name, " / "), name), func(each string) bool { return strings.EqualFold(each, d.who) })
}
