package outlook

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// A foresight is what a trial keeps to tell which way the first tie-break must
// go, before all games are picked.
type foresight struct {
	low, high  mirror // in which both sides of an unpicked game lose, or win
	own, rival []event.Points
}

// A mirror is a ranker that follows a trial's picks.
type mirror struct {
	*standings.Ranker
	shown []int8
}

// follow brings a mirror up to date. An unpicked game gets the given result or,
// if that is nil, keeps some ending.
func (m *mirror) follow(t *trial, open *event.Result) {
	if m.Ranker == nil {
		m.Ranker, m.shown = t.table.Ranker(), slices.Repeat([]int8{0}, len(t.games))
		for _, g := range t.games {
			m.Set(g.number, &t.endings[0].bare)
		}
	}
	for game, ending := range t.picks {
		result := open
		if ending == m.shown[game] {
			continue
		} else if ending != unpicked {
			result = &t.endings[ending].bare
		}
		if result != nil {
			m.Set(t.games[game].number, result)
			m.shown[game] = ending
		}
	}
	t.spend(len(t.games) / 64)
}

var (
	bothLose = event.Result{Kind: event.Played, Outcomes: [2]event.Outcome{event.Loss, event.Loss}}
	bothWin  = event.Result{Kind: event.Played, Outcomes: [2]event.Outcome{event.Win, event.Win}}
)

// sharpen returns the seat's bounds, less the ties that the first tie-break has
// already decided. The games are those that have no pick.
func (t *trial) sharpen(games []int) (best, worst int) {
	best, worst = t.bounds()
	points := t.least[t.seat]
	if len(games) < 2 || best == worst || t.rough || !t.weighs && !t.rises || points != t.most[t.seat] {
		return best, worst
	}
	var foresee func(rival int) direction
	for rival := range t.rows {
		notBelow, notAbove := t.least[rival] == points, t.most[rival] == points
		if rival == t.seat || !notBelow && !notAbove || t.weighs && notBelow != notAbove {
			continue
		}
		switch {
		case foresee != nil:
		case t.weighs:
			foresee = t.byWeights(games)
		default:
			foresee = t.byExtremes()
		}
		if d := foresee(rival); d == up && notAbove {
			worst--
		} else if d == down && notBelow {
			best++
		}
	}
	return best, worst
}

// byExtremes returns a function that says which way a tie with a rival is sure to
// take the seat, or 0, from the least and the most that their figures can be.
func (t *trial) byExtremes() func(rival int) direction {
	low, high := &t.foresight.low, &t.foresight.high
	low.follow(t, &bothLose)
	high.follow(t, &bothWin)
	t.spend(len(t.rows) / 2)
	least, most := low.First(t.seat), high.First(t.seat)
	return func(rival int) direction {
		t.spend(2)
		return sureOf(least-high.First(rival), most-low.First(rival))
	}
}

// sureOf returns the way that a lead between two values takes the seat, or 0.
func sureOf(least, most event.Points) direction {
	switch {
	case least > 0:
		return up
	case most < 0:
		return down
	}
	return 0
}

// byWeights is like byExtremes for rivals who have played all their games, and
// much closer: each other game adds its own share to the lead, and what raises
// both figures alike adds nothing.
func (t *trial) byWeights(games []int) func(rival int) direction {
	f := &t.foresight
	if f.own == nil {
		f.own, f.rival = make([]event.Points, len(t.rows)), make([]event.Points, len(t.rows))
	}
	t.ranker.follow(t, nil)
	own := t.ranker.Weigh(t.seat, f.own)
	return func(rival int) direction {
		least := own - t.ranker.Weigh(rival, f.rival)
		most := least
		for _, game := range games {
			seats, shown := t.games[game].seats, &t.reach[t.ranker.shown[game]+1]
			home, away := f.own[seats[0]]-f.rival[seats[0]], f.own[seats[1]]-f.rival[seats[1]]
			var loss, gain event.Points
			for _, to := range t.reach[1:] {
				change := home*(to[0].least-shown[0].least) + away*(to[1].least-shown[1].least)
				loss, gain = min(loss, change), max(gain, change)
			}
			least, most = least+loss/event.One, most+gain/event.One
		}
		t.spend(4 + len(games)/8)
		return sureOf(least, most)
	}
}
