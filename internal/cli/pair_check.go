package cli

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/terminal"
)

// A verdict is a round of a file, paired again.
type verdict struct {
	round            int
	standing, proper []pairing.Board // where the two differ
	faults           fault.List      // the rules that the file's round breaks, or why it cannot be paired again
}

func (v verdict) agrees() bool { return len(v.standing)+len(v.proper)+len(v.faults) == 0 }

// check pairs each round again. Any difference makes it fail, once it is reported.
func (p *pairer) check() error {
	last := p.events[0].RoundsPaired(p.events[0].LastSwiss())
	if last == 0 || p.number > last {
		return p.within(fault.New("pair.nothing_to_check", "round", max(p.number, 1)))
	}
	mayGoOn := p.assumeLast(last)
	if err := p.prepare(); err != nil {
		return err
	}
	var verdicts []verdict
	differing := 0
	for number := max(p.number, 1); number <= cmp.Or(p.number, last); number++ {
		v := p.judge(p.event, number)
		if slices.ContainsFunc(v.faults, func(f fault.Fault) bool { return f.Place != fault.Place{} }) {
			return p.within(v.faults) // the file is at fault, and not its pairing
		}
		if number == last && mayGoOn && !v.agrees() {
			longer := p.event.Clone()
			longer.Stages[p.stage-1].Rounds = 0
			if other := p.judge(longer, number); other.agrees() {
				v = other
			}
		}
		verdicts = append(verdicts, v)
		if !v.agrees() {
			differing++
		}
	}
	err := p.out.print(p.verdictRecords(verdicts), func(page *terminal.Page) { p.verdictText(page, verdicts) })
	if err == nil && differing > 0 {
		return p.within(fault.New("pair.rounds_differ", "count", differing, "all", len(verdicts)))
	}
	return err
}

// assumeLast takes a round for the last, if nothing states how many there are, and
// reports whether it did. The last round has rules of its own for those who lead.
func (p *pairer) assumeLast(round int) bool {
	e := p.events[0]
	stage := e.LastSwiss()
	accelerated := p.setup.Baku || e.Stages[stage-1].Accelerated > 0 // which needs the true number
	if p.setup.Rounds > 0 || pairing.Announced(e, p.book, stage) > 0 || accelerated {
		return false
	}
	e.Stages[stage-1].Rounds = round
	p.warn(p.within(fault.New("pair.rounds_assumed", "round", round)))
	return true
}

func (p *pairer) judge(e *event.Event, number int) verdict {
	round, err := pairing.Pair(e, p.book, p.stage, number)
	if err != nil {
		return verdict{round: number, faults: fault.Of(err)}
	}
	v := verdict{round: number, faults: round.Breaches()}
	v.standing, v.proper = round.Differences()
	return v
}

func (p *pairer) verdictText(page *terminal.Page, verdicts []verdict) {
	for _, v := range verdicts {
		if v.agrees() {
			page.Line(terminal.Green, p.say("pair.round_agrees", "round", v.round))
			continue
		}
		page.Line(terminal.Bold, p.say("pair.round_differs", "round", v.round))
		grid := terminal.Grid{Indent: 2, Columns: []terminal.Column{{Title: p.say("pair.in_file")}, {Title: p.say("pair.by_rules")}}}
		for i := range max(len(v.standing), len(v.proper)) {
			var row [2]string
			for column, boards := range [...][]pairing.Board{v.standing, v.proper} {
				if i < len(boards) {
					row[column] = p.lang.Word(pairing.Describe(p.event, boards[i]))
				}
			}
			grid.Add(row[:]...)
		}
		if len(grid.Rows) > 0 {
			page.Grid(grid)
		}
		for _, f := range v.faults {
			page.Paragraph(2, p.lang.Word(f.Phrase))
		}
	}
}

// verdictRecords has a row for each difference and each broken rule.
func (p *pairer) verdictRecords(verdicts []verdict) records.Table {
	var rows [][]any
	for _, v := range verdicts {
		for i, boards := range [...][]pairing.Board{v.standing, v.proper} {
			for _, board := range boards {
				white, _ := p.seat(board[event.Home])
				black, _ := p.seat(board[event.Away])
				rows = append(rows, []any{v.round, [...]string{"file", "rules"}[i], white, black, nil})
			}
		}
		for _, f := range v.faults {
			rows = append(rows, []any{v.round, "fault", nil, nil, locale.English.Word(f.Phrase)})
		}
	}
	return records.Table{
		Columns: []string{"round", "kind", "white", "black", "text"}, Rows: slices.Values(rows),
		Fields: []records.Field{{Name: "checked", Value: len(verdicts)}},
	}
}
