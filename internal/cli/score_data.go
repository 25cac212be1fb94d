package cli

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/sport/laws"
)

// A scoreState is a match at one moment, for programs. Sides count from 1.
type scoreState struct {
	Command    string            `json:"command"`
	Score      badminton.Score   `json:"score"`
	Games      []badminton.Score `json:"games"`
	GamesWon   badminton.Score   `json:"games_won"`
	Points     []string          `json:"points,omitempty"` // of a game of tennis
	Server     string            `json:"server"`
	Receiver   string            `json:"receiver"`
	Court      string            `json:"service_court"`
	Right      []string          `json:"right,omitempty"`
	LeftEnd    int               `json:"left_end"`
	Interval   bool              `json:"interval"`
	ChangeEnds bool              `json:"change_ends"`
	GamePoint  [2]bool           `json:"game_point"`
	MatchPoint [2]bool           `json:"match_point"`
	GameOver   bool              `json:"game_over"`
	MatchOver  bool              `json:"match_over"`
	Winner     int               `json:"winner"`
	Result     string            `json:"result"`
	Calls      []timedCall       `json:"calls,omitempty"` // in English, since data never changes with the language

	hasPoints bool
}

type timedCall struct {
	After int    `json:"after"` // seconds
	Text  string `json:"text"`
}

func (s *scorer) state(m badminton.Match, cause scoreOrder) scoreState {
	cues, stopping := m.Cues(), cause.word == "0"
	if stopping {
		cues = badminton.Cues{} // they belong to the rally, and were reported with it
	}
	state := scoreState{
		Command: cause.word, Score: m.Score(), Games: append([]badminton.Score{}, m.Games()...), GamesWon: m.GamesWon(),
		Server: s.umpire.Name(m.Server()), Receiver: s.umpire.Name(m.Receiver()),
		Court: [...]string{badminton.Right: "right", badminton.Left: "left"}[m.ServiceCourt()], LeftEnd: int(m.OnLeft()) + 1,
		Interval: cues.Interval, ChangeEnds: cues.ChangeEnds, GameOver: cues.GameOver,
		MatchOver: m.Over(), Result: scoresheet.Result(m), hasPoints: m.Laws().Service == badminton.ByGames,
	}
	for _, side := range bothSides {
		if !s.singles {
			state.Right = append(state.Right, s.umpire.Name(m.InCourt(side, badminton.Right)))
		}
		if !cues.GameOver {
			state.GamePoint[side], state.MatchPoint[side] = m.GamePoint(side), m.MatchPoint(side)
		}
	}
	if points, ok := laws.Points(m); ok {
		state.Points = points[:]
	}
	if cues.GameOver {
		state.Score = state.Games[len(state.Games)-1]
	}
	if winner, ok := m.Winner(); ok {
		state.Winner = int(winner) + 1
	}
	if s.calls && !stopping {
		for _, call := range s.umpire.Calls(m) {
			state.Calls = append(state.Calls, timedCall{int(call.After.Seconds()), sentence(locale.English, call)})
		}
	}
	return state
}

// A dataView writes a line of JSON or CSV for each state. It reports no
// errors: its writer keeps the first one for the next flush.
type dataView struct {
	*scorer
	w io.Writer
}

func (s *scorer) dataView(w io.Writer) scoreView { return dataView{s, w} }

func (dataView) prompt() {}

func (v dataView) show(m badminton.Match, cause scoreOrder) {
	if cause.word == "end" {
		return
	}
	state := v.state(m, cause)
	if v.out.format() == asJSON {
		_ = json.NewEncoder(v.w).Encode(state)
		return
	}
	header, row := state.flat()
	rows := [][]string{header, row}
	if cause.word != "start" {
		rows = rows[1:]
	}
	_ = csv.NewWriter(v.w).WriteAll(rows)
}

// flat gives the state as a row of CSV, in which each pair has two columns.
func (s scoreState) flat() (header, row []string) {
	put := func(name string, value any) {
		if text, ok := value.(string); ok {
			value = records.Guard(text)
		}
		header, row = append(header, name), append(row, fmt.Sprint(value))
	}
	pair := func(name string, home, away any) {
		put("home_"+name, home)
		put("away_"+name, away)
	}
	var right [2]string
	copy(right[:], s.Right)
	var calls []string
	for _, call := range s.Calls {
		calls = append(calls, call.Text)
	}
	put("command", s.Command)
	pair("score", s.Score[0], s.Score[1])
	pair("games_won", s.GamesWon[0], s.GamesWon[1])
	put("server", s.Server)
	put("receiver", s.Receiver)
	put("service_court", s.Court)
	pair("right", right[0], right[1])
	put("left_end", s.LeftEnd)
	put("interval", s.Interval)
	put("change_ends", s.ChangeEnds)
	pair("game_point", s.GamePoint[0], s.GamePoint[1])
	pair("match_point", s.MatchPoint[0], s.MatchPoint[1])
	put("game_over", s.GameOver)
	put("match_over", s.MatchOver)
	put("winner", s.Winner)
	put("result", s.Result)
	put("calls", strings.Join(calls, " "))
	if s.hasPoints {
		var points [2]string
		copy(points[:], s.Points)
		pair("points", points[0], points[1])
	}
	return header, row
}
