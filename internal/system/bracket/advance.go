package bracket

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/system"
)

// Continue takes a knockout as far as its results, and those of the groups
// before it, allow.
func (Knockout) Continue(d *system.Drawer) error {
	if !d.Stage.IsStated() && d.Plan.System == event.Unstated {
		d.Note(phrase.New("draw.taken_as_knockout"))
	}
	isLast := func(m event.Match) bool { return m.Lower() == CountOf(d.Plan)-1 }
	if !slices.ContainsFunc(d.Matches, isLast) {
		return fault.New("draw.consolation_too_late")
	}
	if d.Plan.Has(Qualifiers) {
		return fault.New("draw.qualifiers_too_late")
	}
	if err := checkNoFinal(d.Plan); err != nil && d.Stage.Qualifiers > 0 {
		return err
	}
	if d.Plan.Has(Legs) && d.Plan.Count(Legs) > 1 != hasLegs(d) {
		return fault.New("draw.legs_too_late")
	}
	return playOn(d, extend)
}

// playOn fills in the qualifiers that are known by now, and lets a system extend its bracket.
func playOn(d *system.Drawer, extend func(*system.Drawer) (*knockout.Bracket, error)) error {
	if err := system.FillPlaces(d.Event, d.Book, d.Number, d.Matches); err != nil {
		return err
	}
	bracket, err := extend(d)
	if err != nil {
		return err
	}
	if level := bracket.Level(); len(level) > 0 {
		return level
	}
	noteWinners(d, bracket)
	return nil
}

func noteWinners(d *system.Drawer, b *knockout.Bracket) {
	if champion := b.Champion(); champion != event.Nobody {
		d.Note(phrase.New("draw.champion", "name", d.Event.Entry(champion).Name))
	}
	for _, lower := range b.Lower() {
		if winner := lower.Final().Winner().Entry; winner != event.Nobody {
			d.Note(phrase.New("draw.bracket_winner", "bracket", lower.Title, "name", d.Event.Entry(winner).Name))
		}
	}
	if qualified := b.Qualified(); len(qualified) > 0 {
		d.Note(phrase.New("draw.qualified", "names", d.Event.Names(qualified)))
	}
}

// extend gives the stage the plan's options, and the matches that follow from
// those it has.
func extend(d *system.Drawer) (*knockout.Bracket, error) {
	losers := d.Plan.Text(Consolation) == FirstRoundLosers
	if losers && !d.Stage.Consolation && slices.ContainsFunc(d.Matches, knockout.InConsolation) {
		return nil, fault.New("draw.consolation_twice")
	}
	d.Stage.ThirdPlace = d.Stage.ThirdPlace || d.Plan.Has(ThirdPlace)
	d.Stage.Consolation = d.Stage.Consolation || losers
	d.Stage.AwayGoals = d.Stage.AwayGoals || d.Plan.Has(AwayGoals)
	d.Stage.DownTo = max(d.Stage.DownTo, min(d.Plan.Count(DownTo), 2*firstWidth(d.Matches)))
	switch {
	case d.Stage.AwayGoals && !hasLegs(d):
		return nil, fault.New("draw.away_goals_need_legs")
	case d.Stage.Consolation && d.Stage.DownTo > firstWidth(d.Matches):
		return nil, fault.New("draw.consolation_or_places")
	}
	bracket, err := advance(d)
	switch {
	case err != nil:
		return nil, err
	case d.Plan.Has(ThirdPlace) && bracket.Third() == nil:
		return nil, fault.New("draw.no_third_place")
	case losers && bracket.Tree(event.Consolation) == nil:
		return nil, fault.New("draw.no_first_round_losers")
	case d.Stage.Consolation && d.Stage.ThirdPlace && len(bracket.Main) == 2:
		return nil, fault.New("draw.consolation_is_third_place")
	case len(bracket.Fixtures()) > system.MaxMatches:
		return nil, fault.New("draw.too_many_matches", "most", system.MaxMatches)
	}
	return bracket, nil
}

// advance adds the matches that follow from those which the stage has.
func advance(d *system.Drawer) (*knockout.Bracket, error) {
	d.Stage.Basis = event.Stated
	if err := d.AdvanceBefore(); err != nil {
		return nil, err
	}
	bracket, err := knockout.Read(d.Apply(d.Event), d.Number)
	if err != nil {
		return nil, err
	}
	d.Matches = bracket.Advance(d.Plan.Has(system.Ahead))
	return bracket, nil
}

func hasLegs(d *system.Drawer) bool {
	return d.Stage.Legs > 1 || slices.ContainsFunc(d.Matches, func(m event.Match) bool { return m.Leg() > 0 })
}

// firstWidth counts the matches of the main draw's first round.
func firstWidth(matches []event.Match) (width int) {
	for _, m := range matches {
		if m.Node != nil && m.Node.Part == event.MainDraw {
			width = max(width, m.Node.Width)
		}
	}
	return width
}

// Follow sends the winners on. A correction changes the sides of the matches that have no result.
func (Knockout) Follow(e *event.Event, _ *rulebook.Rulebook, stage int) ([]event.Match, error) {
	return knockout.Refill(e, stage)
}

// Misplaced implements [system.System].
func (Knockout) Misplaced(e *event.Event, stage int) map[int][2]event.EntryID {
	bracket, err := knockout.Read(e, stage)
	if err != nil {
		return nil // Follow fails with the same
	}
	return bracket.Misplaced()
}

// Review implements [system.System].
func (Knockout) Review(e *event.Event, _ *rulebook.Rulebook, stage int) fault.List {
	bracket, err := knockout.Read(e, stage)
	if err != nil {
		return nil //nolint:nilerr // whoever asks for the bracket is told why
	}
	return bracket.Disagreements()
}
