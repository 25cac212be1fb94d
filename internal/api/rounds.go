package api

import (
	"cmp"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/tournament"
)

func roundRoutes() []route {
	const rounds, round, absence = eventPath + "/rounds", eventPath + "/rounds/{round}", eventPath + "/entries/{entry}/absences/{round}"
	return []route{
		{"GET " + rounds, "getRounds", readers, "Read how far the last Swiss has come, and what bears on its next rounds", answers(getRounds)},
		{"PUT " + rounds, "setRounds", owner, "Change the number of rounds of a Swiss", answers(setRounds)},
		{"POST " + rounds + "/preview", "previewRound", owner, "Preview the next round of a Swiss or a McMahon. Nothing is changed. " +
			"The first round is the draw of the stage.", answers(previewRound).keyless()},
		{"POST " + rounds, "pairRound", owner, "Pair and publish the next round. An exchange that breaks a rule must be confirmed.", answers(pairRound)},
		{"GET " + round, "getRound", readers, "List a round's pairings by board", answers(getRound)},
		{"GET " + round + "/entries/{entry}", "explainPairing", readers, "Say why an entry has its opponent, colour or bye. " +
			"The reasons are those of the moment when the round was paired.", answers(explainPairing)},
		{"POST " + round + "/exchanges", "changeRound", owner, "Let two entries change places in the last round. One who is not in it first gets a place, " +
			"against whoever has the bye or else with the bye. " +
			"Their games must have no result, and a broken rule must be confirmed.", answers(changeRound)},
		{"DELETE " + round, "takeBackRound", owner, "Take back the last round, while it has no results", answers(takeBackRound)},
		{"PUT " + absence, "excuse", owner, "Leave an entry out of a round. For a round that it has missed, this sets its points.", answers(excuse)},
		{"DELETE " + absence, "cancelAbsence", owner, "Let an entry play a round after all", answers(cancelAbsence)},
		{"POST " + eventPath + "/separations", "keepApart", owner, "Forbid a Swiss to pair any two of some entries", answers(keepApart)},
		{"DELETE " + eventPath + "/separations", "liftSeparation", owner, "Lift such a ban", answers(liftSeparation)},
	}
}

// InRound is the path of a round.
type InRound struct {
	InEvent
	Round int `path:"round"`
}

type roundsView struct {
	Rounds      int               `json:"rounds,omitzero" doc:"As announced."`
	Paired      int               `json:"paired"`
	FirstColour string            `json:"first_colour,omitzero"`
	Accelerated int               `json:"accelerated,omitzero" doc:"The last start number of Baku's group A."`
	Bar         string            `json:"bar,omitzero"`
	Floor       string            `json:"floor,omitzero"`
	NoHandicap  bool              `json:"no_handicap,omitzero"`
	Absences    []absenceView     `json:"absences" doc:"From the rounds to come."`
	Separations [][]event.EntryID `json:"separations"`
}

// AbsenceFields say what a round that is sat out is worth.
type AbsenceFields struct {
	Worth string `json:"worth" enum:"loss,draw,win" doc:"An absence, a half-point bye or a full-point bye."`
}

type absenceView struct {
	Entry event.EntryID `json:"entry"`
	Round int           `json:"round"`
	AbsenceFields
}

func getRounds(c *call, in *InEvent) (roundsView, error) {
	e, err := c.view.FindEvent(in.Event)
	if err != nil || len(e.Stages) > 0 && !e.PairsRounds(e.LastSwiss()) {
		return roundsView{}, errNotFound
	}
	var s event.Stage
	if len(e.Stages) > 0 {
		s = e.Stages[e.LastSwiss()-1]
	}
	return roundsView{
		e.AnnouncedRounds(), e.LastPaired(), string(s.FirstColour), s.Accelerated, s.Bar.String(), s.Floor.String(), s.NoHandicap,
		each(e.ComingAbsences(), func(a event.Absence) absenceView {
			worth, _ := a.Worth.MarshalText()
			return absenceView{a.Entry, a.Round, AbsenceFields{string(worth)}}
		}),
		each(e.Constraints.Apart, func(s event.Separation) []event.EntryID { return s.Entries }),
	}, nil
}

type roundCount struct {
	Rounds int `json:"rounds"`
}

func setRounds(c *call, in *struct {
	InEvent
	Body roundCount
}) (done, error) {
	return c.do(tournament.SetRounds{Event: in.Event, Rounds: in.Body.Rounds})
}

// RoundFields say what to pair.
type RoundFields struct {
	Round     int                `json:"round,omitzero" doc:"If it is given, it must be the next."`
	Exchanges [][2]event.EntryID `json:"exchanges,omitzero" maxItems:"100" doc:"Entries that change places, in this order. Two opponents change colours."`
	Seen      int                `json:"seen,omitzero" doc:"The event's version at the preview. If it has changed since, the pairing is refused."`
}

type boardView struct {
	Board int `json:"board,omitzero" doc:"None for whoever has no opponent."`
	Match int `json:"match,omitzero" doc:"None in a preview."`
	Fixture
	Scores []event.Points `json:"scores" doc:"Of each side, before the round."`
	Result string         `json:"result,omitzero" doc:"As on a sheet."`
}

type roundView struct {
	Round  int         `json:"round"`
	Boards []boardView `json:"boards"`
}

func roundOf(e *event.Event, rules *tournament.Rules, stage, round int) roundView {
	view, scores := roundView{Round: round}, pairing.Scores(e, &rules.Book, stage, round)
	for i, m := range pairing.RowsOf(e, stage, round) {
		b := boardView{i + 1, m.Number, fixtureOf(e, m), []event.Points{scores[m.Sides[event.Home]], scores[m.Sides[event.Away]]},
			rules.Book.Notation.Write(m.Result)}
		if m.IsBye() {
			b.Board, b.Scores = 0, b.Scores[:1]
		}
		view.Boards = append(view.Boards, b)
	}
	return view
}

type roundPreview struct {
	Pairing  RoundFields `json:"pairing" doc:"The body that pairs just this."`
	Boards   []boardView `json:"boards"`
	Warnings []remark    `json:"warnings" doc:"Among them, the rules that the exchanges break."`
	Reasons  []reason    `json:"reasons,omitzero" doc:"For the entry named by explain."`
}

type reason struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (c *call) reasons(phrases []phrase.Phrase) []reason {
	return each(phrases, func(p phrase.Phrase) reason { return reason{p.Code, c.language.Word(p)} })
}

func previewRound(c *call, in *struct {
	InEvent
	Explain event.EntryID `query:"explain" doc:"An entry whose pairing is to be explained."`
	Body    RoundFields
}) (roundPreview, error) {
	p, err := c.view.PreviewRound(tournament.PairRound{Event: in.Event, Round: in.Body.Round, Exchanges: in.Body.Exchanges})
	if err != nil {
		return roundPreview{}, err
	}
	e := c.view.Event(in.Event)
	in.Body.Round, in.Body.Seen = p.Round.Number, e.Version
	preview := roundPreview{Pairing: in.Body, Boards: roundOf(p.Event, &e.Rules, p.Number, p.Round.Number).Boards, Warnings: c.remarks(p.Warnings)}
	if e.HasEntry(in.Explain) {
		preview.Reasons = c.reasons(p.Round.Explain(in.Explain))
	} else if in.Explain != event.Nobody {
		return roundPreview{}, tournament.ErrNoSuchEntry.At(fault.Place{Field: "explain"})
	}
	return preview, nil
}

func pairRound(c *call, in *struct {
	InEvent
	Confirmable
	Body RoundFields
}) (done, error) {
	return c.do(tournament.PairRound{Event: in.Event, Round: in.Body.Round, Exchanges: in.Body.Exchanges, Seen: in.Body.Seen})
}

// OfSwiss chooses among an event's Swisses.
type OfSwiss struct {
	Stage int `query:"stage" doc:"By default the event's last Swiss or McMahon."`
}

func getRound(c *call, in *struct {
	InRound
	OfSwiss
}) (roundView, error) {
	e, err := c.view.FindEvent(in.Event)
	if err != nil {
		return roundView{}, errNotFound
	}
	stage := cmp.Or(in.Stage, e.LastSwiss())
	if !e.PairsRounds(stage) || in.Round < 1 || in.Round > e.RoundsPaired(stage) {
		return roundView{}, errNotFound
	}
	return roundOf(e.Event, &e.Rules, stage, in.Round), nil
}

type pairingReasons struct {
	Reasons []reason `json:"reasons"`
}

func explainPairing(c *call, in *struct {
	InEntry
	OfSwiss
	Round int `path:"round"`
}) (pairingReasons, error) {
	e, err := c.view.FindEvent(in.Event)
	if err != nil || !e.HasEntry(in.Entry) {
		return pairingReasons{}, errNotFound
	}
	reasons, err := e.Explain(cmp.Or(in.Stage, e.LastSwiss()), in.Round, in.Entry)
	return pairingReasons{c.reasons(reasons)}, err
}

type exchange struct {
	Exchange [2]event.EntryID `json:"exchange"`
}

func changeRound(c *call, in *struct {
	InRound
	Confirmable
	Body exchange
}) (done, error) {
	return c.do(tournament.ChangeRound{Event: in.Event, Round: in.Round, Exchange: in.Body.Exchange})
}

func takeBackRound(c *call, in *InRound) (done, error) {
	return c.do(tournament.TakeBackRound{Event: in.Event, Round: in.Round})
}
