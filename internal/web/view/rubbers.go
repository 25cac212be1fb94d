package view

import (
	"context"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// Figures gives one side's score: of a tie between teams, its game points.
func (e *Event) Figures(r *event.Result, side event.Side) []sport.Figure {
	if !r.OfTie {
		return e.Sport().Figures(r, side)
	}
	return []sport.Figure{{Text: withHalves(r.GamePoints[side]), Higher: r.Outcomes[side] == event.Win}}
}

// withHalves writes 2.5 as 2½.
func withHalves(points event.Points) string {
	if whole, isHalf := strings.CutSuffix(points.String(), ".5"); isHalf {
		return strings.TrimLeft(whole, "0") + "½"
	}
	return points.String()
}

// scoreOf is like Figures, and has the score so far of a tie that is under way.
func (e *Event) scoreOf(m *event.Match, side event.Side) []sport.Figure {
	if m.HasBegun() && !m.Result.IsFinal() {
		return []sport.Figure{{Text: withHalves(e.stateOf(m).GamePoints[side])}}
	}
	return e.Figures(&m.Result, side)
}

func (e *Event) stored() *tournament.Event { return &tournament.Event{Event: e.Event, Rules: *e.Rules} }

func (e *Event) stateOf(tie *event.Match) tournament.TieState { return e.stored().StateOf(tie) }

// TieScore gives the teams of a tie with their game points so far: "North 2–1 South".
func (e *Event) TieScore(ctx context.Context, tie *event.Match) string {
	points := e.stateOf(tie).GamePoints
	score := withHalves(points[event.Home]) + "–" + withHalves(points[event.Away])
	return e.SideText(ctx, tie, event.Home) + " " + score + " " + e.SideText(ctx, tie, event.Away)
}

// RubberName gives "Board 2" or "Rubber 2" for a number, and any other name as it is.
func (e *Event) RubberName(ctx context.Context, name string) string {
	switch {
	case strings.Trim(name, "0123456789") != "":
		return name
	case e.Sport().Traits().Colours:
		return ui.Say(ctx, "tie_page.board", "name", name)
	}
	return ui.Say(ctx, "tie_page.rubber", "name", name)
}

// InTie names a rubber with its tie's score: "MD · North 2–1 South". It is empty for any other match.
func (e *Event) InTie(ctx context.Context, m *event.Match) string {
	if m.Parent == 0 {
		return ""
	}
	return Join(e.RubberName(ctx, m.Name), e.TieScore(ctx, e.stored().Match(m.Parent)))
}

// RubbersOf returns those in which a person is named for a team.
func (e *Event) RubbersOf(team event.EntryID, person event.PersonID) (rubbers []Fixture) {
	for _, tie := range e.FixturesOf(team) {
		side := slices.Index(tie.Sides[:], team)
		for i := range tie.Rubbers {
			if slices.Contains(tie.Rubbers[i].Players[side], person) {
				rubbers = append(rubbers, Fixture{new(tie.Rubber(i)), e, tie.Title})
			}
		}
	}
	return rubbers
}

// isBlack reports whether a side has Black: in a tie, on the first board.
func isBlack(m *event.Match, side event.Side) bool { return (side == event.Away) != m.Reversed }
