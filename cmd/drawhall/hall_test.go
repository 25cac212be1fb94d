package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/drawhall/drawhall/internal/lot"
)

const (
	courts, clerks = 4, 2
	scored, typed  = 1, 2 // the events: one for the pads, and one for the clerks
)

// A hall is umpires and clerks at work on tournaments, who remember what the
// server has acknowledged.
type hall struct {
	t     *testing.T
	urn   *lot.Urn
	token string
	days  []*day
	tally
}

// A tally counts acknowledgements.
type tally struct{ writes, taps, matches, results, resent atomic.Int64 }

// A day is one tournament.
type day struct {
	path     string
	version  int          // once it was set up
	matches  int          // for the pads
	finished atomic.Int64 // of those
	pads     []*pad
	clerks   []*clerk
}

// A worker makes one request after another. What got no answer it sends again.
type worker interface {
	step(*server) error
	isSettled() bool
}

func (d *day) workers() (all []worker) {
	for _, p := range d.pads {
		all = append(all, p)
	}
	for _, c := range d.clerks {
		all = append(all, c)
	}
	return all
}

// newHall sets up a new server, and begins the first day.
func newHall(t *testing.T, s *server, seed uint64) *hall {
	t.Helper()
	h := &hall{t: t, urn: lot.New(seed)}
	var session struct{ Secret string }
	h.do(s, "POST", "/links/"+s.says(`/setup/(\w+)\s`), object{"name": "Referee", "password": "a long password"}, &session)
	h.token = "Bearer " + session.Secret
	h.begin(s)
	return h
}

func (h *hall) today() *day { return h.days[len(h.days)-1] }

func (h *hall) do(s *server, method, path string, body, answer any) {
	h.t.Helper()
	if err := s.call(request{method: method, path: path, token: h.token, body: body}, answer); err != nil {
		h.t.Fatalf("%s %s: %v", method, path, err)
	}
}

// list reads all the pages of a list.
func list[T any](h *hall, s *server, path string) (all []T) {
	h.t.Helper()
	for after := ""; ; {
		var page struct {
			Items []T
			Next  string
		}
		h.do(s, "GET", path+"?limit=200&after="+url.QueryEscape(after), nil, &page)
		all, after = append(all, page.Items...), page.Next
		if after == "" {
			return all
		}
	}
}

type done struct {
	Tournament string
	Version    int
}

type match struct {
	ID     int
	Result string
	Away   *object // none in a free round
}

func (h *hall) begin(s *server) {
	h.t.Helper()
	var last done
	h.do(s, "POST", "/tournaments", object{"name": fmt.Sprint("Day ", len(h.days)+1)}, &last)
	d := &day{path: "/tournaments/" + last.Tournament}
	d.matches = len(h.addEvent(s, d, scored, "Scored", 12))
	var names []string
	for court := range courts {
		names = append(names, fmt.Sprint(court+1))
	}
	h.do(s, "PUT", d.path+"/hall", object{"courts": names}, nil)
	for _, link := range list[struct{ Secret string }](h, s, d.path+"/pads") {
		d.pads = append(d.pads, &pad{hall: h, day: d, urn: h.split(), token: "Bearer " + link.Secret})
	}
	for range clerks {
		d.clerks = append(d.clerks, &clerk{hall: h, day: d, urn: h.split(), revisions: map[int]int{}})
	}
	for i, m := range h.addEvent(s, d, typed, "Typed", 4) {
		h.do(s, "PUT", fmt.Sprint(d.event(typed), "/matches/", m.ID, "/hold"), nil, nil) // which keeps it from the pads
		c := d.clerks[i%clerks]
		c.matches = append(c.matches, m.ID)
	}
	h.do(s, "PUT", d.path+"/publication", nil, &last)
	d.version, h.days = last.Version, append(h.days, d)
}

func (d *day) event(id int) string { return fmt.Sprint(d.path, "/events/", id) }

func (h *hall) split() *lot.Urn { return lot.New(uint64(h.urn.Draw(1 << 30))) }

func (h *hall) addEvent(s *server, d *day, id int, name string, size int) []match {
	h.t.Helper()
	var entries []object
	for i := range size {
		entries = append(entries, object{"people": []object{{"name": fmt.Sprint(name, " ", i+1)}}})
	}
	h.do(s, "POST", d.path+"/events", object{"name": name, "rules": "rules = simple"}, nil)
	h.do(s, "POST", d.event(id)+"/entries", object{"entries": entries}, nil)
	h.do(s, "POST", d.event(id)+"/stages", object{"system": "round-robin", "seed": 1}, nil)
	return list[match](h, s, d.event(id)+"/matches")
}

// restock begins a new day before the pads run out of matches.
func (h *hall) restock(s *server) {
	h.t.Helper()
	d, begun := h.today(), 0
	for _, p := range d.pads {
		begun += len(p.sheets)
	}
	if begun > d.matches/2 {
		h.settle(s)
		h.begin(s)
	}
}

// settle sends again whatever has had no answer.
func (h *hall) settle(s *server) {
	h.t.Helper()
	for _, w := range h.today().workers() {
		for !w.isSettled() {
			need(h.t, w.step(s))
		}
	}
}

// A shift is everybody at work at once.
type shift struct {
	stop    context.CancelFunc
	workers sync.WaitGroup

	mu       sync.Mutex
	refusals []*problem
}

// work sends each request to any of the servers. Each worker gives up on one that
// does not answer or has an outage, and stops when none is left.
func (h *hall) work(servers ...*server) *shift {
	ctx, stop := context.WithTimeout(h.t.Context(), patience)
	sh := &shift{stop: stop}
	h.t.Cleanup(sh.end)
	for _, w := range h.today().workers() {
		left, urn := slices.Clone(servers), h.split()
		sh.workers.Go(func() {
			for len(left) > 0 && ctx.Err() == nil {
				at := urn.Draw(len(left))
				if err := w.step(left[at]); err != nil {
					left = slices.Delete(left, at, at+1)
					sh.note(h.t, err)
				}
			}
		})
	}
	return sh
}

func (sh *shift) note(t *testing.T, err error) {
	p, answered := errors.AsType[*problem](err)
	if !answered {
		return
	}
	if p.Status != http.StatusServiceUnavailable || p.retryAfter == "" {
		t.Errorf("a request was refused: %v", err)
	}
	sh.mu.Lock()
	defer sh.mu.Unlock()
	sh.refusals = append(sh.refusals, p)
}

func (sh *shift) end() {
	sh.stop()
	sh.workers.Wait()
}

// endWell is end for a shift in which no server had an outage.
func (sh *shift) endWell(t *testing.T) {
	t.Helper()
	sh.end()
	if len(sh.refusals) > 0 {
		t.Fatalf("a request was refused: %v", sh.refusals[0])
	}
}

// progress waits until the clerks have typed a result, and the pads have finished
// a match or have none left: a shift gets no new day.
func (h *hall) progress() {
	h.t.Helper()
	d := h.today()
	matches, results := min(d.finished.Load()+1, int64(d.matches)), h.results.Load()+1
	await(h.t, "more results", func() bool { return d.finished.Load() >= matches && h.results.Load() >= results })
}

// play is a shift in which nothing goes wrong.
func (h *hall) play(s *server) {
	h.t.Helper()
	h.restock(s)
	sh := h.work(s)
	h.progress()
	sh.endWell(h.t)
}
