package season

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/wishes"
)

// ReadDates reads the dates of rounds as a form's field has them.
func ReadDates(text string) ([]event.Date, error) {
	if len(text) > maxPart {
		return nil, fault.New("season.too_long", "lines", maxStatements, "bytes", maxPart)
	}
	s := Statement{Parts: loose(strings.Split(text, "\n"))}
	r := &reader{League: new(wishes.League)}
	r.settleOrder([]Statement{s})
	r.roundDates(s)
	return r.Dates, r.faults.Err()
}

// ReadWish completes a wish whose kind and clubs were chosen in a form, by the
// parts that were typed. Each fault's Field is the label of its part, if it has one.
func ReadWish(l *wishes.League, w wishes.Wish, parts ...Part) (wishes.Wish, error) {
	r := &reader{League: l}
	if slices.ContainsFunc(parts, func(p Part) bool { return len(p.Text) > maxPart }) {
		return w, fault.New("season.too_long", "lines", maxStatements, "bytes", maxPart)
	}
	r.settleOrder([]Statement{{Parts: parts}})
	for i := range r.faults {
		r.faults[i].Place = fault.Place{Field: string(When)}
	}
	d := draft{r, w, w.Kind.Shape(), map[Label]bool{Clubs: w.Clubs != 0, Against: w.Against != 0}, true}
	d.read(phrase.New("league.kind."+string(w.Kind)), parts)
	return d.Wish, r.faults.Err()
}
