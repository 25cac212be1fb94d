package web

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// How many matches the queue shows at first, and when it is searched or asked for more.
const (
	queueHead = 10
	queueMost = 100
)

// mostCourtButtons keeps a page small in a hall of hundreds of boards.
const mostCourtButtons = 30

// A floor is the courts screen: the hall at one moment.
type floor struct {
	*scoring.Courts
	now       time.Time
	troubles  fault.List
	lineup    *tournament.Lineup
	questions []scoring.Question

	courts   []floorCourt
	queue    []floorMatch
	more     int          // matches of the queue that are not shown
	aside    []floorMatch // those that have no estimate, and those whose result is to come
	searched string
	refused  fault.List // what was just asked for
}

// A floorCourt is a court, with its match or else the next and the last.
type floorCourt struct {
	name, anchor      string
	match, next, last *floorMatch
	sheet             *scoring.Scoresheet // of the match, while a pad scores it
}

// A floorMatch is a match with all that the hall knows of it.
type floorMatch struct {
	*event.Match
	id      tournament.MatchID
	event   *tournament.Event
	shown   *view.Event
	turn    tournament.Turn
	waiting *tournament.Waiting
}

func (s *Server) courtsScreen(v *visit) error { return s.showCourts(v, nil) }

func (s *Server) showCourts(v *visit, refused fault.List) (err error) {
	f := &floor{refused: refused, troubles: s.desk.Alerts.For(v.tournament.ID), searched: strings.ToValidUTF8(strings.TrimSpace(v.query("q")), "")}
	if f.Courts, err = s.scoring.Courts(v.ctx, v.actor, v.tournament.ID); err != nil {
		return err
	}
	if f.questions, err = s.scoring.Questions(v.ctx, v.actor, f.ID); err != nil {
		return err
	}
	f.now, f.lineup = s.desk.HallTime(f.Tournament), s.desk.Lineup(f.ID, f.Tournament)
	for _, name := range f.Hall.Courts {
		f.courts = append(f.courts, f.court(name))
	}
	if f.searched != "" || v.query("show") == "more" {
		f.line(queueMost)
	} else {
		f.line(queueHead)
	}
	return v.show(courtsPage(v, f))
}

// match returns nil for a match that is gone.
func (f *floor) match(id tournament.MatchID) *floorMatch {
	e, m := f.Find(id)
	if m == nil {
		return nil
	}
	return &floorMatch{m, id, e, &view.Event{Event: e.Event, Rules: &e.Rules}, f.Hall.Turn(id), f.lineup.Of(id)}
}

func (f *floor) court(name string) floorCourt {
	c := floorCourt{name: name, anchor: courtAnchor(&f.Hall, name)}
	if id, busy := f.OnCourt(name); busy {
		if sheet := f.Sheets[name]; sheet != nil && sheet.State == scoring.BeingScored {
			c.sheet = sheet
		}
		c.match = f.match(id)
		return c
	}
	if next := f.lineup.Next(name); next != nil {
		c.next = f.match(next.MatchID)
	}
	if id, ok := f.LastOn(name); ok {
		c.last = f.match(id)
	}
	return c
}

func courtAnchor(h *tournament.Hall, court string) string {
	return "court-" + strconv.Itoa(slices.Index(h.Courts, court)+1)
}

// line lists the matches that are not on court, as far as they were searched for.
func (f *floor) line(most int) {
	wanted := strings.Fields(tournament.Searchable(f.searched[:min(len(f.searched), longestSearch)]))
	for _, e := range f.Events {
		for i := range e.Matches {
			id := tournament.MatchID{Event: e.ID, Match: e.Matches[i].Number}
			if e.Matches[i].IsOpen() && !f.Hall.Turn(id).Ended.IsZero() {
				f.aside = append(f.aside, *f.match(id))
			}
		}
	}
	for _, w := range f.lineup.Waiting {
		switch m := f.match(w.MatchID); {
		case !m.has(wanted):
		case w.Reason == courts.Held && len(f.aside) < queueMost:
			f.aside = append(f.aside, *m)
		case len(f.queue) < most:
			f.queue = append(f.queue, *m)
		default:
			f.more++
		}
	}
}

func (m *floorMatch) has(words []string) bool {
	if len(words) == 0 {
		return true
	}
	known := m.event.Name + "/" + m.ID
	for _, id := range m.Sides {
		if id != event.Nobody {
			known += "/" + m.event.Entry(id).Name
		}
	}
	known = strings.ReplaceAll(tournament.Searchable(known), " ", "")
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(known, word) })
}

func (m *floorMatch) anchor() string {
	return "match-" + strconv.Itoa(int(m.id.Event)) + "-" + strconv.Itoa(m.id.Match)
}

// setting gives "Men's doubles · group A, round 2", or "Singles · final · F".
func (m *floorMatch) setting(ctx context.Context) string {
	return view.Join(m.event.Name, ui.Word(ctx, knockout.Title(m.Node)), ui.Word(ctx, hall.Round(m.Match)))
}

func (m *floorMatch) hasSides() bool { return !slices.Contains(m.Sides[:], event.Nobody) }

func (m *floorMatch) resultPath(id desk.TournamentID) string {
	return deskEventPath(id, m.id.Event, "results") + "?match=" + strconv.Itoa(m.id.Match)
}

// courtName says "Court 3" or "Board 3", by the sport of the first event.
func (f *floor) courtName(ctx context.Context, court string) string {
	word := sport.Court
	if len(f.Events) > 0 {
		word = f.Events[0].Rules.Book.Notation.Traits().Court
	}
	return view.CourtName(ctx, word, court)
}

// free returns the courts to which a match can be called.
func (f *floor) free() (names []string) {
	for _, c := range f.courts {
		if c.match == nil && !f.Hall.IsClosed(c.name) {
			names = append(names, c.name)
		}
	}
	return names
}

// ready counts the matches that could be called this minute.
func (f *floor) ready() (count int) {
	for _, c := range f.courts {
		if c.next != nil && c.next.waiting.Ready {
			count++
		}
	}
	return count
}
