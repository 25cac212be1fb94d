package calendar

import "slices"

// rule states a rule as bounds.
func (g *proof) rule(r *Rule) {
	switch r.Kind {
	case Hosted:
		g.between(r.Min, r.Max, g.games(r.Teams, Home, r.Against, r.Rounds)...)
		g.share(r)
	case Meetings:
		var list []literal
		for _, m := range r.Meetings {
			list = append(list, g.each(m.Home, Home, one(m.Away), r.Rounds)...)
		}
		g.between(r.Min, r.Max, list...)
	case AllBreaks:
		g.between(0, r.Max, g.breaks(r.Teams, r.Rounds)...)
	case Fairness, Separation:
		for _, m := range r.Teams.Pairs() {
			if g.terms < maxSize {
				g.pairRule(m.Home, m.Away, r)
			}
		}
	default:
		for team := range r.Teams.All() {
			g.teamRule(one(team), r)
		}
	}
}

func (g *proof) teamRule(team Set, r *Rule) {
	windows := func(span, least, most int, venue Venue, against Set) {
		for start := range g.Rounds() - span + 1 {
			g.between(least, most, g.games(team, venue, against, Below(span)<<start)...)
		}
	}
	switch r.Kind {
	case Games:
		g.between(r.Min, r.Max, g.games(team, r.Venue, r.Against, r.Rounds)...)
	case Windows:
		windows(r.Span, r.Min, r.Max, r.Venue, r.Against)
	case Runs:
		for _, venue := range []Venue{Home, Away} {
			if r.Venue&venue != 0 {
				windows(r.Max+1, 0, r.Max, venue, ^Set(0))
			}
		}
	default:
		g.between(0, r.Max, g.breaks(team, r.Rounds)...)
	}
}

func (g *proof) pairRule(a, b int, r *Rule) {
	if r.Kind == Separation {
		span := min(r.Min+1, g.Rounds())
		early, late := Below(g.Rounds()-span), ^Below(span) // the rounds that leave room for the other game
		if g.Format != Free {
			early, late = early&Below(g.Half()), late&^Below(g.Half())
		}
		if g.Format != Single {
			g.between(0, 0, g.each(a, Anywhere, one(b), ^(early|late))...)
		}
		for start := range g.Rounds() - span + 1 {
			g.between(0, 1, g.each(a, Anywhere, one(b), Below(span)<<start)...)
		}
		return
	}
	var lead []literal // a's home games and b's other rounds
	for round := range g.Rounds() {
		lead = append(lead, g.venues[0][a][round], g.venues[0][b][round].not())
		if r.Rounds.Has(round) {
			g.between(round+1-r.Max, round+1+r.Max, lead...)
		}
	}
}

// breaks returns a literal for each team and round, which is true if it has a break there.
func (g *proof) breaks(teams, rounds Set) (list []literal) {
	for team := range teams.All() {
		for round := range (rounds & Below(g.Rounds()) &^ 1).All() {
			is := g.variable()
			for _, venue := range g.venues {
				g.between(0, 2, venue[team][round-1], venue[team][round], is.not())
			}
			list = append(list, is)
		}
	}
	return list
}

// share notes a limit on the home games of one round, for hasRoom.
func (g *proof) share(r *Rule) {
	if r.Rounds.Len() != 1 || !g.isAll(r.Against) {
		return
	}
	if g.shared[r.Teams] == nil {
		g.shared[r.Teams], g.groups = slices.Repeat([]int{g.Teams / 2}, g.Rounds()), append(g.groups, r.Teams)
	}
	limit := &g.shared[r.Teams][r.Rounds.First()]
	*limit = min(*limit, r.Max)
}

// hasRoom reports whether teams that share grounds have dates for all their
// home games, which trying cases would take for ever to see.
func (g *proof) hasRoom() bool {
	for _, teams := range g.groups {
		spare := -teams.Len() * (g.Teams - 1)
		if g.Format == Single {
			spare = -len(teams.Pairs())
		}
		rooms := make([]int, g.Rounds())
		for round, limit := range g.shared[teams] {
			possible := slices.DeleteFunc(g.games(teams, Home, ^Set(0), one(round)), func(l literal) bool { return g.known[l.not()] })
			rooms[round] = min(limit, len(possible))
			spare += rooms[round]
		}
		if spare < 0 {
			return false
		}
		for round, room := range rooms {
			g.between(room-spare, room, g.games(teams, Home, ^Set(0), one(round))...)
		}
		if !g.settle() {
			return false
		}
	}
	return true
}
