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
		values[i] = optionFlag(cmd, option)
	}
	return func() system.Plan {
		plan := system.Plan{System: name}
		for i, option := range options {
			plan = plan.With(option, values[i]())
		}
		return plan
	}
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

func parsePlaces(text string) (places [2]int, err error) {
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
	options := slices.DeleteFunc(terminalOptions(), func(o system.Option) bool { return !given(o.Name) })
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
			return usage("draw.other_system", "flag", "--"+option.Name, "systems", systemsWith(option))
		}
	}
	return nil
}

func systemsWith(option system.Option) string {
	var names []string
	for _, declared := range stages.Systems() {
		if declared.Takes(option) {
			names = append(names, string(declared.Name))
		}
	}
	return strings.Join(names, "|")
}
