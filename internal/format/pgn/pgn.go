// Package pgn reads the tags of chess games in Portable Game Notation, and
// passes over their moves.
package pgn

import (
	"iter"
	"strings"
)

// A Game is the tags of one game, with names in lower case. A value that PGN
// has for "unknown" is empty.
type Game struct {
	Line int
	Tags map[string]string
}

// Is reports whether text has a game near its start.
func Is(text string) bool {
	for game := range Games(text[:min(len(text), 1<<16)]) {
		if game.Tags["white"] != "" || game.Tags["result"] != "" {
			return true
		}
	}
	return false
}

// Games yields the games of text, whose lines end in "\n". Where the Result tag
// is missing or "*", the marker after the moves stands in for it.
func Games(text string) iter.Seq[Game] {
	return func(yield func(Game) bool) {
		var s scanner
		for line := range strings.Lines(text) {
			if !s.scan(line, yield) {
				return
			}
		}
		s.finish(yield)
	}
}

type scanner struct {
	line  int
	game  Game
	moves string // the last line of them
}

func (s *scanner) scan(line string, yield func(Game) bool) bool {
	s.line++
	line = strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF")) // files that were joined keep their marks
	for name, value, rest, ok := cutTag(line); ok; name, value, rest, ok = cutTag(line) {
		// Where games have no moves, a tag that comes again begins the next.
		_, again := s.game.Tags[name]
		if s.game.Tags == nil || s.moves != "" || again && (name == "event" || name == "round" || name == "white") {
			if !s.finish(yield) {
				return false
			}
			s.game, s.moves = Game{s.line, map[string]string{}}, ""
		}
		if strings.Trim(value, "?.-* ") == "" && value != "--" {
			value = ""
		}
		s.game.Tags[name], line = value, rest
	}
	if line != "" && line[0] != '%' && line[0] != ';' && (s.moves != "" || line[0] != '[') {
		s.moves = line
	}
	return true
}

func (s *scanner) finish(yield func(Game) bool) bool {
	return s.game.Tags == nil || yield(s.game.ending(s.moves))
}

func (g Game) ending(moves string) Game {
	marker := moves[strings.LastIndexAny(moves, " }")+1:]
	if g.Tags["result"] == "" && (marker == "1-0" || marker == "0-1" || marker == "1/2-1/2") {
		g.Tags["result"] = marker
	}
	return g
}

// cutTag reads the `[Name "value"]` that line begins with. Quotes within the
// value should be escaped, and often are not.
func cutTag(line string) (name, value, rest string, ok bool) {
	if !strings.HasPrefix(line, "[") {
		return "", "", "", false
	}
	name, rest, _ = strings.Cut(line[1:], `"`)
	name = strings.TrimSpace(name)
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return r < '0' || r > 'z' || r == ']' }) {
		return "", "", "", false
	}
	for i := 0; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case '"':
			if after, closed := strings.CutPrefix(strings.TrimLeft(rest[i+1:], " "), "]"); closed {
				value = strings.ReplaceAll(strings.ReplaceAll(rest[:i], `\"`, `"`), `\\`, `\`)
				return strings.ToLower(name), value, strings.TrimSpace(after), true
			}
		}
	}
	return "", "", "", false
}
