package cli

import (
	"context"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/sport/laws"
	"github.com/drawhall/drawhall/internal/terminal"
)

// A scorer is one run of the command score.
type scorer struct {
	*app
	settings             *settingFlags
	singles, toss, calls bool
	lots                 *lots
	out                  *output

	traits    *sport.Traits
	statement string // of the format
	umpire    laws.Umpire
	named     bool // the players have names of their own
	opening   badminton.Match
	sheet     scoresheet.Sheet
}

// A scoreView shows a match as it goes on.
type scoreView interface {
	show(m badminton.Match, cause scoreOrder)
	prompt()
}

func (a *app) scoreCommand() *cobra.Command {
	s := &scorer{app: a}
	cmd := &cobra.Command{
		Use: "score [HOME AWAY]",
		Example: `drawhall score
drawhall score --rules bwf-21 "Anan / Boon" "Chai / Dao" --calls
drawhall score --scoring "best of 3 to 15, cap 18" --singles --toss
drawhall score --rules table-tennis Anan Chai
drawhall score --rules bwf-15 --format json < rallies.txt`,
		Args: operands(0, 2),
		RunE: func(_ *cobra.Command, sides []string) error { return s.run(sides) },
	}
	s.settings = a.settingFlags(cmd, "rules", "scoring")
	cmd.Flags().BoolVar(&s.singles, "singles", false, "")
	cmd.Flags().BoolVar(&s.calls, "calls", false, "")
	cmd.Flags().StringVar(&s.umpire.Court, "court", "", "")
	cmd.Flags().BoolVar(&s.toss, "toss", false, "")
	s.lots, s.out = a.seedFlag(cmd), a.outputFlags(cmd)
	return cmd
}

func (s *scorer) run(sides []string) error {
	notation, err := s.notation()
	if err != nil {
		return err
	}
	s.traits, s.statement = notation.Traits(), notation.Scoring.String()
	s.singles = s.singles || !s.traits.Pairs
	if err := s.name(sides); err != nil {
		return err
	}
	rules, _ := scoresheet.RulesOf(notation)
	opening, err := s.open(rules)
	if err != nil {
		return err
	}
	s.opening, s.sheet = opening, scoresheet.New(opening)

	input := s.stdin
	if file, ok := input.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			s.inputs = append(s.inputs, info)
		}
	}
	var views []scoreView
	if s.out.path != "-" {
		// The file appears when the input ends, so an interrupt must end the input, not the program.
		interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer stop()
		input = until(interrupted, input)
		if isTerminal(s.stdin) {
			views = append(views, s.textView(s.stderr, inColour(s.stderr)))
		}
	}
	return s.out.write(func(w io.Writer) error {
		view := s.dataView(w)
		if s.out.format() == asText {
			view = s.textView(w, s.out.path == "-" && inColour(s.stdout))
		}
		return s.converse(input, w, append(views, view))
	})
}

// name gives the players the names on the command line, or else their labels.
func (s *scorer) name(sides []string) error {
	if len(sides) == 1 {
		return usage("score.one_side")
	}
	s.named = len(sides) > 0
	if !s.named {
		sides = []string{"P1/P2", "P3/P4"}
		if s.singles {
			sides = []string{"P1", "P3"}
		}
	}
	var seen []string
	for side, text := range sides {
		for name := range strings.SplitSeq(text, "/") {
			name = strings.Join(strings.Fields(name), " ")
			if spelling(name) == "" {
				return usage("score.bad_side", "side", text)
			}
			if slices.Contains(seen, spelling(name)) {
				return usage("score.namesakes", "name", name)
			}
			seen = append(seen, spelling(name))
			s.umpire.Players[side] = append(s.umpire.Players[side], name)
		}
		if len(s.umpire.Players[side]) > 2 {
			return usage("score.bad_side", "side", text)
		}
	}
	players := len(s.umpire.Players[badminton.Home])
	if players != len(s.umpire.Players[badminton.Away]) || s.singles && players > 1 {
		return usage("score.uneven_sides")
	}
	s.singles = players == 1
	return nil
}

// open returns the match before its first rally.
func (s *scorer) open(rules scoresheet.Rules) (badminton.Match, error) {
	if s.lots.cmd.Flags().Changed("seed") && !s.toss {
		return badminton.Match{}, usage("score.seed_without_toss")
	}
	blank, err := rules.Blank(!s.singles)
	m, players := blank.Match(), len(s.umpire.Players[badminton.Home])
	if err == nil && s.toss {
		urn := s.lots.open()
		m, err = m.Apply(badminton.Action{
			Kind: badminton.Serve, Side: badminton.Side(urn.Draw(2)), Slot: urn.Draw(players), Receiver: players - 1,
		})
	}
	return m, laws.Fault(err)
}

func isScoredByRallies(n sport.Notation) bool { return n.Traits().Pad && n.Traits().Sets }

func (s *scorer) notation() (sport.Notation, error) {
	notByRallies := func(name string) error {
		names := slices.DeleteFunc(settings.Names(), func(name string) bool { return !isScoredByRallies(settings.Book(name).Notation) })
		return usage("score.not_by_rallies", "name", name, "names", strings.Join(names, ", "))
	}
	for _, line := range s.settings.lines {
		if _, builtin := settings.Builtin(line.Value); line.Key == "rules" && !builtin && !isFile(line.Value) {
			return sport.Notation{}, notByRallies(line.Value)
		}
	}
	resolved, err := s.settings.resolve([]settings.Line{{Key: "rules", Value: "simple"}})
	if err != nil {
		return sport.Notation{}, err
	}
	if !isScoredByRallies(resolved.Book.Notation) {
		return sport.Notation{}, notByRallies(resolved.Book.Name)
	}
	return resolved.Book.Notation, nil
}

// converse obeys the input line by line, until it ends or says to stop. A line
// that cannot be obeyed is reported and changes nothing.
func (s *scorer) converse(input io.Reader, w io.Writer, views []scoreView) error {
	words := s.vocabulary()
	show := func(cause scoreOrder) {
		for _, view := range views {
			view.show(s.sheet.Match(), cause)
		}
	}
	show(scoreOrder{word: "start"})

	lines := newLineReader(input)
	for number := 1; !s.dialogIsOver(); number++ {
		for _, view := range views {
			view.prompt()
		}
		if err := flush(w); err != nil {
			return err
		}
		line, err := lines.next()
		if err != nil {
			show(scoreOrder{word: "end"})
			return fileFault(stdinName, ignoreEOF(err))
		}
		if spelling(line) == "" {
			continue
		}
		order, err := words.read(line)
		if err == nil {
			err = s.obey(order)
		}
		switch {
		case err != nil:
			s.complain(err, number)
		case order.word == "help":
			s.explain(terminal.NewPage(s.stderr, inColour(s.stderr)))
		default:
			show(order)
		}
		if order.word == "0" {
			break
		}
	}
	return nil
}

func (s *scorer) obey(order scoreOrder) (err error) {
	if order.action.Kind != "" {
		s.sheet, err = s.sheet.Apply(scoresheet.Tap{Action: order.action})
	}
	return err
}

// complain names the line, unless it was typed this moment.
func (s *scorer) complain(err error, line int) {
	var faults fault.List
	if isTerminal(s.stdin) {
		faults.Take(fault.Place{}, err)
	} else {
		faults.Take(fault.Place{File: stdinName, Line: line}, err)
	}
	s.inform(s.lang.Fault(faults[0]))
}

// isPlain reports whether the text is the plain dialog, which scripts rely on byte for byte.
func (s *scorer) isPlain() bool {
	return s.traits.IsBWF() && s.opening.Format() == badminton.Simple() && !s.singles && !s.named && !s.calls
}

// dialogIsOver holds for the plain dialog alone: every other view waits after
// the last rally, which may yet be undone.
func (s *scorer) dialogIsOver() bool {
	return s.isPlain() && s.out.format() == asText && s.sheet.Match().Over()
}

// flush sends on what is buffered, since the other end waits for it before it writes more.
func flush(w io.Writer) error {
	if buffer, ok := w.(interface{ Flush() error }); ok {
		return buffer.Flush()
	}
	return nil
}
