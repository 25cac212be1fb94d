package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/drawhall/drawhall/internal/event"
)

// visited returns the page that the nth browser has open. A fifth each have the
// overview, the show court, another court, a table, and a player's page.
func (h *hall) visited(n int) (path string, isBoard bool) {
	path = "/t/" + string(h.id)
	nth := n / 5
	switch n % 5 {
	case 0:
		return path + "/courts", true
	case 1:
		return path + "/courts/0", true
	case 2:
		return fmt.Sprintf("%s/courts/%d", path, 1+nth%(courts-1)), true
	case 3:
		return fmt.Sprintf("%s/events/%d/standings", path, 1+nth%h.events), false
	}
	return fmt.Sprintf("%s/people/%d", path, 1+nth%h.people), false
}

// A scorePart is a part of a page with the points of a court: of one side, or of both.
type scorePart struct{ court, side int }

func (h *hall) scoreParts() map[string]scorePart {
	parts := map[string]scorePart{}
	for court, f := range h.fixtures {
		parts["court-"+strconv.Itoa(court)] = scorePart{court: court}
		for _, side := range []event.Side{event.Home, event.Away} {
			parts[fmt.Sprintf("score-%d-%d-%d", f.Event, f.Match, side)] = scorePart{court, int(side)}
		}
	}
	return parts
}

// A browser has a public page open, and does what frontend/src/live does: it takes
// the parts from the page's stream, and fetches the page again when the stream names
// another version, and when the page has asked for it.
type browser struct {
	tapLog
	address, path, headers string
	isBoard                bool
	scoreParts             map[string]scorePart
	lines                  *bufio.Scanner
	changed                chan struct{}
	idle                   *connection // kept alive from one request to the next

	// The mutex guards these.
	page   *page
	points [courts][2]int
}

// browse loads a page with its style and scripts. Half of the browsers read Thai.
func browse(ctx context.Context, address string, h *hall, n int) (spectator, error) {
	b := &browser{address: address, scoreParts: h.parts, changed: make(chan struct{}, 1)}
	b.path, b.isBoard = h.visited(n)
	b.headers = "Accept-Encoding: gzip, deflate\r\nAccept-Language: " + []string{"en", "th"}[rand.N(2)] + "\r\n"
	body, err := b.download(ctx, b.path, "")
	if err != nil {
		return nil, err
	}
	b.page, err = readPage(body)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", b.path, err)
	}
	for _, asset := range b.page.assets {
		if _, err := b.download(ctx, asset, ""); err != nil {
			return nil, err
		}
	}
	b.court = b.shownCourt()
	conn, err := b.connection(ctx)
	if err != nil {
		return nil, err
	}
	b.lines, err = conn.stream(b.page.stream)
	return b, err
}

// connection takes the one that is kept alive, or else opens one.
func (b *browser) connection(ctx context.Context) (*connection, error) {
	conn := b.idle
	if conn == nil {
		return dial(ctx, b.address)
	}
	b.idle = nil
	return conn, nil
}

func (b *browser) download(ctx context.Context, path, headers string) ([]byte, error) {
	conn, err := b.connection(ctx)
	if err != nil {
		return nil, err
	}
	answer, err := conn.get(path, b.headers+headers)
	if err != nil {
		conn.close()
		return nil, err
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	if err != nil || answer.Close {
		conn.close()
	} else {
		b.idle = conn
	}
	return body, err
}

// shownCourt stays through a run, since no match ends and none is called.
func (b *browser) shownCourt() int {
	shown := noCourt
	for _, name := range b.page.parts {
		part, isScore := b.scoreParts[name]
		switch {
		case !isScore:
		case shown == noCourt:
			shown = part.court
		case shown != part.court:
			return overview
		}
	}
	return shown
}

func (b *browser) watch(ctx context.Context) {
	version := b.page.version
	go b.keepFresh(ctx)
	isVersion := false
	for b.lines.Scan() {
		line := b.lines.Bytes()
		data, isData := bytes.CutPrefix(line, []byte("data: "))
		switch {
		case !isData:
			isVersion = string(line) == "event: version"
		case !isVersion:
			b.place(data)
		case string(data) != version:
			version = string(data)
			b.wantRefresh()
		}
	}
}

func (b *browser) place(part []byte) {
	_, name, _ := bytes.Cut(part, []byte(`data-part="`))
	name, _, _ = bytes.Cut(name, []byte(`"`))
	at, isScore := b.scoreParts[string(name)]
	if !isScore {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.points[at.court][at.side] = pointsIn(part)
	b.note(at.court, b.tapsShown(at.court), len(part))
}

// tapsShown counts the start of the match, and a tap for each point.
func (b *browser) tapsShown(court int) int { return 1 + b.points[court][0] + b.points[court][1] }

func (b *browser) wantRefresh() {
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

// keepFresh alone replaces the page, so it reads it without the mutex.
func (b *browser) keepFresh(ctx context.Context) {
	const retry = 5 * time.Second
	for {
		select {
		case <-b.changed:
		case <-time.After(b.page.every):
		case <-ctx.Done():
			return
		}
		time.Sleep(rand.N(b.page.spread + 1))
		select {
		case <-b.changed: // this refresh brings that change too
		default:
		}
		for b.refresh(ctx) != nil && ctx.Err() == nil {
			time.Sleep(retry + rand.N(retry))
		}
	}
}

func (b *browser) refresh(ctx context.Context) error {
	body, err := b.download(ctx, b.path, "Drawhall-Refresh: 1\r\n")
	if err != nil {
		return err
	}
	fresh, err := readPage(body)
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.page = fresh
	return nil
}

func (b *browser) isCurrent(t truth) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, u := range t.umpires {
		if b.follows(u.court) && b.tapsShown(u.court) != u.sheet.Taps() {
			return false
		}
	}
	return b.isBoard || b.page.version == strconv.Itoa(t.version) // a board's parts are all that changes on it
}
