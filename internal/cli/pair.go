package cli

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/charset"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/trf"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/system/swiss"
	"github.com/drawhall/drawhall/internal/terminal"
)

// asPairs is the list in which pairing engines answer the programs that run them.
const asPairs = "pairs"

// A pairer is one run of the command pair.
type pairer struct {
	*app
	*loaded
	event *event.Event // ready to be paired
	stage int
	round *pairing.Round

	setup    pairing.Setup
	requests *requests
	number   int // of the round, or 0 for the next
	explain  []string
	lots     *lots
	out      *output
}

func (a *app) pairCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "pair FILE | --generate N",
		Example: `drawhall pair open.trf
drawhall pair open.trf --absent 12=1/2 --write
drawhall pair open.trf --round 4 --explain Anan
drawhall pair open.trf --format pairs --output round.txt
drawhall pair open.trf --check
drawhall pair --generate 120 --rounds 9 --seed 1 --output random.trf`,
		Args: operands(0, 1),
	}
	p, flags := &pairer{app: a}, cmd.Flags()
	write := flags.Bool("write", false, "")
	flags.StringArrayVar(&p.explain, "explain", nil, "")
	countFlag(cmd, &p.number, "round")
	check := flags.Bool("check", false, "")
	swissFlags(cmd, &p.setup)
	p.requests = requestFlags(cmd)
	spec := generatorFlags(cmd)
	p.lots = a.seedFlag(cmd)
	source := a.sourceFlags(cmd, "points", "bye", "apart", "entries")
	source.intake.TeamSwiss = true
	p.out = a.outputFlags(cmd, asPairs, asTRF)
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		if err := checkPairFlags(cmd, len(args) > 0, p.out.format()); err != nil {
			return err
		}
		if len(args) == 0 {
			return p.generate(*spec, source)
		}
		if p.loaded, err = source.load(args[0]); err != nil {
			return err
		}
		if *check {
			return p.check()
		}
		if err := p.pair(); err != nil {
			return err
		}
		if *write {
			if err := p.writeBack(args[0]); err != nil {
				return err
			}
		}
		return p.print()
	}
	return cmd
}

// checkPairFlags refuses a flag that would be passed over in silence.
func checkPairFlags(cmd *cobra.Command, hasFile bool, format string) error {
	given := cmd.Flags().Changed
	if hasFile == given("generate") {
		return usage("pair.file_or_generate")
	}
	for _, rule := range [][]string{
		{"generate", "write", "explain", "round", "check", "absent", "withdraw", "first-colour", "apart", "entries"},
		{"check", "write", "explain", "absent", "withdraw"},
		{"round", "write", "absent", "withdraw"},
	} {
		for _, other := range rule[1:] {
			if given(rule[0]) && given(other) {
				return usage("draw.either", "flag", "--"+rule[0], "other", "--"+other)
			}
		}
	}
	for _, flag := range generatorShares {
		if given(flag) && hasFile {
			return usage("pair.needs_generate", "flag", "--"+flag)
		}
	}
	for _, flag := range []string{"check", "explain", "round"} {
		if given(flag) && (format == asTRF || format == asPairs && flag != "round") {
			return usage("draw.either", "flag", "--"+flag, "other", "--format "+format)
		}
	}
	return nil
}

// prepare makes the file's one event ready to be paired.
func (p *pairer) prepare() error {
	if len(p.events) > 1 {
		return fault.New("pair.one_event", "count", len(p.events)).At(fault.Place{File: p.name})
	}
	e, name := p.events[0], swiss.Name
	p.stage = e.LastSwiss()
	if len(e.Stages) > 0 && e.Stages[p.stage-1].Traits().PairsRounds {
		name = e.Stages[p.stage-1].System
	}
	if err := p.requests.apply(p.events, p.stage); err != nil {
		return err
	}
	prepared, err := pairing.Prepare(e, p.book, p.stage, name, p.setup, p.lots.open())
	if err != nil {
		return p.within(err)
	}
	p.event = prepared.Event
	p.warn(p.within(prepared.Warnings.Err()))
	for _, note := range prepared.Notes {
		p.inform(p.lang.Word(note))
	}
	return nil
}

func (p *pairer) pair() (err error) {
	if err := p.prepare(); err != nil {
		return err
	}
	if p.round, err = pairing.Pair(p.event, p.book, p.stage, p.number); err != nil {
		return p.within(err)
	}
	return nil
}

func (p *pairer) print() error {
	if len(p.explain) > 0 {
		return p.printReasons()
	}
	if standing, _ := p.round.Differences(); len(standing) > 0 {
		p.warn(p.within(fault.New("pair.differs", "round", p.round.Number, "count", len(standing))))
		p.round.Boards = p.round.Proper
	}
	switch p.out.format() {
	case asPairs:
		return p.out.write(p.writePairs)
	case asTRF:
		return p.out.write(p.writeTRF)
	}
	return p.out.print(p.boards(), func(page *terminal.Page) {
		fixtures{p.app, p.event, p.book.Notation}.round(page, p.book, p.round, p.rows())
	})
}

// rows returns the round's boards, and then those who sit it out.
func (p *pairer) rows() []event.Match {
	return append(p.round.Rows(), grantedByes(p.event.Matches, p.stage, p.round.Number)...)
}

// writeTRF writes the file with its new round. A TRF stays as it was in all else.
func (p *pairer) writeTRF(w io.Writer) error {
	if p.book.Tie != nil && p.isTRF {
		if err := trf.CheckSquads(p.event, p.round.Rows()); err != nil {
			return p.within(err)
		}
	}
	after := p.event.Clone()
	after.Matches = append(after.Matches, p.round.Rows()...)
	report, err := trf.NewReport([]*event.Event{after}, p.book, p.allStated)
	if err != nil {
		return p.within(err)
	}
	text, ok := trf.Amend(string(p.data), report, p.round.Number)
	if !ok && p.isTRF { // one in UTF-16 becomes UTF-8
		if wide, err := charset.Decode(p.name, p.data, charset.UTF16); err == nil {
			text, ok = trf.Amend(wide, report, p.round.Number)
		}
	}
	if ok {
		_, err = io.WriteString(w, text)
		return err
	}
	return trf.Write(w, report)
}

// writeBack is the one output that may take the place of an input.
func (p *pairer) writeBack(path string) error {
	if path == "-" || !p.isTRF {
		return usage("pair.write_needs_trf")
	}
	old, err := os.Stat(path)
	if err == nil {
		err = replace(path, old, p.writeTRF)
	}
	if err != nil {
		return fileFault(path, err)
	}
	now, err := os.Stat(path)
	p.inputs = append(p.inputs, now)
	p.note("pair.written", "round", p.round.Number, "file", path)
	return fileFault(path, err)
}

func (p *pairer) fields() []records.Field {
	fields := []records.Field{{Name: "round", Value: p.round.Number}, {Name: "system", Value: p.event.Stages[p.stage-1].System}}
	if p.lots.drawn {
		fields = append(fields, records.Field{Name: "seed", Value: p.lots.seed})
	}
	return fields
}
