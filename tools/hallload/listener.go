package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"slices"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
)

// followed returns what the nth listener follows.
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

// A listener is a program that follows a stream of JSON.
type listener struct {
	tapLog
	lines *bufio.Scanner
	last  [courts][]byte
}

func listen(ctx context.Context, address, path string, court int) (spectator, error) {
	conn, err := dial(ctx, address)
	if err != nil {
		return nil, err
	}
	lines, err := conn.stream(path)
	return &listener{tapLog: tapLog{court: court}, lines: lines}, err
}

func (l *listener) watch(context.Context) {
	for l.lines.Scan() {
		line := l.lines.Bytes()
		rest, isCourt := bytes.CutPrefix(line, []byte(`data: {"court":"`))
		_, taps, isScored := bytes.Cut(rest, []byte(`"taps":`))
		court := leadingNumber(rest)
		if !isCourt || !isScored || court >= courts {
			continue
		}
		l.mu.Lock()
		l.note(court, leadingNumber(taps), len(line))
		l.last[court] = append(l.last[court][:0], line...)
		l.mu.Unlock()
	}
}

func (l *listener) isCurrent(t truth) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return !slices.ContainsFunc(t.umpires, func(u *umpire) bool {
		return l.follows(u.court) && !l.endedOn(u.court, scoreOf(u.sheet))
	})
}

// endedOn reports whether the last that the listener saw of a court is this score.
func (l *listener) endedOn(court int, want score) bool {
	var event struct{ Score score }
	err := json.Unmarshal(bytes.TrimPrefix(l.last[court], []byte("data:")), &event)
	games := slices.DeleteFunc(event.Score.Games, func(game badminton.Score) bool { return game == badminton.Score{} }) // at love all
	return err == nil && event.Score.Taps == want.Taps && slices.Equal(games, want.Games)
}
