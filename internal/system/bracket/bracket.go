// Package bracket has the systems that are played in a bracket.
package bracket

import (
	"cmp"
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
	GroupLosers      = "groups" // two [Brackets], of which only the upper has a match for third place
)

// The options of a knockout.
var (
	SeparateClubs = system.Option{Name: "separate-clubs", Orders: true, Excludes: []string{system.InOrder.Name}}
	ThirdPlace    = system.Option{Name: "third-place", Continuing: true}
	NewLots       = system.Option{Name: "new-lots", LaterOnly: true, Doors: system.DeskOnly} // although an outline is kept
	Consolation   = system.Option{
		Name: "consolation", Kind: system.Choice, Continuing: true,
		Choices: []string{FirstRoundLosers, GroupLosers}, Unlisted: []string{GroupLosers},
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
		Traits: event.Traits{Bracket: true, Keeps: []string{"third-place", "consolation", "places", "legs", "away-goals", "brackets", "qualifiers"}},
		Options: []system.Option{
			system.Advance, system.Best, Brackets, SeparateClubs, system.InOrder, Consolation, ThirdPlace,
			AdvanceLower, Qualifiers, system.Direct, DownTo, Legs, AwayGoals, NewLots, system.AfterRound, system.Ahead, system.ByLot,
		},
		Grows: true,
	}
}

// Check implements [system.System].
func (Knockout) Check(plan system.Plan) error {
	return cmp.Or(checkBrackets(plan), checkQualifying(plan))
}

// Draw implements [system.System].
func (Knockout) Draw(d *system.Drawer) error {
	if err := keepLegs(d); err != nil {
		return err
	}
	if count := d.Plan.Count(Brackets); count > 1 {
		d.Stage.Brackets = count
	}
	below := func(advance int) []int { return lowerLines(d.Plan, advance) }
	field, rest, err := d.Qualify(system.Qualifying{Places: d.Plan.Has(system.Ahead), Rest: CountOf(d.Plan) > 1, Below: below})
	if err != nil {
		return err
	}
	field, err = qualifyingField(d, field)
	if err != nil {
		return err
	}
	all := slices.Concat(field, rest)
	if err := drawOpening(d, field, all); err != nil {
		return err
	}
	if err := drawLower(d, rest, all); err != nil {
		return err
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
	lines := drawLines(d, 0, field, all)
	if err := obey(d, lines); err != nil {
		return err
	}
	d.Matches = lines.FirstLegs(d.Number, d.Stage, part)
	warnOfGroupMates(d, lines)
	return nil
}

// drawLines draws the upper bracket or the nth lower one, unless an outline has its lines. Those
// who come from a single table need no lot.
func drawLines(d *system.Drawer, lower int, field, all []knockout.Entrant) knockout.Lines {
	if lines := keptLines(d.Outline, lower, field, all); lines != nil {
		if lower == 0 {
			d.Note(phrase.New("outline.lines_kept"))
		}
		return lines
	}
	if slices.ContainsFunc(d.Outline, func(m event.Match) bool { return m.Lower() == lower }) {
		d.Warnings.Add(fault.Place{}, "outline.other_field")
	}
	if d.Plan.Has(system.InOrder) || d.Number > 1 && field[0].Group == "" && field[0].Feed.Kind != event.BestOf && !system.IsDirect(field[0]) {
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
