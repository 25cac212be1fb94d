package ranking

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// A Column is a column of figures in a table for people.
type Column struct {
	Title   string        // short, as it stands above the figures
	Meaning string        // the title in full
	Figure  rulebook.Name // the criterion that it shows, if any
	Key     bool          // it stays where there is room for few
	Cell    func(standings.Row) string

	code        string // of a tie-break, which may stand twice with other modifiers
	isSecondary bool   // it shows a team's secondary score
}

// Decides reports whether the column's figure is what placed a row.
func (c Column) Decides(row standings.Row) bool {
	if c.isSecondary && row.DecidedBy.Name == rulebook.SecondaryScore {
		return true
	}
	return c.Figure != "" && c.Figure == row.DecidedBy.Name && (c.code == "" || c.code == row.DecidedBy.Code)
}

// Filled returns the columns in which any of the rows has something.
func Filled(columns []Column, rows []standings.Row) []Column {
	return slices.DeleteFunc(slices.Clone(columns), func(c Column) bool {
		return !slices.ContainsFunc(rows, func(row standings.Row) bool { return c.Cell(row) != "" })
	})
}

// Columns returns what follows the names in a table: particulars, the record,
// points and tie-breaks.
func (s Standings) Columns(words Words) []Column {
	var columns []Column
	if s.Book.Notation.Traits().Rated {
		columns = append(columns, s.detailColumn(words, "number", func(e *event.Entry) int { return e.Number }))
	}
	columns = slices.Concat(columns, s.BeforeCrosstable(words), s.record(words))
	if !s.Book.CountsWins() || len(s.Event.Adjustments) > 0 {
		columns = append(columns, points(words))
	}
	return s.withTieBreaks(words, columns)
}

// BeforeCrosstable returns what stands between the names and the results of a
// crosstable.
func (s Standings) BeforeCrosstable(words Words) []Column {
	if !s.Book.Notation.Traits().Rated {
		return nil
	}
	return []Column{s.detailColumn(words, "rating", func(e *event.Entry) int { return e.Rating })}
}

// AfterCrosstable returns the points and tie-breaks.
func (s Standings) AfterCrosstable(words Words) []Column {
	columns := []Column{points(words)}
	if s.Tie != nil {
		columns = append(columns, s.teamColumns(words)...)
	}
	return s.withTieBreaks(words, columns)
}

func (s Standings) detailColumn(words Words, code string, of func(*event.Entry) int) Column {
	c := column(words, code, "", nil)
	c.Cell = func(row standings.Row) string {
		return strings.TrimPrefix(strconv.Itoa(of(s.Event.Entry(row.Entry))), "0")
	}
	return c
}

func points(words Words) Column {
	return key(column(words, "points", rulebook.Points, func(row standings.Row) string { return row.Points.String() }))
}

// withTieBreaks adds the report's own columns, but for those that stand already.
func (s Standings) withTieBreaks(words Words, usual []Column) []Column {
	columns := usual
	for at, c := range s.Report.Columns {
		if c.Name == rulebook.MiniLeague || slices.ContainsFunc(usual, func(other Column) bool { return other.Figure == s.nameOf(c) }) {
			continue
		}
		isKey := at == 0 && s.Book.Notation.Traits().FIDE
		columns = append(columns, Column{Title: c.Code, Meaning: words(standings.Title(&c, s.Book)), Figure: c.Name, Key: isKey, code: c.Code, Cell: func(row standings.Row) string {
			figure := row.Figures[at]
			if figure == 0 && (c.Is(rulebook.Meeting) || c.Name == rulebook.RoundedOff) {
				return ""
			}
			return standings.FigureText(&c, figure)
		}})
	}
	return columns
}

// nameOf returns a criterion's name, or that of the score which it stands for.
func (s Standings) nameOf(c rulebook.Criterion) rulebook.Name {
	if c.Name == rulebook.SecondaryScore {
		return rulebook.Name(s.Book.BySecondary().Primary())
	}
	return c.Name
}

// record returns the columns that the sport's readers expect.
func (s Standings) record(words Words) []Column {
	of := func(code string, figure rulebook.Name, text func(standings.Record) string) Column {
		return column(words, code, figure, func(row standings.Row) string { return text(row.Record) })
	}
	count := func(code string, figure rulebook.Name, n func(standings.Record) int) Column {
		return of(code, figure, func(r standings.Record) string { return strconv.Itoa(n(r)) })
	}
	played := key(count("played", rulebook.Played, func(r standings.Record) int { return r.Played }))
	won := count("won", rulebook.Wins, func(r standings.Record) int { return r.Won })
	drawn := count("drawn", "", func(r standings.Record) int { return r.Drawn })
	lost := count("lost", "", func(r standings.Record) int { return r.Lost })
	traits, outcomes := s.Book.Notation.Traits(), []Column{played, key(won), lost}
	if s.Book.Notation.In(s.Event, s.Stage).CanDraw() || s.Tie != nil && s.Book.CanDraw() {
		outcomes = []Column{played, won, drawn, lost}
	}
	if s.Tie != nil {
		outcomes = append(outcomes, s.teamColumns(words)...)
	}
	switch {
	case s.Tie != nil && !traits.HasScore():
		outcomes[1].Figure = "" // FIDE's WIN counts byes too
		return outcomes
	case traits.Goals:
		return append(outcomes,
			count(traits.Point+"s_for", rulebook.Scored, func(r standings.Record) int { return r.Score[0] }),
			count(traits.Point+"s_against", rulebook.Conceded, func(r standings.Record) int { return r.Score[1] }),
			key(of(traits.Point+"_difference", rulebook.Difference, func(r standings.Record) string { return lead(r.Score) })),
		)
	case traits.Sets:
		rallies, difference := "rallies", "rally_difference"
		if traits.Point != "point" {
			rallies, difference = traits.Point+"s", traits.Point+"_difference"
		}
		sets := key(of(traits.Set+"s", "", func(r standings.Record) string { return fmt.Sprintf("%d-%d", r.Score[0], r.Score[1]) }))
		points := of(rallies, rulebook.RalliesWon, func(r standings.Record) string { return fmt.Sprintf("%d-%d", r.Rallies[0], r.Rallies[1]) })
		if slices.ContainsFunc(s.TieBreaks, func(c rulebook.Criterion) bool { return c.Is(rulebook.Ratio) }) {
			return slices.Concat(outcomes, []Column{sets}, s.ratios(words, rulebook.NeedsScores), []Column{points}, s.ratios(words, rulebook.NeedsRallies))
		}
		return append(outcomes,
			sets, of(traits.Set+"_difference", rulebook.Difference, func(r standings.Record) string { return lead(r.Score) }),
			points, of(difference, rulebook.RallyDifference, func(r standings.Record) string { return lead(r.Rallies) }),
		)
	}
	played.Title = words.say("standings.column.games")
	return []Column{played}
}

// teamColumns returns a team's rubbers or, where they are boards, its secondary score.
func (s Standings) teamColumns(words Words) []Column {
	secondary := func(code string, figure rulebook.Name) []Column {
		c := key(column(words, code, figure, func(row standings.Row) string { return row.Secondary.String() }))
		c.isSecondary = true
		return []Column{c}
	}
	switch {
	case s.Book.Primary() == event.GamePoints:
		return secondary("match_points", rulebook.MatchPoints)
	case !s.Book.Notation.Traits().HasScore():
		return secondary("game_points", rulebook.GamePoints)
	}
	rubbers := key(column(words, "rubbers", "", func(row standings.Row) string {
		return fmt.Sprintf("%v-%v", row.Record.GamePoints[0], row.Record.GamePoints[1])
	}))
	if !slices.ContainsFunc(s.TieBreaks, func(c rulebook.Criterion) bool { return c.Name == rulebook.RubberDifference }) {
		return []Column{rubbers}
	}
	return []Column{rubbers, column(words, "rubber_difference", rulebook.RubberDifference, func(row standings.Row) string {
		lead := row.Record.GamePoints[0] - row.Record.GamePoints[1]
		if lead > 0 {
			return "+" + lead.String()
		}
		return lead.String()
	})}
}

// ratios returns the report's columns that are ratios of sets, or of rallies.
func (s Standings) ratios(words Words, of rulebook.Trait) (columns []Column) {
	for at, c := range s.Report.Columns {
		if !c.Is(rulebook.Ratio) || !c.Is(of) || c.Is(rulebook.Meeting) {
			continue
		}
		title := words.say("standings.column.ratio")
		if standings.IsShare(c.Name) {
			title = words.say("standings.column.share")
		}
		columns = append(columns, Column{Title: title, Meaning: words(standings.Title(&c, s.Book)), Figure: c.Name, Cell: func(row standings.Row) string {
			return standings.FigureText(&c, row.Figures[at])
		}})
	}
	return columns
}

// column leaves the cell of a row that is struck out empty.
func column(words Words, code string, figure rulebook.Name, cell func(standings.Row) string) Column {
	return Column{Title: words.say("standings.column." + code), Meaning: words.say("standings.meaning." + code),
		Figure: figure, Cell: func(row standings.Row) string {
			if row.Rank == 0 {
				return ""
			}
			return cell(row)
		}}
}

func key(c Column) Column {
	c.Key = true
	return c
}

func lead(score [2]int) string {
	return strings.Replace(fmt.Sprintf("%+d", score[0]-score[1]), "+0", "0", 1)
}
