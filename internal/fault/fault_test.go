package fault

import (
	"fmt"
	"io"
	"testing"
)

func TestListKeepsEachFaultsOwnPlace(t *testing.T) {
	var faults List
	row := Place{File: "results.csv", Line: 3}
	faults.Take(row, nil)
	if faults.Err() != nil {
		t.Fatalf("an empty list is the error %v", faults.Err())
	}
	faults.Take(row, fmt.Errorf("wrapped: %w", New("a.b", "name", "Anan")))
	faults.Take(row, List{New("c.d").At(Place{File: "book.xlsx", Line: 9, Field: "D9"})})
	faults.Take(Place{}, io.EOF)

	want := "results.csv:3: a.b name=Anan\nbook.xlsx:9:D9: c.d\ncommon.unexpected cause=EOF"
	if got := faults.Err().Error(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
