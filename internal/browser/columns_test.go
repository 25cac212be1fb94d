package browser

import (
	"os"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
)

func TestAColumnIsChangedInThePreview(t *testing.T) {
	t.Parallel()
	const responses = "Timestamp\tYour full name\tYour phone\tBuddy\tPartner's phone\tWhere do you usually play on weekdays?\tรุ่น\n" +
		"1/5/2027 10:00:12\tเอก\t0895550101\tฝน\t0895550102\tNorth\tBG\n" +
		"1/5/2027 10:04:40\tAsh\t0895550103\tBirch\t0895550104\tSouth\tBG"
	for language, s := range map[*locale.Language]screen{locale.English: laptop, locale.Thai: phone} {
		b, event := organise(t, language, s, "Cup", "BG", "bwf-21")
		b.fill(b.say("list.paste"), responses)
		b.click(b.say("list.check"))
		b.see(b.say("list.dropped", "count", 2))
		b.miss(b.say("list.sound"))

		b.fill("Buddy", b.say("entry.field.of_club")) // a slip
		b.see(b.say("list.dropped", "count", 1))
		b.fill("Buddy", b.say("entry.field.of_partner"))
		b.see("เอก / ฝน")
		b.fill("Where do you usually play", b.say("entry.field.of_club"))
		b.see(b.say("list.sound"), "Ash / Birch")
		b.click(b.say("list.take", "count", 2))
		b.see(b.say("entry.added", "count", 2), "เอก / ฝน", "North")

		b.visit(strings.Replace(event, "/desk/", "/t/", 1) + "/entries")
		b.see("Ash / Birch")
		b.miss("089555")
	}
}

func TestAnImportIsToldItsColumnsAndLeavesForExcel(t *testing.T) {
	t.Parallel()
	for language, s := range map[*locale.Language]screen{locale.English: phone, locale.Thai: laptop} {
		b, event := organise(t, language, s, "Cup", "Blitz", "chess")
		tournament, _, _ := strings.Cut(event, "/events/")
		b.visit(tournament + "/files")
		b.attach(b.say("import.file"), b.write("rapid.csv", []byte("White,Black,Issue\nเอก,Wren,1-0\n")))
		b.click(b.say("import.preview"))
		b.see(b.say("import.mend"))
		b.fill("Issue", b.say("entry.field.of_result"))
		b.click(b.say("import.take", "count", 1))
		b.see(b.say("import.done", "count", 1))

		b.visit(tournament + "/files")
		saved, _ := os.ReadFile(b.download("CSV", "Cup-rapid.csv", "rapid"))
		if text := string(saved); !strings.HasPrefix(text, "\uFEFF") || !strings.Contains(text, "เอก,Wren,1-0") {
			t.Errorf("the file is %q", text)
		}
	}
}
