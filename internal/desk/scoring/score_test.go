package scoring_test

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/desk/jobs"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/tournament"
)

func TestAPadScoresAMatchAndIsOfferedTheNext(t *testing.T) {
	h := desktest.ToThree(t)
	p := h.OpenPad(1)
	p.Tap("start").Send("scoring")
	started := h.Look(h.Owner, h.ID)
	p.Tap("h a a undo shuttle h h").Send("scoring")
	if now := h.Look(h.Owner, h.ID); now.Version != started.Version || now.Hall.Call(desktest.FirstMatch).Started.IsZero() {
		t.Errorf("version %d after %d, with the turn %v", now.Version, started.Version, now.Hall.Call(desktest.FirstMatch))
	}
	h.WantResult(1, "")
	p.Tap("confirm").Send("recorded")
	p.Send("recorded")
	h.WantResult(1, "3-1")

	history, _ := h.History(t.Context(), h.Owner, h.ID, 0, 1)
	if last := history[0]; last.Court != "1" || last.Author != "" || last.Version != started.Version+1 {
		t.Errorf("the history ends with %+v", last)
	}
	if courts, _ := h.Scoring.Courts(t.Context(), h.Owner, h.ID); courts.Sheets["1"].Shuttles() != 1 || courts.Sheets["2"] != nil {
		t.Errorf("the courts have %v", courts.Sheets)
	}
	next := h.OpenPad(1) // it was not called
	next.Tap("start").Send("scoring")
	if on, _ := h.Look(h.Owner, h.ID).OnCourt("1"); on.Match != 2 {
		t.Errorf("court 1 has %v", on)
	}
}

func TestEachTapCountsOnceThroughAnyLossAndRepeat(t *testing.T) {
	h, urn := desktest.NewPadHall(t, "bwf-21"), lot.New(1)
	p := h.OpenPad(1).Tap("start" + strings.Repeat(" h a undo h a", 20) + " h h confirm")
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
				if _, err := h.Scoring.Score(t.Context(), p.Secret, b); err != nil {
					t.Error(err)
				}
			})
		}
		twins.Wait()
		if urn.Draw(10) == 0 {
			desktest.WantCodes(t, h.Close())
			h.Reopen()
		}
		s, err := h.Scoring.Score(t.Context(), p.Secret, b)
		desktest.WantCodes(t, err)
		stored = len(s.Log)
	}
	s, err := h.Scoring.Scoresheet(t.Context(), h.Owner, h.ID, 1, 1)
	desktest.WantCodes(t, err)
	if !slices.Equal(s.Log, p.Taps) {
		t.Errorf("stored %v", s.Log)
	}
	h.WantResult(1, "21-10 21-10")
}

func TestWhatAPadIsRefused(t *testing.T) {
	h := desktest.ToThree(t)
	p := h.OpenPad(1)
	p.Tap("start h").Send("scoring")
	for code, spoil := range map[string]func(*desktest.Pad){
		"conflict.taps":       func(p *desktest.Pad) { p.Taps = p.Taps[:1]; p.Tap("a a") },
		"laws.over":           func(p *desktest.Pad) { p.Tap("h h h") },
		"scoresheet.not_over": func(p *desktest.Pad) { p.Tap("h confirm") },
		"pads.bad_id":         func(p *desktest.Pad) { p.Sheet = "0123456789 0123456789" },
		"pads.too_many_taps":  func(p *desktest.Pad) { p.From = scoring.MaxTaps - 1 },
		"pads.link_ended":     func(p *desktest.Pad) { p.Secret = "" },
		"desk.forbidden":      func(p *desktest.Pad) { p.Secret = h.Link(2) },
	} {
		spoilt := *p
		spoilt.Taps = slices.Clone(p.Taps)
		spoil(&spoilt)
		_, err := spoilt.Try()
		if s := p.Send("scoring"); !slices.Equal(fault.Codes(err), []string{code}) || s.Taps() != 2 {
			t.Errorf("%v with %d taps stored, want %s", err, s.Taps(), code)
		}
	}
}

func TestALinkScoresOnlyItsCourtAndOnlyUntilItEnds(t *testing.T) {
	h, ctx := desktest.ToThree(t), t.Context()
	stranger := h.OpenPad(1)
	stranger.Secret = h.Link(2)
	stranger.Tap("start h h h confirm").Send("aside court")
	h.WantResult(1, "")

	p := h.OpenPad(1)
	p.Tap("start h").Send("scoring")
	desktest.WantCodes(t, h.Scoring.RevokeCourtLink(ctx, h.Owner.ConfirmingAnything(), h.ID, "1"))
	if _, err := p.Tap("h").Try(); h.Link(1) != "" || fault.KindOf(err) != fault.Unauthenticated {
		t.Errorf("a revoked link is %q and gets %v", h.Link(1), err)
	}
	desktest.WantCodes(t, h.Scoring.RenewCourtLink(ctx, h.Owner.ConfirmingAnything(), h.ID, "1"))
	desktest.WantCodes(t, h.Scoring.CheckCourtLink(ctx, p.Secret), "pads.link_ended")
	p.Secret = h.Link(1)
	p.Tap("h confirm").Send("recorded")
	desktest.WantCodes(t, h.Scoring.RenewCourtLink(ctx, h.Owner.ConfirmingAnything(), h.ID, "3"), "desk.not_found")
	h.Give(tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1"}}})
	desktest.WantCodes(t, h.Scoring.CheckCourtLink(ctx, stranger.Secret), "pads.link_ended")
}

func TestAPadsClockIsCorrected(t *testing.T) {
	h := desktest.ToThree(t)
	p := h.OpenPad(1).Tap("start h h h")
	want := slices.Clone(p.Taps)
	want[2].At, want[3].At = want[1].At, h.Time
	p.Taps[2].At, p.Taps[3].At = time.Unix(1, 0), h.Time.AddDate(1, 0, 0)
	p.Taps, p.Clock = scoring.Shifted(p.Taps, 7*time.Hour), h.Time.Add(7*time.Hour)
	answered := p.Send("scoring")
	if s, _ := h.Scoring.Scoresheet(t.Context(), h.Owner, h.ID, 1, 1); !slices.Equal(s.Log, want) || !slices.Equal(answered.Log, scoring.Shifted(want, 7*time.Hour)) {
		t.Errorf("stored %v, answered %v, want %v", s.Log, answered.Log, want)
	}
}

func TestTheHoldersSilenceShowsThoughAnotherPadAsks(t *testing.T) {
	h := desktest.ToThree(t)
	p := h.OpenPad(1)
	p.Tap("start").Send("scoring")
	silence := func() time.Duration {
		courts, _ := h.Scoring.Courts(t.Context(), h.Owner, h.ID)
		return h.Time.Sub(courts.Seen["1"])
	}
	h.Time = h.Time.Add(time.Minute)
	h.OpenPad(1)
	before := silence()
	p.Send("scoring")
	if before != time.Minute || silence() != 0 {
		t.Errorf("silent for %v, and for %v after a heartbeat", before, silence())
	}
}

func TestScoresheetsMoveAndGoWithTheirTournament(t *testing.T) {
	h, ctx := desktest.ToThree(t), t.Context()
	p := h.OpenPad(1)
	p.Tap("start h a undo h h confirm").Send("recorded")
	file, err := backup.Archive(ctx, h.Desk, h.Owner, h.ID)
	desktest.WantCodes(t, err)
	done, err := backup.ImportArchive(ctx, h.Desk, h.Owner, bytes.NewReader(file.Data))
	desktest.WantCodes(t, err)
	again, _ := backup.Archive(ctx, h.Desk, h.Owner, done.Tournament)
	if s, _ := h.Scoring.Scoresheet(ctx, h.Owner, done.Tournament, 1, 1); s == nil || !slices.Equal(s.Log, p.Taps) || string(again.Data) != string(file.Data) {
		t.Errorf("restored %v", s)
	}
	if strings.Contains(string(file.Data), string(p.Secret)) {
		t.Error("the archive holds a court's link")
	}
	for _, damage := range [][2]string{{`"undo"`, `"confirm"`}, {`"recorded"`, `"waiting"`}, {`"standing"`, `"stray":99,"standing"`}} {
		_, err = backup.ImportArchive(ctx, h.Desk, h.Owner, strings.NewReader(strings.Replace(string(file.Data), damage[0], damage[1], 1)))
		desktest.WantCodes(t, err, "upload.damaged_archive")
	}
	_, err = h.Scoring.Scoresheet(ctx, h.Owner, h.ID, 1, 1) // which brings it into memory
	desktest.WantCodes(t, err)
	cached := h.Scoring.Cached()
	desktest.WantCodes(t, h.Delete(ctx, h.Owner.ConfirmingAnything(), h.ID))
	if h.Scoring.Cached() != cached-1 {
		t.Errorf("%d of %d scoresheets stay in memory", h.Scoring.Cached(), cached)
	}
	_, err = p.Try()
	desktest.WantCodes(t, err, "pads.link_ended")
}

// BenchmarkScoring reads a court late in a long match, as a board does after each tap.
func BenchmarkScoring(b *testing.B) {
	h := desktest.NewPadHall(b, "bwf-21")
	h.OpenPad(1).Tap("start" + strings.Repeat(" h a", 29) + " h" + strings.Repeat(" a h", 29) + " a" + strings.Repeat(" h a", 15)).Send("scoring")
	for b.Loop() {
		if courts, err := h.Scoring.Courts(b.Context(), h.Owner, h.ID); err != nil || courts.Sheets["1"] == nil {
			b.Fatal(courts, err)
		}
	}
}

// BenchmarkRally stores one tap. Writes take turns, so it tells how many a second
// one database can take from all its servers.
func BenchmarkRally(b *testing.B) {
	var p *desktest.Pad
	for b.Loop() {
		if p == nil || len(p.Taps) > scoring.MaxCachedTaps/2 {
			b.StopTimer()
			if p != nil {
				desktest.WantCodes(b, p.Close())
			}
			p = desktest.NewPadHall(b, "bwf-21").OpenPad(1).Tap("start")
			p.Send("scoring")
			b.StartTimer()
		}
		p.Tap([]string{"undo", "h"}[len(p.Taps)%2]).Send("scoring")
	}
}

// BenchmarkARallyAfterAPause gives a search the time to wake before each tap.
func BenchmarkARallyAfterAPause(b *testing.B) {
	for _, name := range []string{"alone", "beside a search"} {
		b.Run(name, func(b *testing.B) {
			h := desktest.NewPadHall(b, "bwf-21")
			p := h.OpenPad(1).Tap("start")
			p.Send("scoring")
			if name != "alone" {
				desktest.WantCodes(b, h.Searcher.StartSearch(b.Context(), h.Owner, h.Restless(h.Owner), 1, jobs.SearchTerms{Time: jobs.MaxSearchTime}))
			}
			for b.Loop() {
				b.StopTimer()
				<-time.After(100 * time.Millisecond)
				b.StartTimer()
				p.Tap([]string{"undo", "h"}[len(p.Taps)%2]).Send("scoring")
			}
		})
	}
}

func TestAMatchIsScoredAcrossAJumpOfTheClock(t *testing.T) {
	for _, jump := range []time.Duration{-24 * time.Hour, -time.Hour, time.Hour, 1000 * time.Hour} {
		h := desktest.ToThree(t)
		p := h.OpenPad(1).Tap("start h")
		p.Send("scoring")
		h.Time = h.Time.Add(jump)
		if s := p.Send("scoring"); !s.Seen.Equal(h.Time) {
			t.Errorf("after %v the pad was last seen at %v", jump, s.Seen)
		}
		p.Tap("a h h confirm").Send("recorded")
		h.WantResult(1, "3-1")
		history, err := h.History(t.Context(), h.Owner, h.ID, 0, 1)
		desktest.WantCodes(t, err)
		if !history[0].Time.Equal(h.Time) || !strings.Contains(history[0].What[0].String(), "3-1") {
			t.Errorf("after %v the latest change is %+v", jump, history[0])
		}
	}
}
