package cli

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

// planFlags adds a flag for each option that a system declares. The function that it
// returns gives the plan, once the flags are read.
func planFlags(cmd *cobra.Command) func() system.Plan {
	var name event.System
	choiceFlag(cmd, &name, "system", stages.Names()...)
	options := terminalOptions()
	values := make([]func() any, len(options))
	for i, option := range options {
		if option.Flag == "" {
			values[i] = optionFlag(cmd, option)
		}
	}
	return func() system.Plan {
		plan := system.Plan{System: name}
		for i, option := range options {
			if option.Flag == "" {
				plan = plan.With(option, values[i]())
			}
		}
		return withSharedFlags(plan, options)
	}
}

// withSharedFlags gives the last of a flag's places to the option that borrows the flag, unless the plan's system owns it.
func withSharedFlags(plan system.Plan, options []system.Option) system.Plan {
	for _, option := range options {
		owner := system.Option{Name: option.Flag}
		if option.Flag != "" && plan.Has(owner) && !stages.Declared(plan.System).Takes(owner) {
			places := plan.Places(owner)
			plan = plan.With(owner, nil).With(option, slices.Max(places[:]))
		}
	}
	return plan
}

func terminalOptions() []system.Option {
	return slices.DeleteFunc(stages.Options(), func(o system.Option) bool { return o.Doors == system.DeskOnly })
}

// optionFlag adds the flag of an option, and returns a function that gives its value.
func optionFlag(cmd *cobra.Command, option system.Option) func() any {
	flags, name := cmd.Flags(), option.Name
	switch option.Kind {
	case system.Count:
		var count int
		if option.Max > 0 {
			numberFlag(cmd, &count, name, 1, option.Max)
		} else {
			countFlag(cmd, &count, name)
		}
		return func() any { return count }
	case system.Choice:
		var choice string
		choiceFlag(cmd, &choice, name, option.Choices...)
		return func() any { return choice }
	case system.Group:
		group := flags.String(name, "", "")
		return func() any { return *group }
	case system.Grade:
		var grade event.Grade
		gradeFlag(cmd, &grade, name)
		return func() any { return grade.String() }
	case system.Places:
		var places [2]int
		flags.Func(name, "", func(text string) (err error) {
			places, err = parsePlaces(text)
			return err
		})
		return func() any { return places }
	}
	on := flags.Bool(name, false, "")
	return func() any { return *on }
}

const allPlaces = "all"

func parsePlaces(text string) (places [2]int, err error) {
	if text == allPlaces {
		return [2]int{1, system.AllPlaces}, nil
	}
	for i, part := range strings.SplitN(text, "-", len(places)) {
		places[i], err = strconv.Atoi(part)
		if err != nil || places[i] < max(places[0], 1) {
			return places, fault.New("draw.bad_places", "value", text)
		}
	}
	return places, nil
}

// checkPlanFlags refuses a flag that the draw would pass over in silence.
func checkPlanFlags(cmd *cobra.Command, plan system.Plan) error {
	given := cmd.Flags().Changed
	options := slices.DeleteFunc(terminalOptions(), func(o system.Option) bool {
		return !given(o.FlagName()) || (o.Flag != "" || o.Kind == system.Places) && !plan.Has(o)
	})
	if !given("from") {
		plan.System = cmp.Or(plan.System, stages.Usual)
		needSheet := []string{"entries", "enter"}
		for _, option := range options {
			if option.LaterOnly {
				needSheet = append(needSheet, option.Name)
			}
		}
		if at := slices.IndexFunc(needSheet, given); at >= 0 {
			return usage("draw.needs_from", "flag", "--"+needSheet[at])
		}
	}
	for _, option := range options {
		if at := slices.IndexFunc(option.Excludes, given); at >= 0 {
			return usage("draw.either", "flag", "--"+option.Name, "other", "--"+option.Excludes[at])
		}
	}
	if s := stages.Find(plan.System); s != nil {
		if err := s.Check(plan); err != nil {
			return usageError{err}
		}
	}
	for _, option := range options {
		continues := plan.System == event.Unstated && option.Continuing
		if !continues && !stages.Declared(plan.System).Takes(option) {
			return usage("draw.other_system", "flag", "--"+option.FlagName(), "systems", systemsWith(option))
		}
	}
	return nil
}

func systemsWith(option system.Option) string {
	var names []string
	for _, declared := range stages.Systems() {
		if slices.ContainsFunc(declared.Options, func(o system.Option) bool { return o.FlagName() == option.FlagName() }) {
			names = append(names, string(declared.Name))
		}
	}
	return strings.Join(names, "|")
}
