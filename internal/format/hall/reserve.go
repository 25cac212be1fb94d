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
			isSame := func(own string) bool {
				return strings.EqualFold(sport.Digits(own), sport.Digits(name)) || says(sport.Digits(name), phrase.New("view.court."+sport.Court, "name", own))
			}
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
	for name, title := range roundsLike(text) {
		if plain(text) == plain(name) || says(text, title) {
			return name, true
		}
	}
	return "", false
}

// roundsLike returns, by name, the titles of the rounds that a text may mean.
func roundsLike(text string) map[string]phrase.Phrase {
	rounds := map[string]phrase.Phrase{
		courts.Final:         knockout.RoundName(1),
		courts.SemiFinals:    knockout.RoundName(2),
		courts.QuarterFinals: knockout.RoundName(4),
		courts.ThirdPlace:    phrase.New("drawn.third_place"),
		courts.Knockout:      phrase.New("standings.system.knockout"),
	}
	number, _ := strconv.Atoi(strings.TrimFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }))
	if number > 0 {
		rounds[courts.NumberedRound(number)] = phrase.New("drawn.round", "round", number)
	}
	if number > 1 && number <= courts.MaxMatches && number == knockout.Size(number) {
		rounds[courts.RoundOf(number)] = phrase.New("knockout.round_of", "lines", number)
	}
	return rounds
}

// says reports whether text is a phrase in one of the languages.
func says(text string, p phrase.Phrase) bool {
	return slices.ContainsFunc(locale.All, func(l *locale.Language) bool { return plain(l.Word(p)) == plain(text) })
}

// plain makes "Semi-finals" and "semifinal" the same.
func plain(text string) string {
	return strings.TrimSuffix(strings.NewReplacer(" ", "", "-", "").Replace(strings.ToLower(text)), "s")
}

// ReservedFor words what courts are reserved for, as [ReadReserved] reads it.
func ReservedFor(r courts.Reservation, events []*event.Event, word func(phrase.Phrase) string) string {
	isEvent := func(name string) bool {
		return slices.ContainsFunc(events, func(e *event.Event) bool { return strings.EqualFold(e.Name, name) })
	}
	of := r.Of
	if s, err := sport.Named(r.Of); err == nil && !isEvent(r.Of) {
		if title := word(phrase.New(s.Traits().Code(sport.Title))); !isEvent(title) {
			of = title
		}
	}
	round := r.Round
	if title, isKnown := roundsLike(r.Round)[r.Round]; isKnown {
		round = word(title)
	}
	return strings.TrimSpace(of + " " + round)
}

// WriteReserved writes reservations as [Terms] has them.
func WriteReserved(reserved []courts.Reservation, events []*event.Event, word func(phrase.Phrase) string) (lines []string) {
	for _, r := range reserved {
		lines = append(lines, ReservedFor(r, events, word)+" = "+strings.Join(r.Courts, ", "))
	}
	return lines
}
