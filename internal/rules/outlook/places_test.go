package outlook_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/outlook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// replay writes a witness's results as text, reads them back and ranks them. It
// returns the places that an entry shares, and the most goals that it took.
func (p puzzle) replay(t failer, entry event.EntryID, limit outlook.Limit) (places [2]int, goals int) {
	e := p.Witness(limit)
	for _, s := range p.Suppositions(limit) {
		e.Matches[s.Match].Result = must(p.book.Notation.Read(p.book.Notation.Write(s.Result), false))(t)
		if p.book.Notation.Traits().Goals {
			goals = max(goals, s.Result.Score[0], s.Result.Score[1])
		}
	}
	for _, table := range must(standings.Rank(e, p.book, standings.Options{}))(t).Tables {
		rows := slices.DeleteFunc(table.Rows, func(row standings.Row) bool { return row.Rank == 0 })
		if at := slices.IndexFunc(rows, func(row standings.Row) bool { return row.Entry == entry }); at >= 0 {
			places = sharedPlaces(rows[0].Rank, len(rows), func(other int) int {
				if p.pointsOnly {
					return int(rows[other].SortKey - rows[at].SortKey)
				}
				return rows[at].Rank - rows[other].Rank
			})
		}
	}
	return places, goals
}

func (p puzzle) checkWitnesses(t failer, prospect outlook.Prospect) (goals int) {
	for end, limit := range []outlook.Limit{prospect.Best, prospect.Worst} {
		places, needed := p.replay(t, prospect.Entry, limit)
		goals = max(goals, needed)
		if places[end] != limit.Reached {
			t.Fatalf("entry %d: the witness of %v gives %v", prospect.Entry, limit, places)
		}
	}
	return goals
}

func TestPlacesAreThoseOfBruteForce(t *testing.T) {
	const combinations = 20_000
	rapid.Check(t, func(t *rapid.T) { drawPuzzle(t, combinations).checkPlaces(t, combinations) })
}

func TestPlacesInEachSportAreThoseOfBruteForce(t *testing.T) {
	const combinations = 4000
	for rules := range strings.FieldsSeq("table-tennis volleyball beach-volleyball takraw tennis padel pickleball squash futsal basketball") {
		t.Run(rules, rapid.MakeCheck(func(t *rapid.T) { drawPuzzleUnder(t, rules, combinations).checkPlaces(t, combinations) }))
	}
	t.Run("volleyball by points", rapid.MakeCheck(func(t *rapid.T) {
		drawPuzzleUnder(t, "volleyball; rank-by=points", combinations).checkPlaces(t, combinations)
	}))
}

func (p puzzle) checkPlaces(t *rapid.T, combinations int) {
	for i, table := range p.Places(background, outlook.Effort{Steps: 1e7}) {
		if len(table.Prospects) == 0 {
			continue
		}
		want := slices.Repeat([][2]int{{1 << 30, 0}}, len(table.Prospects))
		tried := p.each(i, combinations, func(w world) {
			for seat, places := range w.places {
				want[seat] = [2]int{min(want[seat][0], places[0]), max(want[seat][1], places[1])}
			}
		})
		for seat, prospect := range table.Prospects {
			got := [2]int{prospect.Best.Bound, prospect.Worst.Bound}
			// A witness with more goals than were tried may go further, and has shown that it does.
			if p.checkWitnesses(t, prospect) > tried {
				want[seat] = [2]int{min(want[seat][0], got[0]), max(want[seat][1], got[1])}
			}
			if !prospect.Proved() || got != want[seat] {
				t.Fatalf("entry %d: got %v to %v, want %v", prospect.Entry, prospect.Best, prospect.Worst, want[seat])
			}
		}
	}
}

func TestAStoppedSearchGivesATrueRange(t *testing.T) {
	ended, cancel := context.WithCancel(background)
	cancel()
	unproved := 0
	rapid.Check(t, func(t *rapid.T) {
		p := drawPuzzle(t, 20_000)
		exact, ctx := p.Places(background, outlook.Effort{Steps: 1e7}), background
		steps := rapid.IntRange(0, 300).Draw(t, "steps")
		if steps == 0 {
			ctx = ended
		}
		tables := p.Places(ctx, outlook.Effort{Steps: steps})
		unproved += outlook.Unproved(tables)
		for i, table := range tables {
			for seat, got := range table.Prospects {
				p.checkWitnesses(t, got)
				want := exact[i].Prospects[seat]
				if got.Best.Bound > want.Best.Reached || got.Best.Reached < want.Best.Bound || got.Worst.Bound < want.Worst.Reached || got.Worst.Reached > want.Worst.Bound {
					t.Fatalf("got %v to %v, and in full %v to %v", got.Best, got.Worst, want.Best, want.Worst)
				}
			}
		}
	})
	if unproved == 0 {
		t.Error("no search was stopped")
	}
}

func TestWorkersChangeNoAnswer(t *testing.T) {
	for _, s := range []scene{season("la-liga", 20, 2, 8, 1), season("chess", 14, 1, 3, 1)} {
		e, book := s.build(t)
		p := puzzle{Outlook: must(outlook.New(e, book, outlook.Options{}))(t), book: book}
		answers := func(workers int) (text string) {
			effort := outlook.Effort{Steps: 20_000, Workers: workers}
			tables := p.Places(background, effort)
			forecast := must(p.Forecast(background, tables, outlook.Simulation{Model: outlook.Fitted, Runs: 1001, Seed: 7}, effort))(t)
			for _, prospect := range tables[0].Prospects {
				p.checkWitnesses(t, prospect)
				text += fmt.Sprint(p.Suppositions(prospect.Best), p.Suppositions(prospect.Worst), forecast.Chance(prospect.Entry, 1, 4).Share)
			}
			return text + limits(p.Outlook, tables) + told(locale.English, must(p.Needs(background, 1, 3, effort))(t))
		}
		if answers(1) != answers(5) {
			t.Errorf("%s: one worker and five answer differently", s.settings)
		}
	}
}

func TestWholeLeaguesAreProvedOnPoints(t *testing.T) {
	for left := 3; left <= 19; left += 2 {
		e, book := season("premier-league", 20, 2, left, uint64(left)).build(t)
		p := puzzle{must(outlook.New(e, book, outlook.Options{PointsOnly: true}))(t), book, true}
		for _, prospect := range p.Places(background, outlook.Effort{Steps: 1e7})[0].Prospects {
			p.checkWitnesses(t, prospect)
			if !prospect.Proved() {
				t.Errorf("%d rounds left: %v to %v", left, prospect.Best, prospect.Worst)
			}
		}
	}
}

// With so many games left, the points bound every node of the search.
func TestLargerSearchesAreThoseOfBruteForce(t *testing.T) {
	for seed, rules := range []string{"chess", "chess; tiebreaks=DE,WIN", "chess; points=3-1-0; tiebreaks=WIN,SB", "chess; system=swiss"} {
		e, book := season(rules, 10, 1, 2, uint64(seed)).build(t)
		p := puzzle{Outlook: must(outlook.New(e, book, outlook.Options{}))(t), book: book}
		prospects := p.Places(background, outlook.Effort{})[0].Prospects
		p.each(0, 0, func(w world) {
			for seat, places := range w.places {
				if places[0] < prospects[seat].Best.Bound || places[1] > prospects[seat].Worst.Bound {
					t.Fatalf("%s: %v is beyond %v to %v", rules, places, prospects[seat].Best, prospects[seat].Worst)
				}
			}
		})
		for _, prospect := range prospects {
			p.checkWitnesses(t, prospect)
		}
	}
}
