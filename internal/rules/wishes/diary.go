package wishes

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/calendar"
)

// A Period is the days from First to Last.
type Period struct{ First, Last event.Date }

func (w *Wish) covers(day event.Date) bool {
	return slices.ContainsFunc(w.Periods, func(p Period) bool { return day.DaysAfter(p.First) >= 0 && day.DaysAfter(p.Last) <= 0 })
}

// A datedGame is a game with the day on which it is played, if that is known.
type datedGame struct {
	calendar.Game
	date event.Date
}

func (g datedGame) venueOf(club int) calendar.Venue {
	switch club {
	case g.Home:
		return calendar.Home
	case g.Away:
		return calendar.Away
	}
	return 0
}

// A diary judges games by their days, where those are not just the dates of their rounds.
// Its misses name the rounds to which the games belong.
type diary struct {
	*League
	games []datedGame // by date, with those after a split
}

func (l *League) dateOfRound(round int) event.Date {
	if round >= len(l.Dates) {
		return event.Date{}
	}
	return l.Dates[round]
}

// diaryOf returns an empty diary if the rounds tell all.
func (l *League) diaryOf(games []calendar.Game) diary {
	d := diary{League: l}
	if len(l.ownDates)+len(l.afterSplit) == 0 {
		return d
	}
	for _, g := range games {
		d.games = append(d.games, datedGame{g, cmp.Or(l.ownDates[g], l.dateOfRound(g.Round))})
	}
	d.games = append(d.games, l.afterSplit...)
	slices.SortStableFunc(d.games, func(a, b datedGame) int { return cmp.Or(a.date.DaysAfter(b.date), a.Round-b.Round) })
	return d
}

// misses reports false for a wish that is about rounds, whatever their dates.
func (d diary) misses(w *Wish) (misses []calendar.Miss, judged bool) {
	if d.games == nil {
		return nil, false
	}
	switch w.Kind {
	case SharedGround, HomeInARound:
		return d.crowded(w), true
	case HomeRunning, AwayRunning, GamesRunning, StrongRunning, FewBreaks:
		return d.inOrderOfPlay(w)
	}
	if w.Periods == nil {
		return nil, false
	}
	rules := d.rules(w)
	if w.Kind.IsOfMatches() {
		return d.meetings(w, rules), true
	}
	for club := range w.Clubs.All() {
		if miss := d.ofClub(w, rules[0], club); miss.By > 0 {
			misses = append(misses, miss)
		}
	}
	return misses, true
}

// nearestRound returns the round among whose games a game is played.
func (d diary) nearestRound(g datedGame) int {
	if g.Round >= len(d.Dates) {
		return g.Round
	}
	distance := func(round int) int {
		days := g.date.DaysAfter(d.Dates[round])
		return max(days, -days)
	}
	nearest := g.Round
	for round := range d.Dates {
		if distance(round) < distance(nearest) {
			nearest = round
		}
	}
	return nearest
}

// crowded counts the home games on one ground by the day, and those in one city by the round.
func (d diary) crowded(w *Wish) (misses []calendar.Miss) {
	type occasion struct {
		date  event.Date
		round int
	}
	most := w.Number
	if w.Kind == SharedGround {
		most = 1
	}
	at := map[occasion]int{}
	for _, g := range d.games {
		if !w.Clubs.Has(g.Home) || !d.holdsFor(w, g) {
			continue
		}
		when := occasion{round: d.nearestRound(g)}
		if w.Kind == SharedGround && g.date.IsDay() {
			when = occasion{date: g.date}
		}
		if _, known := at[when]; !known {
			at[when] = len(misses)
			misses = append(misses, calendar.Miss{By: -most})
		}
		miss := &misses[at[when]]
		miss.Teams |= calendar.SetOf(g.Home)
		miss.Rounds |= calendar.SetOf(g.Round)
		miss.By++
	}
	return slices.DeleteFunc(misses, func(m calendar.Miss) bool { return m.By <= 0 })
}

func (d diary) holdsFor(w *Wish, g datedGame) bool {
	switch {
	case w.Periods != nil:
		return w.covers(g.date)
	case w.When == nil: // all season
		return true
	}
	return w.Rounds.Has(d.nearestRound(g))
}

// inOrderOfPlay judges each club as though its games took its rounds in the order of their dates.
func (d diary) inOrderOfPlay(w *Wish) (misses []calendar.Miss, judged bool) {
	for club := range w.Clubs.All() {
		var games []calendar.Game
		var rounds []int
		for _, g := range d.games {
			if g.venueOf(club) == 0 || g.Round >= d.Rounds() {
				continue
			}
			if !g.date.IsDay() {
				return nil, false
			}
			games = append(games, g.Game)
			rounds = append(rounds, g.Round)
		}
		belongsTo := map[int]int{}
		for i, round := range slices.Sorted(slices.Values(rounds)) {
			belongsTo[round] = rounds[i]
			games[i].Round = round
		}
		rule := d.rules(w)[0]
		rule.Teams = calendar.SetOf(club)
		for _, miss := range d.bare().Judge(games).Misses(rule) {
			taken := miss.Rounds
			miss.Rounds = 0
			for round := range taken.All() {
				miss.Rounds |= calendar.SetOf(belongsTo[round])
			}
			misses = append(misses, miss)
		}
	}
	return misses, true
}

// meetings judges whether matches are within a wish's dates.
func (d diary) meetings(w *Wish, rules []calendar.Rule) (misses []calendar.Miss) {
	for _, r := range rules {
		var within calendar.Set
		for _, g := range d.games {
			if slices.Contains(r.Meetings, calendar.Meeting{Home: g.Home, Away: g.Away}) && w.covers(g.date) {
				within |= calendar.SetOf(g.Round)
			}
		}
		clubs := calendar.SetOf(r.Meetings[0].Home, r.Meetings[0].Away)
		switch {
		case within.Len() < r.Min:
			misses = append(misses, calendar.Miss{Teams: clubs, Rounds: w.Rounds, By: 1})
		case within.Len() > r.Max:
			misses = append(misses, calendar.Miss{Teams: clubs, Rounds: within, By: within.Len() - r.Max})
		}
	}
	return misses
}

// ofClub judges where a club plays within a wish's dates, or next to them.
func (d diary) ofClub(w *Wish, r calendar.Rule, club int) calendar.Miss {
	own := slices.DeleteFunc(slices.Clone(d.games), func(g datedGame) bool { return g.venueOf(club) == 0 || !g.date.IsDay() })
	if shape := w.Kind.Shape(); shape.Before || shape.After {
		own = d.nextToCups(w, own)
	} else {
		own = slices.DeleteFunc(own, func(g datedGame) bool { return !w.covers(g.date) })
	}
	var there, elsewhere calendar.Set
	for _, g := range own {
		if g.venueOf(club)&r.Venue != 0 {
			there |= calendar.SetOf(g.Round)
		} else {
			elsewhere |= calendar.SetOf(g.Round)
		}
	}
	miss := calendar.Miss{Teams: calendar.SetOf(club), Rounds: there, By: there.Len() - r.Max}
	if r.Min > 0 { // it wants to be there in each of the rounds
		miss.Rounds = elsewhere | w.Rounds&^there
		miss.By = max(elsewhere.Len(), w.Rounds.Len()-there.Len())
	}
	return miss
}

// nextToCups returns a club's games just before or after its cup matches, but for those with a free round between.
func (d diary) nextToCups(w *Wish, own []datedGame) (next []datedGame) {
	shape := w.Kind.Shape()
	for _, cup := range w.Periods {
		for i, g := range own {
			round := d.nearestRound(g)
			isLast := g.date.DaysAfter(cup.First) < 0 && (i+1 == len(own) || own[i+1].date.DaysAfter(cup.First) >= 0)
			isFirst := g.date.DaysAfter(cup.Last) > 0 && (i == 0 || own[i-1].date.DaysAfter(cup.Last) <= 0)
			freeAfter := round+1 < len(d.Dates) && d.Dates[round+1].DaysAfter(cup.First) < 0
			freeBefore := round > 0 && d.dateOfRound(round-1).DaysAfter(cup.Last) > 0
			if shape.Before && isLast && !freeAfter || shape.After && isFirst && !freeBefore {
				next = append(next, g)
			}
		}
	}
	return next
}
