package hall

import (
	"cmp"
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
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// How many matches the queue shows at first, and when it is searched or asked for more.
const (
	queueHead = 10
	queueMost = 100
)

// maxCourtButtons keeps a page small in a hall of hundreds of boards.
const maxCourtButtons = 30

// A courtsView is the courts screen: the hall at one moment.
type courtsView struct {
	*scoring.Courts
	now        time.Time
	alerts     fault.List
	courtQueue *tournament.CourtQueue
	questions  []scoring.Question

	courts   []courtView
	queue    []queuedMatch
	more     int           // matches of the queue that are not shown
	aside    []queuedMatch // those that have no estimate, and those whose result is to come
	searched string
	refused  fault.List // what was just asked for
}

// A courtView is a court, with its match or else the next and the last.
type courtView struct {
	name, anchor      string
	match, next, last *queuedMatch
	play              scoring.Play        // of the match
	sheet             *scoring.Scoresheet // of the match, if a pad has it
}

// A queuedMatch is a match with all that the hall knows of it.
type queuedMatch struct {
	*event.Match
	id      tournament.MatchID
	event   *tournament.Event
	shown   *view.Event
	call    tournament.CourtCall
	waiting *tournament.Waiting
}

func (s *pages) courtsScreen(req *site.Request) error { return s.showCourts(req, nil) }

func (s *pages) showCourts(req *site.Request, refused fault.List) (err error) {
	f := &courtsView{refused: refused, alerts: s.Desk.Alerts.For(req.Tournament.ID), searched: strings.ToValidUTF8(strings.TrimSpace(req.Query("q")), "")}
	if f.Courts, err = s.Scoring.Courts(req.Ctx, req.Actor, req.Tournament.ID); err != nil {
		return err
	}
	if f.questions, err = s.Scoring.Questions(req.Ctx, req.Actor, f.ID); err != nil {
		return err
	}
	f.now, f.courtQueue = s.Desk.HallTime(f.Tournament), s.Desk.CourtQueue(f.ID, f.Tournament)
	for _, name := range f.Hall.Courts {
		f.courts = append(f.courts, f.court(name))
	}
	if f.searched != "" || req.Query("show") == "more" {
		f.line(queueMost)
	} else {
		f.line(queueHead)
	}
	return req.Show(courtsPage(req, f))
}

// match returns nil for a match that is gone.
func (f *courtsView) match(id tournament.MatchID) *queuedMatch {
	e, m := f.Find(id)
	if m == nil {
		return nil
	}
	return &queuedMatch{m, id, e, &view.Event{Event: e.Event, Rules: &e.Rules}, f.Hall.Call(id), f.courtQueue.Of(id)}
}

func (f *courtsView) court(name string) courtView {
	c := courtView{name: name, anchor: courtAnchor(&f.Hall, name)}
	if id, busy := f.OnCourt(name); busy {
		c.match, c.sheet = f.match(id), f.Sheets[name]
		c.play = scoring.PlayOf(f.View, id, c.sheet)
		return c
	}
	if next := f.courtQueue.Next(name); next != nil {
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
func (f *courtsView) line(most int) {
	wanted := strings.Fields(tournament.Searchable(f.searched[:min(len(f.searched), site.LongestSearch)]))
	for _, e := range f.Events {
		for _, whole := range e.AllMatches() {
			for _, m := range f.OnCourts(e, &whole) {
				id := tournament.MatchID{Event: e.ID, Match: m.Number}
				if m.IsOpen() && !f.Hall.Call(id).Ended.IsZero() {
					f.aside = append(f.aside, *f.match(id))
				}
			}
		}
	}
	for _, w := range f.courtQueue.Waiting {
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

func (m *queuedMatch) has(words []string) bool {
	if len(words) == 0 {
		return true
	}
	known := m.event.Name + "/" + m.ID
	for side, id := range m.Sides {
		for _, p := range m.event.PlayersOf(m.Match, event.Side(side)) {
			known += "/" + p.Name
		}
		if id != event.Nobody {
			known += "/" + m.event.Entry(id).Name
		}
	}
	known = strings.ReplaceAll(tournament.Searchable(known), " ", "")
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(known, word) })
}

func (m *queuedMatch) anchor() string {
	return "match-" + strconv.Itoa(int(m.id.Event)) + "-" + strconv.Itoa(m.id.Match)
}

// setting gives "Men's doubles · group A, round 2", or "Singles · final · F".
func (m *queuedMatch) setting(ctx context.Context) string {
	return view.Join(m.shown.InTie(ctx, m.Match), m.event.Name, ui.Word(ctx, knockout.Title(m.Node)), ui.Word(ctx, hall.Round(m.Match)))
}

func (m *queuedMatch) hasSides() bool { return !slices.Contains(m.Sides[:], event.Nobody) }

func (m *queuedMatch) resultPath(id desk.TournamentID) string {
	if m.Parent != 0 || len(m.Rubbers) > 0 {
		return site.DeskEventPath(id, m.id.Event, "results", "ties", strconv.Itoa(cmp.Or(m.Parent, m.Number)))
	}
	return site.DeskEventPath(id, m.id.Event, "results") + "?match=" + strconv.Itoa(m.id.Match)
}

// courtName says "Court 3" or "Board 3", by the tournament's sports.
func (f *courtsView) courtName(ctx context.Context, court string) string {
	return view.CourtName(ctx, f.CourtWord(), court)
}

// free returns the courts to which a match can be called.
func (f *courtsView) free() (names []string) {
	for _, c := range f.courts {
		if c.match == nil && !f.Hall.IsClosed(c.name) {
			names = append(names, c.name)
		}
	}
	return names
}

// ready counts the matches that could be called this minute.
func (f *courtsView) ready() (count int) {
	for _, c := range f.courts {
		if c.next != nil && c.next.waiting.Ready {
			count++
		}
	}
	return count
}

// reservedFor names what a court is reserved for.
func (f *courtsView) reservedFor(ctx context.Context, court string) (names []string) {
	for _, r := range f.Hall.Reserved {
		if slices.Contains(r.Courts, court) {
			names = append(names, hall.ReservedFor(r, f.Drawn(), ui.FrameOf(ctx).Language.Word))
		}
	}
	return names
}
