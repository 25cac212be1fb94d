package sport_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/infer"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/format/ranking"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/stages"
)

const toyFile = `
court   = "table"
set     = "set"
teams   = true
minutes = 10
`

const toyRules = `
results   = toy
scoring   = best of 3 to 7, no cap
points    = 2-0-0
tiebreaks = GD, PD
`

// Each team wins once, so the sets decide.
const toySheet = `home,away,result
East/West,South,7-5 5-7 12-10
South,North,7-0 0-7 7-0
North,East/West,7-3 7-3
`

func toyBook(t *testing.T) *rulebook.Rulebook {
	t.Helper()
	must(t, sport.AddFile(t, "toy.toml", toyFile))
	lines, err := settings.Parse("toy.rules", toyRules)
	must(t, err)
	resolved, err := settings.Resolve(nil, lines)
	must(t, err)
	return &resolved.Book
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestASportFromAFileIsReadRankedAndShown(t *testing.T) {
	book := toyBook(t)
	file, err := intake.Open("toy.csv", []byte(toySheet), intake.Options{})
	must(t, err)
	events, _, err := file.Events(book.Notation)
	must(t, err)
	e := events[0]
	infer.Systems(e, book)
	if people := e.Entries[0].People; len(people) != 1 {
		t.Errorf("a sport without pairs splits a team into %v", people)
	}

	outcome, err := stages.Rank(e, book, standings.Options{})
	must(t, err)
	codes := func(p phrase.Phrase) string { return strings.TrimPrefix(p.Code, "standings.column.") }
	table := ranking.Standings{Outcome: outcome, Book: book}
	var got []string
	for _, row := range outcome.Tables[0].Rows {
		line := e.Entry(row.Entry).Name
		for _, column := range table.Columns(codes) {
			line += " " + column.Title + "=" + column.Cell(row)
		}
		got = append(got, line+" by "+table.DecidedBy(row, codes))
	}
	want := []string{
		"North played=2 won=1 lost=1 sets=3-2 set_difference=+1 rallies=21-20 rally_difference=+1 points=2 by criterion.GD-sets.name",
		"South played=2 won=1 lost=1 sets=3-3 set_difference=0 rallies=36-31 rally_difference=+5 points=2 by criterion.GD-sets.name",
		"East/West played=2 won=1 lost=1 sets=2-3 set_difference=-1 rallies=30-36 rally_difference=-6 points=2 by criterion.GD-sets.name",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the table is\n%s", strings.Join(got, "\n"))
	}

	first := e.Matches[0].Result
	if written := book.Notation.Write(first); written != "7-5 5-7 12-10" {
		t.Errorf("the first result is written %q", written)
	}
	if shown := fmt.Sprint(book.Notation.Sport.Figures(&first, event.Away)); shown != "[{5 false } {7 true } {10 false }]" {
		t.Errorf("the away side shows %s", shown)
	}
	if _, err := book.Notation.Read("7-6 7-0", false); !slices.Equal(fault.Codes(err), []string{"laws.game_short"}) {
		t.Errorf("a set won by one rally gives %v", err)
	}
}

func TestOnlyAListedSportIsReadFromAJournal(t *testing.T) {
	const stored = `"toy: bwf-15; bwf-21"`
	var n sport.Notation
	for _, text := range []string{stored, `"toy"`, `": bwf-21"`, `""`} {
		err := json.Unmarshal([]byte(text), &n)
		if !slices.Equal(fault.Codes(err), []string{"common.not_a_choice"}) {
			t.Errorf("%s is read as %+v, %v", text, n, err)
		}
	}
	must(t, sport.AddFile(t, "toy.toml", toyFile))
	must(t, json.Unmarshal([]byte(stored), &n))
	if again, _ := json.Marshal(n); string(again) != stored {
		t.Errorf("%s is stored again as %s", stored, again)
	}
}

func TestAMistakeInASportsFileIsRefused(t *testing.T) {
	for _, text := range []string{"", "court = ", toyFile + "pair = true", toyFile + "fide = true"} {
		if err := sport.AddFile(t, "toy.toml", text); err == nil || !strings.Contains(err.Error(), "toy.toml") {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestEverySportHasItsWords(t *testing.T) {
	for _, name := range sport.Names() {
		s, err := sport.Named(name)
		must(t, err)
		traits := s.Traits()
		codes := []string{"view.court." + traits.Court, "paper.court." + traits.Court}
		for _, m := range []sport.Message{sport.Title, sport.ResultForms, sport.HowToType, sport.ExampleEntries} {
			codes = append(codes, traits.Code(m))
		}
		if traits.HasScore() {
			codes = append(codes, scoreCodes(t, s)...)
		}
		for _, code := range codes {
			if _, ok := locale.English.Lookup(phrase.New(code)); !ok {
				t.Errorf("%s needs the message %s", name, code)
			}
		}
	}
}

// scoreCodes returns the messages that are chosen by a sport's words for a set and a point.
func scoreCodes(t *testing.T, s sport.Sport) []string {
	traits := s.Traits()
	codes := []string{"sport.word." + traits.Point + "s", "outlook.unit." + traits.Point + "s", "outlook.amount.no_" + traits.Point + "s"}
	list, columns := "GD, GF, GA, AG", []string{traits.Point + "s_for", traits.Point + "s_against", traits.Point + "_difference"}
	if traits.Sets {
		codes = append(codes, "sport.word."+traits.Set, "outlook.model.each_"+traits.Point)
		list, columns = list+", GR, GSHARE, PD, PF, PR, PSHARE", []string{traits.Set + "s", traits.Set + "_difference"}
	}
	for _, column := range columns {
		codes = append(codes, "standings.column."+column, "standings.meaning."+column)
	}
	criteria, err := rulebook.Parse(list)
	must(t, err)
	book := &rulebook.Rulebook{Notation: sport.Notation{Sport: s}}
	for _, c := range criteria {
		codes = append(codes, standings.Title(&c, book).Code, standings.Rule(&c, book).Code)
		if c.Is(standings.Tallies(traits)) {
			codes = append(codes, "outlook.figure."+strings.ToLower(c.Code)+standings.Variant(&c, traits))
		}
	}
	return codes
}

func TestTheExampleOfAResultIsPossible(t *testing.T) {
	formats := append(badminton.FormatNames(),
		"1 game, to 5, no setting", "bwf-21, all 3 games, decider to 11, decider cap 15, decider interval 6", "bwf-15, start 0-10")
	for _, name := range sport.Names() {
		for _, format := range formats {
			var n sport.Notation
			must(t, n.UnmarshalText([]byte(name+": "+format)))
			if _, err := n.Read(n.Example(), false); err != nil {
				t.Errorf("%s, %s refuses its example %q: %v", name, format, n.Example(), err)
			}
		}
	}
}
