package sheet

import (
	"strings"
	"testing"
)

// headings has a header's column, with "?" after a guess.
var headings = map[string]string{
	"WEISS": "home", "Weiß": "home", "Черные": "away", "Home_Team": "home", "รอบ (Round)": "round", "Set 2": "game",
	"Home/Away": "", "HTHG": "", "Home shots": "", "White team": "team", "Match report": "", "Event [1]": "", "": "",

	"RtgI": "rating", "ELOI": "rating", "FIDE Elo": "rating", "Rating (FIDE)": "rating", "Rapid rating": "rating",
	"Рейт.Межд.": "rating", "เรตติ้ง FIDE": "rating", "Thai rating": "rating?", "Rating change": "", "Rating 2": "",
	"FIDE ID": "fide_id", "Your FIDE ID number": "fide_id", "FIDE title": "title",

	"Your full name": "name", "Ｎａｍｅ": "name", "Player": "name", "Player1Name": "name", "Surname, first name": "name",
	"ชื่อนักกีฬา 1": "name", "ผู้เล่นคนที่ 1": "name", "Name as on your card": "name?", "Name and phone": "name",
	"Partner's name": "partner", "Name 2": "partner", "ผู้เล่นคนที่ 2": "partner", "ชื่อ-นามสกุล นักกีฬาคนที่ ๒": "partner",
	"Doubles partner": "partner", "Name (player 2, as on ID card)": "partner?", "Partner's first name": "partner_given_name",
	"Name B": "partner", "Player #2": "partner", "P1": "name", "คนที่ 2": "partner", "เบอร์โทรคนที่ 2": "partner_phone",
	"Who is your partner?": "partner", "Mixed partner": "partner", "Female player": "partner", "Which club are you from?": "club",
	"Club 1": "club", "Club 2": "partner_club", "Club name": "club", "ชื่อทีม/สังกัด": "club", "Which club do you play for?": "club",
	"Club (leave empty if none)": "club?", "Which event are you entering?": "event", "รุ่นที่สมัคร": "class",
	"Partner's phone number": "partner_phone", "เบอร์มือถือผู้เล่นคนที่ 2": "partner_phone", "A phone where we can reach you": "phone?",

	// None of these may become public.
	"Parent's name": "", "Name (guardian)": "", "ชื่อผู้ปกครอง": "", "Emergency contact name and phone": "", "National ID": "",
	"ID number": "", "ID (passport)": "", "LINE ID": "", "รหัสบัตรประชาชน": "", "Club address": "", "Partner's allergies": "",
	"Partner's address and phone": "partner_phone?", "How did you hear of this event?": "", "Who is playing?": "", "Player 3": "",
}

func TestReadHeading(t *testing.T) {
	for header, want := range headings {
		h := ReadHeading(header)
		got := string(h.Column)
		if got != "" && h.Fit == Guessed {
			got += "?"
		}
		if got != want {
			t.Errorf("%q is %q, want %q", header, got, want)
		}
	}
}

func TestTheInternationalRatingRanksFirst(t *testing.T) {
	order := []string{"RtgI", "FIDE rapid", "Rating", "RtgN"}
	for i, header := range order[1:] {
		if ReadHeading(order[i]).Rank <= ReadHeading(header).Rank {
			t.Errorf("%q does not rank above %q", order[i], header)
		}
	}
}

// FuzzHeading holds that a header is read whatever surrounds it, and that one
// which speaks of a phone is public only as a name, from which contacts are cut.
func FuzzHeading(f *testing.F) {
	for header := range headings {
		f.Add(header)
	}
	f.Fuzz(func(t *testing.T, header string) {
		h := ReadHeading(header)
		if strings.HasPrefix(string(h.Column), "(") {
			t.Errorf("%q is %q, which is no column", header, h.Column)
		}
		if again := ReadHeading(header + " *"); again != h && len(header) < longestHeader {
			t.Errorf("%q is %v, and with a star %v", header, h, again)
		}
		isPublic := h.Column != "" && h.Column != Name && h.Column != Partner && !IsPrivate(string(h.Column))
		if IsPrivate(header) && h.Fit != Guessed && isPublic {
			t.Errorf("%q is the public column %q", header, h.Column)
		}
	})
}
