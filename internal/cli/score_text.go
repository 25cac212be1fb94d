package cli

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/sport/laws"
	"github.com/drawhall/drawhall/internal/terminal"
)

var bothSides = [2]badminton.Side{badminton.Home, badminton.Away}

func (s *scorer) textView(w io.Writer, colour bool) scoreView {
	if s.isPlain() {
		return plainView{w}
	}
	return boardView{s, w, terminal.NewPage(w, colour)}
}

// A plainView is the plain dialog: one line a rally, the same in every language.
type plainView struct{ w io.Writer }

func (v plainView) prompt() { fmt.Fprint(v.w, "scorer: ") }

func (v plainView) show(m badminton.Match, cause scoreOrder) {
	switch winner, won := m.Winner(); {
	case cause.word == "end":
		fmt.Fprintln(v.w)
	case cause.word == "0":
		fmt.Fprintln(v.w, "terminate program")
	case won:
		fmt.Fprintf(v.w, "team %d wins\n", winner+1)
	default:
		pair := func(side badminton.Side) string {
			return label(m.InCourt(side, badminton.Left)) + " " + label(m.InCourt(side, badminton.Right))
		}
		fmt.Fprintf(v.w, "%v | %s - %s | %s\n", m.Score(), pair(badminton.Home), pair(badminton.Away), label(m.Server()))
	}
}

// A boardView is the umpire's display: a line for each side, then the news.
type boardView struct {
	*scorer
	w    io.Writer
	page *terminal.Page
}

func (v boardView) prompt() { fmt.Fprint(v.w, v.say("score.prompt")) }

func (v boardView) show(m badminton.Match, cause scoreOrder) {
	switch cause.word {
	case "end", "0":
		v.page.Line(terminal.Plain, "")
		return
	case "start":
		v.page.Line(terminal.Bold, v.say("score.title", "home", v.side(badminton.Home), "away", v.side(badminton.Away), "rules", v.statement))
		v.page.Line(terminal.Dim, v.say("score.hint", "players", v.roster()))
	}
	v.page.Line(terminal.Plain, "")
	v.page.Grid(v.board(m))
	for _, text := range v.news(m) {
		v.page.Line(terminal.Green, "  "+text)
	}
	if v.calls {
		for _, text := range v.spoken(v.umpire.Calls(m)) {
			v.page.Line(terminal.Bold, "  "+text)
		}
	}
}

func (s *scorer) side(side badminton.Side) string { return strings.Join(s.umpire.Players[side], " / ") }

func (v boardView) board(m badminton.Match) terminal.Grid {
	games, won := m.Games(), m.GamesWon()
	if !m.Over() {
		games = append(games[:won[0]+won[1]], m.Score())
	}
	points, hasPoints := laws.Points(m)
	grid := terminal.Grid{Indent: 2, Columns: make([]terminal.Column, len(games)+4)}
	for _, side := range bothSides {
		row := []terminal.Cell{{Text: v.side(side)}}
		for i, game := range games {
			grid.Columns[i+1] = terminal.Column{Right: true, Width: 2}
			row = append(row, terminal.Cell{Text: strconv.Itoa(game[side]), Style: terminal.Dim})
		}
		if !m.Over() {
			row[len(games)].Style = terminal.Bold
			if hasPoints {
				row = append(row, terminal.Cell{Text: points[side], Style: terminal.Bold})
			}
			row = append(row, terminal.Cell{Text: v.role(m, side)}, terminal.Cell{Text: v.chance(m, side), Style: terminal.Green})
		}
		grid.Rows = append(grid.Rows, row)
	}
	return grid
}

func (v boardView) role(m badminton.Match, side badminton.Side) string {
	service := m.Laws().Service
	hasCourts := service == badminton.FromCourts || service == badminton.ByGames
	switch server := m.Server(); {
	case side != server.Side && !v.traits.IsBWF() && !m.Laws().Receiver:
		return ""
	case side != server.Side:
		return v.say("score.receives", "name", v.umpire.Name(m.Receiver()))
	case !hasCourts:
		return v.say("score.serves", "name", v.umpire.Name(server))
	case m.ServiceCourt() == badminton.Left:
		return v.say("score.serves_left", "name", v.umpire.Name(server))
	default:
		return v.say("score.serves_right", "name", v.umpire.Name(server))
	}
}

func (v boardView) chance(m badminton.Match, side badminton.Side) string {
	switch {
	case m.MatchPoint(side):
		return v.say("score.match_point")
	case m.GamePoint(side):
		return v.say("score." + v.traits.Set + "_point")
	}
	return ""
}

// news says what the last action brought, beyond the score.
func (v boardView) news(m badminton.Match) []string {
	var news []string
	note := func(code string, args ...any) { news = append(news, v.say(code, args...)) }
	last, cues, f := m.Last(), m.Cues(), m.Format()
	opening := m == v.opening

	switch last.Kind {
	case badminton.Let, badminton.Suspend, badminton.Yellow, badminton.Red, badminton.Black, badminton.Retire, badminton.Walkover:
		note("score.did."+string(last.Kind), "name", v.umpire.Players[last.Side][last.Slot], "side", v.side(last.Side))
	}
	if m.Over() {
		if winner, ok := m.Winner(); ok {
			note("score.match_won", "side", v.side(winner), "result", scoresheet.Result(m))
		} else {
			note("score.match_drawn", "result", scoresheet.Result(m))
		}
		note("score.after_match")
		return news
	}
	if cues.GameOver {
		games := m.Games()
		winner := badminton.Home
		if won := games[len(games)-1]; won[badminton.Away] > won[badminton.Home] {
			winner = badminton.Away
		}
		note("score."+v.traits.Set+"_won", "side", v.side(winner), "game", len(games), "seconds", int(f.GameRest.Seconds()))
	}
	if cues.Interval {
		note("score.interval", "seconds", int(f.IntervalRest.Seconds()))
	}
	if cues.GameOver && m.Laws().Service != badminton.ByGames || cues.ChangeEnds {
		note("score.change_ends", "side", v.side(m.OnLeft()))
	} else if opening || cues.GameOver || last.Kind == badminton.Ends {
		note("score.ends", "side", v.side(m.OnLeft()))
	}
	if opening && !v.toss || cues.GameOver && !v.singles {
		note("score.choose", "server", label(m.Server()), "receiver", label(m.Receiver()))
	}
	return news
}

// spoken puts the calls that are due together on one line, after their time.
func (s *scorer) spoken(calls []laws.Call) []string {
	var lines []string
	for len(calls) > 0 {
		due := calls[0].After
		var sentences []string
		for ; len(calls) > 0 && calls[0].After == due; calls = calls[1:] {
			sentences = append(sentences, sentence(s.lang, calls[0]))
		}
		line := "“" + strings.Join(sentences, " ") + "”"
		if due > 0 {
			line = s.say("score.call_after", "seconds", int(due.Seconds()), "call", line)
		}
		lines = append(lines, line)
	}
	return lines
}

// sentence words a call. Only a score, as in "love all", can lack its capital.
func sentence(lang *locale.Language, call laws.Call) string {
	text := lang.Word(call.Phrase)
	if len(call.Phrase.Args) == 0 || call.Phrase.Args[0].Name != "score" {
		return text
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
