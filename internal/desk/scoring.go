package desk

import (
	"context"
	"time"

	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

const (
	// InTouch is how long after it was last seen a pad counts as in touch.
	InTouch = 30 * time.Second
	// A pad that has nothing to say is noted only this often, to spare the disk.
	noteEvery = InTouch / 3
)

// Scoring is what the pads have made of a tournament's courts, by their names.
type Scoring struct {
	*View
	Sheets map[string]*Scoresheet // of the match on the court or, on a free court, of the last one
	Seen   map[string]time.Time   // when the pad that holds the match, or else any pad, was last in touch
}

// Scoring returns every court at one moment.
func (d *Desk) Scoring(ctx context.Context, actor Actor, id TournamentID) (*Scoring, error) {
	return read(ctx, d, func(tx *store.Tx) (*Scoring, error) {
		v, err := d.view(tx, actor, id, Public)
		if err != nil {
			return nil, err
		}
		return d.scoring(tx, v)
	})
}

func (d *Desk) scoring(tx *store.Tx, v *View) (*Scoring, error) {
	links, err := tx.CourtLinks(v.ID)
	if err != nil {
		return nil, err
	}
	scoring := &Scoring{v, map[string]*Scoresheet{}, map[string]time.Time{}}
	for _, court := range v.Hall.Courts {
		s, err := d.sheetOn(tx, v, court)
		if err != nil {
			return nil, err
		}
		if scoring.Seen[court] = links[court].Seen; s == nil {
			continue
		}
		if scoring.Sheets[court] = s; s.State == BeingScored || s.Seen.After(links[court].Seen) {
			scoring.Seen[court] = s.Seen
		}
	}
	return scoring, nil
}

func (d *Desk) sheetOn(tx *store.Tx, v *View, court string) (*Scoresheet, error) {
	match, ok := v.OnCourt(court)
	if !ok {
		if match, ok = v.LastOn(court); !ok {
			return nil, nil
		}
	}
	sheets, err := d.sheetsOf(tx, v, match)
	return sheets.counting(v), err
}

// Scoresheet returns the sheet that counts for a match: the one that is being
// scored, that waits for approval, or that gives its result. It may be nil.
func (d *Desk) Scoresheet(ctx context.Context, actor Actor, id TournamentID, event tournament.EventID, match int) (*Scoresheet, error) {
	return read(ctx, d, func(tx *store.Tx) (*Scoresheet, error) {
		v, err := d.view(tx, actor, id, Public)
		if err != nil {
			return nil, err
		}
		sheets, err := d.sheetsOf(tx, v, tournament.MatchID{Event: event, Match: match})
		return sheets.counting(v), err
	})
}

// Scoresheets returns all the sheets of a match, whether they count or not.
func (d *Desk) Scoresheets(ctx context.Context, actor Actor, id TournamentID, match tournament.MatchID) ([]*Scoresheet, error) {
	return read(ctx, d, func(tx *store.Tx) ([]*Scoresheet, error) {
		v, err := d.view(tx, actor, id, Helper)
		if err != nil {
			return nil, err
		}
		return d.sheetsOf(tx, v, match)
	})
}
