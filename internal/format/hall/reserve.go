package hall

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/sport"
)

// setReserved reads lines such as "final=1", "XD=5,6" and "XD semi-finals=1-2".
func (h *Hall) setReserved(t Terms, events []*event.Event) error {
	h.Sports = t.Sports
	for _, text := range t.Reserve {
		at := strings.LastIndex(text, "=")
		if at < 0 {
			return fault.New("courts.bad_reservation", "text", text)
		}
		r, err := ReadReserved(text[:at], events, t.Sports)
		if err != nil {
			return err
		}
		if strings.Trim(text[at+1:], ", ") == "" {
			return fault.New("courts.bad_reservation", "text", text)
		}
		r.Courts, err = readCourts(text[at+1:] + ",") // a number here is a name, and no count
		if err != nil {
			return err
		}
		for i, name := range r.Courts {
			isSame := func(own string) bool { return strings.EqualFold(sport.Digits(own), sport.Digits(name)) }
			if own := slices.IndexFunc(h.Courts, isSame); own >= 0 && !slices.Contains(h.Courts, name) {
				r.Courts[i] = h.Courts[own]
			}
		}
		if err := r.Check(h.Courts); err != nil {
			return err
		}
		h.Reserved = append(h.Reserved, r)
	}
	return nil
}

// ReadReserved reads what courts are reserved for: an event or its sport, a round, or
// the one and then the other. Sports and rounds may be named in any of the languages.
func ReadReserved(text string, events []*event.Event, sports []string) (courts.Reservation, error) {
	words := strings.Fields(text)
	for split := len(words); split >= 0 && len(words) > 0; split-- {
		of, knowsOf := readEventOrSport(strings.Join(words[:split], " "), events, sports)
		round, knowsRound := readRound(strings.Join(words[split:], " "))
		if knowsOf && knowsRound {
			return courts.Reservation{Of: of, Round: round}, nil
		}
	}
	return courts.Reservation{}, fault.New("plan.unknown_reserved", "name", strings.TrimSpace(text))
}

func readEventOrSport(text string, events []*event.Event, sports []string) (string, bool) {
	if text == "" {
		return "", true
	}
	for _, e := range events {
		if strings.EqualFold(e.Name, text) {
			return e.Name, true
		}
	}
	for _, name := range sports {
		traits := sport.Traits{Name: name}
		if plain(text) == plain(name) || says(text, phrase.New(traits.Code(sport.Title))) {
			return name, true
		}
	}
	return "", false
}

func readRound(text string) (string, bool) {
	if text == "" {
		return "", true
	}
	text = sport.Digits(text)
	number, _ := strconv.Atoi(strings.TrimFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }))
	type round struct {
		name  string
		title phrase.Phrase
	}
	rounds := []round{
		{courts.Final, knockout.RoundName(1)},
		{courts.SemiFinals, knockout.RoundName(2)},
		{courts.QuarterFinals, knockout.RoundName(4)},
		{courts.ThirdPlace, phrase.New("drawn.third_place")},
		{courts.Knockout, phrase.New("standings.system.knockout")},
	}
	if number > 0 {
		rounds = append(rounds, round{courts.NumberedRound(number), phrase.New("drawn.round", "round", number)})
	}
	if number > 1 && number <= courts.MaxMatches && number == knockout.Size(number) {
		rounds = append(rounds, round{courts.RoundOf(number), phrase.New("knockout.round_of", "lines", number)})
	}
	for _, r := range rounds {
		if plain(text) == plain(r.name) || says(text, r.title) {
			return r.name, true
		}
	}
	return "", false
}

// says reports whether text is a phrase in one of the languages.
func says(text string, p phrase.Phrase) bool {
	return slices.ContainsFunc(locale.All, func(l *locale.Language) bool { return plain(l.Word(p)) == plain(text) })
}

// plain makes "Semi-finals" and "semifinal" the same.
func plain(text string) string {
	return strings.TrimSuffix(strings.NewReplacer(" ", "", "-", "").Replace(strings.ToLower(text)), "s")
}

// WriteReserved writes reservations as [Terms] has them.
func WriteReserved(reserved []courts.Reservation) (lines []string) {
	for _, r := range reserved {
		lines = append(lines, r.String())
	}
	return lines
}
