package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/robinx"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/terminal"
)

const (
	asXML     = "xml"
	usualTime = 4 * time.Second
	maxWalks  = 64
)

// A scheduling is one run of the command calendar.
type scheduling struct {
	*app
	cmd    *cobra.Command
	source *source
	lots   *lots
	out    *output

	time        time.Duration
	steps, keep int
	score, from string
}

func (a *app) calendarCommand() *cobra.Command {
	s := &scheduling{app: a, time: usualTime}
	s.cmd = &cobra.Command{
		Use: "calendar FILE",
		Example: `drawhall calendar league.txt -o season.xlsx
drawhall calendar league.xlsx --steps 5M --seed 1
drawhall calendar league.txt --score by-hand.csv
drawhall calendar league.txt --from season.xlsx --keep 12 -o spring.xlsx
drawhall calendar league.txt -o instance.xml
drawhall calendar instance.xml --time 60s -o solution.xml`,
		Args: operands(1, 1),
		RunE: func(_ *cobra.Command, args []string) error { return s.run(args[0]) },
	}
	flags := s.cmd.Flags()
	flags.Func("time", "", s.setTime)
	flags.Func("steps", "", s.setSteps)
	s.lots = a.seedFlag(s.cmd)
	flags.StringVar(&s.score, "score", "", "")
	flags.StringVar(&s.from, "from", "", "")
	numberFlag(s.cmd, &s.keep, "keep", 0, calendar.MaxRounds)
	s.source = a.sourceFlags(s.cmd)
	s.source.anyRules, s.source.intake.Fixtures = true, true
	s.out = a.outputFlags(s.cmd, asXLSX, asXML)
	return s.cmd
}

// setTime takes "90s", "5m", or seconds alone.
func (s *scheduling) setTime(text string) (err error) {
	if s.time, err = time.ParseDuration(text); err != nil {
		s.time, err = time.ParseDuration(text + "s")
	}
	if err != nil || s.time <= 0 {
		return fault.New("calendar.bad_time", "text", text)
	}
	return nil
}

// setSteps takes "500000", "500k" or "20M".
func (s *scheduling) setSteps(text string) (err error) {
	s.steps, err = strconv.Atoi(strings.NewReplacer("k", "000", "M", "000000").Replace(text))
	if err != nil || s.steps < 1 || s.steps > 1e15 {
		return fault.New("calendar.bad_steps", "text", text)
	}
	return nil
}

func (s *scheduling) run(path string) error {
	given := s.cmd.Flags().Changed
	for _, pair := range [][2]string{{"time", "steps"}, {"score", "from"}, {"score", "time"}, {"score", "steps"}} {
		if given(pair[0]) && given(pair[1]) {
			return usage("calendar.either", "flag", "--"+pair[0], "other", "--"+pair[1])
		}
	}
	if given("keep") && s.from == "" {
		return usage("calendar.keep_needs_from")
	}
	name, data, err := s.read(path, robinx.MaxBytes)
	if err != nil {
		return err
	}
	if robinx.Is(data) {
		return s.instance(name, data)
	}
	return s.league(name, data)
}

// search runs one under the flags' budget, until Ctrl-C at the latest, and shows its progress.
func (s *scheduling) search(run func(context.Context, calendar.Budget)) error {
	if err := s.out.check(); err != nil { // before the wait, not after it
		return err
	}
	s.lots.open().Draw(1) // reports the seed
	ctx, restore := signal.NotifyContext(s.cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer restore()
	var best atomic.Pointer[calendar.Cost]
	start := time.Now()
	budget := calendar.Budget{Steps: s.steps, Found: func(c calendar.Cost) { best.Store(&c) }}
	if s.steps == 0 {
		budget.Walks = min(runtime.GOMAXPROCS(0), maxWalks)
		budget.Spent = func() float64 { return float64(time.Since(start)) / float64(s.time) }
	}
	stop := s.showProgress(func() string {
		if c := best.Load(); c != nil {
			return s.say("calendar.progress", "seconds", int(time.Since(start).Seconds()), "hard", c.Hard, "soft", c.Soft)
		}
		return ""
	})
	run(ctx, budget)
	stop()
	if ctx.Err() != nil {
		s.note("calendar.stopped")
	}
	return nil
}

// showProgress rewrites one line of a terminal until it is stopped, and then clears it.
func (a *app) showProgress(line func() string) (stop func()) {
	if !isTerminal(a.stderr) {
		return func() {}
	}
	done, cleared := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(cleared)
		for tick, width := time.Tick(250*time.Millisecond), 0; ; {
			select {
			case <-tick:
				text := line()
				width = max(width, terminal.Width(text))
				fmt.Fprint(a.stderr, text, strings.Repeat(" ", width-terminal.Width(text)), "\r")
			case <-done:
				fmt.Fprint(a.stderr, "\r", strings.Repeat(" ", width), "\r")
				return
			}
		}
	}()
	return func() {
		close(done)
		<-cleared
	}
}
