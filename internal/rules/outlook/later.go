package outlook

import (
	"cmp"

	"github.com/drawhall/drawhall/internal/event"
)

// BestLater returns a place that an entry cannot better in the end, when the fixtures
// that are still unknown have been played too. It goes by points alone.
func (o *Outlook) BestLater(entry event.EntryID) int {
	r, seat, err := o.find(entry)
	if err != nil {
		return 1
	}
	rounds := cmp.Or(o.Report.Event.Stages[o.Report.Stage-1].Rounds, o.book.Rounds)
	if !o.Report.Traits().PairsRounds || rounds == 0 { // nobody knows how many points are left
		return r.first
	}
	left := len(r.gamesOf(seat)) + max(rounds-lastRound(o.Report), 0)
	scale := o.scale
	most := r.rows[seat].SortKey + event.Points(left)*max(scale.Win, scale.ForfeitWin, scale.Bye)
	best := r.first
	for _, rival := range r.rows {
		if rival.SortKey > most {
			best++
		}
	}
	return best
}

// OnlyLater reports whether an entry is sure to be below a place after the known fixtures,
// but is not ruled out of it in the end.
func (o *Outlook) OnlyLater(p *Prospect, top int) bool {
	return !o.Final && p.Best.Bound > top && o.BestLater(p.Entry) <= top
}
