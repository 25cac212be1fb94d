package intake

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/format/settings"
)

func TestFindEntries(t *testing.T) {
	for _, test := range []struct {
		name, rules, text string
		choices           []string
		want              string
	}{
		{"a list", "chess", "Ash\nBirch", nil, "Ash; Birch"},
		{"pairs without spaces", "bwf-21", "name,phone\nAsh/Birch,081", nil, "Ash / Birch 081"},
		{"a slash in a club's name", "fifa", "North/South\nEast", nil, "North/South; East"},
		{"partners in a column", "bwf-21", "1\tAsh\tBirch\tNorth\n2\tCedar\tElm\tNorth", nil, "Ash / Birch North; Cedar / Elm North"},
		{"clubs recur", "bwf-21", "Ash\tNorth\t0812345678\nBirch\tNorth", nil, "Ash North 0812345678; Birch North"},
		{"clubs of pairs", "bwf-21", "1. Ash/Birch\tNorth\n2. Cedar/Elm\tSouth", nil, "Ash / Birch North; Cedar / Elm South"},
		{"ratings", "chess", "Ash\t2100\tNorth\nBirch\t1900\tSouth", nil, "Ash North 2100; Birch South 1900"},
		{"columns as told", "bwf-21", "North\tAsh\nSouth\tBirch", []string{"1=club", "2=name"}, "Ash North; Birch South"},
		{"no column of names", "chess", "North\tAsh", []string{"1=club", "2=none"}, "intake.no_name_column"},
		{"an unknown header as told", "chess", "Who,Strength\nAsh,2100", []string{"who=name", "Strength=rating"}, "Ash 2100"},
		{"the other rating", "chess", "Name,RtgI,RtgN\nAsh,2100,1900", []string{"RtgN=rating"}, "Ash 1900"},
		{"two ratings as told", "chess", "Name,RtgI,RtgN\nAsh,2100,1900", []string{"RtgI=rating", "RtgN=rating"}, "intake.which_column"},
		{"a partner left out", "bwf-21", "Name,Name 2\nAsh,Birch", []string{"Name 2=none"}, "Ash"},
		{"responses with no header", "bwf-21", "1/5/2027 10:00:12\tAsh\t0895550101\tBirch\n1/5/2027 10:01:00\tElm\t\tFir", nil, "Ash / Birch 0895550101; Elm / Fir"},
		{"no pairs in football", "fifa", "North & Hove\nEast - West", nil, "North & Hove; East - West"},
		{"a sheet of another sport", "bwf-21", "home,away,result\nAsh,Birch,1-0\nCedar,Ash,", nil, "Ash; Birch; Cedar"},
		{"football results from a web page", "fifa", "= League\n\nMatchday 1\n  North\u00a02-1\tSouth\n", nil, "North; South"},
		{"football results", "fifa", "= League\n\nMatchday 1\n  North 2-1 South\n", nil, "North; South"},
		{"a sheet with no match", "chess", "home,away,result\n", nil, "intake.no_matches"},
	} {
		columns, err := NewColumnMap(test.choices)
		if err != nil {
			t.Fatal(err)
		}
		found := FindEntries("list", []byte(test.text), Options{Columns: columns}, settings.Book(test.rules).Notation)
		var got []string
		for _, e := range found.Events {
			for _, entry := range e.Entries {
				line := strings.TrimSuffix(fmt.Sprintln(entry.Name, entry.Club, entry.People[0].Phone, entry.Rating), " 0\n")
				got = append(got, strings.Join(strings.Fields(line), " "))
			}
		}
		for _, f := range found.Faults {
			got = append(got, f.Phrase.Code)
		}
		if got := strings.Join(got, "; "); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
