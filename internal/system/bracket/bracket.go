// Package bracket has the systems that are played in a bracket.
package bracket

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/system"
)

// Name is the system's.
const Name event.System = "knockout"

// Who may play on in a consolation bracket.
const (
	FirstRoundLosers = "first-round"
	GroupLosers      = "groups"
)

// The options of a knockout.
var (
	SeparateClubs = system.Option{Name: "separate-clubs", Orders: true, Excludes: []string{system.InOrder.Name}}
	ThirdPlace    = system.Option{Name: "third-place", Continuing: true}
	NewLots       = system.Option{Name: "new-lots", LaterOnly: true, Doors: system.DeskOnly} // although an outline is kept
	Consolation   = system.Option{
		Name: "consolation", Kind: system.Choice, Continuing: true,
		Choices: []string{FirstRoundLosers, GroupLosers}, LaterChoices: []string{GroupLosers},
	}
	DownTo    = system.Option{Name: "down-to", Flag: "places", Kind: system.Count, Continuing: true, Rare: true}
	Legs      = system.Option{Name: "legs", Kind: system.Count, Max: 2, Rare: true}
	AwayGoals = system.Option{Name: "away-goals", Continuing: true, Rare: true}
)

// Knockout sends each winner on and each loser home.
type Knockout struct{ system.Table }

// Declare implements [system.System].
func (Knockout) Declare() system.Declaration {
	return system.Declaration{
		Name:   Name,
		Traits: event.Traits{Bracket: true, Keeps: []string{"third-place", "consolation", "places", "legs", "away-goals"}},
		Options: []system.Option{
			system.Advance, system.Best, SeparateClubs, system.InOrder, Consolation, ThirdPlace,
			DownTo, Legs, AwayGoals, NewLots, system.AfterRound, system.Ahead, system.ByLot,
		},
		Grows: true,
	}
}

// Draw implements [system.System].
func (Knockout) Draw(d *system.Drawer) error {
	if err := keepLegs(d); err != nil {
		return err
	}
	withLosers := d.Plan.Text(Consolation) == GroupLosers
	field, rest, err := d.Qualify(system.Qualifying{Places: d.Plan.Has(system.Ahead), Rest: withLosers})
	if err != nil {
		return err
	}
	all := slices.Concat(field, rest)
	if err := drawOpening(d, field, all); err != nil {
		return err
	}
	switch {
	case withLosers && len(rest) < 2:
		return fault.New("draw.no_group_losers")
	case withLosers:
		d.Matches = append(d.Matches, drawLines(d, event.Consolation, rest, all).FirstLegs(d.Number, d.Stage, event.Consolation)...)
	}
	if d.Plan.Has(ThirdPlace) && len(field) == 3 {
		return fault.New("draw.no_third_place")
	}
	_, err = extend(d)
	return err
}

// keepLegs gives the stage the legs of its plan.
func keepLegs(d *system.Drawer) error {
	switch legs := d.Plan.Count(Legs); {
	case legs > Legs.Max:
		return fault.New("draw.too_many_legs").At(fault.Place{Field: Legs.Name})
	case legs > 1 && d.Book != nil && d.Book.Notation.Traits().Sets:
		return fault.New("draw.legs_in_sets").At(fault.Place{Field: Legs.Name})
	case legs > 1:
		d.Stage.Legs = legs
	}
	return nil
}

// drawOpening draws the first round of a bracket's main tree.
func drawOpening(d *system.Drawer, field, all []knockout.Entrant) error {
	rounds := 1 // of as many matches as there are lines
	part := knockout.OpeningOf(d.Stage)
	if part == event.Winners || d.Stage.Legs > 1 {
		rounds = 2
	}
	if err := d.CheckSize(rounds, knockout.Size(len(field))); err != nil {
		return err
	}
	if d.Plan.Has(SeparateClubs) && !slices.ContainsFunc(field, func(e knockout.Entrant) bool { return e.Club != "" }) {
		d.Warnings.Add(fault.Place{}, "draw.no_clubs")
	}
	lines := drawLines(d, part, field, all)
	if err := obey(d, lines); err != nil {
		return err
	}
	d.Matches = lines.FirstLegs(d.Number, d.Stage, part)
	warnOfGroupMates(d, lines)
	return nil
}

// drawLines draws a part of a bracket, unless an outline has its lines. Those who come
// from a single table need no lot.
func drawLines(d *system.Drawer, part event.Part, field, all []knockout.Entrant) knockout.Lines {
	if lines := keptLines(d.Outline, part, field, all); lines != nil {
		if part != event.Consolation {
			d.Note(phrase.New("outline.lines_kept"))
		}
		return lines
	}
	if slices.ContainsFunc(d.Outline, func(m event.Match) bool { return m.Node.Part == part }) {
		d.Warnings.Add(fault.Place{}, "outline.other_field")
	}
	if d.Plan.Has(system.InOrder) || d.Number > 1 && field[0].Group == "" && field[0].Feed.Kind != event.BestOf {
		return knockout.Ranked(field)
	}
	if !d.Plan.Has(SeparateClubs) {
		field = slices.Clone(field)
		for i := range field {
			field[i].Club = ""
		}
	}
	return knockout.Draw(field, d.Urn)
}

// warnOfGroupMates reports those of one group who meet at once, and a winner
// and runner-up who share a half. The byes can force either.
func warnOfGroupMates(d *system.Drawer, lines knockout.Lines) {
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

// Clashes reports the clubmates who meet at once, if they were to be kept apart.
func (Knockout) Clashes(d *system.Draw, e *event.Event) (faults fault.List) {
	for _, m := range d.Matches {
		if club := system.SharedClub(e, &m); club != "" && d.Plan.Has(SeparateClubs) {
			faults.Add(fault.Place{}, "draw.clubmates_meet", "club", club, "names", e.Names(m.Sides[:]), "match", m.ID)
		}
	}
	return faults
}
