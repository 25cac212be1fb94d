package trf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/pairing"
)

// A layout is an event as a TRF counts it: by start numbers, and with its stages
// in one count of rounds.
type layout struct {
	*Report
	numbers []int           // by id
	order   []event.EntryID // by start number
	turns   [][]turn        // by id; after the paired rounds, only granted byes
	days    []event.Date    // of the rounds
	before  map[int]int     // by stage: the rounds of those before it
	paired  int             // the last round that has a pairing
}

func layOut(report *Report) (*layout, error) {
	e := report.Event
	lengths := map[int]int{}
	for _, m := range e.Matches {
		if m.Round == 0 {
			return nil, fault.New("trf.needs_rounds").At(m.Place)
		}
		lengths[m.Stage] = max(lengths[m.Stage], m.Round)
	}
	before, rounds := map[int]int{}, 0
	for stage := 1; stage <= max(len(e.Stages), 1); stage++ {
		before[stage], rounds = rounds, rounds+lengths[stage]
	}
	if rounds > MaxRounds || rounds*len(e.Entries) > maxTurns {
		return nil, fault.New("trf.too_large", "rounds", MaxRounds, "turns", maxTurns)
	}
	l := &layout{Report: report, before: before, numbers: startNumbers(e), turns: make([][]turn, len(e.Entries)+1), days: make([]event.Date, rounds)}
	for _, entry := range e.Entries {
		l.order = append(l.order, entry.ID)
		l.turns[entry.ID] = make([]turn, rounds)
	}
	slices.SortFunc(l.order, func(a, b event.EntryID) int { return l.numbers[a] - l.numbers[b] })
	for i := range e.Matches {
		l.place(&e.Matches[i], before[e.Matches[i].Stage]+e.Matches[i].Round)
	}
	last := len(e.Stages)
	if last > 0 {
		l.excuse(last, before[last])
	}
	return l, nil
}

func (l *layout) place(m *event.Match, round int) {
	l.days[round-1] = cmp.Or(l.days[round-1], m.Date)
	if m.Sides[event.Home] == event.Nobody || m.Sides[event.Away] == event.Nobody && !m.IsBye() {
		return // not paired yet
	}
	if m.IsPairing() {
		l.paired = max(l.paired, round)
	}
	for side, id := range m.Sides {
		t := turn{opponent: l.numbers[m.Sides[1-side]], mark: markOf(&m.Result, event.Side(side))}
		if m.IsBye() {
			t.mark = cmp.Or(t.mark, 'Z')
		} else if !m.NoColours {
			t.colour = "wb"[side]
		}
		if id != event.Nobody {
			l.turns[id][round-1] = t
		}
	}
}

// excuse adds the absences from a stage's rounds to come. Those who have left a
// Swiss are absent from each: a TRF has no other way of saying so for good.
func (l *layout) excuse(stage, before int) {
	e := l.Event
	grant := func(id event.EntryID, round int, mark byte) {
		round += before
		if l.paired < round && round <= MaxRounds {
			own := slices.Concat(l.turns[id], make([]turn, max(round-len(l.turns[id]), 0)))
			own[round-1] = cmp.Or(own[round-1], turn{mark: mark})
			l.turns[id] = own
		}
	}
	for _, a := range e.Constraints.In(stage).Absences {
		row := a.Row()
		if !e.Entry(a.Entry).Withdrawn {
			grant(a.Entry, a.Round, markOf(&row.Result, event.Home))
		}
	}
	if stage > 1 || !e.Stages[0].Traits().PairsRounds {
		return
	}
	last := min(cmp.Or(l.rounds(), l.paired+1), pairing.MaxRounds)
	for _, entry := range e.Entries {
		for round := l.paired + 1; round <= last && entry.Withdrawn; round++ {
			grant(entry.ID, round, 'Z')
		}
	}
}

// soFar returns an event without the byes that are granted for rounds to come.
func soFar(e *event.Event) *event.Event {
	e = e.Clone()
	last := len(e.Stages)
	paired := e.RoundsPaired(last)
	e.Matches = slices.DeleteFunc(e.Matches, func(m event.Match) bool { return m.Stage == last && m.Round > paired && !m.IsPairing() })
	return e
}

// totals returns the points that a file prints, by id: those of the rounds in the
// players' records, which other programs add up again, and any adjustments.
func (r *Report) totals() []event.Points {
	totals := r.Scale.Totals(soFar(r.Event))
	for _, a := range r.Event.Adjustments {
		totals[a.Entry] += a.Points
	}
	return totals
}

// startNumbers returns the entries' own numbers, by id, or new ones if any is
// missing or stands twice, as in groups that each count from 1.
func startNumbers(e *event.Event) []int {
	numbers, taken := make([]int, len(e.Entries)+1), map[int]bool{}
	for _, entry := range e.Entries {
		numbers[entry.ID] = entry.Number
		if 0 < entry.Number && entry.Number <= maxPlayers {
			taken[entry.Number] = true
		}
	}
	if len(taken) == len(e.Entries) {
		return numbers
	}
	numbers = bergerNumbers(e)
	if bergerType(e, numbers) == "" {
		for id := range numbers {
			numbers[id] = id
		}
	}
	return numbers
}

func markOf(r *event.Result, side event.Side) byte {
	marks := "\x000=1"
	switch {
	case r.Kind == event.Adjourned:
		return '?'
	case r.Kind == event.Bye:
		return 'U'
	case r.Kind == event.GrantedBye:
		marks = "\x00ZHF"
	case r.Kind == event.Forfeit || r.Kind == event.Withdrawal:
		marks = "\x00--+"
	case r.Unrated || r.Kind == event.Awarded:
		marks = "\x00LDW"
	}
	return marks[r.Outcomes[side]]
}

// String gives a turn's eight columns.
func (t turn) String() string {
	switch {
	case t == turn{}:
		return "        "
	case t.opponent == 0:
		return fmt.Sprintf("0000 - %c", cmp.Or(t.mark, ' '))
	}
	return fmt.Sprintf("%4d %c %c", t.opponent, cmp.Or(t.colour, '-'), cmp.Or(t.mark, ' '))
}
