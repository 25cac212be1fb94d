package intake

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/sport"
)

const roundWords = `round|matchday|matchweek|gameweek|week|rd|r|md|runde|spieltag|тур|раунд|รอบที่|รอบ|นัดที่|นัด`

var (
	// "Matchday 3", "3. Runde", "3.2" (round and board), "Relegation, Matchday 34".
	numberedRound = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(.*?)[ ,:-]*(?:(?:^| )(?:` + roundWords + `)\.? ?)?(\d+)(?:[.,]\d+)*(?:\.|st|nd|rd|th|-й)? ?(?:` + roundWords + `)?$`)
	})
	knockoutRound = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)final|round of \d|last \d|^r(16|32|64|128)$|^[qs]?f\d?$|^1/\d|(third|3rd).place|play.?off|финал|ชิง|รอบรอง|ก่อนรอง|รอบ \d+ (ทีม|คน|คู่)`)
	})
	roundHeading = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:(?:` + roundWords + `)\.? ?(\d+)|(\d+)(?:\.|st|nd|rd|th|-й)? ?(?:` + roundWords + `))(?:$|[ ,:(])`)
	})
	knockoutHeading = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:(?:quarter|semi|grand)?[ -]?finals?|round of \d+|play[ -]?offs?|(?:match for )?(?:third|3rd)[ -]place(?: match| play-?off)?|` +
			`(?:viertel|halb)?finale|(?:четверть|полу)?финалы?|รอบ(?:ก่อนรอง|รอง|ชิง)ชนะเลิศ):?$`)
	})
	playOff      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`play.?off`) })
	groupHeading = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:(?:group|pool|gruppe|группа) |(?:กลุ่ม|สาย) ?)\S{1,3}$`)
	})
)

func isKnockoutRound(label string) bool { return knockoutRound().MatchString(label) }
func isRoundHeading(text string) bool   { return roundHeading().MatchString(sport.Digits(text)) }
func isGroupHeading(text string) bool   { return groupHeading().MatchString(text) }

// A round is a label taken apart. The labels of a series differ only in their
// number; a label with no number, such as "Final", is a series of its own.
type round struct {
	series string
	number int // -1 if there is none

	knockout, playOff bool
}

func readRound(label string) round {
	label = sport.Digits(strings.ToLower(label))
	r := round{number: -1, knockout: isKnockoutRound(label)}
	r.playOff = r.knockout && playOff().MatchString(label)
	series, digits := label, ""
	if m := numberedRound().FindStringSubmatch(label); r.knockout && !strings.Contains(label, "matchday") {
		series = strings.TrimRight(label, " 0123456789") // "Semi-final 1" and "Semi-final 2"
		if !strings.HasSuffix(series, "final") && !strings.HasSuffix(series, "f") || strings.HasSuffix(series, " of") {
			series = label
		}
	} else if heading := roundHeading().FindStringSubmatch(label); heading != nil {
		series, digits = "", heading[1]+heading[2]
	} else if m != nil {
		series, digits = m[1], m[2]
	}
	r.series = series
	if n, err := strconv.Atoi(digits); err == nil && n <= maxRound {
		r.number = n
	} else if digits != "" {
		r.series = label
	}
	return r
}

// numberRounds gives the matches of e the rounds that their labels state, and
// keeps a label that says more than its number.
func numberRounds(e *event.Event, labels []string, r *report) {
	type key struct {
		stage  int
		series string
	}
	known := map[string]round{}
	members := map[key][]int{}
	var order []key
	for i, label := range labels {
		if label == "" {
			continue
		}
		if _, ok := known[label]; !ok {
			known[label] = readRound(label)
		}
		k := key{e.Matches[i].Stage, known[label].series}
		if members[k] == nil {
			order = append(order, k)
		}
		members[k], e.Matches[i].Round = append(members[k], i), known[label].number
	}
	placed := timeline{busy: map[turn]bool{}, last: map[turn]int{}}
	for _, k := range order {
		placed.add(e, members[k])
	}
	placed.spread(e, r)
	for i, label := range labels {
		if n, ok := count(label); label != "" && (!ok || n != e.Matches[i].Round) {
			e.Matches[i].Notes = withNote(e.Matches[i].Notes, sheet.Round, label)
		}
	}
}

// A turn is an entry's place in one round.
type turn struct {
	stage, round int
	entry        event.EntryID
}

// A timeline holds the rounds that have their final numbers.
type timeline struct {
	busy map[turn]bool
	last map[turn]int // without a round: an entry's last or, for nobody, the stage's
}

// add places a series. It keeps its numbers unless it counts from 0, or counts
// anew for entries that have played: then it follows their last round. A series
// with no numbers follows all others, and takes a round for each leg.
func (t timeline) add(e *event.Event, series []int) {
	stage := e.Matches[series[0]].Stage
	first, theirLast, clashes := maxRound, 0, false
	for _, i := range series {
		m := &e.Matches[i]
		first = min(first, m.Round)
		for _, id := range entriesOf(m) {
			clashes, theirLast = clashes || t.busy[turn{stage, m.Round, id}], max(theirLast, t.last[turn{stage: stage, entry: id}])
		}
	}
	stageLast := t.last[turn{stage: stage}]
	for _, i := range series {
		m := &e.Matches[i]
		switch {
		case first < 0:
			m.Round = stageLast + 1
			for _, id := range entriesOf(m) {
				m.Round = max(m.Round, t.last[turn{stage: stage, entry: id}]+1)
			}
		case first == 0 || clashes:
			m.Round += theirLast + 1 - first
		}
		for _, id := range append(entriesOf(m), event.Nobody) {
			ever := turn{stage: stage, entry: id}
			t.busy[turn{stage, m.Round, id}], t.last[ever] = true, max(t.last[ever], m.Round)
		}
	}
}

func entriesOf(m *event.Match) []event.EntryID {
	return slices.DeleteFunc(slices.Clone(m.Sides[:]), func(id event.EntryID) bool { return id == event.Nobody })
}
