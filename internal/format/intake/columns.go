package intake

import (
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/sheet"
)

// The meanings that a user may give a column.
var (
	detailMeanings = []sheet.Column{
		sheet.Club, sheet.Rating, sheet.Grade, sheet.Category, sheet.Federation, sheet.ID,
		sheet.Title, sheet.FideID, sheet.Sex, sheet.Born, sheet.Phone,
	}
	entryMeanings = slices.Concat(
		[]sheet.Column{sheet.Name, sheet.Partner, sheet.Event, sheet.Seed}, detailMeanings,
		[]sheet.Column{sheet.Number, sheet.Group, sheet.DrawLine, sheet.GivenName, sheet.Surname},
		ofPartner(sheet.GivenName, sheet.Surname, sheet.Club, sheet.Federation, sheet.Sex, sheet.Born, sheet.Phone),
	)
	squadMeanings = slices.Concat(entryMeanings, []sheet.Column{sheet.Team, sheet.Reserve})
	matchMeanings = slices.Concat(sheet.Columns[:], []sheet.Column{sheet.HomeScore, sheet.AwayScore, sheet.Game})
)

func ofPartner(columns ...sheet.Column) []sheet.Column {
	for i, column := range columns {
		columns[i] = column.OfPartner()
	}
	return columns
}

// A Choice is what a user says that a column holds.
type Choice struct {
	Key     string       // its header, or its number from 1
	Meaning sheet.Column // empty leaves it out
}

const leaveOut = "none"

// ParseChoice reads "Who is playing?=name", "3=club" or "Size=none".
func ParseChoice(text string) (Choice, error) {
	at := max(strings.LastIndex(text, "="), 0)
	key := strings.TrimSpace(text[:at])
	if key == "" {
		return Choice{}, fault.New("intake.bad_choice", "text", excerpt(text))
	}
	word := strings.ToLower(strings.TrimSpace(text[at+1:]))
	if word == leaveOut || word == "" {
		return Choice{Key: key}, nil
	}
	known := []string{leaveOut}
	for _, meaning := range slices.Concat(squadMeanings, matchMeanings) {
		if !slices.Contains(known, string(meaning)) {
			known = append(known, string(meaning))
		}
	}
	if !slices.Contains(known, word) {
		return Choice{}, fault.New("common.not_a_choice", "value", excerpt(word), "choices", strings.Join(known, ", "))
	}
	return Choice{key, sheet.Column(word)}, nil
}

// String gives what [ParseChoice] reads.
func (c Choice) String() string {
	if c.Meaning == "" {
		return c.Key + "=" + leaveOut
	}
	return c.Key + "=" + string(c.Meaning)
}

// A ColumnMap takes a user's choices to the readers, and brings back what they
// took each column for, even if they then refuse the file.
type ColumnMap struct {
	Choices []Choice
	Columns []ColumnUse // worksheets share those that have the same header

	followed []Choice
}

// A ColumnUse is what a column was taken for.
type ColumnUse struct {
	Choice
	Header   string
	Number   int            // from 1
	Sample   string         // its first cell that is not empty
	Chosen   bool           // by the user
	Dropped  bool           // it may hold something of use, and nobody said to leave it out
	Meanings []sheet.Column // those that it may be given
}

// maxUses bounds the columns that somebody is asked about.
const maxUses = 200

// Choose adds a choice, as [ParseChoice] reads it.
func (m *ColumnMap) Choose(text string) error {
	choice, err := ParseChoice(text)
	if err != nil {
		return err
	}
	if len(m.Choices) == maxUses {
		return fault.New("intake.too_many_choices", "most", maxUses)
	}
	m.Choices = append(m.Choices, choice)
	return nil
}

// NewColumnMap reads choices, and passes over empty ones.
func NewColumnMap(choices []string) (*ColumnMap, error) {
	m := new(ColumnMap)
	for _, text := range choices {
		if text == "" {
			continue
		}
		if err := m.Choose(text); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// Unfollowed reports the choices that fit no column of the files read so far.
func (m *ColumnMap) Unfollowed() error {
	var faults fault.List
	for _, choice := range m.choices() {
		if !slices.Contains(m.followed, choice) {
			faults.Add(fault.Place{}, "intake.choice_unfollowed", "choice", excerpt(choice.String()))
		}
	}
	return faults.Err()
}

func (m *ColumnMap) choices() []Choice {
	if m == nil {
		return nil
	}
	return m.Choices
}

// find returns the column that a choice speaks of, or -1.
func (c Choice) find(row grid.Row) int {
	if at := c.findHeader(row); at >= 0 {
		return at
	}
	if number, err := strconv.Atoi(c.Key); err == nil && number >= 1 && number <= len(row.Cells) {
		return number - 1
	}
	return -1
}

func (c Choice) findHeader(row grid.Row) int {
	return slices.IndexFunc(row.Cells, func(cell string) bool { return strings.EqualFold(cell, c.Key) })
}

// choose follows the choices that suit a kind of table. A column that was only
// taken for the same gives way, unless there may be many such.
func (h header) choose(m *ColumnMap, meanings []sheet.Column) {
	for _, choice := range m.choices() {
		at := choice.find(h.Row)
		if at < 0 || choice.Meaning != "" && !slices.Contains(meanings, choice.Meaning) {
			continue
		}
		for _, other := range h.all(choice.Meaning) {
			if !h.chosen[other] && !mayRecur(choice.Meaning) {
				h.columns[other] = ""
			}
		}
		h.columns[at], h.chosen[at] = choice.Meaning, true
		m.followed = append(m.followed, choice)
	}
}

func mayRecur(column sheet.Column) bool {
	return column == sheet.Game || column == sheet.Phone || column == sheet.Phone.OfPartner()
}

// uses says what each column that has a header or a cell is taken for.
func (h header) uses(body []grid.Row, meanings []sheet.Column) (uses []ColumnUse) {
	for i, column := range h.columns {
		use := ColumnUse{Header: excerpt(h.Cell(i)), Number: i + 1, Chosen: h.chosen[i], Meanings: meanings}
		if cells := firstCells(body, i, 1); len(cells) > 0 {
			use.Sample = excerpt(cells[0])
		}
		use.Key = h.Cell(i)
		if use.Key == "" || use.findHeader(h.Row) != i {
			use.Key = strconv.Itoa(i + 1)
		}
		if slices.Contains(meanings, column) {
			use.Meaning = column
		}
		isPadding := column == sheet.Line || column == sheet.Timestamp || h.Cell(i) == string(sheet.Withdrawn)
		use.Dropped = use.Meaning == "" && use.Sample != "" && !use.Chosen && !isPadding
		if use.Header != "" || use.Sample != "" {
			uses = append(uses, use)
		}
	}
	return uses
}

// firstCells returns some of a column's cells that are not empty.
func firstCells(rows []grid.Row, column, most int) (cells []string) {
	for _, row := range rows {
		if cell := row.Cell(column); cell != "" {
			cells = append(cells, cell)
		}
		if len(cells) == most {
			break
		}
	}
	return cells
}

func (m *ColumnMap) note(uses []ColumnUse) {
	for _, use := range uses {
		if m == nil || len(m.Columns) == maxUses {
			return
		}
		if !slices.ContainsFunc(m.Columns, func(known ColumnUse) bool { return known.Choice == use.Choice }) {
			m.Columns = append(m.Columns, use)
		}
	}
}

// noteSheet drops nothing, since a sheet's own columns stay with its matches.
func (m *ColumnMap) noteSheet(h header, body []grid.Row) {
	if m == nil || len(h.Filled()) < 2 {
		return
	}
	uses := h.uses(body, matchMeanings)
	for i := range uses {
		uses[i].Dropped = false
	}
	m.note(uses)
}

// warnOfDropped names columns by their headers, never by their cells, which may be private.
func warnOfDropped(uses []ColumnUse, place fault.Place, r *report) {
	var names []string
	for _, use := range uses {
		switch {
		case use.Dropped && use.Header == "":
			names = append(names, use.Key)
		case use.Dropped:
			names = append(names, `"`+use.Header+`"`)
		}
	}
	if len(names) > 0 {
		r.warnings.Add(place, columnsDropped, "count", len(names), "columns", names[:min(len(names), maxUses)])
	}
}

const columnsDropped = "intake.columns_dropped"
