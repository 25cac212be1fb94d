package dates

import (
	"strings"
	"testing"
)

var spellings = map[string][]string{
	"2026-03-14": {
		"2026/3/14", "2026.03.14", "14/03/2026", "14. 03. 2026", "14-3-26", "20260314", "46095", "14 Mar 2026", "March 14th, 2026",
		"Sat Mar 14 2026", "14. März 2026", "14 марта 2026 г.", "14/3/2569", "๑๔ มี.ค. ๖๙", "วันเสาร์ที่ 14 มีนาคม พ.ศ. 2569",
	},
	"2026-03-14 14:30": {"2026-03-14T14:30:00Z", "14/03/2026 2:30 PM", "14 มี.ค. 2569 เวลา 14.30 น.", "2026-03-14 14:30:00+07:00"},
	"2024-02-29":       {"29/2/2567"}, // a leap year only in the Common Era
	"1980":             {"1980", "2523", "1980/00/00"},
	"1993-08-14":       {"14/08/93"},
	"":                 {"", "31/02/2026", "14/3/69", "soon", "3", "14 Mar", "2026-03-14 25:00"},
}

func TestParse(t *testing.T) {
	for want, texts := range spellings {
		for _, text := range texts {
			date, clock, ok := Parse(text, "")
			if got := strings.TrimSpace(date.String() + " " + clock.String()); got != want || ok != (want != "") {
				t.Errorf("%q reads as %q, %v; want %q", text, got, ok, want)
			}
		}
	}
}

func TestSettle(t *testing.T) {
	for _, c := range []struct {
		column string
		order  Order
		doubt  int
	}{
		{"3/4/2026,3/14/2026", MonthFirst, -1},
		{"3/4/2026,14/3/2026", DayFirst, -1},
		{"3/3/2026,3/4/2026", DayFirst, 1},
		{"3.4.2026,2026-04-03,3 Apr 2026", DayFirst, -1},
	} {
		if order, doubt := Settle(strings.Split(c.column, ",")); order != c.order || doubt != c.doubt {
			t.Errorf("%s: got %s, %d", c.column, order, doubt)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, texts := range spellings {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if date, _, ok := Parse(text, ""); ok {
			if again, _, _ := Parse(date.String(), MonthFirst); again != date {
				t.Errorf("%q is %v, which reads back as %v", text, date, again)
			}
		}
		if clock, ok := ParseClock(text); ok {
			if again, _ := ParseClock(clock.String()); again != clock {
				t.Errorf("%q is %v, which reads back as %v", text, clock, again)
			}
		}
	})
}
