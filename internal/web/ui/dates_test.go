package ui

import (
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/locale"
)

func TestDatesInBothLanguages(t *testing.T) {
	on := func(year, month, day int) event.Date { return event.Date{Year: year, Month: month, Day: day} }
	english, thai := WithFrame(t.Context(), &Frame{Language: locale.English}), WithFrame(t.Context(), &Frame{Language: locale.Thai.OnPage()})
	for _, c := range []struct {
		from, to      event.Date
		english, thai string
	}{
		{english: "", thai: ""},
		{from: on(2026, 0, 0), english: "2026", thai: "2569"},
		{to: on(2026, 3, 14), english: "14 Mar 2026", thai: "14 มี.ค. 2569"},
		{on(2026, 3, 14), on(2026, 3, 14), "14 Mar 2026", "14 มี.ค. 2569"},
		{on(2026, 3, 14), on(2026, 3, 15), "14–15 Mar 2026", "14–15 มี.ค. 2569"},
		{on(2026, 3, 31), on(2026, 4, 1), "31 Mar – 1 Apr 2026", "31 มี.ค. – 1 เม.ย. 2569"},
		{on(2026, 12, 31), on(2027, 1, 1), "31 Dec 2026 – 1 Jan 2027", "31 ธ.ค. 2569 – 1 ม.ค. 2570"},
	} {
		if en, th := Dates(english, c.from, c.to), Dates(thai, c.from, c.to); en != c.english || th != c.thai {
			t.Errorf("%v to %v: %q and %q", c.from, c.to, en, th)
		}
	}
	if got := Day(thai, on(2028, 2, 29)) + " " + Clock(thai, event.Clock{Minutes: 570, Known: true}); got != "อ. 29 ก.พ. 09:30 น." {
		t.Error(got)
	}
}
