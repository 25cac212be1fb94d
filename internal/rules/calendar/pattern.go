package calendar

// A pattern is the rounds in which a team plays at home, and away. It is free
// in the others.
type pattern struct{ home, away Set }

func (p pattern) at(v Venue) Set {
	switch v {
	case Home:
		return p.home
	case Away:
		return p.away
	}
	return p.home | p.away
}

// after returns the rounds of the games that come next after some games. The
// sum carries a bit across free rounds.
func (p pattern) after(games Set) Set {
	free := ^(p.home | p.away)
	return (games<<1 + free) &^ free
}

// following returns the games that come after at least n running at their venue.
func (p pattern) following(n int) Set {
	home, away := p.home, p.away
	for range n {
		home, away = p.after(home)&p.home, p.after(away)&p.away
	}
	return home | away
}

func (p pattern) breaks() Set { return p.after(p.home)&p.home | p.after(p.away)&p.away }

// A swing is how far a team ever is behind and ahead of one home game in two rounds.
type swing struct{ low, high int }

func (p pattern) swing() (s swing) {
	games := 0
	for rest := p.home; rest != 0; rest &= rest - 1 {
		round := rest.First()
		s.low = min(s.low, games-round/2)
		games++
		s.high = max(s.high, games-(round+1)/2)
	}
	s.low = min(s.low, games-((p.home|p.away).Last()+3)/2) // up to two free rounds may follow
	return s
}

// widestGap returns the most by which two teams' home games so far differ after any of some rounds.
func widestGap(a, b, rounds Set) (widest int) {
	lead := 0
	for rest := a ^ b; rest != 0; {
		round := rest.First()
		lead += int(a>>round&1)*2 - 1
		rest &= rest - 1
		if lasts := (rest&-rest - 1) &^ Below(round); lasts&rounds != 0 {
			widest = max(widest, lead, -lead)
		}
	}
	return widest
}
