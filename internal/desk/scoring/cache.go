package scoring

import (
	"fmt"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// So many scoresheets of up to so many taps stay folded in memory: some 50 MB at most.
const maxCachedSheets, maxCachedTaps = 256, 400

// sheetCache remembers the sheets in use, so that a rally costs the same however
// many came before. Like the desk's tournaments it may lag, and holds only what is
// committed: no transaction reads a sheet after it has added taps.
type sheetCache = lru.Cache[sheetKey, Scoresheet]

type sheetKey struct {
	era        string
	tournament desk.TournamentID
	sheet      string
}

func (svc *Service) forgetSheets(id desk.TournamentID) {
	for _, key := range svc.cache.Keys() {
		if key.tournament == id {
			svc.cache.Remove(key)
		}
	}
}

// sheetsOf returns the scoresheets of a match, as tx sees them.
func (svc *Service) sheetsOf(tx *store.Tx, v *desk.View, match tournament.MatchID) (matchSheets, error) {
	rows, err := tx.ScoresheetsOf(v.ID, int(match.Event), match.Match)
	if err != nil {
		return nil, err
	}
	sheets := make(matchSheets, len(rows))
	for i, row := range rows {
		sheets[i], err = svc.fold(tx, v.ID, row)
		if fault.KindOf(err) == fault.Outage {
			return nil, err
		}
		if err != nil {
			// A fault of the stored taps is not the caller's, so it is not wrapped.
			return nil, fmt.Errorf("scoresheet %s of tournament %s: %s", row.ID, v.ID, err.Error())
		}
	}
	sheets.judge(v)
	return sheets, nil
}

// sheetsWith is like sheetsOf for the match that a sheet is about.
func (svc *Service) sheetsWith(tx *store.Tx, v *desk.View, sheet string) (matchSheets, error) {
	row, err := tx.Scoresheet(v.ID, sheet)
	if err != nil {
		return nil, err
	}
	return svc.sheetsOf(tx, v, matchOf(row))
}

// fold replays a sheet's taps, from where it last got to.
func (svc *Service) fold(tx *store.Tx, id desk.TournamentID, row store.Scoresheet) (_ *Scoresheet, err error) {
	key := sheetKey{tx.Era(), id, row.ID}
	s, known := svc.cache.Get(key)
	if !known || len(s.Log) > row.Taps { // a later transaction has been here
		if s, err = blankSheet(row); err != nil {
			return nil, err
		}
	}
	if len(s.Log) < row.Taps {
		taps, err := tx.Taps(id, row.ID, len(s.Log))
		if err != nil {
			return nil, err
		}
		if s.Sheet, err = s.Apply(taps...); err != nil {
			return nil, err
		}
		s.Log = slices.Clip(slices.Concat(s.Log, taps))
		if len(s.Log) <= maxCachedTaps {
			svc.cache.Add(key, s)
		}
	}
	s.standing, s.Stray, s.Seen = row.Standing, row.Stray, row.Seen
	return &s, nil
}

func blankSheet(row store.Scoresheet) (s Scoresheet, err error) {
	s.ID, s.Court, s.MatchID, s.Doubles = row.ID, row.Court, matchOf(row), row.Doubles
	s.Entries = [2]event.EntryID{event.EntryID(row.Entries[0]), event.EntryID(row.Entries[1])}
	s.Rules, err = scoresheet.ParseRules(row.Scoring)
	if err != nil {
		return s, err
	}
	s.Sheet, err = s.Blank(s.Doubles)
	return s, err
}

func matchOf(row store.Scoresheet) tournament.MatchID {
	return tournament.MatchID{Event: tournament.EventID(row.Event), Match: row.Match}
}

func (s *Scoresheet) row() store.Scoresheet {
	return store.Scoresheet{
		ID: s.ID, Court: s.Court, Event: int(s.Event), Match: s.MatchID.Match,
		Entries: [2]int{int(s.Entries[0]), int(s.Entries[1])},
		Scoring: s.Statement(), Doubles: s.Doubles, Standing: s.standing, Stray: s.Stray, Seen: s.Seen,
	}
}
