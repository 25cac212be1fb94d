package view

import (
	"context"
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/ranking"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/report"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// A board is the tables of a stage, as the reader has chosen to see them.
type board struct {
	ranking.Standings
	stage    *Stage
	across   int
	category ranking.Category
	why      event.EntryID
	goesOn   map[event.EntryID]bool
	verdicts Verdicts
}

// A sheet is one table of a board.
type sheet struct {
	title   string
	rows    []standings.Row
	columns []ranking.Column
	notes   []phrase.Phrase
	begun   bool
	decided bool // some row has a tie-break to name
}

func (s *Stage) board(ctx context.Context, verdicts Verdicts) (b *board, err error) {
	b = (&board{stage: s, goesOn: s.goesOn(), verdicts: verdicts})
	if s.Err != nil {
		return b, s.Err
	}
	if across := chosenNumber(ctx, acrossParameter); slices.Contains(s.placesAcross(), across) {
		b.across = across
	}
	category := ranking.Category{Women: chosen(ctx, womenParameter) != "", Name: chosen(ctx, categoryParameter)}
	if slices.Contains(s.Standings.Categories(), category) {
		b.category = category
	}
	b.why = event.EntryID(chosenNumber(ctx, whyParameter))
	b.Standings, err = s.variant(b.across, b.why != event.Nobody && !s.HasBracket())
	return b, err
}

// placesAcross returns the places worth comparing between groups: the second,
// the third, and any other from which the best go on.
func (s *Stage) placesAcross() []int {
	if !s.HasGroups() {
		return nil
	}
	largest, most := 0, map[int]int{}
	for _, table := range s.Standings.Tables {
		largest = max(largest, len(table.Rows))
		for i, row := range table.Rows {
			most[i+1] += oneIf(s.goesOn()[row.Entry])
		}
	}
	var places []int
	for place := 2; place <= largest; place++ {
		if place <= 3 || most[place] > 0 && most[place] < len(s.Standings.Tables) {
			places = append(places, place)
		}
	}
	return places
}

// goesOn returns the entries that have a place in a main bracket after the stage.
func (s *Stage) goesOn() map[event.EntryID]bool {
	type key struct{}
	entries, _ := keep(s, key{}, func() (map[event.EntryID]bool, error) {
		entries := map[event.EntryID]bool{}
		for _, m := range s.event.Matches {
			if m.Stage > s.Number && s.HasTable() && s.event.Stages[m.Stage-1].Traits().Bracket && !knockout.InConsolation(m) {
				entries[m.Sides[event.Home]], entries[m.Sides[event.Away]] = true, true
			}
		}
		delete(entries, event.Nobody)
		return entries, nil
	})
	return entries
}

// goesOnText says where those of [Stage.goesOn] play.
func (s *Stage) goesOnText(ctx context.Context) string {
	for _, later := range s.event.Stages[s.Number:] {
		if later.HasBracket() && len(later.Standings.Bracket.Lower()) > 0 {
			return ui.Say(ctx, "view.goes_to_upper")
		}
	}
	return ui.Say(ctx, "view.goes_on")
}

// lines says what follows from a place, until the next stage is drawn and shows it.
func (b *board) lines(ctx context.Context) (sentences []string) {
	if !b.stage.HasTable() || b.stage.Number != b.Event.LastTable() {
		return nil
	}
	lines := b.Book.LinesOf(b.Event, b.stage.Number)
	say := func(code string, count int) {
		if count > 0 {
			sentences = append(sentences, ui.Say(ctx, "view.line."+code, "count", count))
		}
	}
	say("promoted", lines.Promoted)
	if b.stage.HasGroups() {
		say("each_group", lines.Advance)
		say("best", lines.Best)
	} else {
		say("through", lines.Advance+lines.Best)
	}
	say("relegated", lines.Relegated)
	return sentences
}

// choices returns the links to the other ways of seeing the stage.
func (b *board) choices(ctx context.Context) []ui.Link {
	if !canChoose(ctx) {
		return nil
	}
	link := func(text string, current bool, parameter, value string) ui.Link {
		href := Choose(ctx, whyParameter, "", acrossParameter, "", womenParameter, "", categoryParameter, "", parameter, value)
		return ui.Link{Text: text, Href: href, Current: current}
	}
	links := []ui.Link{link(ui.Say(ctx, "view.overall"), b.across == 0 && b.category == ranking.Category{}, whyParameter, "")}
	for _, place := range b.stage.placesAcross() {
		links[0].Text = ui.Say(ctx, "view.each_group")
		links = append(links, link(acrossTitle(ctx, place), place == b.across, acrossParameter, strconv.Itoa(place)))
	}
	for _, c := range b.stage.Standings.Categories() {
		if c.Women {
			links = append(links, link(ui.Say(ctx, "view.women"), c == b.category, womenParameter, "1"))
		} else {
			links = append(links, link(c.Name, c == b.category, categoryParameter, c.Name))
		}
	}
	return links
}

func acrossTitle(ctx context.Context, place int) string {
	return ui.Say(ctx, "view.best_of", "place", place)
}

func (b *board) sheets(ctx context.Context) []sheet {
	columns := b.columns(ctx)
	var sheets []sheet
	for _, table := range b.Tables {
		sheets = append(sheets, sheet{title: ranking.GroupTitle(table.Group, words(ctx)), rows: table.Rows, notes: table.Notes})
	}
	for _, warning := range b.Warnings {
		if standings.IsTiedInGroup(warning) { // the others are the organiser's to mend
			sheets[0].notes = append(slices.Clip(sheets[0].notes), warning.Phrase)
		}
	}
	if b.stage.event.Rules.Book.RankBy == rulebook.ByWins && b.Bracket == nil && len(sheets) > 0 {
		last := &sheets[len(sheets)-1]
		last.notes = append(slices.Clip(last.notes), phrase.New("view.wins_first"))
	}
	if b.category != (ranking.Category{}) {
		sheets = []sheet{{rows: b.Within(b.category)}}
	}
	for i := range sheets {
		s := &sheets[i]
		s.columns = ranking.Filled(columns, s.rows)
		s.begun = b.Bracket != nil || report.HasBegun(s.rows)
		s.decided = s.begun && slices.ContainsFunc(s.rows, func(row standings.Row) bool { return b.DecidedBy(row, words(ctx)) != "" })
	}
	return sheets
}

func (b *board) columns(ctx context.Context) []ranking.Column {
	var columns []ranking.Column
	if b.category != (ranking.Category{}) {
		overall := map[event.EntryID]string{}
		for _, table := range b.Tables {
			for _, row := range table.Rows {
				overall[row.Entry] = ranking.Rank(row)
			}
		}
		title := ui.Say(ctx, "view.overall")
		columns = append(columns, ranking.Column{Title: title, Meaning: title, Cell: func(row standings.Row) string { return overall[row.Entry] }})
	}
	if b.Bracket != nil {
		return columns
	}
	return append(columns, b.Columns(words(ctx))...)
}

// isScore reports whether a column is the one by which the table is ordered.
func (b *board) isScore(columns []ranking.Column, at int) bool {
	if b.Book.RankBy == rulebook.ByWins {
		return columns[at].Figure == rulebook.Wins
	}
	hasPoints := slices.ContainsFunc(columns, func(c ranking.Column) bool { return c.Figure == rulebook.Points })
	return columns[at].Figure == rulebook.Points || !hasPoints && columns[at].Figure == rulebook.Wins
}

// beside gives what stands in small type with a name.
func (b *board) beside(ctx context.Context, row standings.Row) string {
	entry := b.Event.Entry(row.Entry)
	group, withdrawn := "", ""
	if b.across > 0 {
		group = ranking.GroupTitle(row.Group, words(ctx))
	}
	if entry.Withdrawn {
		withdrawn = ui.Say(ctx, "view.withdrawn")
	}
	if (b.Book.Notation.Traits().Teams || b.Book.Tie != nil) && entry.Affiliation() == entry.Name {
		return Join(group, withdrawn)
	}
	return Join(group, entry.Affiliation(), withdrawn)
}

func (b *board) anchor(id event.EntryID) string { return anchor(b.stage.Number, id) }

// anchor is the id of an entry's row in the standings of a stage.
func anchor(stage int, id event.EntryID) string {
	return "place-" + strconv.Itoa(stage) + "-" + strconv.Itoa(int(id))
}

// toggle gives the address that opens a row's explanation, or closes it.
func (b *board) toggle(ctx context.Context, id event.EntryID) string {
	value := strconv.Itoa(int(id))
	if id == b.why {
		value = ""
	}
	return Choose(ctx, whyParameter, value) + "#" + b.anchor(id)
}
