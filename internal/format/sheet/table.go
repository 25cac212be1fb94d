package sheet

import (
	"cmp"
	"iter"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/stages"
)

// Columns are those of a sheet, in the order in which they are written.
var Columns = [...]Column{
	Event, Stage, System, Group, Round, Match, Date, Time, Court, Home, Away, Rubber, HomePlayers, AwayPlayers, Result, HomeFrom, AwayFrom, Colours,
	HomeNumber, AwayNumber, HomeGrade, AwayGrade, Handicap, Extra,
}

// Table returns the sheet of events: a row a match, with the columns that are
// in use, and then the user's own.
func Table(events []*event.Event, n sport.Notation) records.Table {
	columns, always := columnsOf(events)
	withSystem := slices.ContainsFunc(events, hasSystem)
	withStage := withSystem || slices.ContainsFunc(events, hasStages)
	// Rows are made as they are needed: together they are far larger than the events.
	rows := func(yield func(map[Column]any) bool) {
		row := map[Column]any{}
		for _, e := range events {
			matches := rowsOf(e)
			for i := range matches {
				m := &matches[i]
				clear(row)
				fillMatch(row, e, m, n)
				if stage := stageOf(e, m); withStage {
					row[Stage] = cmp.Or(text(stage.Name), any(max(m.Stage, 1)))
					if withSystem {
						row[System] = text(stage.String())
					}
				}
				if !yieldMatch(yield, row, e, m, n) {
					return
				}
			}
		}
	}
	return tabulate(columns, rows, always...)
}

// columnsOf returns all columns that a sheet may have, and those that it has even if they are empty.
func columnsOf(events []*event.Event) (columns, always []Column) {
	columns, always = slices.Clone(Columns[:]), []Column{Home, Away, Result}
	known := map[Column]bool{}
	for _, column := range columns {
		known[column] = true
	}
	addNotes := func(m *event.Match) {
		for _, note := range m.Notes {
			if column := Column(note.Header); !known[column] {
				columns, known[column] = append(columns, column), true
			}
		}
	}
	hasRubbers := false
	for _, e := range events {
		for _, m := range e.AllMatches() {
			addNotes(&m)
			for i := range m.Rubbers {
				addNotes(&m.Rubbers[i])
				hasRubbers = true
			}
		}
	}
	if hasRubbers {
		always = append(always, HomePlayers, AwayPlayers)
	}
	return columns, always
}

func stageOf(e *event.Event, m *event.Match) event.Stage {
	if m.Stage < 1 || m.Stage > len(e.Stages) {
		return event.Stage{}
	}
	stage := e.Stages[m.Stage-1]
	if !stage.IsStated() {
		return event.Stage{Name: stage.Name} // a guess is not written down as a fact
	}
	return stage
}

func hasStages(e *event.Event) bool {
	return len(e.Stages) > 1 || len(e.Stages) == 1 && e.Stages[0].Name != ""
}

func hasSystem(e *event.Event) bool {
	return slices.ContainsFunc(e.Stages, func(s event.Stage) bool {
		return s.IsStated() && s.String() != string(stages.Usual) || len(s.Direct) > 0
	})
}

func fillNotes(row map[Column]any, m *event.Match) {
	for _, note := range m.Notes {
		if column := Column(note.Header); row[column] == nil || column == Round {
			row[column] = note.Text
		}
	}
}

func fillMatch(row map[Column]any, e *event.Event, m *event.Match, n sport.Notation) {
	row[Event], row[Group], row[Round], row[Match] = text(e.Name), text(m.Group), number(m.Round), text(m.ID)
	row[Date], row[Time], row[Court] = text(m.Date.String()), text(m.Time.String()), text(m.Court)
	for side, columns := range [...][2]Column{{Home, HomeFrom}, {Away, AwayFrom}} {
		if id, feed := m.Sides[side], text(WriteFeed(m.Feeds[side])); id == event.Nobody {
			row[columns[0]] = feed
		} else {
			row[columns[0]], row[columns[1]] = e.Entry(id).Name, feed
		}
	}
	if result := n.Write(m.Result); result != "" {
		row[Result] = records.Verbatim(result)
	}
	row[Extra] = text(string(m.Extra))
	if m.NoColours {
		row[Colours] = NoColours
	}
	system := stageOf(e, m).System
	for side, columns := range [...][2]Column{{HomeNumber, HomeGrade}, {AwayNumber, AwayGrade}} {
		if id := m.Sides[side]; id != event.Nobody && m.Extra == "" && system.Traits().PairsRounds {
			row[columns[0]] = number(e.Entry(id).NumberIn(m.Stage))
			if system.Traits().Graded {
				row[columns[1]], row[Handicap] = text(e.Entry(id).Grade.String()), number(m.Handicap)
			}
		}
	}
}

// Entries returns the entries of events as an entries file has them. Of a pair,
// the particulars are those of the person named first.
func Entries(events []*event.Event) records.Table {
	partnerSex, partnerBorn, partnerPhone := Sex.OfPartner(), Born.OfPartner(), Phone.OfPartner()
	var rows []map[Column]any
	for _, e := range events {
		hasSquads := slices.ContainsFunc(e.Entries, func(entry event.Entry) bool { return len(entry.Squad) > 0 })
		entries := slices.Clone(e.Entries)
		slices.SortStableFunc(entries, func(a, b event.Entry) int { return cmp.Compare(a.Number, b.Number) })
		for _, entry := range entries {
			var people [2]event.Person
			copy(people[:], entry.People)
			p, partner := people[0], people[1]
			var withdrawn any
			if entry.Withdrawn {
				withdrawn = true
			}
			row := map[Column]any{
				Event: text(e.Name), Number: number(entry.Number), Name: entry.Name, ID: text(p.Tag),
				Seed: number(entry.Seed), Rating: number(entry.Rating), Grade: text(entry.Grade.String()), Club: text(entry.Club),
				Federation: text(entry.Federation), Title: text(p.Title), FideID: text(p.FideID),
				Sex: text(p.Sex), Born: text(p.Born.String()), Phone: text(p.Phone), Category: text(entry.Category), Withdrawn: withdrawn,
				Group: text(entry.Group), DrawLine: number(entry.Line),
				partnerSex: text(partner.Sex), partnerBorn: text(partner.Born.String()), partnerPhone: text(partner.Phone),
			}
			if hasSquads {
				rows = append(rows, squadRows(row, &entry)...)
			} else {
				rows = append(rows, row)
			}
		}
	}
	return tabulate([]Column{
		Event, Team, Number, Name, ID, Reserve, Seed, Rating, Grade, Club, Federation, Title, FideID, Sex, Born, Phone, Category, Withdrawn,
		Group, DrawLine, partnerSex, partnerBorn, partnerPhone,
	}, slices.Values(rows), Name)
}

// tabulate leaves out the columns that are empty throughout, but for those that
// are always wanted.
func tabulate(columns []Column, rows iter.Seq[map[Column]any], always ...Column) records.Table {
	used := map[Column]bool{}
	for row := range rows {
		for column, cell := range row {
			if cell != nil {
				used[column] = true
			}
		}
	}
	columns = slices.DeleteFunc(columns, func(c Column) bool { return !used[c] && !slices.Contains(always, c) })
	table := records.Table{Rows: func(yield func([]any) bool) {
		for row := range rows {
			cells := make([]any, len(columns))
			for i, column := range columns {
				cells[i] = row[column]
			}
			if !yield(cells) {
				return
			}
		}
	}}
	for _, column := range columns {
		table.Columns = append(table.Columns, string(column))
	}
	return table
}

func text(s string) any {
	if s == "" {
		return nil
	}
	return s
}

func number(n int) any {
	if n == 0 {
		return nil
	}
	return n
}
