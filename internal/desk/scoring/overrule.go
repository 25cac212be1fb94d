package scoring

import (
	"context"
	"strings"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// Score gives the games so far, as in "21-15 5-2".
func (s *Scoresheet) Score() string {
	var games []string
	for _, game := range s.Match().Games() {
		games = append(games, game.String())
	}
	if games == nil && !s.Match().Over() {
		return s.Match().Score().String()
	}
	return strings.Join(games, " ")
}

// overruled adds to a change's effect each pad whose score would cease to count.
// A further rally leaves it the same effect.
func (svc *Service) overruled(tx *store.Tx, v *desk.View, after *tournament.Tournament) (effect tournament.Effect, _ error) {
	next := &desk.View{ID: v.ID, Tournament: after}
	isClosed := func(id tournament.MatchID) bool {
		was, ok := fixtureOf(v, id)
		_, m := next.Find(id)
		return ok && (!was.fits(next) || !m.IsOpen())
	}
	begun, err := svc.begun(tx, v, isClosed)
	for _, s := range begun {
		if s.Reason != HasResult && !s.comesTo(next) {
			e, m := v.Find(s.MatchID)
			effect.Add(fault.New("pads.overruled", "match", e.Label(m), "score", s.Score()), s.ID)
		}
	}
	return effect, err
}

// Unrecorded returns, by the numbers of an event's matches, the sheets with some play on
// them that have not become a result: those that hold a match, and those that the desk has typed over.
func (svc *Service) Unrecorded(ctx context.Context, actor desk.Actor, id desk.TournamentID, event tournament.EventID) (map[int]*Scoresheet, error) {
	return desk.ReadAs(ctx, svc.desk, actor, id, desk.Helper, func(tx *store.Tx, v *desk.View) (map[int]*Scoresheet, error) {
		begun, err := svc.begun(tx, v, func(match tournament.MatchID) bool { return match.Event == event })
		sheets := map[int]*Scoresheet{}
		for _, s := range begun {
			sheets[s.MatchID.Match] = s
		}
		return sheets, err
	})
}

// begun is [Service.Unrecorded] for the matches that pass a test.
func (svc *Service) begun(tx *store.Tx, v *desk.View, wanted func(tournament.MatchID) bool) (begun []*Scoresheet, _ error) {
	if !v.Hall.IsSet() {
		return nil, nil
	}
	rows, err := tx.OpenScoresheets(v.ID, string(BeingScored), string(BeingScored))
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		if row.Standing != string(BeingScored) || !wanted(matchOf(row)) {
			continue
		}
		sheets, err := svc.sheetsOf(tx, v, matchOf(row))
		if err != nil {
			return nil, err
		}
		s := sheets.withID(row.ID)
		if s.Played() && !s.comesTo(v) && (s == sheets.holder() || s.Reason == HasResult) {
			begun = append(begun, s)
		}
	}
	return begun, nil
}
