package desk_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/tournament"
)

// fileOf returns a header and rows, each of which is given its number and that
// number's quotient and remainder by 200.
func fileOf(header, row string, rows int) []byte {
	text := []byte(header + "\n")
	for i := range rows {
		text = fmt.Appendf(text, row+"\n", i, i/200, i%200)
	}
	return text
}

const (
	sheetHeader = "home,away,result"
	soundRow    = "A%[2]d,B%[3]d,1-0"
	faultyRow   = "A%[2]d,B%[3]d,x%[1]d"
)

func TestReadingStopsAtWhatTheDeskHolds(t *testing.T) {
	for _, test := range []struct {
		data []byte
		line int
		code string
	}{
		{fileOf(sheetHeader, soundRow, 20_000), 0, ""},
		{fileOf(sheetHeader, soundRow, 20_001), 20_002, "intake.too_many_matches"},
		{fileOf(sheetHeader, soundRow, 60_000), 50_001, "grid.too_large"},
		{fileOf(sheetHeader, "A%[1]d,B%[1]d,1-0", 3000), 2502, "intake.too_many_entries"},
		{fileOf(sheetHeader, faultyRow, 3000), 1002, "intake.too_many_faults"},
		{fileOf("event,"+sheetHeader, "E%[1]d,A,B,1-0", 201), 0, "tournament.too_many_events"},
		{fileOf("012 Open", "001 %4[1]d      Sample", 5001), 0, "intake.too_many_entries"},
	} {
		_, _, err := desk.Upload{Name: "f", Data: test.data, Settings: "rules = chess"}.Read()
		var last fault.Fault
		if faults := fault.Of(err); len(faults) > 0 {
			last = faults[len(faults)-1]
		}
		if last.Phrase.Code != test.code || last.Place.Line != test.line {
			t.Errorf("got %v, want %s on line %d", last, test.code, test.line)
		}
	}
}

func chessEvent(tb testing.TB) *tournament.Event {
	rules, err := desk.ReadRules("rules = chess")
	if err != nil {
		tb.Fatal(err)
	}
	return &tournament.Event{Rules: rules}
}

// A list is taken without its faulty rows, so each of them must be known.
func TestAListIsReadPastAnyNumberOfFaults(t *testing.T) {
	found := desk.FindEntries(chessEvent(t), "f", fileOf("name,rating", "A%[1]d,high", 1500), intake.Options{})
	if len(found.Faults) != 1500 {
		t.Errorf("got %d faults", len(found.Faults))
	}
	found = desk.FindEntries(chessEvent(t), "f", []byte(strings.Repeat("Ash\n", 11_000)), intake.Options{})
	if !slices.Equal(fault.Codes(found.Faults), []string{"intake.too_many_entries"}) {
		t.Errorf("got %d faults", len(found.Faults))
	}
}

func BenchmarkUpload(b *testing.B) {
	for _, rows := range []int{20_000, 400_000} {
		for name, row := range map[string]string{"sound": soundRow, "faulty": faultyRow} {
			b.Run(fmt.Sprint(name, "/", rows), func(b *testing.B) {
				upload := desk.Upload{Name: "f", Data: fileOf(sheetHeader, row, rows)}
				b.ReportAllocs()
				for b.Loop() {
					_, _, _ = upload.Read()
				}
			})
		}
	}
}

func TestAPreviewNamesTheColumnsThatAreKeptPrivately(t *testing.T) {
	sheet := "round,home,away,result,Guardian,Notes\nOpening,Fir,Oak,1-0,Elm,late\n"
	_, warnings, err := desk.Upload{Name: "f", Data: []byte(sheet), Settings: "rules = chess"}.Read()
	desktest.WantCodes(t, err)
	desktest.WantCodes(t, warnings.Err(), "upload.own_columns")
	if got := locale.English.Word(warnings[0].Phrase); !strings.Contains(got, "privately: Guardian and Notes.") {
		t.Errorf("got %q", got)
	}
}
