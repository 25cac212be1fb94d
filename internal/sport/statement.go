package sport

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// A statement is a written result taken apart: its score, which each sport
// reads in its own way, and the remarks around it, which all sports share.
type statement struct {
	text  string // as typed
	score string

	kind         event.Kind
	losers       [2]bool // who gave up
	disqualified bool
	unrated      bool

	decider   [2]event.Outcome
	shootOut  [2]int
	secondLeg bool
}

// Digits returns text with Thai and full-width digits written 0 to 9.
func Digits(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case '๐' <= r && r <= '๙':
			return r - '๐' + '0'
		case '０' <= r && r <= '９':
			return r - '０' + '0'
		}
		return r
	}, text)
}

var (
	signs = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer(
			"‐", "-", "‑", "-", "‒", "-", "–", "-", "—", "-", "−", "-", "－", "-", ":", "-", "：", "-",
			"1⁄2", "½", "1/2", "½", "(", " (", ")", ") ", "[", " (", "]", ") ",
		)
	})
	gaps = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer(" - ", "-", "- ", "-", " -", "-", "( ", "(", " )", ")")
	})
	// In "21-5 -2-21" the second game opens with points owed under a handicap.
	owedGame = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\d--?\d+) -(\d+)`) })

	// "1 (3)-1 (4)", "1 (3)-(4) 1" and "(3) 1-1 (4)" have each side's penalties beside its goals.
	shootOutBySide = sync.OnceValue(func() *regexp.Regexp {
		const penalties = `(?: ?\((\d+)\) ?)?`
		return regexp.MustCompile(`^` + penalties + `(\d+)` + penalties + `-` + penalties + `(\d+)` + penalties + `$`)
	})
	shootOutShape = sync.OnceValue(func() *regexp.Regexp {
		const word = `(?:pens?\.?|penalties|pso|p|i\. ?e\.|пен\.?|จุดโทษ)`
		return regexp.MustCompile(`,? (?:\(?(\d+-\d+) ?` + word + `\)?|\(?` + word + `[ -]?(\d+-\d+)\)?)$`)
	})
)

// tidy brings the many spellings of a dash, a half and a space to one each.
// A colon becomes a dash too, so "retired:home" is "retired-home" from here on.
func tidy(text string) string {
	text = signs().Replace(Digits(strings.ToLower(strings.TrimPrefix(text, "'"))))
	text = strings.Join(strings.Fields(text), " ")
	if strings.Contains(text, " -") {
		text = owedGame().ReplaceAllString(owedGame().ReplaceAllString(text, "$1,-$2"), "$1,-$2") // twice, as games overlap
	}
	return gaps().Replace(text)
}

// parse reports false if the remarks contradict each other.
func parse(tidied string) (s statement, ok bool) {
	s.kind = event.Played
	if strings.Count(tidied, "(") == 2 {
		if m := shootOutBySide().FindStringSubmatch(tidied); m != nil && m[1]+m[3] != "" && m[4]+m[6] != "" {
			tidied = m[2] + "-" + m[5] + " (" + m[1] + m[3] + "-" + m[4] + m[6] + " pens)"
		}
	}
	if strings.Contains(tidied, " ") {
		if m := shootOutShape().FindStringSubmatch(tidied); m != nil {
			s.shootOut, ok = readScore(m[1] + m[2])
			if !ok || s.shootOut[event.Home] == s.shootOut[event.Away] {
				return s, false
			}
			s.decider, tidied = event.Outcomes(s.shootOut), strings.TrimSuffix(tidied, m[0])
		}
	}
	var score []string
	for word := range strings.FieldsSeq(tidied) {
		before := s
		if !s.remark(strings.Trim(word, "(),")) {
			score = append(score, word)
		} else if before.contradicts(s) {
			return s, false
		}
	}
	s.score = strings.Join(score, " ")
	return s, true
}

func (s statement) contradicts(later statement) bool {
	return s.kind != event.Played && (s.kind != later.kind || s.losers != later.losers) ||
		s.decider != [2]event.Outcome{} && s.decider != later.decider
}

// remark takes in a word such as "awarded" or "retired-home", if it is one.
func (s *statement) remark(word string) bool {
	word, who, _ := strings.Cut(word, "-")
	sides, ok := readSides(who)
	if !ok {
		return false
	}
	giveUp := func(kind event.Kind) { s.kind, s.losers = kind, sides }
	switch word {
	case "walkover", "w/o", "wo", "w.o.", "forfeit", "ff":
		giveUp(event.Forfeit)
	case "withdrew", "withdrawn", "ถอนตัว":
		giveUp(event.Withdrawal)
	case "disqualified", "dq", "dsq":
		giveUp(event.Withdrawal)
		s.disqualified = true
	case "retired", "ret", "ret.":
		giveUp(event.Retired)
	case "won":
		s.decider = outcomes([2]bool{sides[event.Away], sides[event.Home]})
		return sides[event.Home] != sides[event.Away]
	case "awarded", "awd", "awd.":
		s.kind = event.Awarded
		return who == ""
	case "unrated":
		s.unrated = true
		return who == ""
	default:
		return who == "" && slices.Contains([]string{"aet", "a.e.t.", "n.v.", "ot", "2ot", "3ot"}, word)
	}
	return true
}

func readSides(word string) (sides [2]bool, ok bool) {
	switch word {
	case "home", "white":
		return [2]bool{true, false}, true
	case "away", "black":
		return [2]bool{false, true}, true
	case "both":
		return [2]bool{true, true}, true
	}
	return sides, word == ""
}

func (s statement) gaveUp() bool { return s.kind != event.Played && s.kind != event.Awarded }

// givenUp is the result as far as the remarks tell it.
func (s statement) givenUp() event.Result {
	return event.Result{Kind: s.kind, Outcomes: outcomes(s.losers), Disqualified: s.disqualified}
}

// unplayed is like givenUp, for a sport in which a match given up has no score.
func (s statement) unplayed() (event.Result, error) {
	if s.score != "" || s.kind == event.Retired {
		return event.Result{}, errUnreadable
	}
	return s.givenUp(), nil
}

func outcomes(losers [2]bool) (o [2]event.Outcome) {
	for side, lost := range losers {
		o[side] = event.Win
		if lost {
			o[side] = event.Loss
		}
	}
	return o
}

// withDecider adds the decider, which only a level match or a second leg can have.
func (s statement) withDecider(r event.Result) (event.Result, error) {
	if s.decider == [2]event.Outcome{} {
		return r, nil
	}
	if s.gaveUp() || r.Outcomes[event.Home] != r.Outcomes[event.Away] && !s.secondLeg {
		return r, fault.New("notation.not_level", "text", s.text)
	}
	r.Decider, r.ShootOut = s.decider, s.shootOut
	return r, nil
}

// withRemarks writes r, given its scores.
func withRemarks(r event.Result, scores ...string) string {
	return strings.Join(append(scores, remarks(r)...), " ")
}

// remarks returns the words that follow the score of r.
func remarks(r event.Result) []string {
	var words []string
	switch loser := side(r.Outcomes, event.Loss); {
	case r.Disqualified:
		words = append(words, "disqualified:"+loser)
	case r.Kind == event.Retired:
		words = append(words, "retired:"+loser)
	case r.Kind == event.Forfeit:
		words = append(words, "walkover:"+loser)
	case r.Kind == event.Withdrawal:
		words = append(words, "withdrew:"+loser)
	case r.Kind == event.Awarded:
		words = append(words, "awarded")
	}
	if r.Unrated {
		words = append(words, "unrated")
	}
	if r.ShootOut != [2]int{} {
		return append(words, "("+writeScore(r.ShootOut)+" pens)")
	}
	if r.Decider != [2]event.Outcome{} {
		return append(words, "won:"+side(r.Decider, event.Win))
	}
	return words
}

// side names whoever has an outcome.
func side(outcomes [2]event.Outcome, outcome event.Outcome) string {
	switch {
	case outcomes[event.Home] != outcome:
		return "away"
	case outcomes[event.Away] != outcome:
		return "home"
	}
	return "both"
}
