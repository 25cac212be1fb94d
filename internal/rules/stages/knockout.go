package stages

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
)

func (d *drawer) knockout() error {
	if err := d.room(1, knockout.Size(len(d.field))); err != nil {
		return err
	}
	if d.Plan.SeparateClubs && !slices.ContainsFunc(d.field, func(e knockout.Entrant) bool { return e.Club != "" }) {
		d.Warnings.Add(fault.Place{}, "draw.no_clubs")
	}
	lines := d.lines(d.field)
	d.Matches = lines.FirstRound(d.Number, false)
	d.warnOfGroupMates(lines)
	if d.Plan.Consolation == GroupLosers {
		if len(d.rest) < 2 {
			return fault.New("draw.no_group_losers")
		}
		d.Matches = append(d.Matches, d.lines(d.rest).FirstRound(d.Number, true)...)
	}
	_, err := d.extend()
	return err
}

// lines draws a bracket. Those who come from a single table need no lot.
func (d *drawer) lines(field []knockout.Entrant) knockout.Lines {
	if d.Plan.InOrder || d.Number > 1 && field[0].Group == "" && field[0].Feed.Kind != event.BestOf {
		return knockout.Ranked(field)
	}
	if !d.Plan.SeparateClubs {
		field = slices.Clone(field)
		for i := range field {
			field[i].Club = ""
		}
	}
	return knockout.Draw(field, d.urn)
}

// warnOfGroupMates reports those of one group who meet at once, and a winner
// and runner-up who share a half. The byes can force either.
func (d *drawer) warnOfGroupMates(lines knockout.Lines) {
	topLine := map[string]int{}
	for line, entrant := range lines {
		other, seen := topLine[entrant.Group]
		switch {
		case entrant.Group == "":
		case line%2 == 1 && lines[line-1].Group == entrant.Group:
			d.Warnings.Add(fault.Place{}, "draw.group_mates_meet", "group", entrant.Group, "match", d.Matches[line/2].ID)
		case entrant.Tier < 2 && seen && (other < len(lines)/2) == (line < len(lines)/2):
			d.Warnings.Add(fault.Place{}, "draw.top_two_together", "group", entrant.Group)
		}
		if entrant.Tier < 2 {
			topLine[entrant.Group] = line
		}
	}
}

// advance takes a knockout as far as its results, and those of the groups
// before it, allow.
func (d *drawer) advance() error {
	if d.Stage.System == event.Unstated && d.Plan.System == event.Unstated {
		d.note(phrase.New("draw.taken_as_knockout"))
	}
	if d.Plan.Consolation == GroupLosers && !slices.ContainsFunc(d.Matches, knockout.InConsolation) {
		return fault.New("draw.consolation_too_late")
	}
	if err := fillPlaces(d.event, d.book, d.Number, d.Matches); err != nil {
		return err
	}
	bracket, err := d.extend()
	if err != nil {
		return err
	}
	if level := bracket.Level(); len(level) > 0 {
		return level
	}
	d.Warnings = append(d.Warnings, Review(d.Apply(d.event), d.book)...)
	if champion := bracket.Main.Final().Winner().Entry; champion != event.Nobody {
		d.note(phrase.New("draw.champion", "name", d.event.Entry(champion).Name))
	}
	return nil
}

// extend gives the stage the plan's options, and the matches that follow from
// those it has.
func (d *drawer) extend() (*knockout.Bracket, error) {
	losers := d.Plan.Consolation == FirstRoundLosers
	if losers && !d.Stage.Consolation && slices.ContainsFunc(d.Matches, knockout.InConsolation) {
		return nil, fault.New("draw.consolation_twice")
	}
	d.Stage.System = event.Knockout
	d.Stage.ThirdPlace = d.Stage.ThirdPlace || d.Plan.ThirdPlace
	d.Stage.Consolation = d.Stage.Consolation || losers
	bracket, err := knockout.Read(d.Apply(d.event), d.Number)
	switch {
	case err != nil:
		return nil, err
	case d.Plan.ThirdPlace && (bracket.Third == nil || d.Step == Drawn && len(d.field) == 3):
		return nil, fault.New("draw.no_third_place")
	case losers && bracket.Consolation == nil:
		return nil, fault.New("draw.no_first_round_losers")
	case d.Stage.Consolation && d.Stage.ThirdPlace && len(bracket.Main) == 2:
		return nil, fault.New("draw.consolation_is_third_place")
	}
	d.Matches = bracket.Advance(d.Plan.Ahead)
	return bracket, nil
}
