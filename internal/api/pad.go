package api

import (
	"time"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/sport/laws"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A pad is kept in a phone's cache for long, so these routes ignore the fields
// that they do not know.
func padRoutes() []route {
	return []route{
		{"GET /pad", "getPad", umpires, "Read what a court has to score. The token is the secret of the court's link.", answers(getPad)},
		{"PUT /pad/scoresheets/{scoresheet}", "score", umpires, "Send taps. A tap is known by its position on its scoresheet, so it counts " +
			"once however often it is sent. A sheet's first call takes its match or, with no taps, asks to take it over. Other taps " +
			"than those stored at the same positions are the problem 'conflict.taps'.", answers(score).keyless()},
	}
}

type padView struct {
	Tournament padTournament `json:"tournament"`
	Court      string        `json:"court"`
	Approval   bool          `json:"approval" doc:"Results wait for the desk."`
	Offer      *padOffer     `json:"offer,omitzero" doc:"The match on the court, or else its next."`
}

type padTournament struct {
	ID   desk.TournamentID `json:"id"`
	Name string            `json:"name"`
}

type padOffer struct {
	Fixture   padFixture        `json:"fixture" doc:"To be sent back with the taps."`
	EventName string            `json:"event_name"`
	Label     string            `json:"label,omitzero"`
	Title     map[string]string `json:"title,omitzero" doc:"Its round of a knockout, or its kind of extra match, in words, by language."`
	Group     string            `json:"group,omitzero"`
	Round     int               `json:"round,omitzero"`
	Players   [2][]string       `json:"players" doc:"By side and slot."`
	Clubs     [2]string         `json:"clubs"`
	Format    laws.Scoring      `json:"format"`
	Called    bool              `json:"called" doc:"If not, it is next in the queue, and starting it calls it."`
	Held      bool              `json:"held" doc:"A pad has it, so another can only ask to take it over."`
	Moved     bool              `json:"moved,omitzero" doc:"The desk has moved it here from that pad's court, so the request is granted at once."`
	Games     []badminton.Score `json:"games,omitzero" doc:"Its score so far."`

	NeedsWinner bool    `json:"needs_winner,omitzero" doc:"If it ends level, the desk must be told of a shoot-out."`
	FirstLeg    *[2]int `json:"first_leg,omitzero" doc:"Of a second leg: each side's goals in the first."`
}

type padFixture struct {
	_       struct{}           `additionalProperties:"true"`
	Event   tournament.EventID `json:"event"`
	Match   int                `json:"match"`
	Entries [2]event.EntryID   `json:"entries"`
	Scoring string             `json:"scoring" maxLength:"400"`
	Doubles bool               `json:"doubles" required:"false"`
}

func padFixtureOf(f scoring.Fixture) padFixture {
	return padFixture{Event: f.Event, Match: f.Match, Entries: f.Entries, Scoring: f.Statement(), Doubles: f.Doubles}
}

func getPad(c *call, _ *struct{}) (padView, error) {
	pad, err := c.scoring.Pad(c.ctx, c.token())
	if err != nil {
		return padView{}, err
	}
	view := padView{Tournament: padTournament{pad.ID, pad.Name}, Court: pad.Court, Approval: pad.Hall.Approval}
	if f := pad.Offer; f != nil {
		e, m := pad.Find(f.MatchID)
		view.Offer = &padOffer{
			Fixture: padFixtureOf(*f), EventName: e.Name, Label: m.ID, Title: inEveryLanguage(titleOf(m)),
			Group: m.Group, Round: m.Round, Players: f.Players(pad.View),
			Clubs:  [2]string{e.Entry(f.Entries[event.Home]).Affiliation(), e.Entry(f.Entries[event.Away]).Affiliation()},
			Format: f.Scoring(), Called: pad.Called, Held: pad.Holder != nil, Moved: pad.Moved,
			NeedsWinner: e.NeedsWinner(m),
		}
		if tie := knockout.TieOf(e.Event, m); tie != nil && e.Notation(m).Traits().Goals {
			view.Offer.FirstLeg = &tie.Legs[0].Score
		}
		if m.Parent != 0 { // the pad shows its label, and each side's club
			view.Offer.Label, view.Offer.Clubs = m.Name, [2]string(e.Names(m.Sides[:]))
		}
		if pad.Holder != nil {
			view.Offer.Games = pad.Holder.Match().Games()
		}
	}
	return view, nil
}

// inEveryLanguage lets a pad change its language with no network.
func inEveryLanguage(p phrase.Phrase) map[string]string {
	if p.IsZero() {
		return nil
	}
	words := map[string]string{}
	for _, l := range locale.All {
		words[l.Tag] = l.Word(p)
	}
	return words
}

type tap struct {
	_        struct{}       `additionalProperties:"true"`
	Kind     badminton.Kind `json:"kind" doc:"start, serve, ends, play, rally, let, suspend, yellow, red, black, retire, walkover, expedite, deduct, finish, shuttle, undo, confirm or leave."`
	Side     badminton.Side `json:"side,omitzero" minimum:"0" maximum:"1" doc:"0 for home, 1 for away: who won the rally, serves, is on the umpire's left, got the card or gave up."`
	Slot     int            `json:"slot,omitzero" minimum:"0" maximum:"1" doc:"Which player of that side."`
	Receiver int            `json:"receiver,omitzero" minimum:"0" maximum:"1" doc:"With serve: the slot of the opponent who receives."`
	At       int64          `json:"at,omitzero" doc:"Milliseconds since 1970."`
}

func tapOf(t scoresheet.Tap) tap {
	return tap{Kind: t.Kind, Side: t.Side, Slot: t.Slot, Receiver: t.Receiver, At: t.At.UnixMilli()}
}

func (t tap) read() scoresheet.Tap {
	return scoresheet.Tap{Action: badminton.Action{Kind: t.Kind, Side: t.Side, Slot: t.Slot, Receiver: t.Receiver}, At: fromMillis(t.At)}
}

func fromMillis(ms int64) time.Time {
	if ms == 0 {
		return time.Time{}
	}
	return time.UnixMilli(ms)
}

// InScoresheet is the path of a scoresheet.
type InScoresheet struct {
	Scoresheet string `path:"scoresheet" doc:"Made up by its pad: 16 to 64 letters, digits, - and _."`
}

type batch struct {
	_       struct{}   `additionalProperties:"true"`
	Fixture padFixture `json:"fixture"`
	Now     int64      `json:"now,omitzero" doc:"The pad's clock, by which the times of its taps are corrected."`
	From    int        `json:"from,omitzero" minimum:"0" doc:"The position of the first tap, from 0."`
	Taps    []tap      `json:"taps,omitzero"`
}

// A SheetState says what has become of a scoresheet.
type SheetState struct {
	State  scoring.State  `json:"state" doc:"scoring, waiting (for approval), recorded, left, asking (to take over) or aside."`
	Reason scoring.Reason `json:"reason,omitzero" doc:"Why it is aside: held (by another pad), result, changed, court, cleared or declined."`
}

type batchReceipt struct {
	Stored int `json:"stored" doc:"How many taps are durable. Send the next from here."`
	SheetState
	Taps []tap `json:"taps" doc:"Those beyond the ones sent, as after a takeover."`

	Players [2][]string       `json:"players,omitzero" doc:"Their names as they are now, by side and slot."`
	Result  map[string]string `json:"result,omitzero" doc:"The result that the match has in place of this sheet's, in words, by language."`
	MovedTo string            `json:"moved_to,omitzero" doc:"The court that has its match now."`
}

func score(c *call, in *struct {
	InScoresheet
	Body batch
}) (batchReceipt, error) {
	b, f := in.Body, in.Body.Fixture
	rules, err := scoresheet.ParseRules(f.Scoring)
	if err != nil {
		return batchReceipt{}, fault.Of(err)[0].At(fault.Place{Field: "scoring"})
	}
	s, err := c.scoring.Score(c.ctx, c.token(), scoring.Batch{
		Sheet: in.Scoresheet, From: b.From, Taps: each(b.Taps, tap.read), Clock: fromMillis(b.Now),
		Fixture: scoring.Fixture{MatchID: tournament.MatchID{Event: f.Event, Match: f.Match}, Entries: f.Entries, Rules: rules, Doubles: f.Doubles},
	})
	if err != nil {
		return batchReceipt{}, err
	}
	further := s.Log[min(b.From+len(b.Taps), len(s.Log)):]
	return batchReceipt{len(s.Log), SheetState{s.State, s.Reason}, each(further, tapOf), s.Names, inEveryLanguage(s.Result), s.MovedTo}, nil
}

func titleOf(m *event.Match) phrase.Phrase {
	if m.Extra != "" {
		return m.Extra.Title()
	}
	return knockout.Title(m.Node)
}
