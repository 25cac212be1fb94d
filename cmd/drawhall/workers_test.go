package main

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"time"

	"github.com/drawhall/drawhall/internal/lot"
)

// One in so many acknowledgements is taken for lost, and its write is sent again.
const resendOdds = 5

type tap struct {
	Kind string `json:"kind"`
	Side int    `json:"side"`
}

// A sheet is a whole match, thought up before its first tap is sent.
type sheet struct {
	id      string
	match   int
	fixture object
	taps    []tap
	result  string

	sent, acknowledged int // how many of the taps
}

// A pad scores one match after another through its court's link.
type pad struct {
	*hall
	day    *day
	urn    *lot.Urn
	token  string
	sheets []*sheet
}

func (p *pad) last() *sheet {
	if len(p.sheets) == 0 {
		return &sheet{}
	}
	return p.sheets[len(p.sheets)-1]
}

func (p *pad) isSettled() bool { return p.last().sent == p.last().acknowledged }

func (p *pad) step(s *server) error {
	sh := p.last()
	if sh.acknowledged == len(sh.taps) {
		return p.take(s)
	}
	from := sh.acknowledged
	if !p.isSettled() || p.urn.Draw(resendOdds) == 0 {
		from = max(0, from-p.urn.Draw(3))
		p.resent.Add(1)
	}
	sh.sent = min(sh.sent+1+p.urn.Draw(3), len(sh.taps))
	var receipt struct {
		Stored int
		State  string
	}
	body := object{"fixture": sh.fixture, "from": from, "taps": sh.taps[from:sh.sent]}
	if err := s.call(request{method: "PUT", path: "/pad/scoresheets/" + sh.id, token: p.token, body: body}, &receipt); err != nil {
		return err
	}
	if receipt.Stored != sh.sent || receipt.State != sh.stateAt(sh.sent) {
		return &problem{Status: http.StatusOK, Detail: fmt.Sprintf("%d taps were sent, and the receipt is %+v", sh.sent, receipt)}
	}
	p.writes.Add(1)
	p.taps.Add(int64(sh.sent - sh.acknowledged))
	sh.acknowledged = sh.sent
	if sh.sent == len(sh.taps) {
		p.matches.Add(1)
		p.day.finished.Add(1)
	}
	return nil
}

func (sh *sheet) stateAt(taps int) string {
	if taps == len(sh.taps) {
		return "recorded"
	}
	return "scoring"
}

// take has the free courts filled, and begins the match of its own.
func (p *pad) take(s *server) error {
	if err := s.call(request{method: "POST", path: p.day.path + "/calls", token: p.hall.token}, nil); err != nil {
		return err
	}
	var court struct {
		Offer struct {
			Fixture object
			Called  bool
		}
	}
	if err := s.call(request{method: "GET", path: "/pad", token: p.token}, &court); err != nil {
		return err
	}
	if !court.Offer.Called { // its players are on other courts
		<-time.After(5 * time.Millisecond)
		return nil
	}
	sh := &sheet{id: rand.Text(), fixture: court.Offer.Fixture, match: int(court.Offer.Fixture["match"].(float64)), taps: []tap{{Kind: "start"}}}
	var score [2]int
	for max(score[0], score[1]) < 21 {
		side := p.urn.Draw(2)
		sh.taps = append(sh.taps, tap{"rally", side})
		if p.urn.Draw(20) == 0 {
			sh.taps = append(sh.taps, tap{Kind: "undo"})
		} else {
			score[side]++
		}
	}
	sh.taps, sh.result = append(sh.taps, tap{Kind: "confirm"}), fmt.Sprint(score[0], "-", score[1])
	p.sheets = append(p.sheets, sh)
	return nil
}

// An entry is one result that a clerk has typed.
type entry struct {
	key, result string
	match, seen int
	version     int // 0 until it is acknowledged
}

// A clerk enters the results of some matches, and corrects them without end.
type clerk struct {
	*hall
	day       *day
	urn       *lot.Urn
	matches   []int
	revisions map[int]int // by match
	entries   []*entry
}

func (c *clerk) isSettled() bool {
	return len(c.entries) == 0 || c.entries[len(c.entries)-1].version > 0
}

func (c *clerk) step(s *server) error {
	if n := len(c.entries); c.isSettled() && (n == 0 || c.urn.Draw(resendOdds) > 0) {
		match := c.matches[n%len(c.matches)]
		result := fmt.Sprint("21-", n/len(c.matches)%20) // never the one that it has
		c.entries = append(c.entries, &entry{key: rand.Text(), result: result, match: match, seen: c.revisions[match]})
	} else {
		c.resent.Add(1)
	}
	e := c.entries[len(c.entries)-1]
	var answer done
	body := object{"results": []object{{"match": e.match, "result": e.result, "seen": e.seen}}}
	if err := s.call(request{"POST", c.day.event(typed) + "/results", c.token, e.key, body}, &answer); err != nil {
		return err
	}
	switch e.version {
	case 0:
		e.version, c.revisions[e.match] = answer.Version, answer.Version
		c.results.Add(1)
	case answer.Version:
	default:
		return &problem{Status: http.StatusOK, Detail: fmt.Sprintf("the write of version %d happened again, as %d", e.version, answer.Version)}
	}
	c.writes.Add(1)
	return nil
}
