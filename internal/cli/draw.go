package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/infer"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/swiss"
	"github.com/drawhall/drawhall/internal/terminal"
)

// A drawView is a file's events after one step each, ready to be printed.
type drawView struct {
	*app
	*loaded
	lots  *lots
	steps []step
}

// A step is a draw, with the event as it leaves it.
type step struct {
	*system.Draw
	event *event.Event
}

func (a *app) drawCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "draw ENTRIES | --from SHEET",
		Example: `drawhall draw names.txt --output sheet.xlsx
drawhall draw players.csv --varma --cycles 2
drawhall draw teams.csv --system groups --groups 7 --output groups.csv
drawhall draw --from groups.csv --rules bwf-21 --system knockout --advance 2 --output cup.csv
drawhall draw --from cup.csv --rules bwf-21 --output cup2.csv
drawhall draw players.csv --system swiss --rounds 5 --output round1.csv
drawhall draw --from round1.csv --absent Anan=1/2 --output round2.csv
drawhall draw --from league.csv --rules scotland --system split --split 6 --after-round 30`,
		Args: operands(0, 1),
	}
	from := cmd.Flags().String("from", "", "")
	readPlan := planFlags(cmd)
	requests := requestFlags(cmd)
	cmd.Flags().StringArrayVar(&requests.enter, "enter", nil, "")
	view := &drawView{app: a, lots: a.seedFlag(cmd)}
	source := a.sourceFlags(cmd, append([]string{"bye", "apart"}, rankingKeys...)...)
	out := a.sheetFlags(cmd)

	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		if (*from == "") == (len(args) == 0) {
			return usage("draw.entries_or_sheet")
		}
		plan := readPlan()
		whole := plan // with what the entries make plain
		if *from == "" {
			view.loaded, err = source.loadEntries(args[0])
		}
		if view.loaded != nil && err == nil {
			whole = stages.AsListed(view.events[0], plan)
		}
		if err := cmp.Or(checkPlanFlags(cmd, whole), err); err != nil {
			return err
		}
		if *from != "" {
			view.loaded, err = source.load(*from)
		}
		if err != nil {
			return err
		}
		for _, e := range view.events {
			infer.ForPlan(e, plan)
		}
		if err := requests.apply(view.events, stages.Number(view.events[0], view.book, plan)); err != nil {
			return err
		}
		if err := view.draw(plan); err != nil {
			return err
		}
		if (requests.any() || plan.Has(swiss.Rounds)) && view.steps[0].Round == nil {
			return usage("pair.only_in_swiss")
		}
		return view.print(out)
	}
	return cmd
}

// loadEntries reads a file of entries as events that have no matches yet.
func (s *source) loadEntries(path string) (*loaded, error) {
	name, data, err := s.app.read(path, intake.MaxFileSize)
	if err != nil {
		return nil, err
	}
	return s.readEntries(name, data)
}

func (s *source) readEntries(name string, data []byte) (*loaded, error) {
	resolved, err := s.resolve()
	if err != nil {
		return nil, err
	}
	t := &loaded{name: name, book: &resolved.Book, stated: s.lines}
	opts := *s.intake
	opts.NoPairs = t.book.Notation.Sport != nil && !t.book.Notation.Traits().Pairs
	opts.Teams = opts.Teams || t.book.Tie != nil
	var warnings fault.List
	if t.all, warnings, err = intake.ReadEntries(name, data, opts); err != nil {
		return nil, err
	}
	if err := opts.Columns.Unfollowed(); err != nil {
		return nil, t.within(err)
	}
	s.app.warn(warnings)
	others, err := t.choose(s.event)
	if err != nil {
		return nil, err
	}
	return t, resolved.Apply(t.events, others)
}

// draw takes each chosen event a step on. One may wait for its results while
// others go ahead, but if none can move, that is a fault.
func (v *drawView) draw(plan system.Plan) error {
	var faults, warnings fault.List
	did := map[system.Step]bool{}
	for _, e := range v.events {
		d, err := stages.Next(e, v.book, plan, v.lots.open())
		if err != nil {
			faults = append(faults, v.about(e, fault.Of(err))...)
			continue
		}
		after := v.book.WithRubbers(d.Apply(e))
		v.all[slices.Index(v.all, e)], did[d.Step] = after, true
		v.steps = append(v.steps, step{d, after})
		warnings = append(warnings, v.about(e, append(d.Warnings, stages.Clashes(d, e)...))...)
	}
	switch {
	case len(faults) > 0:
		return faults
	case did[system.Waiting] && !did[system.Drawn] && !did[system.Continued]:
		return warnings
	}
	v.warn(warnings)
	return nil
}

// about names the file in faults that have no place, and the event if the file
// has several.
func (v *drawView) about(e *event.Event, faults fault.List) fault.List {
	faults = v.within(faults.Err())
	for i, f := range faults {
		if len(v.all) > 1 {
			faults[i] = fault.New("draw.in_event", "event", e.Name, "fault", f.Phrase).At(f.Place)
		}
	}
	return faults
}

// print writes the sheet. If that is for a program or a file, people are still
// shown the draw, out of the way of the data.
func (v *drawView) print(out *output) error {
	stated := v.settingsFor(out)
	err := out.printSheet(v.all, v.book.Notation, stated, func(page *terminal.Page) { v.text(page, true) }, v.fields()...)
	switch {
	case err != nil:
		return err
	case out.format() == asText:
		v.suggestSheet()
		return nil
	}
	beside := v.stderr
	if out.path != "-" && out.named == "" {
		beside = v.stdout
	}
	page := terminal.NewPage(beside, inColour(beside))
	v.text(page, false)
	if out.path != "-" {
		page.Gap()
		page.Line(terminal.Plain, v.say("draw.written", "file", out.path))
		// The next command asks for a rulebook that is missing, and for nothing else.
		beyondRules := slices.ContainsFunc(stated, func(line settings.Line) bool { return line.Key != "rules" })
		if slices.ContainsFunc(v.all, hasBonuses) && out.format() != asTRF {
			v.note("pair.bonuses_left")
		}
		if beyondRules && (out.format() == asCSV || out.format() == asJSON) {
			v.noteSettingsLeft(stated)
		}
	}
	return nil
}

func (v *drawView) suggestSheet() {
	var seed any = ""
	if v.lots.drawn {
		seed = v.lots.seed
	}
	if slices.ContainsFunc(v.steps, func(s step) bool { return s.Step != system.Finished }) {
		v.inform("")
		v.note("draw.to_sheet", "seed", seed)
	}
}
