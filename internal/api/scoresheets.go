package api

import (
	"time"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/tournament"
)

func scoresheetRoutes() []route {
	const in = "/tournaments/{tournament}"
	return []route{
		{"GET " + eventPath + "/matches/{match}/rallies", "getRallies", readers, "Read a match rally by rally. It is not found unless a pad " +
			"is scoring it, or gave its result.", answers(getRallies)},
		{"GET " + eventPath + "/matches/{match}/scoresheets", "listScoresheets", helpers,
			"List a match's scoresheets. At most one counts.", answers(listScoresheets)},
		{"GET " + in + "/questions", "listQuestions", helpers, "List the scoresheets that wait for the desk. They ask to take over, " +
			"wait for approval, or are aside with stray taps.", answers(listQuestions)},
		{"POST " + in + "/scoresheets/{scoresheet}/accept", "acceptScoresheet", helpers, "Make a scoresheet the one that counts. One that asks " +
			"to take over gets the taps so far, and one that is confirmed becomes the result.", performs(acceptScoresheet)},
		{"POST " + in + "/scoresheets/{scoresheet}/decline", "declineScoresheet", helpers, "Set a scoresheet aside. It is kept.", performs(declineScoresheet)},

		{"GET " + in + "/pads", "listCourtLinks", owner, "List the courts' links", answers(listCourtLinks)},
		{"POST " + in + "/pads/{court}", "renewCourtLink", owner, "Give a court a new link. The old one ends.", performs(renewCourtLink)},
		{"DELETE " + in + "/pads/{court}", "revokeCourtLink", owner, "Revoke a court's link", performs(revokeCourtLink)},
	}
}

// A Tally is a scoresheet in sum.
type Tally struct {
	Court    string            `json:"court"`
	Games    []badminton.Score `json:"games" doc:"With the one in play."`
	Result   string            `json:"result,omitzero" doc:"Once the match is over."`
	Shuttles int               `json:"shuttles"`
	Started  time.Time         `json:"started,omitzero"`
	Ended    time.Time         `json:"ended,omitzero"`
}

func tallyOf(s *scoring.Scoresheet) Tally {
	games := append([]badminton.Score{}, s.Match().Games()...)
	return Tally{s.Court, games, scoresheet.Result(s.Match()), s.Shuttles(), s.Started(), s.Ended()}
}

type rallies struct {
	Tally
	Actions []action `json:"actions" doc:"Those that were not undone, oldest first."`
}

type action struct {
	Tap   tap             `json:"tap"`
	Game  int             `json:"game" doc:"From 1."`
	Score badminton.Score `json:"score" doc:"Of that game, afterwards."`
}

func getRallies(c *call, in *InMatch) (rallies, error) {
	switch s, err := c.scoring.Scoresheet(c.ctx, c.actor, c.view.ID, in.Event, in.Match); {
	case err != nil:
		return rallies{}, err
	case s == nil:
		return rallies{}, errNotFound
	default:
		return rallies{tallyOf(s), each(s.Lines(), func(l scoresheet.Line) action { return action{tapOf(l.Tap), l.Game() + 1, l.Score()} })}, nil
	}
}

type scoresheetView struct {
	ID      string     `json:"id"`
	Fixture padFixture `json:"fixture"`
	SheetState
	Tally
	Stray   int       `json:"stray" doc:"How many of its last taps came while it was aside, and are not decided on."`
	PadSeen time.Time `json:"pad_seen,omitzero" doc:"When its pad was last in touch."`
	Taps    []tap     `json:"taps"`
}

func pageOfSheets(sheets []*scoring.Scoresheet, paging Paging) (page[scoresheetView], error) {
	return pageOf(sheets, paging, func(s *scoring.Scoresheet) string { return s.ID }, func(s *scoring.Scoresheet) scoresheetView {
		return scoresheetView{s.ID, padFixtureOf(s.Fixture), SheetState{s.State, s.Reason}, tallyOf(s), s.Stray, s.Seen.UTC(), each(s.Log, tapOf)}
	})
}

func listScoresheets(c *call, in *struct {
	InMatch
	Paging
}) (page[scoresheetView], error) {
	sheets, err := c.scoring.Scoresheets(c.ctx, c.actor, c.view.ID, tournament.MatchID{Event: in.Event, Match: in.Match})
	if err != nil {
		return page[scoresheetView]{}, err
	}
	return pageOfSheets(sheets, in.Paging)
}

func listQuestions(c *call, in *Paging) (page[scoresheetView], error) {
	questions, err := c.scoring.Questions(c.ctx, c.actor, c.view.ID)
	if err != nil {
		return page[scoresheetView]{}, err
	}
	return pageOfSheets(each(questions, func(q scoring.Question) *scoring.Scoresheet { return q.Scoresheet }), *in)
}

func acceptScoresheet(c *call, in *struct {
	InScoresheet
	Confirmable
}) error {
	return c.scoring.AcceptScoresheet(c.ctx, c.actor, c.view.ID, in.Scoresheet)
}

func declineScoresheet(c *call, in *struct {
	InScoresheet
	Seen int `query:"seen" minimum:"0" doc:"How many taps you saw. Any that came since remain to be decided."`
}) error {
	return c.scoring.DeclineScoresheet(c.ctx, c.actor.ConfirmingAnything(), c.view.ID, in.Scoresheet, in.Seen)
}

type courtLink struct {
	Court  string `json:"court"`
	Secret string `json:"secret,omitzero" doc:"None while it is revoked. The pad is at /pad/SECRET on this server."`
}

func listCourtLinks(c *call, in *Paging) (page[courtLink], error) {
	links, err := c.scoring.CourtLinks(c.ctx, c.actor, c.view.ID)
	if err != nil {
		return page[courtLink]{}, err
	}
	return pageOf(links, *in, func(l scoring.CourtLink) string { return l.Court },
		func(l scoring.CourtLink) courtLink { return courtLink{l.Court, string(l.Secret)} })
}

// InCourt is the path of a court.
type InCourt struct {
	Court string `path:"court" doc:"Its name."`
}

func renewCourtLink(c *call, in *InCourt) error {
	return c.scoring.RenewCourtLink(c.ctx, c.actor.ConfirmingAnything(), c.view.ID, in.Court)
}

func revokeCourtLink(c *call, in *InCourt) error {
	return c.scoring.RevokeCourtLink(c.ctx, c.actor.ConfirmingAnything(), c.view.ID, in.Court)
}
