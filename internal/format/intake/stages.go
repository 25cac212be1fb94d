package intake

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/sport"
)

// readStages gives e its stages, and returns the stage of each row. Numbered
// stages are put in order; named ones follow one another as they appear.
func readStages(e *event.Event, rows []*fixture, r *report) []int {
	labels := stageLabels(rows)
	var names []string
	index := map[string]int{}
	for _, label := range labels {
		if key := strings.ToLower(label); index[key] == 0 {
			names = append(names, label)
			index[key] = len(names)
		}
	}
	if !slices.ContainsFunc(names, func(name string) bool { _, ok := count(name); return !ok }) {
		slices.SortFunc(names, compareNumerals)
	}
	e.Stages = make([]event.Stage, len(names))
	for i, name := range names {
		index[strings.ToLower(name)] = i + 1
		if name != strconv.Itoa(i+1) {
			e.Stages[i].Name = name
		}
	}
	numbers := make([]int, len(rows))
	stated := make([]string, len(names))
	for i, f := range rows {
		numbers[i] = index[strings.ToLower(labels[i])]
		if at := numbers[i] - 1; f.system != "" && f.system != stated[at] {
			stated[at] = f.system
			stateSystem(&e.Stages[at], f, r)
		}
	}
	markKnockouts(e, rows, numbers)
	return numbers
}

// markKnockouts finds the later stages that have only rounds such as "Semi-finals".
func markKnockouts(e *event.Event, rows []*fixture, stageOf []int) {
	for i := 1; i < len(e.Stages); i++ {
		e.Stages[i].KnockoutRounds = e.Stages[i].System == event.Unstated
	}
	for i, f := range rows {
		stage := &e.Stages[stageOf[i]-1]
		stage.KnockoutRounds = stage.KnockoutRounds && f.group == "" && isKnockoutRound(f.round) && !strings.EqualFold(f.round, finalRound)
	}
}

// stageLabels returns each row's stage.
func stageLabels(rows []*fixture) []string {
	labels := make([]string, len(rows))
	if !slices.ContainsFunc(rows, func(f *fixture) bool { return f.stage != "" || f.system != "" }) {
		for i, stage := range impliedStages(rows) {
			labels[i] = strconv.Itoa(stage)
		}
		return labels
	}
	for i, f := range rows {
		labels[i] = cmp.Or(f.stage, "1")
		if n, ok := count(f.stage); ok {
			labels[i] = strconv.Itoa(n)
		}
	}
	return labels
}

func isCupCalendar(rows []*fixture) bool {
	return slices.ContainsFunc(rows, func(f *fixture) bool { return f.group != "" }) &&
		!slices.ContainsFunc(rows, func(f *fixture) bool { return f.stage != "" })
}

// placeholders returns a test for the knockout rows of a cup's calendar that hold
// a place, such as "1A" or "W49". Places have many spellings, but none is in a group.
func placeholders(rows []*fixture) func(*fixture) bool {
	cup, inGroup := isCupCalendar(rows), map[string]bool{}
	for _, f := range rows {
		if cup && f.group != "" {
			inGroup[f.sides[event.Home]], inGroup[f.sides[event.Away]] = true, true
		}
	}
	isPlace := func(name string) bool {
		_, isFeed := event.ParseFeed(name)
		return !inGroup[name] && !event.IsNobody(name) && !isFeed
	}
	return func(f *fixture) bool {
		return cup && f.group == "" && f.result == "" && isKnockoutRound(f.round) && slices.ContainsFunc(f.sides[:], isPlace)
	}
}

func stateSystem(stage *event.Stage, f *fixture, r *report) {
	stated, err := event.ParseStage(f.system)
	stated.Name = stage.Name
	switch {
	case err != nil:
		r.faults.Take(f.place, err)
	case stage.System != event.Unstated && !stated.Equal(*stage):
		r.faults.Add(f.place, "intake.two_systems", "text", f.system, "other", stage.String())
	default:
		*stage = stated
	}
}

// count reads a whole number as a spreadsheet may show it: "3", "3.", "3.0", "๓",
// "1.95E+03".
func count(text string) (int, bool) {
	text = sport.Digits(text)
	if at := strings.IndexAny(text, ".,"); at > 0 && len(text)-at <= 3 && strings.Trim(text[at+1:], "0") == "" {
		text = text[:at]
	}
	if strings.Contains(text, "E+") {
		if n, err := strconv.ParseFloat(text, 64); err == nil {
			text = strconv.FormatFloat(n, 'f', -1, 64)
		}
	}
	n, err := strconv.ParseUint(text, 10, 31)
	return int(n), err == nil
}

func compareNumerals(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }
