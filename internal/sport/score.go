package sport

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/drawhall/drawhall/internal/event"
)

// readScore reads two counts of up to three digits: "2-1".
func readScore(text string) (score [2]int, ok bool) {
	home, away, _ := strings.Cut(text, "-")
	for side, digits := range [...]string{home, away} {
		n, err := strconv.ParseUint(digits, 10, 16)
		if err != nil || len(digits) > 3 {
			return [2]int{}, false
		}
		score[side] = int(n)
	}
	return score, true
}

func writeScore(score [2]int) string {
	return strconv.Itoa(score[event.Home]) + "-" + strconv.Itoa(score[event.Away])
}

// figures returns a side's share of some scores, and of any shoot-out.
func figures(r *event.Result, side event.Side, scores ...[2]int) []Figure {
	var list []Figure
	for _, score := range scores {
		list = append(list, Figure{Text: strconv.Itoa(score[side]), Higher: score[side] > score[side.Other()]})
	}
	if r.ShootOut != [2]int{} {
		own, other := r.ShootOut[side], r.ShootOut[side.Other()]
		list = append(list, Figure{Text: "(" + strconv.Itoa(own) + ")", Higher: own > other})
	}
	return list
}

// pairNumbers spells "21 18 21 15" or "2.1" out as scores, and leaves any other text.
func pairNumbers(text string) string {
	plain := Digits(strings.TrimSpace(text))
	remarks := strings.TrimLeft(plain, "0123456789 .,")
	score := strings.TrimSuffix(plain, remarks)
	numbers := strings.FieldsFunc(score, func(r rune) bool { return !unicode.IsDigit(r) })
	standsAlone := remarks == "" || strings.HasSuffix(score, " ") && strings.IndexAny(remarks, "-–:") != 0
	if !standsAlone || len(numbers) == 0 || len(numbers)%2 == 1 {
		return text
	}
	var words []string
	for i := 0; i < len(numbers); i += 2 {
		words = append(words, numbers[i]+"-"+numbers[i+1])
	}
	return strings.TrimSpace(strings.Join(append(words, remarks), " "))
}
