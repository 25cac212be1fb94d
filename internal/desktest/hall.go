package desktest

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A PadHall is a knockout of four on two courts. Match 1 is called to court 1.
type PadHall struct {
	*Env
	Owner desk.Actor
	ID    desk.TournamentID
}

// The match that is called, and the hall.
var (
	FirstMatch = tournament.MatchID{Event: 1, Match: 1}
	TwoCourts  = tournament.HallSettings{Courts: []string{"1", "2"}}
)

// NewPadHall plays by a badminton format.
func NewPadHall(t testing.TB, format string) *PadHall {
	h := &PadHall{Env: New(t)}
	h.Owner = h.Actor("owner", desk.Organiser)
	rules, err := desk.ReadRules("rules = bwf-21\nscoring = " + format)
	WantCodes(t, err)
	enter := tournament.Enter{Event: 1}
	for _, name := range []string{"Ash", "Birch", "Cedar", "Elm"} {
		enter.Entries = append(enter.Entries, event.Entry{People: []event.Person{{Name: name}}})
	}
	done, err := h.Create(t.Context(), h.Owner, tournament.Describe{Name: "Cup"}, tournament.AddEvent{Name: "Singles", Rules: rules}, enter,
		tournament.Draw{Event: 1, Plan: system.Plan{System: "knockout"}}, tournament.SetHall{HallSettings: TwoCourts},
		tournament.Call{MatchID: FirstMatch, Court: "1"})
	WantCodes(t, err)
	h.ID = done.Tournament
	return h
}

// ToThree plays one game to three points.
func ToThree(t testing.TB) *PadHall { return NewPadHall(t, "1 game to 3, no setting") }

// Give carries out commands as the owner, whatever their effect.
func (h *PadHall) Give(commands ...tournament.Command) {
	h.T.Helper()
	_, err := h.Do(h.T.Context(), h.Owner.ConfirmingAnything(), h.ID, commands...)
	WantCodes(h.T, err)
}

// Link returns the secret of a court, from 1.
func (h *PadHall) Link(court int) desk.Secret {
	h.T.Helper()
	links, err := h.Scoring.CourtLinks(h.T.Context(), h.Owner, h.ID)
	WantCodes(h.T, err)
	return links[court-1].Secret
}

// WantResult fails unless a match has this result.
func (h *PadHall) WantResult(match int, want string) {
	h.T.Helper()
	e := h.Look(h.Owner, h.ID).Event(1)
	if got := e.Rules.Book.Notation.Write(e.Match(match).Result); got != want {
		h.T.Fatalf("match %d has the result %q, want %q", match, got, want)
	}
}

// WantQuestions takes each as its state, its reason and its stray taps.
func (h *PadHall) WantQuestions(want ...string) {
	h.T.Helper()
	questions, err := h.Scoring.Questions(h.T.Context(), h.Owner, h.ID)
	var got []string
	for _, q := range questions {
		got = append(got, fmt.Sprint(stateOf(q.Scoresheet), " ", q.Stray))
	}
	WantCodes(h.T, err)
	if !slices.Equal(got, want) {
		h.T.Fatalf("the desk is asked %q, want %q", got, want)
	}
}

func stateOf(s *scoring.Scoresheet) string {
	return strings.TrimSpace(fmt.Sprint(s.State, " ", s.Reason))
}

// A Pad keeps its taps, as a phone does.
type Pad struct {
	*PadHall
	Secret desk.Secret
	scoring.Batch
}

// OpenPad opens a court's link, and takes what it is offered.
func (h *PadHall) OpenPad(court int) *Pad {
	h.T.Helper()
	p := &Pad{PadHall: h, Secret: h.Link(court)}
	pad, err := h.Scoring.Pad(h.T.Context(), p.Secret)
	WantCodes(h.T, err)
	if pad.Offer == nil {
		h.T.Fatalf("court %d is offered nothing", court)
	}
	p.Batch = scoring.Batch{Sheet: rand.Text(), Fixture: *pad.Offer}
	return p
}

// Tap notes a tap for each word, ten seconds apart. "h" and "a" are rallies.
func (p *Pad) Tap(words string) *Pad {
	for word := range strings.FieldsSeq(words) {
		action := badminton.Action{Kind: badminton.Kind(word)}
		if side := slices.Index([]string{"h", "a"}, word); side >= 0 {
			action = badminton.Action{Kind: badminton.Rally, Side: badminton.Side(side)}
		}
		p.Time = p.Time.Add(10 * time.Second)
		p.Taps = append(p.Taps, scoresheet.Tap{Action: action, At: p.Time})
	}
	return p
}

// Try sends all taps.
func (p *Pad) Try() (*scoring.Scoresheet, error) {
	receipt, err := p.Scoring.Score(p.T.Context(), p.Secret, p.Batch)
	return receipt.Scoresheet, err
}

// Send sends all taps, and takes any that the desk has beyond them.
func (p *Pad) Send(want string) *scoring.Scoresheet {
	p.T.Helper()
	s, err := p.Try()
	WantCodes(p.T, err)
	if stateOf(s) != want || len(s.Log) < len(p.Taps) {
		p.T.Fatalf("%q with %d of %d taps, want %q", stateOf(s), len(s.Log), len(p.Taps), want)
	}
	p.Taps = s.Log
	return s
}

// Accept has the owner accept the sheet, and expects these faults.
func (p *Pad) Accept(confirmed bool, codes ...string) {
	p.T.Helper()
	actor := p.Owner
	if confirmed {
		actor = actor.ConfirmingAnything()
	}
	WantCodes(p.T, p.Scoring.AcceptScoresheet(p.T.Context(), actor, p.ID, p.Sheet), codes...)
}

// Decline has the owner decline the sheet.
func (p *Pad) Decline(seen int) {
	p.T.Helper()
	WantCodes(p.T, p.Scoring.DeclineScoresheet(p.T.Context(), p.Owner.ConfirmingAnything(), p.ID, p.Sheet, seen))
}
