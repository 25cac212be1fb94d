package scoring

import (
	"context"
	"slices"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/live"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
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

	// The match, unless the court is free or closed.
	Event *tournament.Event
	Match *event.Match
	Sheet *scoresheet.Sheet // nil unless a pad scores it
}

// ID identifies the board's match.
func (b Board) ID() tournament.MatchID {
	return tournament.MatchID{Event: b.Event.ID, Match: b.Match.Number}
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
			b := &boards.Courts[i]
			*b = boards.board(court)
			if b.Match == nil {
				continue
			}
			s, err := svc.sheetOn(tx, v, court)
			if err != nil {
				return nil, err
			}
			if s == nil {
				continue
			}
			b.Sheet = &s.Sheet
			if s.Sheet.Match().Over() {
				b.Status = CourtFinished
			}
		}
		return boards, nil
	})
}

func (b *Boards) board(court string) Board {
	if id, ok := b.OnCourt(court); ok {
		board := Board{Court: court, Status: CourtPlaying}
		board.Event, board.Match = b.Find(id)
		if b.Hall.Call(id).Started.IsZero() {
			board.Status = CourtCalled
		}
		return board
	}
	if board, ok := b.Finished(court, finishedFor); ok {
		return board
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
	e, m := b.Find(id)
	return Board{Court: court, Status: CourtFinished, Event: e, Match: m}, true
}

// Games returns the score of each game so far, with the one in play even at love all.
func (b Board) Games() (games [][2]int) {
	switch {
	case b.Match == nil:
		return nil
	case b.Match.Result.IsFinal() || b.Sheet == nil:
		return b.Match.Result.Games
	}
	m := b.Sheet.Match()
	for _, game := range m.Games() {
		games = append(games, game)
	}
	if won := m.GamesWon(); !m.Over() && len(games) == won[0]+won[1] {
		games = append(games, m.Score())
	}
	return games
}

// Winner returns the side that has won, by the result or else by the pad.
func (b Board) Winner() (event.Side, bool) {
	if b.Sheet == nil || b.Match.Result.IsFinal() {
		return b.Match.Result.Winner()
	}
	side, ok := b.Sheet.Match().Winner()
	return event.Side(side), ok
}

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
