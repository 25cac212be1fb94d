package main

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"
)

// What a spectator may follow, beside one court. Court 0 is the show court.
const (
	overview = -1 // all courts
	noCourt  = -2
)

var epoch = time.Now()

// A spectator shares the machine with the server, so it does little while the
// clock runs.
type spectator interface {
	// watch reads until ctx ends.
	watch(ctx context.Context)
	// isCurrent reports whether it shows the true state of all that it follows.
	isCurrent(truth) bool
	taps() *tapLog
}

// The truth is how the day ends.
type truth struct {
	umpires []*umpire
	version int // of the tournament, if results have come in
}

// A tapLog notes when each tap reaches a spectator.
type tapLog struct {
	court int // that it follows

	mu        sync.Mutex
	times     [courts][]time.Duration // since the epoch, by tap
	eventSize int                     // of the largest event with a tap
}

func (a *tapLog) taps() *tapLog { return a }

func (a *tapLog) follows(court int) bool { return a.court == overview || a.court == court }

// note takes an event to bring every tap up to its own, since those between may
// have been merged. The caller holds the mutex.
func (a *tapLog) note(court, taps, eventSize int) {
	now := time.Since(epoch)
	for len(a.times[court]) < taps {
		a.times[court] = append(a.times[court], now)
	}
	a.eventSize = max(a.eventSize, eventSize)
}

// A connection is one socket to the server. It costs far less than an [http.Client].
type connection struct {
	net.Conn
	host    string
	reader  *bufio.Reader
	release func() bool // from its context
}

// dial opens a connection, which is closed when ctx ends.
func dial(ctx context.Context, address string) (*connection, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	release := context.AfterFunc(ctx, func() { conn.Close() })
	return &connection{conn, address, bufio.NewReaderSize(conn, 1024), release}, nil
}

func (c *connection) close() {
	c.release()
	c.Close()
}

// get takes headers that each end in CR LF. Any status but 200 is an error.
func (c *connection) get(path, headers string) (*http.Response, error) {
	if _, err := fmt.Fprintf(c, "GET %s HTTP/1.1\r\nHost: %s\r\n%s\r\n", path, c.host, headers); err != nil {
		return nil, err
	}
	answer, err := http.ReadResponse(c.reader, nil)
	if err != nil {
		return nil, err
	}
	if answer.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s was refused: %s", path, answer.Status)
	}
	return answer, nil
}

// stream gives the connection over to the lines of a stream.
func (c *connection) stream(path string) (*bufio.Scanner, error) {
	answer, err := c.get(path, "Accept: text/event-stream\r\n")
	if err != nil {
		return nil, err
	}
	return bufio.NewScanner(answer.Body), nil
}

func leadingNumber(text []byte) (n int) {
	for ; len(text) > 0 && '0' <= text[0] && text[0] <= '9'; text = text[1:] {
		n = 10*n + int(text[0]-'0')
	}
	return n
}
