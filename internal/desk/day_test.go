package desk_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/jobs"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

const dayRest = 15 * time.Minute

// An outing is a match as somebody in the hall saw it, with a watch of their own.
type outing struct {
	id       tournament.MatchID
	court    string
	people   []string
	from, to time.Time
	noShow   bool
}

// A bigDay is five classes on six courts. Its players come when they are
// called, and nobody but the desk's timer calls them.
type bigDay struct {
	*desktest.Env
	organiser  desk.Actor
	tournament desk.TournamentID
	urn        *lot.Urn
	playing    map[string]outing // by court
	over       []outing
}

// newBigDay enters 130 pairs. Every class shares six people with the one before.
func newBigDay(t testing.TB) *bigDay {
	d := &bigDay{Env: desktest.New(t), urn: lot.New(6), playing: map[string]outing{}}
	d.organiser, d.Time = d.Actor("owner", desk.Organiser), time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC) // 07:00 in the hall
	rules, err := desk.ReadRules("rules = bwf-21")
	desktest.WantCodes(t, err)
	commands, first := []tournament.Command{}, 0
	for i, size := range []int{32, 32, 26, 24, 16} {
		id := tournament.EventID(i + 1)
		enter := tournament.Enter{Event: id}
		for n := range size {
			enter.Entries = append(enter.Entries, event.Entry{People: []event.Person{{Name: fmt.Sprint("P", first+n)}, {Name: fmt.Sprint("P", first+size+n)}}})
		}
		first += 2*size - 6
		commands = append(commands, tournament.AddEvent{Name: fmt.Sprint("Class ", id), Rules: rules}, enter,
			tournament.Draw{Event: id, Plan: system.Plan{System: "groups", Options: system.Options{"group-size": 4}}, Seed: uint64(id)})
	}
	commands = append(commands, tournament.SetHall{HallSettings: tournament.HallSettings{
		Courts: []string{"1"}, Zone: "Asia/Bangkok", CallAhead: 30, NoShow: 10, Automatic: true,
	}})
	done, err := d.Create(t.Context(), d.organiser, tournament.Describe{Name: "Big day"}, commands...)
	desktest.WantCodes(t, err)
	d.tournament = done.Tournament
	order, err := d.Plan(t.Context(), d.organiser, d.tournament, hall.Terms{Courts: "6", Hours: []string{"2026-03-01 7-23"}, Minutes: []string{"18"}, Rest: "15"})
	desktest.WantCodes(t, err)
	d.MustDo(d.organiser, d.tournament, order.SetHall, order.Schedule)
	return d
}

// step lets the timer call, and moves the clock to the next thing that happens.
func (d *bigDay) step() {
	d.Look(d.organiser, d.tournament)
	desktest.WantCodes(d.T, jobs.CallReady(d.T.Context(), d.Desk))
	v, next := d.Look(d.organiser, d.tournament), d.Time.Truncate(time.Minute).Add(time.Minute)
	for _, court := range v.Hall.Courts {
		if id, ok := v.OnCourt(court); ok && d.playing[court].id != id {
			d.begin(v, id, court)
		}
		if o, ok := d.playing[court]; ok && o.to.Before(next) {
			next = o.to
		}
	}
	d.Time = next
	for _, court := range slices.Sorted(maps.Keys(d.playing)) {
		if o := d.playing[court]; !o.to.After(d.Time) {
			d.finish(o)
		}
	}
}

// begin gives a match 9 to 33 minutes, unless a side never comes.
func (d *bigDay) begin(v *desk.View, id tournament.MatchID, court string) {
	if old, ok := d.playing[court]; ok {
		d.T.Fatalf("%v is called to court %s, on which %v is playing", id, court, old.id)
	}
	o := outing{id: id, court: court, from: d.Time, to: d.Time.Add(time.Duration(9*60+d.urn.Draw(24*60)) * time.Second)}
	e, m := v.Find(id)
	for _, side := range m.Sides {
		for _, p := range e.Entry(side).People {
			o.people = append(o.people, p.Name)
		}
	}
	o.noShow = m.Stage == 2 && d.urn.Draw(15) == 0
	if o.noShow {
		o.to = v.Hall.Deadline(id)
	}
	d.playing[court] = o
}

func (d *bigDay) finish(o outing) {
	text := fmt.Sprintf([]string{"21-%d 21-%d", "%d-21 %d-21"}[d.urn.Draw(2)], d.urn.Draw(20), d.urn.Draw(20))
	if o.noShow {
		text = "walkover:home"
	}
	d.MustDo(d.organiser, d.tournament, tournament.SetResults{Event: o.id.Event, Results: []tournament.NewResult{{Match: o.id.Match, Text: text}}})
	delete(d.playing, o.court)
	d.over = append(d.over, o)
	if e := d.Look(d.organiser, d.tournament).Event(o.id.Event); len(e.Stages) == 1 && !hasOpenMatch(e) {
		lots := tournament.SupplyFacts{Event: e.ID, Code: "LOTS"}
		for _, entry := range e.Entries {
			lots.Values = append(lots.Values, tournament.Supplied{Entry: entry.ID, Value: new(event.Whole(int(entry.ID)))})
		}
		d.MustDo(d.organiser, d.tournament, lots, tournament.Draw{Event: e.ID, Plan: system.Plan{System: "knockout", Options: system.Options{"advance": 2}}, Seed: 1})
	}
}

func hasOpenMatch(e *tournament.Event) bool {
	return slices.ContainsFunc(e.Matches, func(m event.Match) bool { return m.IsOpen() })
}

func TestADayOf130PairsOnSixCourts(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays a whole day")
	}
	d := newBigDay(t)
	opened := d.Time
	told := map[tournament.MatchID]time.Time{} // when a match was first expected within the hour
	for v := d.Look(d.organiser, d.tournament); slices.ContainsFunc(v.Events, hasOpenMatch); v = d.Look(d.organiser, d.tournament) {
		if d.Time.Sub(opened) > 20*time.Hour {
			t.Fatalf("the day does not end: %d matches are over", len(d.over))
		}
		queue := d.CourtQueue(d.tournament, v.Tournament)
		for _, w := range queue.Waiting {
			if _, ok := told[w.MatchID]; !ok && w.At != 0 && w.At <= queue.Now+60 {
				told[w.MatchID] = d.Time.Add(time.Duration(w.At-queue.Now) * time.Minute)
			}
		}
		d.step()
	}

	matches := 0
	for _, e := range d.Look(d.organiser, d.tournament).Events {
		if final := e.Matches[len(e.Matches)-1]; final.ID != "F" || !final.Result.IsFinal() {
			t.Errorf("%s ends with %+v", e.Name, final)
		}
		for _, m := range e.Matches {
			if !m.IsBye() {
				matches++
			}
		}
	}
	if len(d.over) != matches {
		t.Errorf("%d of %d matches were seen on court", len(d.over), matches)
	}
	if twice := checkOutings(t, d.over); twice != 24 {
		t.Errorf("%d people played in two classes", twice)
	}

	var busy, off time.Duration
	for _, o := range d.over {
		busy, off = busy+o.to.Sub(o.from), off+o.from.Sub(cmp.Or(told[o.id], o.from)).Abs()
	}
	use, off := int(100*busy/(6*d.Time.Sub(opened))), off/time.Duration(matches)
	t.Logf("%d matches in %v; the courts were %d%% full; an estimate an hour ahead was off by %v on average", matches, d.Time.Sub(opened), use, off.Round(time.Second))
	if use < 85 || off > 10*time.Minute {
		t.Error("the courts stood empty, or the estimates were poor")
	}
}

// checkOutings holds what was seen to the rules, with none of the desk's own
// reckoning. It returns how many people played in several classes.
func checkOutings(t *testing.T, all []outing) (inSeveral int) {
	slices.SortStableFunc(all, func(a, b outing) int { return a.from.Compare(b.from) })
	courtFree, personFree := map[string]time.Time{}, map[string]time.Time{}
	classes := map[string][]tournament.EventID{}
	for _, o := range all {
		if o.from.Before(courtFree[o.court]) {
			t.Errorf("%v shares court %s", o.id, o.court)
		}
		courtFree[o.court] = o.to
		for _, name := range o.people {
			if o.from.Before(personFree[name]) {
				t.Errorf("%s is called to %v %v too soon", name, o.id, personFree[name].Sub(o.from))
			}
			personFree[name] = o.to.Add(dayRest)
			if o.noShow {
				personFree[name] = o.to
			}
			if !slices.Contains(classes[name], o.id.Event) {
				classes[name] = append(classes[name], o.id.Event)
				if len(classes[name]) == 2 {
					inSeveral++
				}
			}
		}
	}
	return inSeveral
}

func BenchmarkTheQueueOfABigDay(b *testing.B) {
	d := newBigDay(b)
	for len(d.over) < 20 {
		d.step()
	}
	v := d.Look(d.organiser, d.tournament)
	now := d.HallTime(v.Tournament)
	for b.Loop() {
		v.CourtQueue(now)
	}
}
