package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
)

// overview stands for all courts, and court 0 is the show court.
const overview = -1

// followed returns what the nth spectator follows.
func followed(n int) int {
	switch n % 5 {
	case 0:
		return overview
	case 1:
		return 0
	}
	return 1 + n/5%(courts-1)
}

// A score is what an event says of a court's match.
type score struct {
	Taps  int               `json:"taps"`
	Games []badminton.Score `json:"games"`
}

func scoreOf(sheet scoresheet.Sheet) score { return score{sheet.Taps(), sheet.Match().Games()} }

// A spectator shares the machine with the server, so it does little while the
// clock runs: it notes when each tap arrives, and keeps the last events.
type spectator struct {
	court int
	lines *bufio.Scanner

	arrived [courts][]time.Duration // since the epoch, by tap
	last    [courts][]byte
}

var epoch = time.Now()

func connect(ctx context.Context, s *server, court int) (*spectator, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", s.address)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { conn.Close() })
	fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: %s\r\nAccept: text/event-stream\r\n\r\n", s.stream(court), s.address)
	answer, err := http.ReadResponse(bufio.NewReaderSize(conn, 1024), nil) //nolint:bodyclose // it ends with conn
	if err != nil {
		return nil, err
	}
	if answer.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("a stream was refused: %s", answer.Status)
	}
	return &spectator{court: court, lines: bufio.NewScanner(answer.Body)}, nil
}

func (s *spectator) follows(court int) bool { return s.court == overview || s.court == court }

// watch reads until the stream ends, and counts the taps that it sees. An event
// brings every tap up to its own, since those between may have been merged.
func (s *spectator) watch(seen *atomic.Int64) {
	for s.lines.Scan() {
		line := s.lines.Bytes()
		rest, isCourt := bytes.CutPrefix(line, []byte(`data: {"court":"`))
		_, taps, isScored := bytes.Cut(rest, []byte(`"taps":`))
		court := leadingNumber(rest)
		if !isCourt || !isScored || court >= courts {
			continue
		}
		for now, taps := time.Since(epoch), leadingNumber(taps); len(s.arrived[court]) < taps; seen.Add(1) {
			s.arrived[court] = append(s.arrived[court], now)
		}
		s.last[court] = append(s.last[court][:0], line...)
	}
}

func leadingNumber(text []byte) (n int) {
	for ; len(text) > 0 && '0' <= text[0] && text[0] <= '9'; text = text[1:] {
		n = 10*n + int(text[0]-'0')
	}
	return n
}

// endedOn reports whether the last that the spectator saw of a court is this score.
func (s *spectator) endedOn(court int, want score) bool {
	var event struct{ Score score }
	err := json.Unmarshal(bytes.TrimPrefix(s.last[court], []byte("data:")), &event)
	games := slices.DeleteFunc(event.Score.Games, func(game badminton.Score) bool { return game == badminton.Score{} }) // at love all
	return err == nil && event.Score.Taps == want.Taps && slices.Equal(games, want.Games)
}
