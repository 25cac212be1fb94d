package desk

import (
	"bytes"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/tournament"
)

const sheetOfTeams = `round,home,away,rubber,home_players,away_players,result
1,Rooks,Pawns,1,Anan,Pim,1-0
1,Rooks,Pawns,2,Boon,Anan,1/2-1/2
2,Pawns,Kings,1,Pim,Kit,0-1
2,Pawns,Kings,2,Anan,Kai,
3,Kings,Rooks,1,,,
3,Kings,Rooks,2,,,
`

func TestAnEventOfTeamsComesBackFromItsFiles(t *testing.T) {
	imported := func(upload Upload) *View {
		t.Helper()
		command, _, err := upload.Read()
		if err != nil {
			t.Fatal(upload.Name, err)
		}
		decision, err := (&tournament.Tournament{Name: "Sample"}).Decide(command)
		if err != nil {
			t.Fatal(upload.Name, err)
		}
		return &View{Tournament: decision.After}
	}
	export := func(v *View, format Format) []byte {
		t.Helper()
		file, err := v.Export(1, format)
		if err != nil {
			t.Fatal(format, err)
		}
		return file.Data
	}
	first := imported(Upload{Name: "league.csv", Data: []byte(sheetOfTeams), Settings: "rules = chess", Event: "League"})
	sheet := export(first, CSV)
	const threeTeamsOfTwo = 9 // Anan of the Pawns is not Anan of the Rooks
	if !bytes.Contains(sheet, []byte("Rooks,Pawns,2,Boon,Anan,1/2")) || len(first.People) != threeTeamsOfTwo {
		t.Fatalf("the sheet of %v is\n%s", first.People, sheet)
	}
	for _, format := range []Format{CSV, XLSX} {
		again := imported(Upload{Name: "again." + string(format), Data: export(first, format), Settings: "rules = chess", Event: "League"})
		if got := export(again, CSV); !bytes.Equal(got, sheet) {
			t.Errorf("through %s it is\n%s\nnot\n%s", format, got, sheet)
		}
	}
	e := imported(Upload{Name: "again.trf", Data: export(first, TRF)}).Event(1)
	if m := e.Match(1); !e.IsOfTeams() || e.Notation(m).Write(m.Result) != "1.5-0.5" {
		t.Errorf("through a TRF, the first tie is %+v", m)
	}
}

func TestAnImportSaysWhatItLeavesOfARubber(t *testing.T) {
	const withNote = "round,home,away,rubber,result,referee\n1,Rooks,Pawns,1,1-0,Dao\n1,Rooks,Pawns,2,1/2,\n"
	for sheet, want := range map[string]bool{sheetOfTeams: false, withNote: true} {
		_, warnings, err := Upload{Name: "league.csv", Data: []byte(sheet), Settings: "rules = chess"}.Read()
		if got := strings.Contains(warnings.Error(), "upload.rubber_details"); err != nil || got != want {
			t.Errorf("%v, %v for\n%s", warnings, err, sheet)
		}
	}
}
