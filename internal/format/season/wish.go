package season

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
	"github.com/drawhall/drawhall/internal/sport"
)

var versus = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i) (?:v|vs|[-–—]|พบ)\.? `) })

// A draft is a wish that is being read.
type draft struct {
	*reader
	wishes.Wish
	shape  wishes.Shape
	given  map[Label]bool
	inForm bool // so that a fault can stand beside its field
}

func (r *reader) kind(s Statement) (wishes.Kind, bool) {
	kind, ok := kinds.find(s.Key)
	if !ok {
		r.fail(fault.New("season.unknown_wish", "text", s.Key))
	}
	return kind, ok
}

func (r *reader) wish(s Statement) {
	kind, ok := r.kind(s)
	if !ok {
		return
	}
	d := draft{r, wishes.Wish{Kind: kind, Place: s.Place}, kind.Shape(), map[Label]bool{}, false}
	d.read(s.Key, s.Parts)
	r.Wishes = append(r.Wishes, d.Wish)
}

// read takes the parts of a wish, which faults call by a name.
func (d *draft) read(name any, parts []Part) {
	before := len(d.faults)
	d.Number = d.Usual(d.Kind)
	for _, p := range parts {
		p.Text = strings.TrimSpace(p.Text)
		if p.Text != "" {
			d.at(p.Label)
			d.part(d.label(p))
		}
	}
	d.Clubs = cmp.Or(d.Clubs, calendar.Below(len(d.League.Clubs)))
	d.Rounds = cmp.Or(d.Rounds, calendar.Below(d.League.Rounds()))
	if len(d.faults) == before {
		d.check(name)
	}
}

func (d *draft) at(field Label) {
	if d.inForm {
		d.place.Field = string(field)
	}
}

// label says what a part is, and cuts off the word that says so. A name comes
// first, since a club may be called 1860 or Round Table.
func (d *draft) label(p Part) Part {
	if clubs, _ := d.lookUp(p.Text); p.Label == Note || p.Label == Clubs || clubs != 0 && (p.Label == "" || p.Label == Against) {
		return Part{cmp.Or(p.Label, Clubs), p.Text}
	}
	if _, isMatch := d.match(p.Text); isMatch && p.Label == "" {
		return Part{Clubs, p.Text}
	}
	if mark, _ := marks.find(p.Text); mark == must {
		return Part{Weight, p.Text}
	}
	for _, l := range leads {
		if rest, found := cutLead(p.Text, l.word); found {
			return Part{l.label, rest}
		}
	}
	digits := sport.Digits(p.Text)
	switch {
	case p.Label == When && isRounds(digits):
		p.Label = rounds
	case p.Label == When:
		p.Label = days
	case p.Label != "":
	case len(digits) <= 3 && strings.Trim(digits, "0123456789") == "":
		p.Label = Number
	case isRounds(digits):
		p.Label = rounds
	case looksLikeDate(digits), looksLikeMonths(digits):
		p.Label = days
	default:
		p.Label = Clubs
	}
	return p
}

func (d *draft) part(p Part) {
	switch p.Label {
	case Clubs:
		d.clubsOrMatch(p.Text)
	case Against:
		d.Against |= d.set(p.Text)
	case rounds, days:
		d.when(p)
		p.Label = When
	case Number, most, least:
		if p.Label != Number && (p.Label == least) != (d.Kind == wishes.ReturnGap) {
			d.fail(fault.New("season.wrong_way", "text", p.Text))
		}
		p.Label = Number
		d.Number = d.once(p, 0, calendar.MaxRounds)
	case Weight:
		if mark, _ := marks.find(p.Text); mark == must {
			d.once(Part{Weight, "0"}, 0, 0)
		} else {
			d.Weight = d.once(p, 1, wishes.MaxWeight)
		}
	default:
		d.Note = strings.TrimSpace(d.Note + " " + p.Text)
	}
	d.given[p.Label] = true
}

// once reads a number that a wish has only one of.
func (d *draft) once(p Part, least, most int) int {
	if d.given[p.Label] {
		d.fail(fault.New("season.part_twice", "part", phrase.New("season.part."+string(p.Label))))
	}
	n, err := hall.ReadNumber(strings.TrimSuffix(p.Text, ".0"), least, most)
	d.faults.Take(d.place, err)
	return n
}

// match reads "A v B".
func (r *reader) match(text string) (m calendar.Meeting, ok bool) {
	for _, at := range versus().FindAllStringIndex(text, 8) {
		home, away := r.named[fold(text[:at[0]])], r.named[fold(text[at[1]:])]
		if home.Len() == 1 && away.Len() == 1 {
			return calendar.Meeting{Home: home.First(), Away: away.First()}, true
		}
	}
	return m, false
}

func (d *draft) clubsOrMatch(text string) {
	m, isMatch := d.match(text)
	switch clubs, _ := d.lookUp(text); {
	case d.Match != nil, clubs == 0 && isMatch && (d.given[Clubs] || !d.Kind.IsOfMatches()):
		d.fail(fault.New("season.one_match", "text", text))
	case clubs != 0:
		d.Clubs |= clubs
	case isMatch:
		d.Match, d.Clubs = &m, calendar.SetOf(m.Home, m.Away)
	default:
		if _, unknown := d.lookUp(versus().ReplaceAllString(text, ",")); unknown != "" {
			d.fail(unknownClub(d.League.Clubs, unknown))
		} else {
			d.fail(fault.New("season.one_match", "text", text))
		}
	}
}

// check holds the parts against the shape.
func (d *draft) check(key any) {
	needs := []wishes.Need{d.shape.Clubs, d.shape.When, d.shape.Number, d.shape.Against}
	for i, label := range []Label{Clubs, When, Number, Against} {
		d.at(label)
		switch part := phrase.New("season.part." + string(label)); {
		case needs[i] == wishes.Required && !d.given[label]:
			d.fail(fault.New("season.lacks", "wish", key, "part", part))
		case needs[i] == wishes.Never && d.given[label]:
			d.fail(fault.New("season.takes_no", "wish", key, "part", part))
		}
	}
	d.at(Clubs)
	switch {
	case d.shape.OfPairs && d.Clubs.Len() < 2:
		d.fail(fault.New("season.two_clubs", "wish", key))
	case d.Kind == wishes.ReturnGap && d.Format == calendar.Single:
		d.fail(fault.New("season.no_return"))
	}
}
