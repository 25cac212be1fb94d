package intake

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/sport"
)

// findRubbers settles whether a sheet is one of teams. Beside the players, a board is a rubber;
// without a rubber, the players are the sides or a note.
func (h header) findRubbers() {
	for i := range h.columns {
		if h.has(sheet.HomePlayers) && !h.has(sheet.Rubber) && isOneOf(h.Cell(i), "board bo กระดาน доска brett") {
			h.columns[i] = sheet.Rubber
		}
	}
	if !h.has(sheet.Rubber) {
		h.fallBack(sheet.Home, sheet.HomePlayers)
		h.fallBack(sheet.Away, sheet.AwayPlayers)
	}
}

// A tieRows is what a sheet has of one tie beside its own row, which names no rubber.
type tieRows struct {
	rubbers []*fixture
	usual   int  // the most rubbers that a tie of its stage has
	hasOwn  bool // a row of its own
}

// gatherTies makes one fixture of the rows that have the same stage, round and teams.
func gatherTies(rows []fixture, r *report) []fixture {
	type key struct {
		event, stage, round, extra string
		teams                      [2]string
	}
	var ties []fixture
	index, last := map[key]int{}, -1
	for i := range rows {
		row := &rows[i]
		k := key{strings.ToLower(row.event), sport.Digits(row.stage), sport.Digits(row.round), row.extra, row.teams()}
		if row.round != "" { // without rounds, the other order is the return match
			slices.Sort(k.teams[:])
		}
		at, known := index[k]
		switch {
		case row.sides == [2]string{} && last >= 0: // the teams are written once
			at, row.sides = last, ties[last].sides
		case !known, row.round == "" && ties[at].isOverAt(row, at != last):
			at, index[k] = len(ties), len(ties)
			ties = append(ties, *row)
			ties[at].tie = &tieRows{}
			if row.rubber != "" && !row.isBye() {
				ties[at].result, ties[at].notes = "", nil
			}
		}
		ties[at].take(row, r)
		last = at
	}
	byStage := groupBy(ties, func(f *fixture) string { return strings.ToLower(f.event + "\n" + f.stage) })
	for _, stage := range byStage {
		usual := len(slices.MaxFunc(stage, byRubbers).tie.rubbers)
		for _, f := range stage {
			f.tie.usual = usual
		}
	}
	return ties
}

func byRubbers(a, b *fixture) int { return len(a.tie.rubbers) - len(b.tie.rubbers) }

// teams returns what tells a row's teams from others, however their names are typed.
func (f *fixture) teams() [2]string {
	return [2]string{teamKey(f.sides[event.Home]), teamKey(f.sides[event.Away])}
}

func teamKey(name string) string { return event.Person{Name: name}.Key() }

func (f *fixture) isBye() bool { return slices.ContainsFunc(f.sides[:], event.IsNobody) }

// isOverAt reports whether a row begins the next tie between the same teams, in a sheet without rounds.
func (f *fixture) isOverAt(row *fixture, isApart bool) bool {
	if row.rubber == "" {
		return f.tie.hasOwn
	}
	_, isNumbered := count(row.rubber)
	return (isApart || isNumbered) && slices.ContainsFunc(f.tie.rubbers, func(other *fixture) bool { return other.rubber == row.rubber })
}

// take adds a row to its tie. A name such as "MS" may stand twice, for other players.
func (f *fixture) take(row *fixture, r *report) {
	_, isNumbered := count(row.rubber)
	repeats := func(other *fixture) bool {
		return other.rubber == row.rubber && (isNumbered || other.players == row.players && row.players != [2]string{})
	}
	switch {
	case f.isBye():
	case row.rubber == "" && f.tie.hasOwn:
		r.faults.Add(row.place, "teams.sheet.total_twice", "line", f.resultPlace.Line)
	case row.rubber == "":
		f.tie.hasOwn, f.isTurned = true, row.teams() != f.teams()
		f.result, f.resultPlace, f.notes = row.result, row.resultPlace, row.notes
	case len(f.tie.rubbers) > rulebook.MaxRubbers: // which is a fault already
	case slices.ContainsFunc(f.tie.rubbers, repeats):
		first := f.tie.rubbers[slices.IndexFunc(f.tie.rubbers, repeats)]
		r.faults.Add(row.place, "teams.sheet.rubber_twice", "rubber", excerpt(row.rubber), "line", first.place.Line)
	default:
		row.isTurned = row.teams() != f.teams()
		f.tie.rubbers = append(f.tie.rubbers, row)
	}
}

// guessTie returns the format that a sheet shows: the rubbers of its largest tie.
func guessTie(ties []fixture) []settings.Line {
	largest := slices.MaxFunc(ties, func(a, b fixture) int { return byRubbers(&a, &b) })
	rubbers := largest.tie.rubbers[:min(len(largest.tie.rubbers), rulebook.MaxRubbers)]
	var names []string
	for _, row := range rubbers {
		if !strings.ContainsAny(row.rubber, ",:") {
			names = append(names, row.rubber+":")
		}
	}
	value := strings.Join(names, ", ")
	different := slices.Compact(slices.Sorted(strings.SplitSeq(strings.ToLower(value), ", ")))
	if len(different) != len(rubbers) || value == "" {
		value = strconv.Itoa(max(len(rubbers), 1))
	}
	return []settings.Line{{Key: "rubbers", Value: value, Place: largest.place}}
}

// rubberRows returns a tie's row for each of its rubbers, or nil where it has none. They go
// by their names if those are the format's, and else by their order.
func (b *builder) rubberRows(f *fixture) []*fixture {
	rows, size := f.tie.rubbers, len(b.tie.Rubbers)
	if !b.tie.NamesPlayers() {
		return append(slices.Clone(rows), make([]*fixture, f.tie.usual-len(rows))...)
	}
	placed := make([]*fixture, size)
	for _, row := range rows {
		at := b.tie.Index(row.rubber)
		if at < 0 || placed[at] != nil {
			return append(slices.Clone(rows), make([]*fixture, size-len(rows))...)
		}
		placed[at] = row
	}
	return placed
}

// readRubbers gives a tie its rubbers, without their results.
func (b *builder) readRubbers(m *event.Match, f *fixture, roll *roll) {
	if f.tie == nil || len(f.tie.rubbers) == 0 {
		return
	}
	if most := len(b.tie.Rubbers); len(f.tie.rubbers) > most {
		b.faults.Add(f.tie.rubbers[most].place, "teams.sheet.too_many_rubbers", "rubbers", most)
		return
	}
	rows := inOrder(b.rubberRows(f))
	m.Rubbers = b.tie.NewRubbers()[:len(rows)]
	byColour := slices.ContainsFunc(f.tie.rubbers, func(row *fixture) bool { return row.isTurned })
	for i, row := range rows {
		if row == nil {
			continue
		}
		rubber := &m.Rubbers[i]
		rubber.Name, rubber.Notes, rubber.Place = row.rubber, row.notes, row.place
		b.when.read(new(*row), rubber)
		rubber.ID, rubber.Court = unless(row.id, m.ID), unless(row.court, m.Court)
		rubber.Date, rubber.Time = unless(rubber.Date, m.Date), unless(rubber.Time, m.Time)
		for side, cell := range row.players {
			if row.isTurned {
				side = 1 - side
			}
			rubber.Players[side] = roll.players(m.Sides[side], cell, row.place)
		}
		if byColour && b.notation.Traits().Colours {
			rubber.Reversed = row.isTurned
		}
	}
}

// inOrder puts numbered rows at their numbers, so that a sheet can be sorted, and a board left out.
func inOrder(rows []*fixture) []*fixture {
	placed := make([]*fixture, len(rows))
	for _, row := range rows {
		if row == nil {
			continue
		}
		number, _ := count(row.rubber)
		if number < 1 || number > len(rows) || placed[number-1] != nil {
			return rows
		}
		placed[number-1] = row
	}
	return placed
}

// unless returns a rubber's own value, or none if it is its tie's.
func unless[T comparable](own, ties T) (value T) {
	if own != ties {
		return own
	}
	return value
}

// readTieResult reads the results of a tie's rubbers and of its own row. An empty
// rubber in a tie that is won is a dead one, whatever the format says.
func (b *builder) readTieResult(m *event.Match, f *fixture, read func(string, bool) (event.Result, error)) error {
	var faults fault.List
	if len(m.Rubbers) > 0 {
		for i, row := range inOrder(b.rubberRows(f)) {
			if row != nil {
				result, err := read(row.result, false)
				m.Rubbers[i].Result = row.told(result)
				faults.Take(row.resultPlace, err)
			}
		}
	}
	own, err := b.readTotal(f.result)
	own = f.told(own)
	faults.Take(f.resultPlace, err)
	if len(faults) > 0 {
		return faults
	}
	hasBegun := m.HasBegun()
	m.Result = own
	if !hasBegun && own.IsFinal() {
		m.Rubbers = nil
	}
	if hasBegun {
		m.Result = b.tie.Decide(m, true).Result
		m.Result.Decider = own.Decider
	}
	if hasBegun && own.IsFinal() && !agree(own, m.Result) {
		var counted any = b.notation.Write(m.Result)
		if !m.Result.IsFinal() {
			counted = phrase.New("teams.sheet.unfinished")
		}
		return fault.New("teams.sheet.total_differs", "given", f.result, "counted", counted).At(f.resultPlace)
	}
	if own.Decider != [2]event.Outcome{} && m.Result.Outcomes[event.Home] != event.Draw {
		needless := fault.New("teams.sheet.needless_decider").At(f.resultPlace)
		if !m.Result.IsFinal() {
			return needless
		}
		b.secondLegs[f.place] = needless
	}
	return nil
}

func agree(given, counted event.Result) bool {
	return given.Outcomes == counted.Outcomes && (!given.OfTie || given.GamePoints == counted.GamePoints)
}

// told returns a row's result with its tie's home side first.
func (f *fixture) told(result event.Result) event.Result {
	if f.isTurned {
		return result.From(event.Away)
	}
	return result
}

// readTotal reads the result in a tie's own row, which a spreadsheet may have made a date of.
func (b *builder) readTotal(text string) (event.Result, error) {
	result, err := b.notation.ReadTie(text)
	if err != nil && len(mayHaveBeen(text, false)) > 0 {
		return event.Result{}, fault.New("intake.became_date", "text", text)
	}
	return result, cmp.Or(err, b.tie.CheckTotal(&result))
}
