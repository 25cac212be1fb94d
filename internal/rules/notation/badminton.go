package notation

import (
	"strings"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/laws"
)

func (n Notation) readBadminton(s statement) (event.Result, error) {
	games, ok := readGames(s.score)
	if s.disqualified && len(games) > 0 {
		s.kind = event.Retired
	}
	unplayed := s.kind == event.Forfeit || s.kind == event.Withdrawal
	both := s.losers == [2]bool{true, true}
	if !ok || unplayed && len(games) > 0 || !s.gaveUp() && len(games) == 0 || both && !unplayed {
		return event.Result{}, n.unknown(s.text)
	}
	r, counted := s.givenUp(), games
	if both {
		return r, nil
	}
	check := n.Scoring.Check
	if winner, _ := r.Winner(); s.gaveUp() {
		check, counted = n.Scoring.CheckUnfinished, n.Scoring.Concede(games, badminton.Side(winner.Other()))
	}
	if err := check(games); err != nil {
		return event.Result{}, laws.Fault(err)
	}
	for _, game := range games {
		r.Games = append(r.Games, game)
	}
	for _, game := range counted {
		for side, outcome := range event.Outcomes(game) {
			r.Rallies[side] += game[side]
			if outcome == event.Win {
				r.Score[side]++
			}
		}
	}
	if !s.gaveUp() {
		r.Outcomes = event.Outcomes(r.Score)
	}
	return r, nil
}

// readGames reads "21-18 19-21", also with commas, semicolons or slashes
// between the games, and with the games won in front: "2-0 (21-18, 21-9)".
func readGames(text string) (games []badminton.Score, ok bool) {
	summary, rest, summarised := strings.Cut(text, " (")
	if summarised {
		text = rest
	}
	var won badminton.Score
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" ,;/()", r) }) {
		game, ok := readGame(word)
		if !ok {
			return nil, false
		}
		games = append(games, game)
		if game[badminton.Home] > game[badminton.Away] {
			won[badminton.Home]++
		} else {
			won[badminton.Away]++
		}
	}
	return games, !summarised || summary == won.String()
}

// readGame allows points below zero, which a handicap that is owed can leave.
func readGame(word string) (badminton.Score, bool) {
	word, homeOwes := strings.CutPrefix(word, "-")
	game, ok := readScore(strings.Replace(word, "--", "-", 1))
	if homeOwes {
		game[badminton.Home] *= -1
	}
	if strings.Contains(word, "--") {
		game[badminton.Away] *= -1
	}
	return game, ok
}
