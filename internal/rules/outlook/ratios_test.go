package outlook_test

import (
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/outlook"
)

// If C wins the last match in straight games, the three are level until the rally points.
func TestARatioOfRalliesIsWordedAndWitnessed(t *testing.T) {
	s := scene{"rules=table-tennis", "1 A B 11-5 11-5 11-5; 2 B C 11-9 11-9 11-9; 3 C A"}
	e, book := s.build(t)
	p := puzzle{Outlook: must(outlook.New(e, book, outlook.Options{}))(t), book: book}
	tables := p.Places(background, outlook.Effort{})
	if got, want := limits(p.Outlook, tables), "B 2 3, A 1 3, C 1 3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, prospect := range tables[0].Prospects {
		p.checkWitnesses(t, prospect)
	}
	got := told(locale.English, must(p.Needs(background, idOf(e, "A"), 1, outlook.Effort{}))(t))
	if want := "A 0-3 loss is enough if A ends with a higher ratio of rally points than C"; !strings.Contains(got, want) {
		t.Errorf("got %q, want %q in it", got, want)
	}
}

func TestWholeGroupsAreProvedInTheRealFormats(t *testing.T) {
	for rules, played := range map[string][2]string{
		"table-tennis":   {"9 -8 5 12", "-3 -7 -9"},
		"table-tennis-7": {"9 -8 5 12 3", "-3 -7 -9 -6"},
		"volleyball":     {"22 -23 21 -18 9", "-20 -17 -23"},
		"tennis":         {"6-4 3-6 7-5", "2-6 6-7(4)"},
	} {
		fixtures := []string{"1 A B", "1 C D", "2 A C", "2 B D", "3 A D", "3 B C"}
		for i := range fixtures {
			e, book := scene{"rules=" + rules, strings.Join(fixtures, ";")}.build(t)
			p := puzzle{Outlook: must(outlook.New(e, book, outlook.Options{}))(t), book: book}
			for _, prospect := range p.Places(background, outlook.Effort{Steps: 1e7})[0].Prospects {
				p.checkWitnesses(t, prospect)
				if !prospect.Proved() || !must(p.Needs(background, prospect.Entry, 2, outlook.Effort{Steps: 1e5}))(t).Proved {
					t.Errorf("%s, %d played: entry %d, with %v to %v, is not proved", rules, i, prospect.Entry, prospect.Best, prospect.Worst)
				}
			}
			fixtures[i] += " " + played[i/2%2]
		}
	}
}
