package main

import (
	"fmt"
	"slices"
	"strings"
)

// audit finds every acknowledged write of a day exactly once, and of the others at
// most those that were on their way. It only reads, so no resend hides a loss.
func (h *hall) audit(s *server, d *day) {
	h.t.Helper()
	var byPads int
	byClerks := map[int]string{}
	for _, change := range list[struct {
		Version int
		Court   string
		What    []string
	}](h, s, d.path+"/history") {
		if what := strings.Join(change.What, " "); change.Court != "" {
			byPads++
		} else if change.Version > d.version && strings.Contains(what, "Typed") {
			byClerks[change.Version] = what
		}
	}
	h.auditPads(s, d, byPads)
	h.auditClerks(s, d, byClerks)
	if h.t.Failed() {
		h.t.FailNow()
	}
}

func (h *hall) resultsOf(s *server, d *day, event int) map[int]string {
	results := map[int]string{}
	for _, m := range list[match](h, s, d.event(event)+"/matches") {
		if m.Result != "" {
			results[m.ID] = m.Result
		}
	}
	return results
}

func (h *hall) auditPads(s *server, d *day, changes int) {
	results := h.resultsOf(s, d, scored)
	started, finished := 0, 0
	for _, p := range d.pads {
		for _, sh := range p.sheets {
			stored := h.auditSheet(s, d, sh)
			want := ""
			started += min(stored, 1)
			if stored == len(sh.taps) {
				want, finished = sh.result, finished+1
			}
			if results[sh.match] != want {
				h.t.Errorf("match %d has %d of %d taps and the result %q, not %q", sh.match, stored, len(sh.taps), results[sh.match], want)
			}
		}
	}
	if changes != started+finished || len(results) != finished {
		h.t.Errorf("the pads started %d matches and finished %d, which made %d changes and %d results", started, finished, changes, len(results))
	}
}

// auditSheet returns how many taps are stored.
func (h *hall) auditSheet(s *server, d *day, sh *sheet) int {
	var taps []tap
	for _, found := range list[struct {
		ID, State string
		Taps      []tap
	}](h, s, fmt.Sprint(d.event(scored), "/matches/", sh.match, "/scoresheets")) {
		taps = found.Taps
		if found.ID != sh.id || found.State != sh.stateAt(len(taps)) {
			h.t.Errorf("match %d has the sheet %s, which is %s", sh.match, found.ID, found.State)
		}
	}
	switch {
	case len(taps) < sh.acknowledged:
		h.t.Errorf("LOST: %d taps of match %d were acknowledged, and %d are stored", sh.acknowledged, sh.match, len(taps))
	case len(taps) > sh.sent || !slices.Equal(taps, sh.taps[:len(taps)]):
		h.t.Errorf("match %d was sent %v, and has %v", sh.match, sh.taps[:sh.sent], taps)
	}
	return len(taps)
}

func (h *hall) auditClerks(s *server, d *day, changes map[int]string) {
	results := h.resultsOf(s, d, typed)
	unanswered := 0 // and yet stored
	for _, c := range d.clerks {
		want := map[int]string{}
		for _, e := range c.entries {
			switch {
			case e.version == 0 && results[e.match] != e.result:
				continue
			case e.version == 0:
				unanswered++
			case !strings.Contains(changes[e.version], ": "+e.result):
				h.t.Errorf("LOST: the result %s was acknowledged as version %d, which is %q", e.result, e.version, changes[e.version])
			}
			want[e.match] = e.result
			delete(changes, e.version)
		}
		for _, match := range c.matches {
			if results[match] != want[match] {
				h.t.Errorf("typed match %d has the result %q, not %q", match, results[match], want[match])
			}
		}
	}
	if len(changes) != unanswered {
		h.t.Errorf("%d results were stored without an answer, and the history has these too: %v", unanswered, changes)
	}
}

// conclude audits today, has everything answered, and audits every day.
func (h *hall) conclude(s *server) {
	h.t.Helper()
	h.audit(s, h.today())
	h.settle(s)
	for _, d := range h.days {
		h.audit(s, d)
	}
}
