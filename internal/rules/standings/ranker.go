// Package standings ranks entries by a rulebook, and says why each stands
// where it does. One engine serves every sport.
//
// [Rank] makes a stage's tables. Beneath each, a [Ranker] orders its entries
// again and again without allocating, for callers that try many results.
package standings

import (
	"cmp"
	"math"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// None is the figure of an entry that has none, such as the average rating of
// no opponents. It sorts last.
const None event.Points = math.MinInt64

// A Ranker orders the entries of one group. It is not safe for concurrent use.
type Ranker struct {
	book     *rulebook.Rulebook
	criteria []rulebook.Criterion
	swiss    bool
	perMatch bool // sums are divided by the matches played

	win, draw event.Points // for one match
	twin      *Ranker      // of teams: it counts their other score; see [Ranker.pairUp]

	players []player
	seats   map[event.EntryID]*player
	field   []*player // those who are ranked: all, but in one half of a split
	order   []*player // the field, as ranked
	first   int       // the rank of the best of them
	matches []event.Match
	games   [][2]*game // the two sides of each match; nil where a side has no card

	rounds     int // the last round with a result
	finalRound int // the last round of the event
	mostGames  int // that anyone has finished
	meetings   int // that each pair must have had, where the sheet lacks its coming fixtures
	unrated    int // how many entries have no rating to count

	terms  []term   // scratch for one figure
	known  memos    // the figures that are up to date in every player
	record *history // nil unless somebody wants the reasons
	stale  bool     // the cards must be added up again
	focus  focus    // of [Ranker.Place]
}

// A player is an entry with its card of games and all that is worked out from it.
type player struct {
	*event.Entry
	twin   *player
	card   []game // by round
	rating event.Points
	facts  map[rulebook.Name]event.Points

	number int  // its start number in the stage or, failing that, in the first
	seat   int  // from 1, in the field of [Table.Ranker]; else 0
	oldLot bool // its lot was drawn for another tie

	start      event.Points // the McMahon score of its grade
	bonus      event.Points // adjustments, less what a split took
	roundedOff event.Points
	earned     event.Points // from results alone
	wins       int
	finished   int // games against an opponent
	memo       [memoCount]event.Points

	rank int            // entries that are level so far share one
	keys []event.Points // for the criterion at hand; higher is better

	reasons reasons // kept while there is a record

	meetings int          // scratch for direct encounter:
	taken    event.Points // what another player has had from this one
}

func (p *player) points() event.Points { return p.start + p.earned + p.bonus }

// sortKey returns what orders a table first.
func (r *Ranker) sortKey(p *player) event.Points {
	if r.book.RankBy == rulebook.ByWins {
		return event.Whole(p.wins)
	}
	return p.points()
}

func newRanker(e *event.Event, book *rulebook.Rulebook, system event.System, group event.Group) *Ranker {
	r := rankerOf(e, book, system, group)
	if book.Tie != nil {
		r.pairUp(rankerOf(e, book.BySecondary(), system, group))
	}
	return r
}

// rankerOf returns a ranker that counts the rulebook's primary score.
func rankerOf(e *event.Event, book *rulebook.Rulebook, system event.System, group event.Group) *Ranker {
	worth := func(score [2]int) event.Points {
		return book.PrimaryPoints(&event.Result{Kind: event.Played, Outcomes: event.Outcomes(score)}, event.Home)
	}
	r := &Ranker{
		win:      worth([2]int{1, 0}),
		draw:     worth([2]int{}),
		book:     book,
		criteria: withLots(book.For(system)),
		swiss:    system.Traits().PairsRounds,
		players:  make([]player, len(group.Entries)),
		seats:    make(map[event.EntryID]*player, len(group.Entries)),
		order:    make([]*player, len(group.Entries)),
		first:    1,
		matches:  group.Matches,
		stale:    true,
	}
	stage := 1
	if len(group.Matches) > 0 {
		stage = group.Matches[0].Stage
	}
	for i, id := range group.Entries {
		p := &r.players[i]
		p.Entry, p.card = e.Entry(id), make([]game, 0, 2*len(group.Matches)/len(group.Entries)+1)
		p.number = cmp.Or(p.NumberIn(stage), p.Number)
		p.rating = event.Whole(cmp.Or(p.Rating, book.Unrated))
		if p.rating == 0 {
			r.unrated++
		}
		if system.Traits().Graded {
			p.start = e.Stages[stage-1].Start(p.Entry)
		}
		r.order[i], r.seats[id] = p, p
	}
	r.field = slices.Clone(r.order)
	r.deal()
	if book.HeadToHead == rulebook.WhenComplete && finished(group.Matches) {
		r.meetings = expectedMeetings(group)
	}
	return r
}

// supply gives the entries their outside facts. Of two that clash, the later counts.
func (r *Ranker) supply(facts []event.TieBreakValue) {
	for _, fact := range facts {
		if p := r.player(fact.Entry); p != nil {
			p.setFact(rulebook.Name(fact.Code), fact.Value)
		}
	}
}

// player returns nil for an entry that is not in the group.
func (r *Ranker) player(id event.EntryID) *player { return r.seats[id] }

func (r *Ranker) playersOf(ids []event.EntryID) []*player {
	var players []*player
	for _, id := range ids {
		if p := r.player(id); p != nil {
			players = append(players, p)
		}
	}
	return players
}

// withLots ends a list with the lots, which settle a tie under any rulebook
// once they have been drawn. Having no code, they are not asked for.
func withLots(criteria []rulebook.Criterion) []rulebook.Criterion {
	lots := rulebook.Plain(rulebook.Lots)
	lots.Code = ""
	return append(slices.Clone(criteria), lots)
}

func (p *player) setFact(name rulebook.Name, value event.Points) {
	if p.facts == nil {
		p.facts = map[rulebook.Name]event.Points{}
	}
	p.facts[name] = value
}

// tally adds up the cards.
func (r *Ranker) tally() {
	r.addUp()
	if r.twin != nil {
		r.twin.addUp()
	}
}

func (r *Ranker) addUp() {
	r.rounds, r.mostGames, r.known, r.stale = 0, 0, 0, false
	for i := range r.players {
		p := &r.players[i]
		p.earned, p.wins, p.finished, p.rank = 0, 0, 0, 0
		for j := range p.card {
			g := &p.card[j]
			p.earned += g.points
			p.wins += g.wins()
			if g.final && g.opponent != nil {
				p.finished++
				r.rounds = max(r.rounds, g.round)
			}
		}
		r.mostGames = max(r.mostGames, p.finished)
	}
}

// expectedMeetings returns how often each pair must meet before head-to-head is
// complete, if the sheet does not say so itself by listing every fixture. A
// league that publishes only its played matches goes home and away at least.
func expectedMeetings(group event.Group) int {
	if most, equal := group.Meetings(); !equal {
		return max(most, 2)
	}
	return 0
}
