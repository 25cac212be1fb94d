package ranking

import (
	"reflect"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/system"
)

func TestACategoryCountsItsOwnPlaces(t *testing.T) {
	e, table := new(event.Event), standings.Table{}
	for _, row := range []struct {
		rank          int
		sex, category string
	}{{1, "m", "U14"}, {2, "w", ""}, {2, "m", "U14"}, {4, "w", "U14"}, {4, "w", "S50"}, {6, "w", ""}, {0, "w", ""}} {
		id := e.Enter(event.Entry{People: []event.Person{{Sex: row.sex}}, Category: row.category})
		table.Rows = append(table.Rows, standings.Row{Entry: id, Rank: row.rank, Shared: row.rank == 2 || row.rank == 4})
	}
	s := Standings{Outcome: &system.Outcome{Report: &standings.Report{Event: e, Tables: []standings.Table{table}}}}

	got := map[Category]string{}
	for _, c := range s.Categories() {
		var ranks []string
		for _, row := range s.Within(c) {
			ranks = append(ranks, Rank(row))
		}
		got[c] = strings.Join(ranks, " ")
	}
	if want := (map[Category]string{{Women: true}: "1 =2 =2 4 -", {Name: "U14"}: "1 2 3", {Name: "S50"}: "1"}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	s.Tables = append(s.Tables, table)
	if s.Categories() != nil {
		t.Errorf("groups have the categories %v", s.Categories())
	}
}
