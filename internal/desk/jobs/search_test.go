package jobs_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/jobs"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

func wantSearch(d *desktest.Env, owner desk.Actor, id desk.TournamentID, want string) {
	d.T.Helper()
	s, err := d.Searcher.Search(d.T.Context(), owner, id, 1)
	desktest.WantCodes(d.T, err)
	got := "none"
	if s != nil && s.Calendar == nil {
		got = "running"
	} else if s != nil {
		got = fmt.Sprint(len(s.Calendar.Games), " games")
	}
	if got != want {
		d.T.Fatalf("the search is %q, not %q", got, want)
	}
}

func TestASearchIsSeenStoppedAndPublishedFromAnyServer(t *testing.T) {
	one, other := desktest.TwoServers(t)
	owner, ctx := one.Actor("owner", desk.Organiser), t.Context()
	id := one.Restless(owner)
	for _, d := range []*desktest.Env{one, other} {
		desktest.WantCodes(t, d.Searcher.StartSearch(ctx, owner, id, 1, jobs.SearchTerms{Time: jobs.MaxSearchTime}))
		wantSearch(d, owner, id, "running")
	}
	if other.Searcher.LastJob() != nil {
		t.Error("both servers search")
	}
	desktest.WantCodes(t, other.Searcher.StopSearch(ctx, owner, id, 1))
	wantSearch(other, owner, id, "12 games")
	_, err := other.Searcher.PublishCalendar(ctx, owner, id, 1)
	desktest.WantCodes(t, err)
	wantSearch(one, owner, id, "none")
	if len(one.Look(owner, id).Event(1).Matches) != 12 {
		t.Error("the calendar is not published")
	}
}

func TestASearchOutlivesItsServer(t *testing.T) {
	d := desktest.New(t)
	owner, ctx := d.Actor("owner", desk.Organiser), t.Context()
	id := d.Restless(owner)
	desktest.WantCodes(t, d.Searcher.StartSearch(ctx, owner, id, 1, jobs.SearchTerms{Time: jobs.MaxSearchTime}))
	began := d.Searcher.LastJob().Row()
	desktest.WantCodes(t, d.Close())
	d = desktest.OpenAt(t, d.Path)
	wantSearch(d, owner, id, "12 games")

	// A killed server leaves no more than its last report.
	began.Seen = began.Seen.Add(-jobs.ReportTimeout)
	desktest.WantCodes(t, d.Store.Write(ctx, func(tx *store.Tx) error { return tx.SetSearch(began) }))
	wantSearch(d, owner, id, "running")
	desktest.WantCodes(t, d.Searcher.StopSearch(ctx, owner, id, 1))
	wantSearch(d, owner, id, "12 games")
}

func TestASearchEndsWhenItsEventChanges(t *testing.T) {
	t.Parallel()
	d := desktest.New(t)
	owner := d.Actor("owner", desk.Organiser)
	id := d.Restless(owner)
	desktest.WantCodes(t, d.Searcher.StartSearch(t.Context(), owner, id, 1, jobs.SearchTerms{Time: jobs.MaxSearchTime}))
	d.MustDo(owner, id, tournament.SetWishes{Event: 1, Removed: []int{1}})
	wantSearch(d, owner, id, "none")
	select {
	case <-d.Searcher.LastJob().Planned():
	case <-time.After(time.Minute):
		t.Error("it still runs")
	}
}
