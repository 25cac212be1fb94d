package outlook

import "github.com/drawhall/drawhall/internal/event"

// weighing is what a trial keeps for [trial.sharpen].
type weighing struct {
	useless    bool
	own, rival []event.Points
}

// sharpen returns the seat's bounds, less the ties that Sonneborn-Berger has
// already decided. Between two entries who have played all their games, each
// other game adds its own share to the difference, so the least and the most
// that it can come to are simple sums. The games are those that have no pick.
func (t *trial) sharpen(games []int) (best, worst int) {
	best, worst = t.bounds()
	points, w := t.least[t.seat], &t.weighing
	if len(games) < 2 || w.useless || t.rough || points != t.most[t.seat] {
		return best, worst
	}
	weighed, own := false, event.Points(0)
	for rival := range t.rows {
		if rival == t.seat || t.least[rival] != points || t.most[rival] != points {
			continue
		}
		if !weighed {
			t.show()
			if own, weighed = t.ranker.Weigh(t.seat, w.own); !weighed {
				w.useless = true
				break
			}
		}
		figure, _ := t.ranker.Weigh(rival, w.rival)
		if swing := t.swingOf(games); own-figure+swing.least > 0 {
			worst--
		} else if own-figure+swing.most < 0 {
			best++
		}
		t.spend(4 + len(games)/8)
	}
	return best, worst
}

// swingOf returns what some games can change in the seat's lead over the rival
// just weighed, from the endings that the ranker has for them.
func (t *trial) swingOf(games []int) (swing reach) {
	w := &t.weighing
	for _, game := range games {
		seats, shown := t.games[game].seats, &t.reach[t.shown[game]+1]
		home, away := w.own[seats[0]]-w.rival[seats[0]], w.own[seats[1]]-w.rival[seats[1]]
		var least, most event.Points
		for _, to := range t.reach[1:] {
			change := home*(to[0].least-shown[0].least) + away*(to[1].least-shown[1].least)
			least, most = min(least, change), max(most, change)
		}
		swing.least, swing.most = swing.least+least/event.One, swing.most+most/event.One
	}
	return swing
}
