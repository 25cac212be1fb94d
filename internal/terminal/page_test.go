package terminal

import (
	"strings"
	"testing"
)

func TestColumnsLineUpWithThaiNames(t *testing.T) {
	grid := Grid{Columns: []Column{{Title: "Name"}, {Title: "Pts", Right: true}}}
	grid.Add("น้ำฝน", "4.5") // four cells: ำ takes one, the tone mark none
	grid.Add("กิตติ์", "3")  // three cells
	grid.Add("李明")
	var out strings.Builder
	NewPage(&out, false).Grid(grid)
	if want := "Name  Pts\nน้ำฝน  4.5\nกิตติ์     3\n李明\n"; out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}

func TestOnlyThePageSteersTheTerminal(t *testing.T) {
	var out strings.Builder
	page := NewPage(&out, true)
	page.Heading("a\x1b[2Jb\u202ec\nd\u009b")
	page.Gap()
	page.Heading("e")
	if want := "\x1b[1ma\ufffd[2Jb\ufffdc d\ufffd\x1b[0m\n\n\x1b[1me\x1b[0m\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}

func TestNumbersLineUpAtThePoint(t *testing.T) {
	grid := Grid{Columns: []Column{{Title: "No.", Right: true, Decimal: true}, {Title: "SB", Right: true, Decimal: true}, {}}}
	grid.Add("1", "11.75", "a")
	grid.Add("2.5", "9", "b")
	var out strings.Builder
	NewPage(&out, false).Grid(grid)
	if want := "No.     SB\n1    11.75  a\n2.5   9     b\n"; out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}

func TestParagraphsWrap(t *testing.T) {
	var out strings.Builder
	NewPage(&out, false).Paragraph(2, strings.Repeat("word ", 20)+"end")
	if want := "  " + strings.Repeat("word ", 18) + "word\n  word end\n"; out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}
