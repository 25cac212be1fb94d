package intake

import (
	"archive/zip"
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/workbook"
)

// A shown is a number with the format in which a spreadsheet shows it: a built-in
// one by its id, or a code.
type shown struct {
	value float64
	id    int
	code  string
}

// xlsx makes a workbook, from the name of each worksheet followed by its rows.
func xlsx(tb testing.TB, parts ...any) []byte {
	book := excelize.NewFile()
	name, line := "", 0
	for _, part := range parts {
		row, isRow := part.([]any)
		line++
		if !isRow {
			name, line = part.(string), 0
			_, _ = book.NewSheet(name)
		}
		for i, value := range row {
			cell, _ := excelize.CoordinatesToCellName(i+1, line)
			if s, ok := value.(shown); ok {
				style := &excelize.Style{NumFmt: s.id}
				value = s.value
				if s.code != "" {
					style.CustomNumFmt = &s.code
				}
				id, _ := book.NewStyle(style)
				_ = book.SetCellStyle(name, cell, cell, id)
			}
			_ = book.SetCellValue(name, cell, value)
		}
	}
	data, err := book.WriteToBuffer()
	if err != nil {
		tb.Fatal(err)
	}
	return data.Bytes()
}

func TestWorkbooks(t *testing.T) {
	header := []any{"date", "time", "home", "away", "result"}
	for _, c := range []struct {
		kind string
		data []byte
		want string
	}{
		{"goals", xlsx(t, "Notes", []any{"Bring shuttles"}, "ผล", header,
			[]any{shown{value: 46095, code: "[$-th-TH,107]d mmmm yyyy"}, shown{value: 14.5 / 24, id: 18}, "A", shown{value: 1234567890123, id: 3}, shown{value: 46055, id: 16}},
			[]any{shown{value: 46095.5, id: 22}, nil, "B", "C", shown{value: 36586, id: 17}},
			[]any{nil, nil, "C", "A", shown{value: (25*60 + 23) / 1440.0, code: "[h]:mm"}},
			[]any{nil, nil, "B", "A", shown{value: 121 / 1440.0, id: 20}},
			"Settings", []any{"setting", "value"}, []any{"Rules", "uefa", "a remark"}, []any{"points = 2-1-0"}, []any{"tiebreaks"}),
			"rules = uefa\npoints = 2-1-0\ndate,time,home,away,result\n2026-03-14,14:30,A,1234567890123,2-2\n2026-03-14,12:00,B,C,3-0\n,,C,A,25-23\n,,B,A,2-1\n"},
		{"goals", xlsx(t, "Games", []any{"Title"}, []any{}, header, []any{nil, nil, "A", "B", shown{value: 46054, id: 16}}),
			"f:4:Games!E4: intake.became_date_either text=2026-02-01 first=1-2 second=2-1\n"},
		{"chess", xlsx(t, "Table", []any{"Name", 1, 2}, []any{"A", nil, shown{value: 46024, id: 16}}, []any{"B", shown{value: 0.5, id: 12}}),
			"home,away,result,colours\nA,B,1/2-1/2,unknown\nnumber,name\n1,A\n2,B\n"},
		{"chess", xlsx(t, "Men", header, "Women", header), `f: intake.which_worksheet names=["Men" "Women"]` + "\n"},
		{"entries", xlsx(t, "BG", []any{"Name", "Seed"}, []any{"Anan", shown{value: 46085, id: 16}}, "N", []any{"ชื่อ"}, []any{"Boon"}, "Fees", []any{"Paid", 300}),
			`warning f: intake.worksheets_joined names=["BG" "N"]` + "\n" + `warning f: intake.worksheets_left names=["Fees"]` + "\nevent,name,seed\nBG,Anan,3\nN,Boon,\n"},
		{"entries", xlsx(t, "List", []any{1, "Anan"}, []any{2, "Boon, B"}), "name\nAnan\n\"Boon, B\"\n"},
		{"entries", xlsx(t, "Matches", header, "Entries", []any{"name", "rating"}, []any{"Anan", 1500}), "name,rating\nAnan,1500\n"},
	} {
		if got := show(c.kind, c.data); got != c.want {
			t.Errorf("got\n%swant\n%s", got, c.want)
		}
	}
}

func TestWorksheetByName(t *testing.T) {
	header := []any{"home", "away", "result"}
	data := xlsx(t, "Men", header, []any{"A", "B"}, "Women", header, []any{"C", "D"})
	file, err := Open("f", data, Options{Worksheet: "women"})
	if err != nil {
		t.Fatal(err)
	}
	if events, _, _ := file.Events(notations["chess"]); events[0].Entries[0].Name != "C" {
		t.Errorf("read %v", events[0].Entries)
	}
	if _, err := Open("f", data, Options{Worksheet: "Boys"}); !slices.Equal(fault.Codes(err), []string{"intake.no_worksheet"}) {
		t.Errorf("got %v", err)
	}
}

func TestUnreadableWorkbooks(t *testing.T) {
	archive := func(part string, size uint64) []byte {
		var data bytes.Buffer
		w := zip.NewWriter(&data)
		_, _ = w.CreateRaw(&zip.FileHeader{Name: part, UncompressedSize64: size})
		_ = w.Close()
		return data.Bytes()
	}
	for code, data := range map[string][]byte{
		"workbook.too_large":     archive("xl/workbook.xml", workbook.MaxUnpacked+1),
		"workbook.other_kind":    archive("content.xml", 0),
		"workbook.damaged":       xlsx(t, "A", []any{1})[:500],
		"workbook.old_or_locked": []byte("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"),
	} {
		if got := show("chess", data); !strings.HasPrefix(got, "f: "+code) {
			t.Errorf("got %s, want %s", got, code)
		}
	}
}

func TestPartnersWhoAreNamesakesStayTwo(t *testing.T) {
	data := xlsx(t, "Matches", []any{"home", "away", "result"}, []any{"Ash / Ash #2", "Elm"},
		"Entries", []any{"name", "club"}, []any{"Ash / Ash #2", "North"}, []any{"Elm"})
	if people := read(t, string(data), notations["goals"])[0].Entries[0].People; people[0].Tag != "" || people[1].Tag != "2" {
		t.Errorf("got %+v", people)
	}
}

func TestMergedCellsCoverTheirRows(t *testing.T) {
	data := xlsx(t, "Games", []any{"round", "date", "home", "away", "result"},
		[]any{1, "2026-03-14", "A", "B", "1-0"}, []any{2, nil, "A", "C"}, []any{nil, nil, "B", "D"}, []any{3, nil, "A", "D"})
	book, err := excelize.OpenReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	_, _ = book.MergeCell("Games", "A3", "A4"), book.MergeCell("Games", "B2", "B4")
	merged, _ := book.WriteToBuffer()
	want := "round,date,home,away,result\n1,2026-03-14,A,B,1-0\n2,2026-03-14,A,C,\n2,2026-03-14,B,D,\n3,,A,D,\n"
	if got := show("chess", merged.Bytes()); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
