package season

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/workbook"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
)

const head = "clubs: Polar, Tundra, Free, 1860\ngroup North: Polar, Tundra\ndates: 2027-03-06 to 2027-04-10\n"

func read(text string) (*wishes.League, error) {
	statements, _, err := Statements("league", []byte(text), "")
	if err != nil {
		return nil, err
	}
	return League(statements, "")
}

var lines = map[string]string{
	"not at home: North; 2027-03-01 to 2027-03-15":       "Polar and Tundra: not at home in rounds 1-2 (must)",
	"Not-At-Home: polar; rounds 1-3, 6; at most 1; must": "Polar: at most 1 at home in rounds 1-3, 6 (must)",
	"away: 1860; Saturday, March 13, 2027; weight 4":     "1860: away in round 2 (weight 4)",
	"at home: Free; round 2 # the hall is open":          "Free: at home in round 2 (must)",
	"home around: Polar; 17.3.2027":                      "Polar: at home around 2027-03-17, in rounds 2-3 (must)",
	"away after: Polar; 2027-03-13":                      "Polar: away after 2027-03-13, in round 3 (must)",
	"share a ground: Polar, Free":                        "Polar and Free share a ground (must)",
	"match in: Tundra v Polar; 5-6":                      "Tundra v Polar in rounds 5-6 (must)",
	"match not in: North; round 1":                       "Polar and Tundra meet outside round 1 (must)",
	"games running: 2":                                   "all clubs: at most 2 running at home or away (must)",
	"strong opponents running: against North":            "all clubs: at most 1 running against Polar and Tundra (must)",
	"gap before return: at least 2":                      "all clubs: at least 2 rounds before a return match (must)",
	"not at home: Polar; March":                          "Polar: not at home in rounds 1-4 (must)",
	"not at home: Polar; 2027-04":                        "Polar: not at home in rounds 5-6 (must)",
	"not at home: Polar; April, 2027":                    "Polar: not at home in rounds 5-6 (must)",
	"not at home: Polar; Nov-Mar":                        "Polar: not at home in rounds 1-4 (must)",
	"not at home: Polar; December to March 2027":         "Polar: not at home in rounds 1-4 (must)",
	"not at home: Polar; 2027-03-20 to April":            "Polar: not at home in rounds 3-6 (must)",
	"not at home: Polar; 2027-03-06, 4/2027":             "Polar: not at home in rounds 1, 5-6 (must)",
	"ไม่เล่นเหย้า: Polar; เดือนเมษายน 2570":              "Polar: not at home in rounds 5-6 (must)",
	"few breaks": "all clubs: at most 2 breaks (must)",
	"ไม่เล่นเหย้า: North; รอบที่ ๑-๒; น้ำหนัก3": "Polar and Tundra: not at home in rounds 1-2 (weight 3)",
	"เหย้าก่อน: Polar; 17 มี.ค. 2570":           "Polar: at home before 2027-03-17, in round 2 (must)",
}

func TestWishesAreReadAsTheyAreMeant(t *testing.T) {
	for line, want := range lines {
		l, err := read(head + line)
		if err != nil || len(l.Wishes) != 1 {
			t.Errorf("%s: %v", line, err)
			continue
		}
		if w := &l.Wishes[0]; fmt.Sprintf("%s (%s)", locale.English.Word(l.DescribeWhole(w)), locale.English.Word(w.DescribeWeight())) != want {
			t.Errorf("%s reads as %s", line, locale.English.Word(l.DescribeWhole(w)))
		}
	}
}

func TestNothingIsIgnored(t *testing.T) {
	for line, code := range map[string]string{
		"not at hom: Polar; round 1":             "season.unknown_wish",
		"few braeks":                             "season.unknown_wish",
		"away: Pollar; round 1":                  "season.unknown_club name=Pollar like=Polar",
		"match in: Polar v Tudnra; round 1":      "season.unknown_club name=Tudnra",
		"away: Polar; 2026-03-06":                "season.outside",
		"away: Polar; 2027-03-01 to 2028-03-15":  "season.outside",
		"home before: Polar; 2027-03-01":         "season.outside",
		"away: Polar; 2027-03-07":                "season.no_round_then",
		"away: Polar; 2027-02-30":                "common.not_a_date",
		"away: Polar; 03/04/2027":                "plan.date_order",
		"away: Polar; July":                      "season.outside",
		"away: Polar; 2028-03":                   "season.outside",
		"away: Polar; 2027-04 to 2027-03":        "season.backwards",
		"away: Polar; 2027-13":                   "common.not_a_date",
		"dates: 2028-02":                         "common.not_a_date",
		"away: Polar; round 7":                   "season.no_such_round",
		"away: Polar; round 1; 3":                "season.takes_no",
		"away: Polar":                            "season.lacks",
		"away: Polar; round 1; must; weight 2":   "season.part_twice",
		"away: Polar v Free; round 1":            "season.one_match",
		"home after: Polar; round 2":             "season.cup_date",
		"games running: at least 2":              "season.wrong_way",
		"share a ground: Polar":                  "season.two_clubs",
		"clubs: POLAR":                           "season.twice",
		"dates: 2027-03-06":                      "season.not_rising",
		"format: triple":                         "common.not_a_choice",
		"group Polar: Free, Tundra":              "season.group_is_club",
		"away: Polar; round 1; weight 100000000": "plan.bad_number",
	} {
		if _, err := read(head + line); err == nil || !strings.HasPrefix(err.Error(), "league:4: "+code) {
			t.Errorf("%s gives %v, not %s", line, err, code)
		}
	}
}

func TestEveryLayoutGivesTheSameLeague(t *testing.T) {
	worksheet := func(name string, columns string, rows ...[]any) workbook.Worksheet {
		return workbook.Worksheet{Name: name, Table: records.Table{Columns: strings.Fields(columns), Rows: slices.Values(rows)}}
	}
	var book bytes.Buffer
	if err := workbook.Write(&book,
		worksheet("Wishes", "wish club when weight", []any{"not at home", "North", "1, 2", 3}, []any{"few breaks", nil, nil, nil}),
		worksheet("Clubs", "club region", []any{"Polar", "North"}, []any{"Tundra", "North"}, []any{"Free", nil}, []any{1860, nil}),
		worksheet("Rounds", "round date", []any{1, "2027-03-06 to 2027-04-03"}, []any{6, "2027-04-10"}),
	); err != nil {
		t.Fatal(err)
	}
	var want *wishes.League
	for _, text := range []string{
		head + "not at home: North; rounds 1-2; weight 3\nfew breaks",
		"\ufeffTeams\r\nPolar\r\nTundra\r\nFree\r\n1860\r\n\r\nDates\r\n6 March 2027 to 3 April 2027\r\n10 April 2027\r\n# from the clubs\r\n" +
			"Wishes\r\nnot at home: Polar, Tundra; weight 3; 1-2\r\nfew breaks\r\n",
		"clubs,Polar,Tundra,Free,1860\ngroup,North,\"Polar, Tundra\"\ndates,2027-03-06 to 2027-04-10\nnot at home,North,rounds 1-2,weight 3\nfew breaks,,,",
		"Weight;Wish;Clubs;Rounds\n;clubs;Polar, Tundra, Free, 1860;\n;dates;;2027-03-06 to 2027-04-10\n3;not at home;Polar, Tundra;1-2\nmust;few breaks;;",
		"note,weight,number,when,clubs,wish\n,,,,\"Polar, Tundra, Free, 1860\",clubs\n,,,2027-03-06 to 2027-04-10,,dates\n,3,,\"1, 2\",\"Polar, Tundra\",not at home\n,,,,,few breaks",
		"clubs: Polar, Tundra,\nFree, 1860\ndates: 2027-03-06 to 2027-04-10\nnot at home: Polar, Tundra; rounds 1, 2; weight 3\nfew breaks",
		book.String(),
	} {
		l, err := read(text)
		if err != nil {
			t.Errorf("%.60q: %v", text, err)
			continue
		}
		for i := range l.Wishes {
			l.Wishes[i].Place = fault.Place{}
		}
		if want == nil {
			want = l
		} else if !reflect.DeepEqual(l, want) {
			t.Errorf("%.60q reads as\n%+v, not\n%+v", text, l, want)
		}
	}
}

func TestEveryKindHasItsWordsInEveryLanguage(t *testing.T) {
	for _, shape := range wishes.Shapes() {
		if kind, _ := kinds.find(string(shape.Kind)); kind != shape.Kind {
			t.Errorf("%s reads as %q", shape.Kind, kind)
		}
		for _, l := range locale.All {
			for _, code := range []string{"wishes.kind.", "league.kind."} {
				if _, ok := l.Lookup(phrase.New(code + string(shape.Kind))); !ok {
					t.Errorf("%s lacks %s%s", l.Tag, code, shape.Kind)
				}
			}
		}
	}
}

func FuzzLeague(f *testing.F) {
	for line := range lines {
		f.Add(head + line)
	}
	f.Add("clubs,A,B,C\ntable,league\nwish,clubs,rounds,weight\nfree,A,2,\nbalanced home games,,,2")
	f.Fuzz(func(t *testing.T, text string) {
		l, err := read(text)
		if err != nil || len(l.Clubs) > 10 {
			return
		}
		c := l.Plan(t.Context(), l.Contradictions(t.Context()), calendar.Budget{Steps: 1000, Walks: 1}, lot.New(1))
		e := Event(c, nil, locale.English.Word)
		entries, _ := Entries(l, e)
		if sheet, err := wishes.FixturesOf(l, e, entries); err != nil || c.Status() == wishes.Flawed || !slices.Equal(sheet.Games, c.Games) {
			t.Errorf("the calendar is %s, and its sheet reads back with %v", c.Status(), err)
		}
	})
}
