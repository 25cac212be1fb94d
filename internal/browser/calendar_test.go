package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/locale"
)

// findCalendar starts a search, and waits until the page shows by itself what it has found.
func (b *tab) findCalendar(button string) {
	b.t.Helper()
	b.click(b.say(button))
	for range 3 {
		if eventually(func() bool { return strings.Contains(b.text("main"), b.say("league.found")) }) {
			break
		}
	}
	b.see(b.say("league.found"))
}

func TestALeagueWithNorthernClubsCupWeeksAndASharedGround(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.English, laptop, "Sample League", "Division 1", "premier-league")
	b.paste("Polar\nTundra\nCapital\nDynamo\nRailway\nHarbour\nSteppe\nRiviera", 8)
	b.click("Calendar")
	b.fill("Round dates", "2027-03-06 to 2027-04-17")
	b.click("Save the season")
	b.see("8 clubs that meet twice play 14 rounds")
	b.fill("Round dates", "2027-03-06 to 2027-04-17\n2027-08-07 to 2027-09-18")
	b.click("Save the season")
	wish := func(kind, label, when string, clubs ...string) {
		b.fill("Kind of wish", kind)
		b.click("Add a wish")
		for _, club := range clubs {
			b.click(club)
		}
		b.fill(label, when)
		b.click("Save the wish")
	}
	wish("Not at home", "Rounds or dates", "2026-03-01 to 2027-03-15", "Polar", "Tundra")
	b.see("1 Mar 2026 is outside the season")
	b.fill("Rounds or dates", "2027-03-01 to 2027-03-15")
	b.click("Save the wish")
	wish("Share a ground", "Note", "the City Stadium", "Capital", "Dynamo")
	wish("At home after a cup match", "Dates of the cup matches", "2027-03-17", "Capital", "Dynamo")

	b.fill("Search for", "10 minutes")
	b.click("Find a calendar")
	b.see("Searching", "Proved impossible: no calendar meets these 2 musts together.")
	b.click("Stop and keep the best")
	b.see("NOT EVERY MUST IS MET")

	b.click("Capital and Dynamo: at home after 2027-03-17, in round 3")
	b.fill("Weight", "3")
	b.click("Save the wish")
	b.findCalendar("league.search")
	b.see("Every must is met.", "Other wishes met: 0 of 1, at a cost of 3.")
	if marked := b.texts(".venues .unmet"); len(marked) != 1 || !strings.HasPrefix(marked[0], "A") {
		t.Errorf("the grid marks %q", marked)
	}
	b.click("Publish the calendar")
	b.see("The published calendar")

	b.visit(strings.Replace(event, "/desk/", "/t/", 1) + "/matches")
	b.click("Polar")
	diary, _ := os.ReadFile(b.download("Download as iCalendar", "Polar-Sample-League.ics"))
	if _, first, _ := strings.Cut(string(diary), "DTSTART;VALUE=DATE:20270306"); strings.Count(string(diary), "BEGIN:VEVENT") != 14 ||
		strings.Index(first, " v Polar") > strings.Index(first, "END:VEVENT") {
		t.Errorf("Polar's calendar is\n%s", diary)
	}
}

func TestALeagueChangesItsDates(t *testing.T) {
	t.Parallel()
	for language, screen := range map[*locale.Language]screen{locale.English: laptop, locale.Thai: phone} {
		b, path := organise(t, language, screen, "Sample League", "Division 1", "premier-league")
		b.paste("Ashford\nBirchford\nCedarford\nDaleford", 4)
		setDates := func(dates string) {
			b.visit(path + "/calendar")
			b.fill(b.say("league.dates"), dates)
			b.click(b.say("league.save_season"))
		}
		wantDiary := func(day string, matches, postponed int) {
			t.Helper()
			b.visit(strings.Replace(path, "/desk/", "/t/", 1) + "/matches")
			file := b.download(b.say("ical.download"), "Division-1-Sample-League.ics")
			diary, _ := os.ReadFile(file)
			_ = os.Remove(file) // the next has the same name
			if strings.Count(string(diary), "DTSTART;VALUE=DATE:"+day) != matches || strings.Count(string(diary), "TENTATIVE") != postponed {
				t.Errorf("want %d matches on %s and %d postponed in\n%s", matches, day, postponed, diary)
			}
		}
		setDates("2027-03-06 to 2027-04-10")
		b.findCalendar("league.search")
		b.click(b.say("league.publish"))
		b.see(b.say("league.current"))

		setDates("2027-03-06 to 2027-04-03\n2027-05-01")
		from, to := event.Date{Year: 2027, Month: 4, Day: 10}, event.Date{Year: 2027, Month: 5, Day: 1}
		b.see(b.say("league.move_matches"), b.say("league.round_moves", "round", 6, "count", 2, "from", from, "to", to))
		b.click(b.say("confirm.yes"))
		b.see(b.say("organise.saved"))
		wantDiary("20270501", 2, 0)

		b.visit(path + "/results")
		b.focusedRow()
		b.keys("postponed")
		b.click(b.say("results.save"))
		b.see(b.say("results.saved", "count", 1))
		wantDiary("20270306", 2, 1)
		b.visit(path + "/times")
		b.fill(b.say("times.date"), "2027-03-09")
		b.click(b.say("times.save"))
		b.see(b.say("times.saved", "count", 2))
		wantDiary("20270309", 2, 0)
	}
}

func TestAFileOfWishesOnAPhoneInThai(t *testing.T) {
	t.Parallel()
	b, _ := organise(t, locale.Thai, phone, "ลีกตัวอย่าง", "ดิวิชัน 1", "premier-league")
	b.click(b.say("organise.tab.calendar"))
	sample, _ := filepath.Abs("../../samples/calendar/league.txt")
	b.attach(b.say("league.file"), sample)
	b.click(b.say("league.read_file"))
	b.attach(b.say("league.file"), sample) // a second file replaces wishes, and waits in the question
	b.click(b.say("league.read_file"))
	b.click(b.say("confirm.wishes_yes"))
	b.see(b.say("league.imported"))
	b.findCalendar("league.search")
	b.see(b.say("wishes.status.met"), "Capital และ Dynamo ใช้สนามร่วมกัน")
}
