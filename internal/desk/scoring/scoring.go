// Package scoring holds the use cases of play on court: the links of the courts, their
// pads and scoresheets, and the boards that spectators see.
package scoring

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

const (
	// InTouch is how long after it was last seen a pad counts as in touch.
	InTouch = 30 * time.Second
	// A pad that has nothing to say is noted only this often, to spare the disk.
	noteEvery = InTouch / 3
)

// A Service holds the use cases of scoring. It is safe for concurrent use.
type Service struct {
	desk  *desk.Desk
	cache *sheetCache
}

// New returns the scoring of a desk.
func New(d *desk.Desk) *Service {
	cache, _ := lru.New[sheetKey, Scoresheet](maxCachedSheets) // fails only for a size below 1
	svc := &Service{desk: d, cache: cache}
	d.OnForget(svc.forgetSheets)
	d.OnChange(svc.overruled)
	return svc
}

// Courts is what the pads have made of a tournament's courts, by their names.
type Courts struct {
	*desk.View
	Sheets map[string]*Scoresheet // of the match on the court or, on a free court, of the last one
	Seen   map[string]time.Time   // when the pad that holds the match, or else any pad, was last in touch
}

// Courts returns every court at one moment.
func (svc *Service) Courts(ctx context.Context, actor desk.Actor, id desk.TournamentID) (*Courts, error) {
	return desk.ReadAs(ctx, svc.desk, actor, id, desk.Public, svc.courts)
}

func (svc *Service) courts(tx *store.Tx, v *desk.View) (*Courts, error) {
	links, err := tx.CourtLinks(v.ID)
	if err != nil {
		return nil, err
	}
	courts := &Courts{v, map[string]*Scoresheet{}, map[string]time.Time{}}
	for _, court := range v.Hall.Courts {
		s, err := svc.sheetOn(tx, v, court)
		if err != nil {
			return nil, err
		}
		courts.Seen[court] = links[court].Seen
		if s == nil {
			continue
		}
		courts.Sheets[court] = s
		if s.State == BeingScored || s.Seen.After(links[court].Seen) {
			courts.Seen[court] = s.Seen
		}
	}
	return courts, nil
}

func (svc *Service) sheetOn(tx *store.Tx, v *desk.View, court string) (*Scoresheet, error) {
	match, ok := v.OnCourt(court)
	if !ok {
		match, ok = v.LastOn(court)
	}
	if !ok {
		return nil, nil
	}
	sheets, err := svc.sheetsOf(tx, v, match)
	return sheets.counting(), err
}

// Scoresheet returns the sheet that counts for a match: the one that is being
// scored, that waits for approval, or that gives its result. It may be nil.
func (svc *Service) Scoresheet(
	ctx context.Context, actor desk.Actor, id desk.TournamentID, event tournament.EventID, match int,
) (*Scoresheet, error) {
	return desk.ReadAs(ctx, svc.desk, actor, id, desk.Public, func(tx *store.Tx, v *desk.View) (*Scoresheet, error) {
		sheets, err := svc.sheetsOf(tx, v, tournament.MatchID{Event: event, Match: match})
		return sheets.counting(), err
	})
}

// Scoresheets returns all the sheets of a match, whether they count or not.
func (svc *Service) Scoresheets(
	ctx context.Context, actor desk.Actor, id desk.TournamentID, match tournament.MatchID,
) ([]*Scoresheet, error) {
	return desk.ReadAs(ctx, svc.desk, actor, id, desk.Helper, func(tx *store.Tx, v *desk.View) ([]*Scoresheet, error) {
		return svc.sheetsOf(tx, v, match)
	})
}
