package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/stages"
)

// planFlags adds a flag for each field of a plan.
func planFlags(cmd *cobra.Command) *stages.Plan {
	p, flags := new(stages.Plan), cmd.Flags()
	choiceFlag(cmd, &p.System, "system", stages.Systems()...)
	flags.BoolVar(&p.InOrder, "in-order", false, "")
	calendarFlags(cmd, &p.Calendar)
	flags.BoolVar(&p.Varma, "varma", false, "")
	countFlag(cmd, &p.Groups, "groups")
	countFlag(cmd, &p.GroupSize, "group-size")
	countFlag(cmd, &p.Advance, "advance")
	countFlag(cmd, &p.Best, "best")
	countFlag(cmd, &p.AfterRound, "after-round")
	flags.BoolVar(&p.SeparateClubs, "separate-clubs", false, "")
	flags.BoolVar(&p.ThirdPlace, "third-place", false, "")
	choiceFlag(cmd, &p.Consolation, "consolation", stages.FirstRoundLosers, stages.GroupLosers)
	flags.BoolVar(&p.Ahead, "ahead", false, "")
	swissFlags(cmd, &p.Setup)
	gradeFlag(cmd, &p.Bar, "bar")
	gradeFlag(cmd, &p.Floor, "floor")
	flags.BoolVar(&p.NoHandicap, "no-handicap", false, "")
	flags.BoolVar(&p.LowerByTable, "lower-by-table", false, "")
	countFlag(cmd, &p.Games, "games")
	flags.BoolVar(&p.UntilDecided, "until-decided", false, "")
	flags.Func("places", "", func(text string) (err error) { p.Places, err = parsePlaces(text); return err })
	flags.StringVar(&p.Group, "group", "", "")
	flags.BoolVar(&p.Mixed, "mixed", false, "")
	return p
}

func parsePlaces(text string) (places [2]int, err error) {
	for i, part := range strings.SplitN(text, "-", len(places)) {
		if places[i], err = strconv.Atoi(part); err != nil || places[i] < max(places[0], 1) {
			return places, fault.New("draw.bad_places", "value", text)
		}
	}
	return places, nil
}

// checkPlanFlags refuses a flag that the draw would pass over in silence.
func checkPlanFlags(cmd *cobra.Command, system event.System) error {
	given := cmd.Flags().Changed
	if !given("from") {
		system = cmp.Or(system, event.RoundRobin)
		for _, flag := range []string{"advance", "best", "after-round", "entries", "enter"} {
			if given(flag) {
				return usage("draw.needs_from", "flag", "--"+flag)
			}
		}
	}
	for _, pair := range [][2]string{{"groups", "group-size"}, {"varma", "in-order"}, {"separate-clubs", "in-order"}, {"games", "cycles"}} {
		if given(pair[0]) && given(pair[1]) {
			return usage("draw.either", "flag", "--"+pair[0], "other", "--"+pair[1])
		}
	}
	if system == stages.Groups && !given("groups") && !given("group-size") {
		return usage("draw.how_many_groups")
	}
	var err error
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		systems := stages.SystemsWith(flag.Name)
		stepsOn := system == event.Unstated && slices.Contains([]string{"ahead", "third-place", "consolation", "rounds"}, flag.Name)
		if err == nil && systems != nil && !stepsOn && !slices.Contains(systems, system) {
			err = usage("draw.other_system", "flag", "--"+flag.Name, "systems", strings.ReplaceAll(strings.Trim(fmt.Sprint(systems), "[]"), " ", "|"))
		}
	})
	return err
}
