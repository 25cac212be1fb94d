package cli

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/prospects"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/outlook"
	"github.com/drawhall/drawhall/internal/terminal"
)

// A outlookRun is one run of the command outlook.
type outlookRun struct {
	*app
	*loaded
	out        *output
	options    outlook.Options
	whatIfs    []string
	entry      string // the name after --for
	top        int
	witness    string
	simulation outlook.Simulation
	lots       *lots
	limit      time.Duration
	deadline   time.Time
	ctx        context.Context // ends with Ctrl-C, after which what is known is still printed
}

// A sight is the outlook of one event, with the answers that were asked for.
type sight struct {
	prospects.Answers
	supposed []outlook.Supposition
}

func (a *app) outlookCommand() *cobra.Command {
	l := &outlookRun{app: a, limit: 10 * time.Second}
	cmd := &cobra.Command{
		Use: "outlook FILE",
		Example: `drawhall outlook results.csv
drawhall outlook results.csv --for Anan --top 2
drawhall outlook results.csv --if Anan=draw --if 'Boon v Chai=0-1'
drawhall outlook results.csv --for Anan --witness best --output dream.csv
drawhall outlook league.csv --rules premier-league --relegated 3 --forecast fitted`,
		Args: operands(1, 1),
	}
	flags := cmd.Flags()
	flags.StringVar(&l.entry, "for", "", "")
	countFlag(cmd, &l.top, "top")
	choiceFlag(cmd, &l.witness, "witness", "best", "worst")
	flags.StringArrayVar(&l.whatIfs, "if", nil, "")
	choiceFlag(cmd, &l.simulation.Model, "forecast", outlook.Equal, outlook.Ratings, outlook.Fitted)
	numberFlag(cmd, &l.simulation.Runs, "runs", 1, 100_000_000)
	l.lots = a.seedFlag(cmd)
	flags.BoolVar(&l.options.PointsOnly, "points-only", false, "")
	numberFlag(cmd, &l.options.Cycles, "complete", 1, 100)
	timeFlag(cmd, &l.limit)
	flags.BoolVar(&l.options.Explain, "explain", false, "")
	countFlag(cmd, &l.options.AfterRound, "after-round")
	countFlag(cmd, &l.options.Stage, "stage")
	source := a.sourceFlags(cmd, append([]string{"advance", "best", "promoted", "relegated", "rounds", "show", "system"}, rankingKeys...)...)
	source.teamsFlag(cmd)
	l.out = a.outputFlags(cmd, asXLSX)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if err := l.checkFlags(cmd); err != nil {
			return err
		}
		if l.loaded, err = source.load(args[0]); err != nil {
			return err
		}
		ctx, restore := signal.NotifyContext(cmd.Context(), os.Interrupt)
		defer restore()
		l.options.Show, l.ctx, l.deadline = l.show, ctx, time.Now().Add(l.limit)
		if done, err := l.runBrackets(); done || err != nil {
			return err
		}
		if l.entry != "" {
			return l.runFor()
		}
		return l.runPlaces()
	}
	return cmd
}

func (l *outlookRun) checkFlags(cmd *cobra.Command) error {
	for _, pair := range [...][2]string{{"witness", "for"}, {"runs", "forecast"}, {"seed", "forecast"}} {
		if cmd.Flags().Changed(pair[0]) && !cmd.Flags().Changed(pair[1]) {
			return usage("outlook.flag_needs", "flag", "--"+pair[0], "other", "--"+pair[1])
		}
	}
	switch {
	case l.top > 0 && l.entry == "" && l.simulation.Model == "":
		return usage("outlook.flag_needs", "flag", "--top", "other", "--for")
	case l.entry != "" && l.simulation.Model != "":
		return usage("outlook.flags_clash", "flag", "--forecast", "other", "--for")
	}
	return l.out.check()
}

// look returns an event's outlook, with the what-ifs in it.
func (l *outlookRun) look(e *event.Event) (s *sight, err error) {
	s = new(sight)
	if s.Outlook, err = outlook.New(e, l.book, l.options); err != nil {
		return nil, l.within(err)
	}
	if len(l.whatIfs) > 0 {
		options := l.options
		if options.Suppose, err = prospects.ReadWhatIfs(s.Outlook, l.book.Notation, l.whatIfs); err != nil {
			return nil, atFlag("--if", err)
		}
		if s.Outlook, err = outlook.New(e, l.book, options); err != nil {
			return nil, l.within(err)
		}
		s.supposed = options.Suppose
	}
	l.warn(l.within(s.Report.Warnings.Err()))
	return s, nil
}

func atFlag(flag string, err error) error {
	var faults fault.List
	faults.Take(fault.Place{File: flag}, err)
	return faults.Err()
}

// ask gives a question its share of the time that is left, and shows its progress.
func (l *outlookRun) ask(shares int, question func(context.Context, outlook.Effort)) {
	ctx, cancel := context.WithTimeout(l.ctx, time.Until(l.deadline)/time.Duration(shares))
	defer cancel()
	var percent atomic.Int64
	defer l.showProgress(func() string {
		return l.say("outlook.progress", "percent", percent.Load(), "seconds", max(time.Until(l.deadline).Round(time.Second).Seconds(), 0))
	})()
	question(ctx, outlook.Effort{Progress: func(done, total int) { percent.Store(int64(100 * done / total)) }})
}

func (l *outlookRun) runPlaces() error {
	if len(l.events) > 1 && len(l.whatIfs) > 0 {
		return usage("outlook.flag_needs", "flag", "--if", "other", "--event")
	}
	sights, questions := make([]*sight, len(l.events)), 1
	if l.simulation.Model != "" {
		l.lots.open().Draw(1) // chooses the seed, and reports it
		l.simulation.Seed, questions = l.lots.seed, 2
	}
	var answers []prospects.Answers
	for i, e := range l.events {
		s, err := l.look(e)
		if err != nil {
			return err
		}
		shares := questions * (len(l.events) - i)
		l.ask(shares, func(ctx context.Context, effort outlook.Effort) { s.Tables = s.Places(ctx, effort) })
		if l.simulation.Model != "" {
			l.ask(shares-1, func(ctx context.Context, effort outlook.Effort) {
				s.Forecast, err = s.Outlook.Forecast(ctx, s.Tables, l.simulation, effort)
			})
		}
		if err != nil {
			return l.within(err)
		}
		sights[i], answers = s, append(answers, s.Answers)
	}
	return l.print(sights, prospects.Places(answers, locale.English.Word), l.placesText)
}

func (l *outlookRun) runFor() error {
	e, entry, err := settings.Find(l.events, l.entry)
	if err != nil {
		return atFlag("--for", err)
	}
	s, err := l.look(e)
	if err != nil {
		return err
	}
	var p outlook.Prospect
	prospect := func(ctx context.Context, effort outlook.Effort) { p, err = s.Prospect(ctx, entry, effort) }
	if l.witness != "" {
		l.ask(1, prospect)
		if err != nil {
			return atFlag("--for", err)
		}
		return l.printWitness(s, p)
	}
	l.ask(4, prospect)
	if err != nil {
		return atFlag("--for", err)
	}
	s.Tables = []outlook.Table{{Prospects: []outlook.Prospect{p}}}
	if l.top == 0 {
		l.top = s.Top(entry)
	}
	var needs *outlook.Needs
	l.ask(1, func(ctx context.Context, effort outlook.Effort) { needs, err = s.Needs(ctx, entry, l.top, effort) })
	if err != nil {
		return atFlag("--top", err)
	}
	data := prospects.Needs(s.Outlook, needs, locale.English.Word)
	return l.print([]*sight{s}, data, func(page *terminal.Page, _ *sight) { l.needsText(page, needs, p) })
}

// print writes the answers. What the text says and a table has no room for goes
// to standard error.
func (l *outlookRun) print(sights []*sight, table records.Table, text func(*terminal.Page, *sight)) error {
	if format := l.out.format(); format == asCSV || format == asXLSX {
		for _, s := range sights {
			page := terminal.NewPage(l.stderr, false)
			l.supposing(page, s)
			l.notes(page, s)
		}
	}
	table.Fields = append([]records.Field{{Name: "rules", Value: l.book.Name}}, table.Fields...)
	return l.out.print(table, func(page *terminal.Page) {
		for _, s := range sights {
			l.position(page, s)
			text(page, s)
			l.notes(page, s)
		}
	})
}
