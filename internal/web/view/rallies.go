package view

import (
	"fmt"
	"strings"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
)

// A course is the score of a game at its start, and after each point.
type course []badminton.Score

func coursesOf(sheet scoresheet.Sheet) (games []course) {
	if service := sheet.Match().Laws().Service; service == badminton.ByGames || service == badminton.NoService {
		return nil // a rally is not a point of their score
	}
	for _, line := range sheet.Lines() {
		if _, scored := line.Point(); scored {
			if line.Game() == len(games) {
				games = append(games, course{line.Before.Score()})
			}
			games[line.Game()] = append(games[line.Game()], line.Score())
		}
	}
	return games
}

func (c course) final() badminton.Score { return c[len(c)-1] }

// scorer returns the side that won a point, counted from 1.
func (c course) scorer(point int) badminton.Side {
	if c[point][badminton.Home] > c[point-1][badminton.Home] {
		return badminton.Home
	}
	return badminton.Away
}

// best returns a side's most points in a row, and its largest lead.
func (c course) best(side badminton.Side) (run, lead int) {
	running := 0
	for point, score := range c {
		running++
		if point == 0 || c.scorer(point) != side {
			running = 0
		}
		run, lead = max(run, running), max(lead, score[side]-score[side.Other()])
	}
	return run, lead
}

// The drawing's size, and the room around its lines for the figures.
const (
	plotWidth, plotHeight                    = 360, 220
	plotLeft, plotRight, plotTop, plotBottom = 24, 28, 12, 22
)

// A plot places a course in a drawing: rallies across, points up.
type plot struct {
	course
	low, high int // a handicap may start below nought
}

func plotOf(c course) plot {
	return plot{c, min(c[0][0], c[0][1], 0), max(c.final()[0], c.final()[1], 1)}
}

func (p plot) x(point int) int {
	return plotLeft + point*(plotWidth-plotLeft-plotRight)/(len(p.course)-1)
}

func (p plot) y(points int) int {
	return plotHeight - plotBottom - (points-p.low)*(plotHeight-plotTop-plotBottom)/(p.high-p.low)
}

// paths returns a side's line, and a dot on it for each point that it won.
func (p plot) paths(side badminton.Side) (line, dots string) {
	var l, d strings.Builder
	for point, score := range p.course {
		fmt.Fprintf(&l, " %d,%d", p.x(point), p.y(score[side]))
		if point > 0 && p.scorer(point) == side {
			fmt.Fprintf(&d, "M%d,%dh0", p.x(point), p.y(score[side]))
		}
	}
	return "M" + l.String(), d.String()
}

// endLabel returns the height of a side's final score, clear of the other's.
func (p plot) endLabel(side badminton.Side) int {
	const apart = 13
	own, other := p.final()[side], p.final()[side.Other()]
	if own < other || own == other && side == badminton.Away {
		return max(p.y(own), p.y(other)+apart)
	}
	return p.y(own)
}

// marks returns about six round figures from nought to most.
func marks(most int) (all []int) {
	step := 5 * (most/35 + 1)
	for n := 0; n <= most; n += step {
		all = append(all, n)
	}
	return all
}
