package api

import (
	"context"
	"time"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/live"
	"github.com/drawhall/drawhall/internal/tournament"
)

func liveRoutes() []route {
	const how = "Server-sent events: the whole state, then each event that changes, and a beat after ten quiet seconds. " +
		"A slow reader skips to the latest. Past the server's limit of streams, the problem is 'live.full'."
	return []route{
		{"GET /tournaments/{tournament}/live", "followTournament", readers,
			"Follow every court, the queue and the tournament's version. The events are hall (a LiveHall) and court (a LiveCourt). " + how, streams(followTournament, liveHall{}, liveCourt{})},
		{"GET /tournaments/{tournament}/courts/{court}/live", "followCourt", readers,
			"Follow one court. The event is court (a LiveCourt). " + how, streams(followCourt, liveCourt{})},
	}
}

// maxNext is how much of the queue a stream carries.
const maxNext = 12

type liveHall struct {
	Version int        `json:"version" doc:"The tournament's. When it moves, read again whatever else you show."`
	Courts  []string   `json:"courts"`
	Next    []liveNext `json:"next" doc:"The first 12 of the queue."`
}

type liveNext struct {
	Match    liveMatch `json:"match"`
	Estimate Slot      `json:"estimate"`
}

type liveCourt struct {
	Court  string              `json:"court"`
	Status scoring.CourtStatus `json:"status" doc:"free, closed, called, playing or finished. A finished match stays for five minutes, or until the next call."`
	Match  *liveMatch          `json:"match,omitzero"`
	Score  *liveScore          `json:"score,omitzero" doc:"Only while a pad's scoresheet counts."`
	Result string              `json:"result,omitzero" doc:"As on a sheet, once it is recorded."`
}

type liveMatch struct {
	Event     tournament.EventID `json:"event"`
	ID        int                `json:"id"`
	EventName string             `json:"event_name"`
	Fixture
}

type liveScore struct {
	Taps          int       `json:"taps" doc:"How many the pad has stored. It only grows, also by an undo."`
	Games         [][2]int  `json:"games" doc:"Home first. The last is the game in play."`
	Points        []string  `json:"points,omitzero" doc:"Of a game of tennis, such as 30 and 40. Its games are then sets."`
	Server        string    `json:"server,omitzero" doc:"home or away, from the toss to the end."`
	ServingPerson int       `json:"serving_person,omitzero" doc:"Which of the entry's people serves, from 1."`
	GamePoint     []string  `json:"game_point,omitzero" doc:"The sides that would win the game with the next rally."`
	MatchPoint    []string  `json:"match_point,omitzero"`
	RestUntil     time.Time `json:"rest_until,omitzero" doc:"When the interval is due to end. It stays until play goes on."`
	Suspended     bool      `json:"suspended,omitzero"`
	Winner        string    `json:"winner,omitzero"`
}

func (liveHall) name() string  { return "hall" }
func (liveCourt) name() string { return "court" }

func followTournament(c *call, _ *struct{}) live.Feed {
	d, scores, id := c.desk, c.scoring, c.view.ID
	return c.accounts.Feed(c.view, desk.Public, c.token(), "api", func(ctx context.Context, actor desk.Actor) ([]live.Event, error) {
		boards, err := scores.Boards(ctx, actor, id)
		if err != nil {
			return nil, err
		}
		return encode(append([]liveEvent{liveHallOf(boards.View, d.CourtQueue(id, boards.Tournament))}, each(boards.Courts, liveCourtOf)...))
	}, scoring.PlayTopic(id))
}

func followCourt(c *call, in *InCourt) live.Feed {
	scores, id := c.scoring, c.view.ID
	return c.accounts.Feed(c.view, desk.Public, c.token(), "api court "+in.Court, func(ctx context.Context, actor desk.Actor) ([]live.Event, error) {
		boards, err := scores.Boards(ctx, actor, id, in.Court)
		if err != nil {
			return nil, err
		}
		return encode(each(boards.Courts, liveCourtOf))
	}, scoring.CourtTopic(id, in.Court))
}

func liveHallOf(t *desk.View, queue *tournament.CourtQueue) liveHall {
	hall := liveHall{Version: t.Version, Courts: append([]string{}, t.Hall.Courts...), Next: []liveNext{}}
	for _, w := range queue.Waiting {
		if w.Court != "" && len(hall.Next) < maxNext {
			hall.Next = append(hall.Next, liveNext{liveMatchOf(t.Find(w.MatchID)), Slot{w.At.Date().String(), w.At.Clock().String(), w.Court}})
		}
	}
	return hall
}

func liveMatchOf(e *tournament.Event, m *event.Match) liveMatch {
	return liveMatch{e.ID, m.Number, e.Name, fixtureOf(e.Event, m)}
}

func liveCourtOf(b scoring.Board) liveEvent {
	court := liveCourt{Court: b.Court, Status: b.Status}
	if b.Match != nil {
		court.Match, court.Result = new(liveMatchOf(b.Event, b.Match)), b.Event.Notation(b.Match).Write(b.Match.Result)
	}
	if b.Sheet != nil {
		court.Score = liveScoreOf(b)
	}
	return court
}

func liveScoreOf(b scoring.Board) *liveScore {
	m, sides := b.Sheet.Match(), [...]string{"home", "away"}
	score := &liveScore{Taps: b.Sheet.Taps(), Games: append([][2]int{}, b.Games()...), RestUntil: b.Sheet.Rest().UTC(), Suspended: b.Sheet.Suspended()}
	if winner, ok := b.Winner(); ok {
		score.Winner = sides[winner]
	}
	if points, ok := b.Points(); ok {
		score.Points = points[:]
	}
	if server, ok := b.Server(); ok {
		score.Server, score.ServingPerson = sides[server.Side], server.Slot+1
	}
	for side, name := range sides {
		if m.GamePoint(badminton.Side(side)) {
			score.GamePoint = append(score.GamePoint, name)
		}
		if m.MatchPoint(badminton.Side(side)) {
			score.MatchPoint = append(score.MatchPoint, name)
		}
	}
	return score
}
