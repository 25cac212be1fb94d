package workbook

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
)

const styles = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="d &quot;h&quot; mmm"/></numFmts>
<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="20"/><xf numFmtId="22"/><xf numFmtId="46"/><xf numFmtId="3"/></cellXfs>
</styleSheet>`

// pack makes a workbook of the XML of its shared strings and of each worksheet's rows.
func pack(shared string, worksheets ...string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	add := func(path, text string) {
		w, _ := archive.Create(path)
		_, _ = w.Write([]byte(text))
	}
	var list, links string
	for i, rows := range worksheets {
		list += fmt.Sprintf(`<sheet name="S%d" sheetId="%[1]d" r:id="r%[1]d"/>`, i+1)
		links += fmt.Sprintf(`<Relationship Id="r%d" Type="relationships/worksheet" Target="worksheets/sheet%[1]d.xml"/>`, i+1)
		add(fmt.Sprintf("xl/worksheets/sheet%d.xml", i+1), "<worksheet><sheetData>"+rows+"</sheetData></worksheet>")
	}
	add("xl/workbook.xml", "<workbook><sheets>"+list+"</sheets></workbook>")
	add("xl/_rels/workbook.xml.rels", "<Relationships>"+links+"</Relationships>")
	add("xl/sharedStrings.xml", "<sst>"+shared+"</sst>")
	add("xl/styles.xml", styles)
	_ = archive.Close()
	return data.Bytes()
}

const sharedStrings = `<si/><si><t>unused</t></si><si><r><rPr><b/></rPr><t xml:space="preserve">Ash </t></r><r><t>Tree</t></r><rPh><t>guide</t></rPh></si>`

var cellCases = map[string]string{
	`<c t="s"><v>2</v></c><c t="s"><v>0</v></c><c t="s"><v>2</v></c>`:        "Ash Tree||Ash Tree",
	`<c r="B1" s="1"/><c><v>1</v></c><c r="E1"><v>2</v></c><c r="XFD1"/>`:    "||1||2",
	`<x:c r = 'B1' t='str'><x:f>A1>2</x:f><x:v>A &amp; &#3585;</x:v></x:c>`:  "|A & ก",
	`<c t="inlineStr"><is><t>a<![CDATA[<b>&amp;]]><!-- <c> --></t></is></c>`: "a<b>&amp;",
	`<c t="inlineStr"><is><t>_x0041__x005F_x0041_</t></is></c>`:              "A_x0041_",
	`<c t="b"><v>1</v></c><c t="e"><v>#N/A</v></c><c><f>A1</f><v/></c>`:      "TRUE|#N/A",
	`<c><v>0.30000000000000004</v></c><c s="5"><v>1.234567E6</v></c>`:        "0.3|1234567",
	`<c s="1"><v>46095</v></c><c s="3"><v>46095.604166666664</v></c>`:        "2026-03-14|2026-03-14 14:30",
	`<c s="2"><v>0.39583333333333331</v></c><c s="4"><v>1.0625</v></c>`:      "09:30|25:30:00",
	`<c t="d" s="1"><v>2026-03-14T00:00:00Z</v></c><c s="9"><v>7</v></c>`:    "2026-03-14|7",
}

func TestCells(t *testing.T) {
	for cells, want := range cellCases {
		grids, err := Read("f", pack(sharedStrings, "<row>"+cells+"</row>"), grid.Limits{})
		if err != nil {
			t.Errorf("%s: %v", cells, err)
		} else if got := strings.Join(grids[0].Rows[0].Cells, "|"); got != want {
			t.Errorf("%s reads as %q, want %q", cells, got, want)
		}
	}
}

const usedRow = `<row><c><v>1</v></c></row>`

func TestLimits(t *testing.T) {
	long := "<si><t>" + strings.Repeat("x", 30_000) + "</t></si>"
	for name, test := range map[string]struct {
		data []byte
		want []string
	}{
		"all the rows":       {pack("", strings.Repeat(usedRow, 200)), nil},
		"empty rows":         {pack("", usedRow+strings.Repeat(`<row><c r="XFD2" s="1"/></row>`, 5000)), nil},
		"unused strings":     {pack(strings.Repeat(long, 10), `<row><c t="s"><v>9</v></c></row>`), nil},
		"a row too many":     {pack("", strings.Repeat(usedRow, 201)), []string{"grid.too_large"}},
		"wide rows":          {pack("", strings.Repeat(`<row><c r="ZZ1"><v>1</v></c></row>`, 10)), []string{"grid.too_large"}},
		"many worksheets":    {pack("", slices.Repeat([]string{strings.Repeat(usedRow, 100)}, 51)...), []string{"grid.too_large"}},
		"a repeated string":  {pack(long, strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, 10)), []string{"workbook.too_much_text"}},
		"a string not there": {pack("", `<row><c t="s"><v>0</v></c></row>`), []string{"workbook.damaged"}},
	} {
		_, err := Read("f", test.data, grid.Limits{Rows: 200, Cells: 5000})
		if got := fault.Codes(err); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestOnlyTheWorksheetAskedForIsReadInFull(t *testing.T) {
	b, err := Open("f", pack("", strings.Repeat(usedRow, 150), strings.Repeat(usedRow, 300)), grid.Limits{Rows: 200})
	if err == nil {
		err = b.Finish(b.Worksheets[0], nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	if first, second := len(b.Worksheets[0].Rows), len(b.Worksheets[1].Rows); first != 150 || second != grid.HeadRows {
		t.Errorf("read %d and %d rows", first, second)
	}
}

func FuzzRead(f *testing.F) {
	for cells := range cellCases {
		f.Add(sharedStrings, "<row>"+cells+"</row>")
	}
	f.Fuzz(func(t *testing.T, shared, rows string) {
		grids, err := Read("f", pack(shared, rows), grid.Limits{Cells: 1000})
		if err == nil && grids[0].Spent > 1000 {
			t.Errorf("read %d cells", grids[0].Spent)
		}
	})
}

// BenchmarkOpen opens small files that unpack to much, and use little of it.
func BenchmarkOpen(b *testing.B) {
	for name, build := range map[string]func() []byte{
		"far-cell": func() []byte { return pack("", usedRow+`<row r="1048576"><c r="BXX1048576"><v>1</v></c></row>`) },
		"styled-rows": func() []byte {
			return pack("", usedRow+strings.Repeat("<row>"+strings.Repeat(`<c s="1"/>`, 20)+"</row>", 1_000_000))
		},
		"worksheets": func() []byte { return pack("", slices.Repeat([]string{strings.Repeat(usedRow, 30_000)}, 200)...) },
		"shared-strings": func() []byte {
			return pack(strings.Repeat("<si><t>some words that no cell uses</t></si>", 4_000_000), `<row><c t="s"><v>3999999</v></c></row>`)
		},
	} {
		b.Run(name, func(b *testing.B) {
			data := build()
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Open("f", data, grid.Limits{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
