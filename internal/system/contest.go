package system

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/parity"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// A Contest is the score of a stage that has two sides: a match, or the teams
// of a Scheveningen.
type Contest struct {
	Sides [2]Team // the leader first
	Left  int     // games still to be played, written or not

	swing event.Points // the most by which one game moves the lead

	goals      bool // the sport has them
	onPoints   bool // a win is not one point, so the points might be taken for a score
	byTieBreak bool // it ended level on points, and the table puts the leader first
}

// A Team is one side of a contest.
type Team struct {
	Name    string
	Entries []event.EntryID
	Points  event.Points
	Goals   int
}

// ContestOf returns the score of a stage, if all its games are between two sides.
func ContestOf(e *event.Event, book *rulebook.Rulebook, stage int) (Contest, bool) {
	options := e.Stages[stage-1]
	games := slices.DeleteFunc(e.MatchesOf(stage), lacksSide)
	teamOf, ok := twoTeams(e, games)
	if !ok {
		return Contest{}, false
	}
	c := Contest{Left: max(options.Games, len(games)), swing: max(book.Points.Win-book.Points.Loss, 1)}
	c.goals = book.Notation.Traits().Goals
	c.onPoints = c.goals || book.Points.Win != event.One
	for _, m := range games {
		for side, id := range m.Sides {
			team := &c.Sides[teamOf[id]]
			team.Points += book.PrimaryPoints(&m.Result, event.Side(side))
			team.Goals += m.Result.Score[side]
			if !slices.Contains(team.Entries, id) {
				team.Entries = append(team.Entries, id)
			}
		}
		if m.Result.IsFinal() {
			c.Left--
		}
	}
	for i := range c.Sides {
		first := e.Entry(c.Sides[i].Entries[0])
		c.Sides[i].Name = first.Name
		if options.Traits().TwoTeams {
			c.Sides[i].Name = cmp.Or(options.Teams[i], first.Affiliation(), first.Name)
		}
	}
	if c.Sides[0].Points < c.Sides[1].Points {
		slices.Reverse(c.Sides[:])
	}
	if c.onPoints && c.Left == 0 && c.Sides[0].Points == c.Sides[1].Points {
		c.breakTie(e, book, stage)
	}
	return c, true
}

// breakTie asks the table who has won a match of two, such as two legs of football with a win each.
func (c *Contest) breakTie(e *event.Event, book *rulebook.Rulebook, stage int) {
	report, err := standings.Rank(e, book, standings.Options{Stage: stage})
	if err != nil || len(report.Tables[0].Rows) != len(c.Sides) {
		return
	}
	first := report.Tables[0].Rows[0]
	c.byTieBreak = !first.Shared && !first.DecidedBy.Is(rulebook.Outside)
	if c.byTieBreak && first.Entry != c.Sides[0].Entries[0] {
		slices.Reverse(c.Sides[:])
	}
}

// twoTeams returns each entry's team, if every game is between the two. Team 0
// is at home in the first round.
func twoTeams(e *event.Event, games []event.Match) (teamOf []int, ok bool) {
	if len(games) == 0 {
		return nil, false
	}
	division := parity.New(len(e.Entries) + 1)
	opening := slices.MinFunc(games, func(a, b event.Match) int { return a.Round - b.Round })
	for _, m := range games {
		division.Part(int(m.Sides[event.Home]), int(m.Sides[event.Away]))
	}
	teamOf = division.Sides(func(int) int { return 0 })
	if teamOf[opening.Sides[event.Home]] == 1 {
		teamOf = division.Sides(func(int) int { return 1 })
	}
	return teamOf, !slices.ContainsFunc(games, func(m event.Match) bool { return teamOf[m.Sides[event.Home]] == teamOf[m.Sides[event.Away]] })
}

// IsDecided reports whether the leader cannot be caught.
func (c Contest) IsDecided() bool { return c.margin() < 0 || c.byTieBreak }

// margin is what the trailing side would have to spare if it won all the rest.
func (c Contest) margin() event.Points {
	return event.Points(c.Left)*c.swing - (c.Sides[0].Points - c.Sides[1].Points)
}

// GamesNeeded returns how many of the games left must be played whatever their results.
func (c Contest) GamesNeeded() int {
	if c.IsDecided() {
		return 0
	}
	return int(c.margin()/(2*c.swing)) + 1
}

// score gives "3.5-2.5", or "2-1 on aggregate (3-3 on points)".
func (c Contest) score() any {
	ahead, behind := c.Sides[0], c.Sides[1]
	points := ahead.Points.String() + "-" + behind.Points.String()
	goals := strconv.Itoa(ahead.Goals) + "-" + strconv.Itoa(behind.Goals)
	goalsAgree := ahead.Goals == behind.Goals
	if ahead.Points > behind.Points || c.byTieBreak {
		goalsAgree = ahead.Goals > behind.Goals
	}
	switch {
	case c.goals && goalsAgree:
		return phrase.New("contest.on_aggregate", "goals", goals, "points", points)
	case c.byTieBreak:
		return phrase.New("contest.on_tie_break", "points", points)
	case c.goals:
		return phrase.New("contest.on_points_with_goals", "goals", goals, "points", points)
	case c.onPoints:
		return phrase.New("contest.on_points", "points", points)
	}
	return points
}

// Verdict says who has won or leads, and by what score.
func (c Contest) Verdict() phrase.Phrase {
	ahead, behind := c.Sides[0], c.Sides[1]
	score := c.score()
	switch {
	case c.IsDecided():
		return phrase.New("contest.won", "name", ahead.Name, "other", behind.Name, "score", score)
	case c.Left == 0:
		return phrase.New("contest.drawn", "name", ahead.Name, "other", behind.Name, "score", score)
	case ahead.Points == behind.Points:
		return phrase.New("contest.level", "name", ahead.Name, "other", behind.Name, "score", score, "count", c.Left)
	}
	return phrase.New("contest.leads", "name", ahead.Name, "other", behind.Name, "score", score, "count", c.Left)
}
