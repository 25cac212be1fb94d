// Package sheet defines the sheet, the one table that holds an event's fixtures
// and results, and the table of its entries: their columns, the words in their
// cells, and how events are written to them.
package sheet

import (
	"strings"
	"sync"
	"unicode"
)

// A Column is what the cells under a header mean. Its value is the header that
// Drawhall writes.
type Column string

// The columns of a sheet.
const (
	Event    Column = "event"
	Stage    Column = "stage"
	System   Column = "system"
	Group    Column = "group"
	Round    Column = "round"
	Match    Column = "match"
	Date     Column = "date"
	Time     Column = "time"
	Court    Column = "court"
	Home     Column = "home"
	Away     Column = "away"
	Result   Column = "result"
	HomeFrom Column = "home_from" // the feed of a side that is known by now
	AwayFrom Column = "away_from"
	Colours  Column = "colours" // [NoColours], or empty

	HomeNumber Column = "home_no" // in a Swiss, whose pairings depend on start numbers
	AwayNumber Column = "away_no"
	HomeGrade  Column = "home_grade" // in a McMahon
	AwayGrade  Column = "away_grade"
	Handicap   Column = "handicap"
)

// NoColours is the cell of a match in which the order of the sides means nothing.
const NoColours = "unknown"

// The columns of an entries file, beside [Event].
const (
	Name       Column = "name"
	ID         Column = "id"
	Partner    Column = "partner"
	Number     Column = "number"
	Seed       Column = "seed"
	Rating     Column = "rating"
	Grade      Column = "grade"
	Club       Column = "club"
	Federation Column = "federation"
	Title      Column = "title"
	FideID     Column = "fide_id"
	Sex        Column = "sex"
	Born       Column = "born"
	Phone      Column = "phone"
	Category   Column = "category"
)

// Withdrawn marks those in an entries file who have left. It is written but never read,
// since the list may serve for another event.
const Withdrawn Column = "withdrawn"

// Columns that are read but never written.
const (
	HomeScore Column = "home_score"
	AwayScore Column = "away_score"
	Score     Column = "score" // a result, one side's score, or a total
	Game      Column = "game"  // one game of a badminton match, under "game 1" and so on
	Venue     Column = "venue"
	Division  Column = "division" // tells events apart where nothing else does
	Team      Column = "team"     // an entry's name or, beside a name, its club
	GivenName Column = "given_name"
	Surname   Column = "surname"
	Line      Column = "no" // counts the rows
	Rank      Column = "rank"
	Points    Column = "points"
)

// headers maps other spellings, in English, Thai, Russian and German, to their column.
var headers = sync.OnceValue(func() map[string]Column {
	index := map[string]Column{}
	for column, spellings := range map[Column]string{
		Event:    "discipline, ประเภท, ประเภทการแข่งขัน, รายการ, дисциплина, disziplin, konkurrenz, wettbewerb",
		Stage:    "phase, ช่วง, ช่วงการแข่งขัน, этап, стадия",
		System:   "ระบบ, система",
		Group:    "pool, grp, กลุ่ม, สาย, группа, gruppe",
		Round:    "rd, rnd, round number, round no, matchday, matchweek, gameweek, week, wk, รอบ, รอบที่, นัด, นัดที่, тур, раунд, № тура, runde, spieltag",
		Match:    "match id, match number, match no, คู่ที่, แมตช์, แมตช์ที่, матч, № матча, spiel, spiel nr",
		Date:     "match date, date utc, date time, วันที่, วัน, วันแข่ง, วันที่แข่ง, дата, datum",
		Time:     "kick-off, start time, เวลา, время, zeit, uhrzeit, anstoß",
		Court:    "pitch, สนาม, สนามที่, คอร์ท, คอร์ต, корт, площадка, feld, spielfeld",
		Venue:    "location, stadium, ground, สถานที่, стадион, ort, spielort, stadion",
		Home:     "white, home team, home side, home player, white player, white name, team 1, team a, player 1, player a, pair 1, side 1, เหย้า, ทีมเหย้า, เจ้าบ้าน, ขาว, ฝ่ายขาว, หมากขาว, ทีม 1, ทีม a, ผู้เล่น 1, ฝ่าย 1, белые, хозяева, хозяин, команда 1, игрок 1, участник 1, weiß, heim, heimteam, heimmannschaft, heimverein, mannschaft 1, spieler 1",
		Away:     "black, away team, away side, away player, black player, black name, visitor, visitors, guest, team 2, team b, player 2, player b, pair 2, side 2, เยือน, ทีมเยือน, ดำ, ฝ่ายดำ, หมากดำ, ทีม 2, ทีม b, ผู้เล่น 2, ฝ่าย 2, чёрные, гости, гость, команда 2, игрок 2, участник 2, schwarz, gast, gäste, auswärts, gastteam, auswärtsteam, gastmannschaft, auswärtsmannschaft, gastverein, mannschaft 2, spieler 2",
		Result:   "results, res, ft, full time, final score, ผล, ผลการแข่งขัน, ผลแข่ง, ผลการแข่ง, ผลลัพธ์, результат, рез, ergebnis, resultat, erg, endstand",
		Score:    "scores, goals, สกอร์, ประตู, счёт, голы, tore",
		HomeFrom: "", AwayFrom: "", Colours: "colors",

		HomeNumber: "white no", AwayNumber: "black no", HomeGrade: "white grade", AwayGrade: "black grade", Handicap: "แต้มต่อ, фора, vorgabe",
		Grade: "go grade, go rank, dan/kyu, ดั้ง/คิว",

		HomeScore: "fthg, hg, home goals, goals home, score home, home team score, home team goals, home points, home result, white score, white points, white result, score 1, goals 1, score a, team 1 score, ประตูเหย้า, ประตูทีมเหย้า, ประตูเจ้าบ้าน, คะแนนเหย้า, คะแนนทีมเหย้า, สกอร์เหย้า, คะแนนขาว, คะแนน 1, голы хозяев, счёт хозяев, очки белых, счёт 1, голы 1, heimtore, tore heim, punkte weiß, tore 1",
		AwayScore: "ftag, ag, away goals, goals away, score away, away team score, away team goals, away points, away result, black score, black points, black result, score 2, goals 2, score b, team 2 score, ประตูเยือน, ประตูทีมเยือน, คะแนนเยือน, คะแนนทีมเยือน, สกอร์เยือน, คะแนนดำ, คะแนน 2, голы гостей, счёт гостей, очки чёрных, счёт 2, голы 2, gasttore, auswärtstore, tore gast, tore auswärts, punkte schwarz, tore 2",
		Division:  "div, season, league, section",

		Name:       "names, full name, player, players, player name, entry, entrant, participant, participants, pair, ชื่อ, รายชื่อ, ชื่อ-สกุล, ชื่อ-นามสกุล, ผู้เล่น, ชื่อผู้เล่น, นักกีฬา, ชื่อนักกีฬา, ผู้เข้าแข่งขัน, имя, фио, фамилия имя, участник, участники, игрок, spieler, teilnehmer",
		Team:       "teams, team name, ทีม, ชื่อทีม, команда, команды, mannschaft",
		GivenName:  "first name, forename, vorname",
		Surname:    "last name, family name, นามสกุล, фамилия, nachname",
		ID:         "player id, รหัส, รหัสนักกีฬา, код",
		Partner:    "partner name, คู่, ชื่อคู่, คู่เล่น, партнёр, partnerin",
		Number:     "start number, start no, sno, starting number, หมายเลข, стартовый номер, ст №, startnummer, start nr",
		Seed:       "seeding, มือวาง, ทีมวาง, посев, setzplatz, setzung",
		Rating:     "rtg, elo, fide rating, เรตติ้ง, เรตติง, рейтинг, рейт, dwz, wertung",
		Club:       "club/city, สโมสร, สังกัด, ชมรม, ก๊วน, клуб, verein, verein/ort",
		Federation: "fed, country, nation, สหพันธ์, ประเทศ, федерация, фед, страна, verband, land",
		Title:      "ตำแหน่ง, звание, titel",
		FideID:     "fide, fide no, код фиде",
		Sex:        "gender, เพศ, пол, geschlecht",
		Born:       "birth date, date of birth, dob, birthday, birth year, year of birth, วันเกิด, ปีเกิด, วันเดือนปีเกิด, дата рождения, год рождения, geburtsdatum, jahrgang",
		Phone:      "phone number, telephone, tel, mobile, เบอร์, เบอร์โทร, เบอร์โทรศัพท์, โทร, โทรศัพท์, เบอร์ติดต่อ, телефон, тел, telefon, handy, e-mail, e-mail address, phone or e-mail, อีเมล, อีเมล์, ที่อยู่อีเมล, почта",
		Category:   "class, cat, รุ่น, มือ, категория, разряд, kategorie, klasse",
		Line:       "#, №, nr, ที่, ลำดับ, ลำดับที่, номер, № п/п",
		Rank:       "rk, place, pos, position, อันดับ, место, м, platz, rang, rg, pl",
		Points:     "pts, pt, total, tot, sum, คะแนน, คะแนนรวม, แต้ม, รวม, очки, о, всего, punkte, pkt, summe",
	} {
		for spelling := range strings.SplitSeq(string(column)+", "+spellings, ", ") {
			index[Fold(spelling)] = column
		}
	}
	for _, word := range []string{"game", "set", "g", "เกม", "เกมที่", "เซต", "เซ็ต", "партия", "сет", "гейм", "satz"} {
		for digit := '1'; digit <= '9'; digit++ {
			index[word+string(digit)], index[string(digit)+word] = Game, Game
		}
	}
	delete(index, "")
	return index
})

// Recognise returns the column that a header names, or nothing. A header in two
// languages, "รอบ (Round)", counts if its parts agree.
func Recognise(header string) Column {
	if len(header) > 200 {
		return ""
	}
	if column, ok := headers()[Fold(header)]; ok {
		return column
	}
	var found Column
	for part := range strings.FieldsFuncSeq(header, func(r rune) bool { return r == '(' || r == '/' }) {
		column := headers()[Fold(part)]
		if column == "" || found != "" && found != column {
			return ""
		}
		found = column
	}
	return found
}

// Fold leaves of a header or a keyword what matters: no case, spaces or punctuation.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == 'ё':
			return 'е'
		case unicode.IsLetter(r), unicode.IsMark(r), unicode.IsDigit(r), r == '#', r == '№':
			return r
		}
		return -1
	}, strings.ReplaceAll(strings.ToLower(text), "ß", "ss"))
}
