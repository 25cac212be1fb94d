package hall

import (
	"strings"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/web/site"
)

func (s *pages) padSheet(req *site.Request) error {
	q, err := s.Scoring.Question(req.Ctx, req.Actor, req.Tournament.ID, req.HTTP.PathValue("scoresheet"))
	if err != nil {
		return err
	}
	return req.Show(padSheetPage(req, q))
}

func (s *pages) acceptSheet(req *site.Request) error {
	if err := s.Scoring.AcceptScoresheet(req.Ctx, req.Actor, req.Tournament.ID, req.HTTP.PathValue("scoresheet")); err != nil {
		return req.Refuse(err, s.padSheet)
	}
	return req.Done(req.Path("courts"), phrase.New("pads.accepted"))
}

func (s *pages) declineSheet(req *site.Request) error {
	if err := s.Scoring.DeclineScoresheet(req.Ctx, req.Actor, req.Tournament.ID, req.HTTP.PathValue("scoresheet"), req.Form.Int("seen")); err != nil {
		return req.Refuse(err, s.padSheet)
	}
	return req.Done(req.Path("courts"), phrase.New("pads.declined"))
}

// sheetSides names who played on a scoresheet.
func sheetSides(t *desk.View, s *scoring.Scoresheet) (sides [2]string) {
	for side, players := range s.Players(t) {
		sides[side] = strings.Join(players, " / ")
	}
	return sides
}

// sheetScore words how far a scoresheet has got.
func sheetScore(t *desk.View, s *scoring.Scoresheet) phrase.Phrase {
	score := s.Score()
	switch winner, won := s.Match().Winner(); {
	case won:
		return phrase.New("pads.ending."+string(s.Match().Ending()), "score", score, "winner", sheetSides(t, s)[winner])
	case s.Match().Over():
		return phrase.New("pads.level", "score", score)
	}
	return phrase.New("pads.in_play", "score", score)
}

// A notedTap is a line of a scoresheet's log.
type notedTap struct {
	Number int
	Time   string
	What   phrase.Phrase
	Score  string
	Stray  bool
}

// notedTaps lists a sheet's taps, newest first.
func notedTaps(t *desk.View, q scoring.Question) []notedTap {
	sheet, _ := q.Blank(q.Doubles) // it has been replayed, so nothing fails
	sides, players, taps := sheetSides(t, q.Scoresheet), q.Players(t), make([]notedTap, len(q.Log))
	e := t.Event(q.Event)
	hasGoals := e != nil && e.Rules.Book.Notation.Traits().Goals
	for i, tap := range q.Log {
		sheet, _ = sheet.Apply(tap)
		m := sheet.Match()
		score := m.Score()
		if m.Cues().GameOver {
			score = m.Games()[len(m.Games())-1]
		}
		side := int(tap.Side) & 1 // a tap that is not an action may carry anything
		kind := string(tap.Kind)
		if tap.Kind == badminton.Rally && hasGoals {
			kind = "goal"
		}
		what := phrase.New("pads.tap."+kind, "side", sides[side], "name", players[side][tap.Slot&(len(players[side])-1)])
		taps[len(taps)-1-i] = notedTap{i + 1, tap.At.In(q.Now.Location()).Format("15:04:05"), what, score.String(), i >= len(taps)-q.Stray}
	}
	return taps
}
