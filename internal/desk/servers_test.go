package desk

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"sync"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/live"
	"github.com/drawhall/drawhall/internal/pgtest"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

func twoServers(t *testing.T) (one, other *testDesk) {
	t.Parallel()
	url := pgtest.Database(t)
	return deskAt(t, url), deskAt(t, url)
}

func TestTwoServersCallAMatchOnce(t *testing.T) {
	one, other := twoServers(t)
	owner := one.actor("owner", Organiser)
	id := one.club(owner)
	one.do(owner, id, tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1", "2"}, Automatic: true}})
	before := one.look(owner, id).Version
	var callers sync.WaitGroup
	for _, d := range []*testDesk{one, other, one, other} {
		callers.Go(func() {
			if err := d.CallReady(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	callers.Wait()
	v := other.look(owner, id)
	if _, called := v.OnCourt("2"); !called || v.Version != before+1 {
		t.Errorf("called: %v, in %d records", called, v.Version-before)
	}
}

func TestEitherServersLinkSetsTheDeskUpButNotBoth(t *testing.T) {
	one, other := twoServers(t)
	ctx := t.Context()
	first, _ := one.Start(ctx)
	_, demo, _ := one.StartDemo(ctx)
	second, _ := other.Start(ctx)
	for _, link := range []Secret{first, second, demo} {
		_, err := other.Offer(ctx, link)
		wantCodes(t, err)
	}
	_, _, err := other.Accept(ctx, Actor{}, first, Credentials{Name: "Admin", Password: password})
	wantCodes(t, err)
	_, _, err = one.Accept(ctx, Actor{}, second, Credentials{Name: "Second", Password: password})
	wantCodes(t, err, "desk.link_ended")
}

func TestARightLostOnOneServerEndsAStreamOnAnother(t *testing.T) {
	one, other := twoServers(t)
	ctx := t.Context()
	owner, session := one.setUp("Admin")
	v := other.look(owner, one.club(owner))
	reading, ended := make(chan struct{}, 1), make(chan error, 1)
	feed := other.Feed(v, Owner, session, "test", func(context.Context, Actor) ([]live.Event, error) {
		select {
		case reading <- struct{}{}:
		default:
		}
		return nil, nil
	})
	go func() {
		ended <- other.Live().Serve(openRecorder{httptest.NewRecorder()}, httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil), netip.Addr{}, feed)
	}()
	<-reading
	wantCodes(t, one.SignOut(ctx, session))
	select {
	case <-ended:
	case <-time.After(live.Heartbeat / 2):
		t.Error("the stream waits for its heartbeat")
	}
}

// An openRecorder can carry a stream, which ends if no deadline can be set.
type openRecorder struct{ *httptest.ResponseRecorder }

func (openRecorder) SetWriteDeadline(time.Time) error { return nil }

// The database goes back, as in a restore, and then reaches the same version by another way.
func TestMemoryDoesNotOutliveARestore(t *testing.T) {
	one, other := twoServers(t)
	owner := one.actor("owner", Organiser)
	id := one.club(owner)
	one.do(owner, id, result(1, "1-0"))
	lost := one.look(owner, id)
	before, err := one.Outlook(t.Context(), lost.Event(1), Position{})
	wantCodes(t, err)

	pgtest.Exec(t, one.path, fmt.Sprintf(`DELETE FROM journal WHERE seq = %d; UPDATE drawhall SET version = version`, lost.Version))
	other.do(owner, id, result(2, "0-1"))
	v := one.look(owner, id)
	if e := v.Event(1); v.Version != lost.Version || !e.Match(1).IsOpen() || e.Match(2).IsOpen() {
		t.Errorf("at version %d the matches are %v", v.Version, e.Matches[:2])
	}
	if after, err := one.Outlook(t.Context(), v.Event(1), Position{}); err != nil || after.Outlook == before.Outlook {
		t.Errorf("the outlook is that of the lost result: %v", err)
	}
}

// restless starts a league with a wish that is never met, so that a search goes on until it is stopped.
func (d *testDesk) restless(owner Actor) TournamentID {
	d.t.Helper()
	rules, err := ReadRules("rules = chess")
	wantCodes(d.t, err)
	done, err := d.Create(d.t.Context(), owner, tournament.Describe{Name: "League"}, tournament.AddEvent{Name: "League", Rules: rules})
	wantCodes(d.t, err)
	_, err = d.ImportWishes(d.t.Context(), owner, done.Tournament, 1, "", []byte("clubs: Ash, Birch, Cedar, Dale\nfew breaks: 0; weight 1"))
	wantCodes(d.t, err)
	return done.Tournament
}

func (d *testDesk) wantSearch(owner Actor, id TournamentID, want string) {
	d.t.Helper()
	s, err := d.Search(d.t.Context(), owner, id, 1)
	wantCodes(d.t, err)
	got := "none"
	if s != nil && s.Calendar == nil {
		got = "running"
	} else if s != nil {
		got = fmt.Sprint(len(s.Calendar.Games), " games")
	}
	if got != want {
		d.t.Fatalf("the search is %q, not %q", got, want)
	}
}

func TestASearchIsSeenStoppedAndPublishedFromAnyServer(t *testing.T) {
	one, other := twoServers(t)
	owner, ctx := one.actor("owner", Organiser), t.Context()
	id := one.restless(owner)
	for _, d := range []*testDesk{one, other} {
		wantCodes(t, d.StartSearch(ctx, owner, id, 1, SearchTerms{Time: LongestSearch}))
		d.wantSearch(owner, id, "running")
	}
	if other.searches.last.Load() != nil {
		t.Error("both servers search")
	}
	wantCodes(t, other.StopSearch(ctx, owner, id, 1))
	other.wantSearch(owner, id, "12 games")
	_, err := other.PublishCalendar(ctx, owner, id, 1)
	wantCodes(t, err)
	if one.wantSearch(owner, id, "none"); len(one.look(owner, id).Event(1).Matches) != 12 {
		t.Error("the calendar is not published")
	}
}

func TestASearchOutlivesItsServer(t *testing.T) {
	d := newDesk(t)
	owner, ctx := d.actor("owner", Organiser), t.Context()
	id := d.restless(owner)
	wantCodes(t, d.StartSearch(ctx, owner, id, 1, SearchTerms{Time: LongestSearch}))
	began := d.searches.last.Load().row
	wantCodes(t, d.Close())
	d = deskAt(t, d.path)
	d.wantSearch(owner, id, "12 games")

	// A killed server leaves no more than its last report.
	began.Seen = began.Seen.Add(-reportPatience)
	wantCodes(t, d.store.Write(ctx, func(tx *store.Tx) error { return tx.SetSearch(began) }))
	d.wantSearch(owner, id, "running")
	wantCodes(t, d.StopSearch(ctx, owner, id, 1))
	d.wantSearch(owner, id, "12 games")
}

func TestASearchEndsWhenItsEventChanges(t *testing.T) {
	t.Parallel()
	d := newDesk(t)
	owner := d.actor("owner", Organiser)
	id := d.restless(owner)
	wantCodes(t, d.StartSearch(t.Context(), owner, id, 1, SearchTerms{Time: LongestSearch}))
	d.do(owner, id, tournament.SetWishes{Event: 1, Removed: []int{1}})
	d.wantSearch(owner, id, "none")
	select {
	case <-d.searches.last.Load().planned:
	case <-time.After(time.Minute):
		t.Error("it still runs")
	}
}
