package wishes

import (
	"slices"

	"github.com/drawhall/drawhall/internal/rules/calendar"
)

// perWeight is the penalty of a weight of 1. It leaves room below for what
// every league prefers without saying so.
const perWeight = 10

// Problem compiles the league, with what it prefers unasked.
func (l *League) Problem() *calendar.Problem { return l.problem(nil) }

// problem compiles the league. The musts that are given up, by their indexes,
// weigh far more than any wish.
func (l *League) problem(givenUp []int) *calendar.Problem {
	p, heaviest := l.frame(), 1
	for _, w := range l.Wishes {
		heaviest = max(heaviest, w.Weight)
	}
	for i := range l.Wishes {
		w := l.Wishes[i]
		if slices.Contains(givenUp, i) {
			w.Weight = 20 * heaviest
		}
		p.Rules = append(p.Rules, l.rules(&w)...)
	}
	p.Rules = append(p.Rules, l.preferences()...)
	return p
}

// musts compiles some of the musts, and nothing else.
func (l *League) musts(indexes []int) *calendar.Problem {
	p := l.frame()
	for _, i := range indexes {
		p.Rules = append(p.Rules, l.rules(&l.Wishes[i])...)
	}
	return p
}

func (l *League) frame() *calendar.Problem {
	p := l.bare()
	p.Start, p.Fixed, p.Renumber = l.Old, l.Played, l.Table != NoTable
	p.Near = l.Old != nil
	if !p.Near {
		p.Start = l.table()
	}
	return p
}

// preferences decide where the wishes leave a choice: few changes to an old
// calendar, each as dear as a weight of 1, or else few breaks and short runs.
func (l *League) preferences() (rules []calendar.Rule) {
	for _, g := range l.Old {
		rules = append(rules, calendar.Rule{
			Kind: calendar.Meetings, Penalty: perWeight, Min: 1, Max: 1,
			Meetings: []calendar.Meeting{{Home: g.Home, Away: g.Away}}, Rounds: calendar.SetOf(g.Round),
		})
	}
	if l.Old != nil || l.Table != NoTable {
		return rules
	}
	rules = []calendar.Rule{
		{Kind: calendar.Breaks, Penalty: 1, Teams: l.all(), Rounds: calendar.Below(l.Rounds()), Max: l.Usual(FewBreaks)},
		{Kind: calendar.Runs, Penalty: 4, Teams: l.all(), Venue: calendar.Anywhere, Max: 2},
	}
	if l.Format == calendar.Single {
		rules = append(rules, l.halfAtHome(calendar.Rule{Penalty: perWeight - 1, Teams: l.all()}))
	}
	if l.Format == calendar.Phased || l.Format == calendar.Free {
		rules = append(rules, calendar.Rule{Kind: calendar.Separation, Penalty: 2, Teams: l.all(), Min: min(2, l.bare().Half()-1), Max: calendar.Unlimited})
	}
	return rules
}

// halfAtHome makes r ask for half of a single round robin's games at home.
func (l *League) halfAtHome(r calendar.Rule) calendar.Rule {
	r.Kind, r.Venue, r.Against, r.Rounds = calendar.Games, calendar.Home, l.all(), calendar.Below(l.Rounds())
	r.Min, r.Max = (len(l.Clubs)-1)/2, len(l.Clubs)/2
	return r
}

// rules compiles one wish.
func (l *League) rules(w *Wish) (rules []calendar.Rule) {
	r := calendar.Rule{
		Kind: calendar.Games, Hard: w.IsMust(), Penalty: max(1, w.Weight*perWeight),
		Teams: w.Clubs, Against: l.all(), Rounds: w.Rounds, Venue: calendar.Anywhere, Max: w.Number,
	}
	switch w.Kind {
	case NotAtHome, AwayBefore, AwayAfter, AwayAround:
		r.Venue = calendar.Home
	case NotAway, HomeBefore, HomeAfter, HomeAround:
		r.Venue = calendar.Away
	case AtHome, Away:
		r.Venue, r.Min, r.Max = calendar.Home, 1, 1
		if w.Kind == Away {
			r.Venue = calendar.Away
		}
		return eachRound(r)
	case Free:
	case SharedGround:
		r.Kind, r.Max = calendar.Hosted, 1
		return eachRound(r)
	case HomeInARound:
		r.Kind = calendar.Hosted
		return eachRound(r)
	case MatchIn, MatchNotIn:
		return matches(w, r)
	case HomeRunning:
		r.Kind, r.Venue = calendar.Runs, calendar.Home
	case AwayRunning:
		r.Kind, r.Venue = calendar.Runs, calendar.Away
	case GamesRunning:
		r.Kind = calendar.Runs
	case StrongRunning:
		r.Kind, r.Against, r.Span = calendar.Windows, w.Against, w.Number+1
	case ReturnGap:
		return l.gaps(w, r)
	case FewBreaks:
		r.Kind = calendar.Breaks
	case Balanced:
		r.Kind = calendar.Fairness
		if l.Format == calendar.Single {
			rules = append(rules, l.halfAtHome(r))
		}
	}
	return append(rules, r)
}

func eachRound(r calendar.Rule) (rules []calendar.Rule) {
	for round := range r.Rounds.All() {
		r.Rounds = calendar.SetOf(round)
		rules = append(rules, r)
	}
	return rules
}

// matches speaks of one match, or of either match of each two clubs.
func matches(w *Wish, r calendar.Rule) (rules []calendar.Rule) {
	r.Kind, r.Teams = calendar.Meetings, 0
	if w.Kind == MatchIn {
		r.Min, r.Max = 1, calendar.Unlimited
	}
	if w.Match != nil {
		r.Meetings = []calendar.Meeting{*w.Match}
		return []calendar.Rule{r}
	}
	for _, m := range w.Clubs.Pairs() {
		r.Meetings = []calendar.Meeting{m, {Home: m.Away, Away: m.Home}}
		rules = append(rules, r)
	}
	return rules
}

// gaps covers every opponent of the wish's clubs.
func (l *League) gaps(w *Wish, r calendar.Rule) []calendar.Rule {
	r.Kind, r.Min, r.Max = calendar.Separation, w.Number, calendar.Unlimited
	rules := []calendar.Rule{r}
	for club := range w.Clubs.All() {
		for other := range (l.all() &^ w.Clubs).All() {
			r.Teams = calendar.SetOf(club, other)
			rules = append(rules, r)
		}
	}
	return rules
}
