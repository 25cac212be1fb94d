package season

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
)

// A reader turns statements into a league.
type reader struct {
	*wishes.League
	named  map[string]calendar.Set // clubs and groups, by their folded names
	order  dates.Order
	place  fault.Place // of the statement being read
	faults fault.List
}

func (r *reader) fail(f fault.Fault) { r.faults = append(r.faults, f.At(r.place)) }

// League reads statements, in any order. The error lists all that is wrong;
// what is wrong with no one statement has no place. The order of dates may be
// left for them to show.
func League(list []Statement, order dates.Order) (*wishes.League, error) {
	r := &reader{League: &wishes.League{Format: calendar.Phased}, named: map[string]calendar.Set{}, order: order}
	byKey := map[string][]Statement{}
	for _, s := range list {
		key, isSetting := keys.find(s.Key)
		if name, isGroup := groupName(s.Key); isGroup {
			key, s.Parts = keyGroup, slices.Concat([]Part{{Text: name}}, s.Parts)
		} else if !isSetting || key == keyWishes && len(s.Parts) > 0 {
			key = ""
		}
		byKey[key] = append(byKey[key], s)
	}
	each := func(key string, read func(Statement)) {
		for _, s := range byKey[key] {
			r.place = s.Place
			read(s)
		}
	}
	r.settleOrder(list)
	each(keyTitle, func(s Statement) { r.Title = cmp.Or(r.Title, strings.Join(s.texts(), "; ")) })
	each(keyClubs, r.clubs)
	each(keyDates, r.roundDates)
	each(keyFormat, func(s Statement) { r.Format = setting(r, s, byKey[keyFormat], formats) })
	each(keyTable, func(s Statement) { r.Table = setting(r, s, byKey[keyTable], tables) })
	if r.faults == nil {
		r.faults.Take(fault.Place{}, r.Check())
	}
	if r.faults != nil { // no wish can be read without clubs and rounds, but a mistyped key may be the cause
		each("", func(s Statement) { r.kind(s) })
		return nil, r.faults
	}
	each(keyGroup, r.group)
	each("", r.wish)
	if r.faults == nil {
		r.faults.Take(fault.Place{}, r.Check())
	}
	if r.faults != nil {
		return nil, r.faults
	}
	return r.League, nil
}

// texts returns the parts that are not notes.
func (s Statement) texts() (texts []string) {
	for _, p := range s.Parts {
		if p.Label != Note {
			texts = append(texts, p.Text)
		}
	}
	return texts
}

func setting[T ~string](r *reader, s Statement, all []Statement, words glossary[T]) T {
	text := strings.Join(s.texts(), " ")
	value, ok := words.find(text)
	if first, _ := words.find(strings.Join(all[0].texts(), " ")); ok && value != first {
		r.fail(fault.New("season.twice", "text", s.Key))
	}
	if !ok {
		var choices []string
		for word := range words {
			choices = append(choices, string(word))
		}
		slices.Sort(choices)
		r.fail(fault.New("common.not_a_choice", "value", text, "choices", strings.Join(choices, ", ")))
	}
	return value
}

func (r *reader) clubs(s Statement) {
	for _, name := range items(strings.Join(s.texts(), ",")) {
		switch _, taken := r.named[fold(name)]; {
		case len(r.Clubs) > calendar.MaxRounds: // Check refuses them
		case taken:
			r.fail(fault.New("season.twice", "text", name))
		case fold(name) == "":
			r.fail(fault.New("season.no_name", "text", name))
		default:
			r.named[fold(name)] = calendar.SetOf(len(r.Clubs))
			r.Clubs = append(r.Clubs, name)
		}
	}
}

// group adds clubs to the group that the first part names.
func (r *reader) group(s Statement) {
	texts := s.texts()
	if len(texts) < 2 || fold(texts[0]) == "" {
		r.fail(fault.New("season.empty_group"))
		return
	}
	name, clubs := fold(texts[0]), r.set(strings.Join(texts[1:], ","))
	if slices.ContainsFunc(r.Clubs, func(club string) bool { return fold(club) == name }) {
		if r.named[name] != clubs { // else the only club of a city, and named after it
			r.fail(fault.New("season.group_is_club", "name", texts[0]))
		}
		return
	}
	r.named[name] |= clubs
}

// lookUp returns the clubs of a list of clubs and groups, or the first name that is neither.
func (r *reader) lookUp(text string) (clubs calendar.Set, unknown string) {
	for _, name := range items(text) {
		set, ok := r.named[fold(name)]
		if mark, _ := marks.find(name); !ok && mark == everyone {
			set, ok = calendar.Below(len(r.Clubs)), true
		}
		if !ok {
			return 0, name
		}
		clubs |= set
	}
	return clubs, ""
}

func (r *reader) set(text string) calendar.Set {
	clubs, unknown := r.lookUp(text)
	if clubs == 0 {
		r.fail(unknownClub(r.Clubs, cmp.Or(unknown, text)))
	}
	return clubs
}

// unknownClub offers the club whose name begins and ends most like the one given.
func unknownClub(clubs []string, name string) fault.Fault {
	like, most, given := "", 3, []rune(fold(name))
	for _, club := range clubs {
		own, start, end := []rune(fold(club)), 0, 0
		for start < min(len(own), len(given)) && own[start] == given[start] {
			start++
		}
		for start+end < min(len(own), len(given)) && own[len(own)-1-end] == given[len(given)-1-end] {
			end++
		}
		if start+end > most {
			like, most = club, start+end
		}
	}
	return fault.New("season.unknown_club", "name", name, "like", like)
}
