package scoring

import (
	"context"
	"slices"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/live"
	"github.com/drawhall/drawhall/internal/store"
)

// finishedFor is how long a court with no new match goes on showing its last.
const finishedFor = 5 * time.Minute

// Boards are a tournament's courts as spectators see them at one moment.
type Boards struct {
	*desk.View
	Now    time.Time // on the hall's clock
	Courts []Board
}

// A Board is what one court shows.
type Board struct {
	Court  string
	Status CourtStatus
	Play   // it has no match if the court is free or closed
}

// A CourtStatus says what is happening on a court.
type CourtStatus string

// The statuses of a court.
const (
	CourtFree     CourtStatus = "free"
	CourtClosed   CourtStatus = "closed"
	CourtCalled   CourtStatus = "called"
	CourtPlaying  CourtStatus = "playing"
	CourtFinished CourtStatus = "finished" // its result may still have to be confirmed
)

// Boards returns the boards of the named courts or, with none named, of all.
func (svc *Service) Boards(ctx context.Context, actor desk.Actor, id desk.TournamentID, courts ...string) (*Boards, error) {
	return desk.ReadAs(ctx, svc.desk, actor, id, desk.Public, func(tx *store.Tx, v *desk.View) (*Boards, error) {
		if len(courts) == 0 {
			courts = v.Hall.Courts
		}
		boards := &Boards{View: v, Now: svc.desk.HallTime(v.Tournament), Courts: make([]Board, len(courts))}
		for i, court := range courts {
			if !slices.Contains(v.Hall.Courts, court) {
				return nil, store.ErrNotFound
			}
			sheet, err := svc.sheetOn(tx, v, court)
			if err != nil {
				return nil, err
			}
			boards.Courts[i] = boards.board(court, sheet)
		}
		return boards, nil
	})
}

func (b *Boards) board(court string, sheet *Scoresheet) Board {
	if id, ok := b.OnCourt(court); ok {
		return boardOf(court, PlayOf(b.View, id, sheet))
	}
	if board, ok := b.Finished(court, finishedFor); ok {
		return boardOf(court, PlayOf(b.View, board.ID(), sheet))
	}
	if b.Hall.IsClosed(court) {
		return Board{Court: court, Status: CourtClosed}
	}
	return Board{Court: court, Status: CourtFree}
}

// Finished returns the match that ended on a court within the last while, without its sheet.
func (b *Boards) Finished(court string, within time.Duration) (Board, bool) {
	id, ok := b.LastOn(court)
	if !ok || b.Now.Sub(b.Hall.Call(id).Ended).Abs() >= within {
		return Board{}, false
	}
	return boardOf(court, PlayOf(b.View, id, nil)), true
}

var courtStatuses = map[Phase]CourtStatus{Called: CourtCalled, Playing: CourtPlaying, Over: CourtFinished, Decided: CourtFinished}

func boardOf(court string, p Play) Board { return Board{court, courtStatuses[p.Phase()], p} }

// PlayTopic changes with what happens on any court, outside the journal.
func PlayTopic(id desk.TournamentID) live.Topic { return live.Topic(id + "/play") }

// CourtTopic is like [PlayTopic] for one court.
func CourtTopic(id desk.TournamentID, court string) live.Topic {
	return PlayTopic(id) + live.Topic("/"+desk.Digest(court)[:16]) // short, whatever the name
}

// announcePlay has spectators shown a court anew, once tx has committed.
func announcePlay(tx *store.Tx, id desk.TournamentID, court string) {
	tx.Announce(string(CourtTopic(id, court)))
	tx.Announce(string(PlayTopic(id)))
}
