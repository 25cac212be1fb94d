package trf

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/sport"
)

// timeShapes are the pieces of a time control in words.
type timeShapes struct{ short, amount, fromStart, filler *regexp.Regexp }

var timeShape = sync.OnceValue(func() timeShapes {
	const (
		hours   = `(?:hours?|hrs?|h)\b|ชั่วโมง|ชม`
		minutes = `(?:minutes?|minuten|mins?|m)\b|['′’]|นาที|минут|мин`
		seconds = `(?:seconds?|sekunden|secs?|sek|s)\b|''|["″”]|วินาที|วิ|секунд|сек`
		moves   = `moves|züge|ตา|ходов`
	)
	return timeShapes{
		short:     regexp.MustCompile(`^(?:g/)?(\d{1,3}) ?(?:\+|\||;? ?inc ?) ?(\d{1,2})$`),
		amount:    regexp.MustCompile(`(\d{1,4}) ?(?:(` + moves + `)|(` + seconds + `)|(` + minutes + `)|(` + hours + `))`),
		fromStart: regexp.MustCompile(`(?:starting )?from (?:move (?:1|one)\b|the first move)`),
		filler: regexp.MustCompile(`\b(?:an?|per|each|every|move|for|in|the|first|next|then|followed|by|rest|of|game|all|end|with|and|plus|added|increment|inc|pro|zug|für)\b|` +
			`ต่อตาเดิน|ต่อตา|ตาละ|เพิ่ม|บวก|คนละ|ฝ่ายละ|на ход|на|[ +,./()]`),
	}
})

// encodeTimeControl returns a time control as record 222 has it: "5400+30" for
// "90 min + 30 s a move". It returns nothing unless it understands every word.
func encodeTimeControl(text string) string {
	s := timeShape()
	text = s.short.ReplaceAllString(strings.ToLower(sport.Digits(text)), "$1 min + $2 s")
	fromStart := s.fromStart.MatchString(text)
	text = s.fromStart.ReplaceAllString(text, "")
	if s.filler.ReplaceAllString(s.amount.ReplaceAllString(text, " "), "") != "" {
		return ""
	}
	var times, moves, increments []int
	for _, m := range s.amount.FindAllStringSubmatch(text, -1) {
		n, _ := strconv.Atoi(m[1])
		switch {
		case m[2] != "":
			moves = append(moves, n)
		case m[3] != "":
			increments = append(increments, n)
		case m[4] != "":
			times = append(times, 60*n)
		default:
			times = append(times, 3600*n)
		}
	}
	// With several periods, an increment may begin with the last: only "from move 1" tells.
	unclear := len(times) > 1 && len(increments) > 0 && !fromStart
	if len(times) != len(moves)+1 || len(increments) > 1 || unclear {
		return ""
	}
	periods := make([]string, len(times))
	for i, seconds := range times {
		periods[i] = strconv.Itoa(seconds)
		if i < len(moves) {
			periods[i] = fmt.Sprint(moves[i], "/", seconds)
		}
		if len(increments) > 0 && increments[0] > 0 {
			periods[i] += fmt.Sprint("+", increments[0])
		}
	}
	return strings.Join(periods, ":")
}
