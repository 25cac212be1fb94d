package outlook

import (
	"slices"
	"sort"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
)

// maxTotalled bounds the games of an entry whose totals are listed.
const maxTotalled = 200

// totals says, of an entry with several games left, how many points from them
// are sure to be enough, and with how few it has no chance. Both hold whatever
// the tie-breaks say.
func (a *advice) totals(t *trial) (sentences []Sentence) {
	games := len(a.gamesOf(a.seat))
	if games < 2 || games > maxTotalled {
		return nil
	}
	gains, now, steps := a.gains(games), a.rows[a.seat].SortKey, t.left
	kept := func(d direction, gain int) int {
		t.budget = newBudget(t.ctx, steps)
		_, most := t.pack(d, now+gains[gain], a.seat, nil)
		return most
	}
	amount := func(gain int) phrase.Phrase {
		if a.book.SortsByWins() {
			return phrase.New("outlook.unit.wins", "count", int(gains[gain]/event.One))
		}
		if gains[gain] == event.One {
			return phrase.New("outlook.unit.points", "count", 1)
		}
		return phrase.New("outlook.unit.points", "count", gains[gain])
	}
	// A search that was stopped only errs on the safe side, and a binary search
	// ends beside a total that was tried, so each sentence is proved.
	if sure := sort.Search(len(gains), func(gain int) bool { return a.first-1+kept(down, gain) <= a.top }); 0 < sure && sure < len(gains) {
		sentences = append(sentences, Sentence{Says: phrase.New("outlook.total_enough", "name", a.name(a.seat), "amount", amount(sure), "games", games)})
	}
	if least := sort.Search(len(gains), func(gain int) bool { return a.last()+1-kept(up, gain) <= a.top }); 0 < least && least < len(gains) {
		sentences = append(sentences, Sentence{Says: phrase.New("outlook.total_needed", "name", a.name(a.seat), "amount", amount(least), "games", games)})
	}
	return sentences
}

// gains returns the points that so many games can give, in rising order.
func (o *Outlook) gains(games int) []event.Points {
	gains := []event.Points{0}
	for range games {
		var longer []event.Points
		for _, gain := range gains {
			for _, ending := range o.reach[1:] {
				longer = append(longer, gain+ending[event.Home].least)
			}
		}
		slices.Sort(longer)
		gains = slices.Compact(longer)
	}
	return gains
}
