package desk_test

import (
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/tournament"
)

func TestExtraMatchesSurviveExportAndImport(t *testing.T) {
	const sheet = `stage,system,round,match,home,away,result,extra_match
1,round-robin,1,,Ash,Birch,21-9 9-21,
2,knockout,1,F,Birch,Ash,,
1,round-robin,,,Ash,Birch,5-21 5-21,decider
2,knockout,1,F,Birch,Ash,15-9 15-9,annulled
2,knockout,,,Ash,Birch,,friendly
`
	const rules = "rules = 2x21\nknockout-scoring = bwf-21\nscoring-for = final: bwf-15"
	upload := desk.Upload{Name: "cup.csv", Data: []byte(sheet), Settings: rules}
	for _, format := range []desk.Format{desk.XLSX, desk.JSON, desk.CSV} {
		command, _, err := upload.Read()
		if err != nil {
			t.Fatal(upload.Name, err)
		}
		made, err := (&tournament.Tournament{Name: "Cup"}).Decide(command)
		if err != nil {
			t.Fatal(upload.Name, err)
		}
		file, err := (&desk.View{Tournament: made.After}).Export(1, format)
		if err != nil {
			t.Fatal(format, err)
		}
		upload.Name, upload.Data = file.Name, file.Data
	}
	for row := range strings.Lines(sheet) {
		if !strings.Contains(strings.ReplaceAll(string(upload.Data), "\r", ""), row) {
			t.Errorf("the sheet lacks %s%s", row, upload.Data)
		}
	}
}
