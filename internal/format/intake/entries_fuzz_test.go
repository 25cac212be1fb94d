package intake

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// FuzzChoice holds that a choice reads back from how a form sends it.
func FuzzChoice(f *testing.F) {
	for _, text := range []string{"Who is playing?=name", "3 = Club", "a=b=none", "=", "Size="} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		choice, err := ParseChoice(text)
		if err != nil {
			return
		}
		if again, err := ParseChoice(choice.String()); err != nil || again != choice {
			t.Errorf("%q is %v, and then %v, %v", text, choice, again, err)
		}
	})
}

// FuzzColumns holds that there is a warning exactly when a column is dropped.
func FuzzColumns(f *testing.F) {
	f.Add("RtgI", "RtgN", "2100", "3=rating")
	f.Add("Partner's name", "Club 2", "North", "2=none")
	f.Add("รุ่น", "", "3d", "")
	f.Fuzz(func(t *testing.T, second, third, cell, choice string) {
		columns, err := NewColumnMap([]string{choice})
		if err != nil || strings.ContainsAny(second+third+cell, "\"\t\r\n") {
			return
		}
		data := fmt.Appendf(nil, "name\tsex\t%s\t%s\nAsh\tm\t%s\t%[3]s\n", second, third, cell)
		_, warnings, err := ReadEntries("f", data, Options{Columns: columns})
		isDropped := slices.ContainsFunc(columns.Columns, func(use ColumnUse) bool { return use.Dropped })
		if err == nil && isDropped != strings.Contains(fmt.Sprint(warnings), columnsDropped) {
			t.Errorf("%q has the columns %v and the warnings %v", data, columns.Columns, warnings)
		}
	})
}

// FuzzSeedBand holds that a band has at least two seeds.
func FuzzSeedBand(f *testing.F) {
	for _, cell := range []string{"3/4", "[5-8]", "๙/๑๖", "03-Apr", "2027-08-05", "4/3", "0/1"} {
		f.Add(cell)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		band, ok := readSeedBand(cell)
		if ok != (0 < band.from && band.from < band.to) {
			t.Errorf("%q is %v, %t", cell, band, ok)
		}
	})
}

// FuzzListLines puts its lines into a plain list, where pairs, seeds and grades are cut from names.
func FuzzListLines(f *testing.F) {
	f.Add("Ek & Fon [1]", "Ash - Birch [3/4]")
	f.Add("Ash 3d", "Birch (4 kyu)")
	f.Add("Ａｓｈ", "Ash,12k")
	f.Fuzz(func(t *testing.T, first, second string) { fuzzEntries(t, []byte(first+"\n"+second+"\n")) })
}

// FuzzFideList puts its bytes under the header of FIDE's rating list.
func FuzzFideList(f *testing.F) {
	f.Add(fmt.Appendf(nil, "%-15s%-61sNOR F   WFM\n2 ก", "99000011", "Yew, Ulla"))
	f.Fuzz(func(t *testing.T, data []byte) { fuzzEntries(t, append([]byte(fideColumns+"\n"), data...)) })
}
