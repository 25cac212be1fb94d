package desk

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A padHall is a knockout of four on two courts. Match 1 is called to court 1.
type padHall struct {
	*testDesk
	owner Actor
	id    TournamentID
}

var (
	firstMatch = tournament.MatchID{Event: 1, Match: 1}
	twoCourts  = tournament.HallSettings{Courts: []string{"1", "2"}}
)

func newPadHall(t testing.TB, scoring string) *padHall {
	h := &padHall{testDesk: newDesk(t)}
	h.owner = h.actor("owner", Organiser)
	rules, err := ReadRules("rules = bwf-21\nscoring = " + scoring)
	wantCodes(t, err)
	enter := tournament.Enter{Event: 1}
	for _, name := range []string{"Ash", "Birch", "Cedar", "Elm"} {
		enter.Entries = append(enter.Entries, event.Entry{People: []event.Person{{Name: name}}})
	}
	done, err := h.Create(t.Context(), h.owner, tournament.Describe{Name: "Cup"}, tournament.AddEvent{Name: "Singles", Rules: rules}, enter,
		tournament.Draw{Event: 1, Plan: system.Plan{System: "knockout"}}, tournament.SetHall{HallSettings: twoCourts},
		tournament.Call{MatchID: firstMatch, Court: "1"})
	wantCodes(t, err)
	h.id = done.Tournament
	return h
}

func toThree(t testing.TB) *padHall { return newPadHall(t, "1 game to 3, no setting") }

func (h *padHall) give(commands ...tournament.Command) {
	h.t.Helper()
	_, err := h.Do(h.t.Context(), h.owner.ConfirmingAnything(), h.id, commands...)
	wantCodes(h.t, err)
}

func (h *padHall) link(court int) Secret {
	h.t.Helper()
	links, err := h.CourtLinks(h.t.Context(), h.owner, h.id)
	wantCodes(h.t, err)
	return links[court-1].Secret
}

func (h *padHall) wantResult(match int, want string) {
	h.t.Helper()
	e := h.look(h.owner, h.id).Event(1)
	if got := e.Notation(1).Write(e.Match(match).Result); got != want {
		h.t.Fatalf("match %d has the result %q, want %q", match, got, want)
	}
}

// wantQuestions takes each as its state, its reason and its stray taps.
func (h *padHall) wantQuestions(want ...string) {
	h.t.Helper()
	questions, err := h.Questions(h.t.Context(), h.owner, h.id)
	var got []string
	for _, q := range questions {
		got = append(got, fmt.Sprint(stateOf(q.Scoresheet), " ", q.Stray))
	}
	if wantCodes(h.t, err); !slices.Equal(got, want) {
		h.t.Fatalf("the desk is asked %q, want %q", got, want)
	}
}

func stateOf(s *Scoresheet) string { return strings.TrimSpace(fmt.Sprint(s.State, " ", s.Reason)) }

// A testPad keeps its taps, as a phone does.
type testPad struct {
	*padHall
	secret Secret
	Batch
}

// pad opens a court's link, and takes what it is offered.
func (h *padHall) pad(court int) *testPad {
	h.t.Helper()
	p := &testPad{padHall: h, secret: h.link(court)}
	pad, err := h.Pad(h.t.Context(), p.secret)
	if wantCodes(h.t, err); pad.Offer == nil {
		h.t.Fatalf("court %d is offered nothing", court)
	}
	p.Batch = Batch{Sheet: rand.Text(), Fixture: *pad.Offer}
	return p
}

// tap notes a tap for each word, ten seconds apart. "h" and "a" are rallies.
func (p *testPad) tap(words string) *testPad {
	for word := range strings.FieldsSeq(words) {
		action := badminton.Action{Kind: badminton.Kind(word)}
		if side := slices.Index([]string{"h", "a"}, word); side >= 0 {
			action = badminton.Action{Kind: badminton.Rally, Side: badminton.Side(side)}
		}
		p.clock = p.clock.Add(10 * time.Second)
		p.Taps = append(p.Taps, scoresheet.Tap{Action: action, At: p.clock})
	}
	return p
}

func (p *testPad) try() (*Scoresheet, error) { return p.Score(p.t.Context(), p.secret, p.Batch) }

// send sends all taps, and takes any that the desk has beyond them.
func (p *testPad) send(want string) *Scoresheet {
	p.t.Helper()
	s, err := p.try()
	if wantCodes(p.t, err); stateOf(s) != want || len(s.Log) < len(p.Taps) {
		p.t.Fatalf("%q with %d of %d taps, want %q", stateOf(s), len(s.Log), len(p.Taps), want)
	}
	p.Taps = s.Log
	return s
}

func (p *testPad) accept(confirmed bool, codes ...string) {
	p.t.Helper()
	actor := p.owner
	if confirmed {
		actor = actor.ConfirmingAnything()
	}
	wantCodes(p.t, p.AcceptScoresheet(p.t.Context(), actor, p.id, p.Sheet), codes...)
}

func (p *testPad) decline(seen int) {
	p.t.Helper()
	wantCodes(p.t, p.DeclineScoresheet(p.t.Context(), p.owner.ConfirmingAnything(), p.id, p.Sheet, seen))
}

func TestAPadScoresAMatchAndIsOfferedTheNext(t *testing.T) {
	h := toThree(t)
	p := h.pad(1)
	p.tap("start").send("scoring")
	started := h.look(h.owner, h.id)
	p.tap("h a a undo shuttle h h").send("scoring")
	if now := h.look(h.owner, h.id); now.Version != started.Version || now.Hall.Turn(firstMatch).Started.IsZero() {
		t.Errorf("version %d after %d, with the turn %v", now.Version, started.Version, now.Hall.Turn(firstMatch))
	}
	h.wantResult(1, "")
	p.tap("confirm").send("recorded")
	p.send("recorded")
	h.wantResult(1, "3-1")

	history, _ := h.History(t.Context(), h.owner, h.id, 0, 1)
	if last := history[0]; last.Court != "1" || last.Author != "" || last.Version != started.Version+1 {
		t.Errorf("the history ends with %+v", last)
	}
	if scoring, _ := h.Scoring(t.Context(), h.owner, h.id); scoring.Sheets["1"].Shuttles() != 1 || scoring.Sheets["2"] != nil {
		t.Errorf("the courts have %v", scoring.Sheets)
	}
	next := h.pad(1) // it was not called
	next.tap("start").send("scoring")
	if on, _ := h.look(h.owner, h.id).OnCourt("1"); on.Match != 2 {
		t.Errorf("court 1 has %v", on)
	}
}

func TestEachTapCountsOnceThroughAnyLossAndRepeat(t *testing.T) {
	h, urn := newPadHall(t, "bwf-21"), lot.New(1)
	p := h.pad(1).tap("start" + strings.Repeat(" h a undo h a", 20) + " h h confirm")
	for stored := 0; stored < len(p.Taps); {
		b := p.Batch
		b.From = min(max(stored+urn.Draw(8)-5, 0), len(p.Taps))
		b.Taps = p.Taps[b.From:min(b.From+urn.Draw(12), len(p.Taps))]
		if b.From == 0 && len(b.Taps) == 0 {
			continue
		}
		var twins sync.WaitGroup
		for range 2 {
			twins.Go(func() {
				if _, err := h.Score(t.Context(), p.secret, b); err != nil {
					t.Error(err)
				}
			})
		}
		if twins.Wait(); urn.Draw(10) == 0 {
			wantCodes(t, h.Close())
			var err error
			h.Desk, err = Open(t.Context(), h.path, h.now)
			wantCodes(t, err)
		}
		s, err := h.Score(t.Context(), p.secret, b)
		wantCodes(t, err)
		stored = len(s.Log)
	}
	s, err := h.Scoresheet(t.Context(), h.owner, h.id, 1, 1)
	if wantCodes(t, err); !slices.Equal(s.Log, p.Taps) {
		t.Errorf("stored %v", s.Log)
	}
	h.wantResult(1, "21-10 21-10")
}

func TestWhatAPadIsRefused(t *testing.T) {
	h := toThree(t)
	p := h.pad(1)
	p.tap("start h").send("scoring")
	for code, spoil := range map[string]func(*testPad){
		"conflict.taps":       func(p *testPad) { p.Taps = p.Taps[:1]; p.tap("a a") },
		"laws.over":           func(p *testPad) { p.tap("h h h") },
		"scoresheet.not_over": func(p *testPad) { p.tap("h confirm") },
		"pads.bad_id":         func(p *testPad) { p.Sheet = "0123456789 0123456789" },
		"pads.too_many_taps":  func(p *testPad) { p.From = MaxTaps - 1 },
		"pads.link_ended":     func(p *testPad) { p.secret = "" },
		"desk.forbidden":      func(p *testPad) { p.secret = h.link(2) },
	} {
		spoilt := *p
		spoilt.Taps = slices.Clone(p.Taps)
		spoil(&spoilt)
		_, err := spoilt.try()
		if s := p.send("scoring"); !slices.Equal(fault.Codes(err), []string{code}) || s.Taps() != 2 {
			t.Errorf("%v with %d taps stored, want %s", err, s.Taps(), code)
		}
	}
}

func TestALinkScoresOnlyItsCourtAndOnlyUntilItEnds(t *testing.T) {
	h, ctx := toThree(t), t.Context()
	stranger := h.pad(1)
	stranger.secret = h.link(2)
	stranger.tap("start h h h confirm").send("aside court")
	h.wantResult(1, "")

	p := h.pad(1)
	p.tap("start h").send("scoring")
	wantCodes(t, h.RevokeCourtLink(ctx, h.owner.ConfirmingAnything(), h.id, "1"))
	if _, err := p.tap("h").try(); h.link(1) != "" || fault.KindOf(err) != fault.Unauthenticated {
		t.Errorf("a revoked link is %q and gets %v", h.link(1), err)
	}
	wantCodes(t, h.RenewCourtLink(ctx, h.owner.ConfirmingAnything(), h.id, "1"))
	wantCodes(t, h.CheckCourtLink(ctx, p.secret), "pads.link_ended")
	p.secret = h.link(1)
	p.tap("h confirm").send("recorded")
	wantCodes(t, h.RenewCourtLink(ctx, h.owner.ConfirmingAnything(), h.id, "3"), "desk.not_found")
	h.give(tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1"}}})
	wantCodes(t, h.CheckCourtLink(ctx, stranger.secret), "pads.link_ended")
}

func TestAPadsClockIsCorrected(t *testing.T) {
	h := toThree(t)
	p := h.pad(1).tap("start h h h")
	want := slices.Clone(p.Taps)
	want[2].At, want[3].At = want[1].At, h.clock
	p.Taps[2].At, p.Taps[3].At = time.Unix(1, 0), h.clock.AddDate(1, 0, 0)
	p.Taps, p.Clock = shifted(p.Taps, 7*time.Hour), h.clock.Add(7*time.Hour)
	answered := p.send("scoring")
	if s, _ := h.Scoresheet(t.Context(), h.owner, h.id, 1, 1); !slices.Equal(s.Log, want) || !slices.Equal(answered.Log, shifted(want, 7*time.Hour)) {
		t.Errorf("stored %v, answered %v, want %v", s.Log, answered.Log, want)
	}
}

func TestTheHoldersSilenceShowsThoughAnotherPadAsks(t *testing.T) {
	h := toThree(t)
	p := h.pad(1)
	p.tap("start").send("scoring")
	silence := func() time.Duration {
		scoring, _ := h.Scoring(t.Context(), h.owner, h.id)
		return h.clock.Sub(scoring.Seen["1"])
	}
	h.clock = h.clock.Add(time.Minute)
	h.pad(1)
	before := silence()
	if p.send("scoring"); before != time.Minute || silence() != 0 {
		t.Errorf("silent for %v, and for %v after a heartbeat", before, silence())
	}
}

func TestScoresheetsMoveAndGoWithTheirTournament(t *testing.T) {
	h, ctx := toThree(t), t.Context()
	p := h.pad(1)
	p.tap("start h a undo h h confirm").send("recorded")
	file, err := h.Archive(ctx, h.owner, h.id)
	wantCodes(t, err)
	done, err := h.ImportArchive(ctx, h.owner, bytes.NewReader(file.Data))
	wantCodes(t, err)
	again, _ := h.Archive(ctx, h.owner, done.Tournament)
	if s, _ := h.Scoresheet(ctx, h.owner, done.Tournament, 1, 1); s == nil || !slices.Equal(s.Log, p.Taps) || string(again.Data) != string(file.Data) {
		t.Errorf("restored %v", s)
	}
	if strings.Contains(string(file.Data), string(p.secret)) {
		t.Error("the archive holds a court's link")
	}
	for _, damage := range [][2]string{{`"undo"`, `"confirm"`}, {`"recorded"`, `"waiting"`}, {`"standing"`, `"stray":99,"standing"`}} {
		_, err = h.ImportArchive(ctx, h.owner, strings.NewReader(strings.Replace(string(file.Data), damage[0], damage[1], 1)))
		wantCodes(t, err, "upload.damaged_archive")
	}
	wantCodes(t, h.Delete(ctx, h.owner.ConfirmingAnything(), h.id))
	_, err = p.try()
	wantCodes(t, err, "pads.link_ended")
}

// BenchmarkScoring reads a court late in a long match, as a board does after each tap.
func BenchmarkScoring(b *testing.B) {
	h := newPadHall(b, "bwf-21")
	h.pad(1).tap("start" + strings.Repeat(" h a", 29) + " h" + strings.Repeat(" a h", 29) + " a" + strings.Repeat(" h a", 15)).send("scoring")
	for b.Loop() {
		if scoring, err := h.Scoring(b.Context(), h.owner, h.id); err != nil || scoring.Sheets["1"] == nil {
			b.Fatal(scoring, err)
		}
	}
}

// BenchmarkRally stores one tap. Writes take turns, so it tells how many a second
// one database can take from all its servers.
func BenchmarkRally(b *testing.B) {
	var p *testPad
	for b.Loop() {
		if p == nil || len(p.Taps) > longestOpenSheet/2 {
			b.StopTimer()
			if p != nil {
				wantCodes(b, p.Close())
			}
			p = newPadHall(b, "bwf-21").pad(1).tap("start")
			p.send("scoring")
			b.StartTimer()
		}
		p.tap([]string{"undo", "h"}[len(p.Taps)%2]).send("scoring")
	}
}

// BenchmarkARallyAfterAPause gives a search the time to wake before each tap.
func BenchmarkARallyAfterAPause(b *testing.B) {
	for _, name := range []string{"alone", "beside a search"} {
		b.Run(name, func(b *testing.B) {
			h := newPadHall(b, "bwf-21")
			p := h.pad(1).tap("start")
			p.send("scoring")
			if name != "alone" {
				wantCodes(b, h.StartSearch(b.Context(), h.owner, h.restless(h.owner), 1, SearchTerms{Time: LongestSearch}))
			}
			for b.Loop() {
				b.StopTimer()
				<-time.After(2 * searchRest)
				b.StartTimer()
				p.tap([]string{"undo", "h"}[len(p.Taps)%2]).send("scoring")
			}
		})
	}
}
