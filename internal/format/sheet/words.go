package sheet

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"
)

// Senses of a word that name no column, but say more of one.
const (
	person        Column = "(person)" // alone it heads the names
	first         Column = "(first)"  // of a pair
	second        Column = "(second)"
	international Column = "(international)"
	lesser        Column = "(lesser)"    // it serves if the table has nothing better
	unrelated     Column = "(unrelated)" // about somebody or something that is not entered
	filler        Column = "(filler)"
	unknown       Column = "(unknown)"
)

// A glossary holds the words of headers, folded, and the senses of each.
type glossary struct {
	senses map[string][]Column
	sorted []string
}

// headerWords is the one table of header words, in English, Thai, Russian and
// German. A column's own name is a word too. A word may stand in several rows.
var headerWords = sync.OnceValue(func() glossary {
	senses := map[string][]Column{}
	for sense, words := range map[Column]string{
		Event:  "discipline, ประเภท, ประเภทการแข่งขัน, รายการ, дисциплина, disziplin, konkurrenz, wettbewerb",
		Stage:  "phase, ช่วง, ช่วงการแข่งขัน, этап, стадия",
		System: "ระบบ, система",
		Group:  "pool, grp, กลุ่ม, สาย, группа, gruppe",
		Round:  "rd, rnd, round number, round no, matchday, matchweek, gameweek, week, wk, รอบ, รอบที่, นัด, นัดที่, тур, раунд, № тура, runde, spieltag",
		Match:  "match id, match number, match no, คู่ที่, แมตช์, แมตช์ที่, матч, № матча, spiel, spiel nr",
		Date:   "match date, date utc, date time, วันที่, วัน, วันแข่ง, วันที่แข่ง, дата, datum",
		Time:   "kick-off, start time, เวลา, время, zeit, uhrzeit, anstoß",
		Court:  "pitch, สนาม, สนามที่, คอร์ท, คอร์ต, корт, площадка, feld, spielfeld",
		Venue:  "location, stadium, ground, สถานที่, стадион, ort, spielort, stadion",
		Home:   "white, home team, home side, home player, white player, white name, team 1, team a, player 1, player a, pair 1, side 1, เหย้า, ทีมเหย้า, เจ้าบ้าน, ขาว, ฝ่ายขาว, หมากขาว, ทีม 1, ทีม a, ผู้เล่น 1, ฝ่าย 1, белые, хозяева, хозяин, команда 1, игрок 1, участник 1, weiß, heim, heimteam, heimmannschaft, heimverein, mannschaft 1, spieler 1",
		Away:   "black, away team, away side, away player, black player, black name, visitor, visitors, guest, team 2, team b, player 2, player b, pair 2, side 2, เยือน, ทีมเยือน, ดำ, ฝ่ายดำ, หมากดำ, ทีม 2, ทีม b, ผู้เล่น 2, ฝ่าย 2, чёрные, гости, гость, команда 2, игрок 2, участник 2, schwarz, gast, gäste, auswärts, gastteam, auswärtsteam, gastmannschaft, auswärtsmannschaft, gastverein, mannschaft 2, spieler 2",
		Result: "results, res, ft, full time, final score, ผล, ผลการแข่งขัน, ผลแข่ง, ผลการแข่ง, ผลลัพธ์, результат, рез, ergebnis, resultat, erg, endstand",
		Score:  "scores, goals, สกอร์, ประตู, счёт, голы, tore",
		Rubber: "คู่ย่อย", HomePlayers: "ผู้เล่นทีมเหย้า", AwayPlayers: "ผู้เล่นทีมเยือน",
		Extra:    "แมตช์พิเศษ",
		HomeFrom: "", AwayFrom: "", Colours: "colors",

		HomeNumber: "white no", AwayNumber: "black no", HomeGrade: "white grade", AwayGrade: "black grade", Handicap: "แต้มต่อ, фора, vorgabe",
		Grade: "go grade, go rank, dan/kyu, ดั้ง/คิว",

		HomeScore: "fthg, hg, home goals, goals home, score home, home team score, home team goals, home points, home result, white score, white points, white result, score 1, goals 1, score a, team 1 score, ประตูเหย้า, ประตูทีมเหย้า, ประตูเจ้าบ้าน, คะแนนเหย้า, คะแนนทีมเหย้า, สกอร์เหย้า, คะแนนขาว, คะแนน 1, голы хозяев, счёт хозяев, очки белых, счёт 1, голы 1, heimtore, tore heim, punkte weiß, tore 1",
		AwayScore: "ftag, ag, away goals, goals away, score away, away team score, away team goals, away points, away result, black score, black points, black result, score 2, goals 2, score b, team 2 score, ประตูเยือน, ประตูทีมเยือน, คะแนนเยือน, คะแนนทีมเยือน, สกอร์เยือน, คะแนนดำ, คะแนน 2, голы гостей, счёт гостей, очки чёрных, счёт 2, голы 2, gasttore, auswärtstore, tore gast, tore auswärts, punkte schwarz, tore 2",
		Division:  "div, season, league, section",

		Name:       "names, name a, name b, full name, first and last name, nickname, รายชื่อ, ชื่อ, ชื่อ-สกุล, ชื่อ-นามสกุล, ชื่อเล่น, имя, фио, фамилия имя",
		Team:       "teams, team name, pair name, ทีม, ชื่อทีม, команда, команды, mannschaft",
		GivenName:  "first name, forename, vorname, ชื่อจริง",
		Surname:    "last name, family name, นามสกุล, фамилия, nachname, second name, สกุล",
		ID:         "player id, รหัส, รหัสนักกีฬา, код",
		Partner:    "teammate, playing with, คู่, ชื่อคู่, คู่เล่น, พาร์ทเนอร์, партнёр, партнёра, напарник, partnerin, partners",
		Number:     "start number, start no, sno, starting number, หมายเลข, стартовый номер, ст №, startnummer, start nr",
		Seed:       "seeding, มือวาง, ทีมวาง, посев, setzplatz, setzung",
		Rating:     "ratings, rtg, rtng, rat, frtg, twz, nwz, uscf, ecf, classic, elo, rtgi, eloi, irtg, rtgn, elon, nrtg, srtng, rrtng, brtng, std, standard, classical, rapid, blitz, เรตติ้ง, เรตติง, เรทติ้ง, เรต, рейтинг, рейт, эло, dwz, wertung",
		Club:       "club/city, клуб/город, school, สโมสร, สังกัด, ต้นสังกัด, ชมรม, ก๊วน, โรงเรียน, клуб, школа, verein, verein/ort, schule",
		Federation: "fed, country, nation, สหพันธ์, ประเทศ, федерация, фед, страна, verband, land, nationality",
		Title:      "ตำแหน่ง, звание, titel, tit",
		FideID:     "fide, fide no, код фиде, фиде",
		Sex:        "gender, เพศ, пол, geschlecht",
		Born:       "birth date, date of birth, dob, birthday, birth year, year of birth, วันเกิด, ปีเกิด, วันเดือนปีเกิด, дата рождения, год рождения, geburtsdatum, jahrgang, b-day",
		Phone:      "phone number, telephone, tel, mobile, เบอร์, เบอร์โทร, เบอร์โทรศัพท์, โทร, โทรศัพท์, เบอร์ติดต่อ, телефон, тел, telefon, handy, e-mail, e-mail address, phone or e-mail, อีเมล, อีเมล์, ที่อยู่อีเมล, почта, phone no, contact number, contact no, cell phone, whatsapp, มือถือ, หมายเลขโทรศัพท์, телефона, telefonnummer, e-mail-adresse, адрес электронной почты",
		Category:   "cat, age group, รุ่นอายุ, категория, разряд, kategorie, altersklasse",
		Line:       "#, №, nr, num, ที่, ลำดับ, ลำดับที่, номер, ном, № п/п",
		Rank:       "rk, place, pos, position, อันดับ, место, м, platz, rang, rg, pl",
		Points:     "pts, pt, total, tot, sum, คะแนน, คะแนนรวม, แต้ม, รวม, очки, о, всего, punkte, pkt, summe",
		Class:      "รุ่น, มือ, ระดับมือ, klasse",
		Timestamp:  "ประทับเวลา, การประทับเวลา, отметка времени, zeitstempel",

		person:        "player, players, entry, entrant, participant, participants, pair, athlete, competitor, member, male player, female player, ผู้เล่นชาย, ผู้เล่นหญิง, ฝ่ายชาย, ฝ่ายหญิง, p1, p2, คนที่ 1, คนที่ 2, คนที่ ๑, คนที่ ๒, ผู้เล่น, นักกีฬา, ผู้เข้าแข่งขัน, ผู้แข่งขัน, ผู้สมัคร, участник, участника, участники, игрок, игрока, spieler, spielers, teilnehmer",
		first:         "1, #1, p1, 1st, first, one, name a, male player, ผู้เล่นชาย, ฝ่ายชาย, คนที่ 1, คนที่ ๑, ๑, แรก, หนึ่ง",
		second:        "2, #2, p2, 2nd, second, two, name b, female player, ผู้เล่นหญิง, ฝ่ายหญิง, คนที่ 2, คนที่ ๒, ๒, สอง",
		international: "fide, int, intl, international, frtg, rtgi, eloi, irtg, สากล, фиде, межд, международный",
		lesser:        "national, nat, local, rtgn, elon, nrtg, dwz, nwz, uscf, ecf, rapid, blitz, rrtng, brtng, nickname, school, ชื่อเล่น, โรงเรียน, нац, национальный, рос, фшр, школа, schule",
		unrelated:     "3, 4, 5, 6, parent, parents, guardian, mother, father, emergency, contact, coach, captain, manager, reserve, opponent, account, bank, user, shirt, change, performance, average, avg, ผู้ปกครอง, ฉุกเฉิน, ผู้ติดต่อ, โค้ช, ผู้ฝึกสอน, ผู้จัดการ, สำรอง, บัญชี, ผู้โอน, เสื้อ, คำนำหน้า, ไลน์, line, facebook, เฟส, родителя, тренер, тренера, trainer",
		filler: "s, the, of, from, your, you, who, what, which, is, are, do, does, will, would, like, want, to, in, for, or, and, if, any, please, enter, entering, select, choose, play, playing, represent, representing, belong, current, full, doubles, mixed, optional, " +
			"ของ, คุณ, ท่าน, คน, คนที่, กรุณา, โปรด, กรอก, ระบุ, เลือก, และ, หรือ, ถ้ามี, ที่สมัคร, ที่ต้องการสมัคร, ที่ลงแข่ง, ที่ลงแข่งขัน, ที่แข่งขัน, การแข่งขัน, ваш, ваше, ваша, и, название, dein, ihr, des, der, und",
	} {
		if !strings.HasPrefix(string(sense), "(") {
			words += ", " + string(sense)
		}
		for word := range strings.SplitSeq(words, ", ") {
			senses[Fold(word)] = append(senses[Fold(word)], sense)
		}
	}
	for _, word := range []string{"game", "set", "g", "เกม", "เกมที่", "เซต", "เซ็ต", "партия", "сет", "гейм", "satz"} {
		for digit := '1'; digit <= '9'; digit++ {
			senses[word+string(digit)] = []Column{Game}
			senses[string(digit)+word] = []Column{Game}
		}
	}
	delete(senses, "")
	return glossary{senses, slices.Sorted(maps.Keys(senses))}
})

// read yields the senses of each word of a text. Of words that begin alike it takes
// the longest: "first name" before "first".
func (g glossary) read(text string) iter.Seq[[]Column] {
	return func(yield func([]Column) bool) {
		pieces := cutWords(text)
		for len(pieces) > 0 {
			senses, used := g.longest(pieces)
			if !yield(senses) {
				return
			}
			pieces = pieces[used:]
		}
	}
}

func (g glossary) longest(pieces []string) (senses []Column, used int) {
	senses, used = []Column{unknown}, 1
	word := ""
	for i, piece := range pieces {
		word += piece
		at, found := slices.BinarySearch(g.sorted, word)
		if found {
			senses, used = g.senses[word], i+1
		} else if at == len(g.sorted) || !strings.HasPrefix(g.sorted[at], word) {
			break
		}
	}
	return senses, used
}

// cutWords cuts text wherever a word may end, as in "Player1Name", and folds the
// pieces. Thai has no spaces, so there a word may end after any letter.
func cutWords(text string) (pieces []string) {
	start, before := 0, ' '
	cut := func(at int) {
		if piece := Fold(text[start:at]); piece != "" {
			pieces = append(pieces, piece)
		}
		start = at
	}
	for at, r := range text {
		inWord := unicode.IsLetter(before) && unicode.IsLetter(r) && (unicode.IsUpper(before) || !unicode.IsUpper(r))
		inNumber := unicode.IsDigit(before) && unicode.IsDigit(r)
		if !inWord && !inNumber || unicode.Is(unicode.Thai, before) || unicode.Is(unicode.Thai, r) {
			cut(at)
		}
		before = r
	}
	cut(len(text))
	return pieces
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
	}, strings.ReplaceAll(strings.ToLower(width.Fold.String(text)), "ß", "ss"))
}
