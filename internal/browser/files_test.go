package browser

import (
	"os"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
)

func TestAnImportedTieIsSettled(t *testing.T) {
	t.Parallel()
	const long = "ทีมสโมสรฟุตบอลตัวอย่างประจำอำเภอ Samplesamplesamplesamplesample"
	const sheet = "round,date,home,away,result\n1,3/4/2026,North,South,1-1\n2,4/4/2026,South," + long + ",1-1\n3,5/4/2026," + long + ",North,"
	b, event := organise(t, locale.Thai, phone, "ตัวอย่าง", "Cup", "fifa")
	tournament, _, _ := strings.Cut(event, "/events/")
	b.visit(tournament + "/schedule")
	b.see(b.say("schedule.not_drawn"))
	b.visit(tournament + "/files")
	b.attach(b.say("import.file"), b.write("cup.csv", []byte(sheet+"1-x")))
	b.click(b.say("import.preview"))
	b.see(b.say("web.at_line", "line", 4, "text", `"1-x"`))
	b.attach(b.say("import.another"), b.write("cup.csv", []byte(sheet+"1-1")))
	b.see(b.say("import.choose"))
	b.fill(b.say("import.rulebook"), b.say("rulebook.family.fifa"))
	b.see(b.say("tournament.event_twice", "name", "cup"), "3 เม.ย. 2569")
	b.fill(b.say("import.name"), "Plate")
	b.fill(b.say("reading.dates_label"), b.say("reading.dates.mdy"))
	b.miss("3 เม.ย. 2569")
	b.click(b.say("import.take", "count", 1))
	b.see(b.say("import.done", "count", 1), "4 พ.ค.")

	b.click(b.say("progress.standings"))
	b.see(b.say("facts.tie", "rank", 1))
	b.fill("North", "many")
	b.fill("South", "1")
	b.fill(long, "4")
	b.click(b.say("facts.save"))
	b.see(b.say("facts.not_a_figure", "text", "many"))
	b.fill("North", "4")
	b.click(b.say("facts.save"))
	b.wantTexts(".tie-to-settle label", "North", long)
	b.fill("North", "7")
	b.fill(long, "7")
	b.click(b.say("facts.save"))
	b.click(b.say("facts.draw"))
	b.wantTexts(".standings .place", "1", "2", "3")
	b.miss(b.say("facts.draw"))
	b.agreesWithCommandLine(tournament + "/events/2")
}

func TestATournamentLeavesAsFilesAndComesBack(t *testing.T) {
	t.Parallel()
	b, tournament := startHall(t, "--demo").sample(locale.English, laptop, "Sample Chess Masters")
	b.visit(tournament + "/events/1/standings")
	table := strings.Join(b.places(), ", ")
	b.visit(tournament + "/files")
	b.see("the federation of the tournament", "the FIDE id of 10 players", "the results of 10 games")
	report, archive := b.download("TRF for rating", "masters.trf"), b.download("Download the tournament", "masters.drawhall")
	if text, _ := os.ReadFile(report); !strings.Contains(string(text), "102 Sample Arbiter") {
		t.Errorf("the report is\n%s", text)
	}

	b.attach("File of fixtures", report)
	b.click("Read the file")
	b.see("Entries: 10. Matches: 45. Results: 35")
	b.wantPlaces(table)

	b.click("My desk")
	b.click(b.say("organise.restore"))
	b.attach("Tournament file", report)
	b.click("Restore the tournament")
	b.see("This is not a tournament file")
	b.attach("Tournament file", archive)
	b.click("Restore the tournament")
	restored := b.path()
	b.visit(restored + "/events/1/standings")
	b.wantPlaces(table)
	if restored == tournament {
		t.Error("the tournament was restored over itself")
	}
	b.visit(restored + "/history")
	b.see("Drew stage 1")
}
