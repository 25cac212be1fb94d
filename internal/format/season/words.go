package season

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
)

// A glossary gives each meaning its further words, folded and parted by spaces.
type glossary[T ~string] map[T]string

// find returns what a text means, whatever its case, spaces and punctuation.
func (g glossary[T]) find(text string) (T, bool) {
	if folded := fold(text[:min(len(text), 200)]); folded != "" {
		for meaning, words := range g {
			if folded == fold(string(meaning)) || slices.Contains(strings.Fields(words), folded) {
				return meaning, true
			}
		}
	}
	return "", false
}

// fold also joins the two spellings of the Thai vowel am.
func fold(text string) string {
	return strings.NewReplacer("\u0E4D\u0E32", "ำ", "\u0E4D\u0E49\u0E32", "้ำ").Replace(sheet.Fold(text))
}

// The keys of the statements that are not wishes.
const (
	keyTitle  = "title"
	keyClubs  = "clubs"
	keyGroup  = "group"
	keyDates  = "dates"
	keyFormat = "format"
	keyTable  = "table"
	keyWishes = "wishes" // only a heading
)

var keys = glossary[string]{
	keyTitle:  "ชื่อรายการ",
	keyClubs:  "teams team club ทีม สโมสร",
	keyGroup:  "กลุ่ม",
	keyDates:  "date rounddates วันแข่ง วันที่",
	keyFormat: "รูปแบบ",
	keyTable:  "ตาราง",
	keyWishes: "คำขอ",
}

var kinds = glossary[wishes.Kind]{
	wishes.NotAtHome:     "nothome ไม่เล่นเหย้า",
	wishes.NotAway:       "ไม่เล่นเยือน",
	wishes.AtHome:        "home เล่นเหย้า",
	wishes.Away:          "เล่นเยือน",
	wishes.Free:          "พัก",
	wishes.HomeBefore:    "athomebefore เหย้าก่อน",
	wishes.HomeAfter:     "athomeafter เหย้าหลัง",
	wishes.HomeAround:    "athomearound เหย้าก่อนและหลัง",
	wishes.AwayBefore:    "เยือนก่อน",
	wishes.AwayAfter:     "เยือนหลัง",
	wishes.AwayAround:    "เยือนก่อนและหลัง",
	wishes.SharedGround:  "sharedground shareahall ใช้สนามร่วมกัน",
	wishes.HomeInARound:  "homegamesperround นัดเหย้าต่อรอบ",
	wishes.MatchIn:       "พบกันใน",
	wishes.MatchNotIn:    "ไม่พบกันใน",
	wishes.HomeRunning:   "homegamesinarow เหย้าติดกัน",
	wishes.AwayRunning:   "awaygamesinarow เยือนติดกัน",
	wishes.GamesRunning:  "homeorawaygamesrunning gamesinarow เหย้าหรือเยือนติดกัน",
	wishes.StrongRunning: "strongopponents พบทีมแข็งติดกัน",
	wishes.ReturnGap:     "gapbeforethereturnmatch gapbeforereturnmatch เว้นก่อนพบกันอีก",
	wishes.FewBreaks:     "breaks เบรกน้อย",
	wishes.Balanced:      "นัดเหย้าสมดุล",
}

var formats = glossary[calendar.Format]{
	calendar.Single:   "เลกเดียว",
	calendar.Mirrored: "เรียงเหมือนเลกแรก",
	calendar.Phased:   "double สองเลก",
	calendar.Free:     "อิสระ",
}

var tables = glossary[wishes.Table]{wishes.Berger: "fide เบอร์เกอร์", wishes.LeagueTable: "ลีก"}

// A Label says what a part of a statement is: by the header of its column, the
// field of a form, or a word in front.
type Label string

// The labels. A part without one is known by its looks.
const (
	Clubs   Label = "clubs"
	Against Label = "against"
	When    Label = "when" // rounds or dates
	Number  Label = "number"
	Weight  Label = "weight" // or "must"
	Note    Label = "note"

	wish   Label = "wish"
	group  Label = "group"
	rounds Label = "rounds"
	days   Label = "dates"
	most   Label = "at most"
	least  Label = "at least"
)

var headers = glossary[Label]{
	wish:    "wishes คำขอ",
	Clubs:   "club teams team name match ทีม สโมสร ชื่อ",
	Against: "opponents คู่แข่ง",
	When:    "เมื่อ",
	rounds:  "round รอบ นัดที่",
	days:    "date วันแข่ง วันที่",
	Number:  "limit no # จำนวน",
	Weight:  "priority น้ำหนัก",
	Note:    "notes reason why หมายเหตุ",
	group:   "groups city region กลุ่ม เมือง ภาค",
}

// A lead is a word that labels the rest of a part. Of two that begin alike, the longer comes first.
type lead struct {
	word  string
	label Label
}

var leads = []lead{
	{"weight", Weight}, {"น้ำหนัก", Weight},
	{"against", Against}, {"คู่แข่ง", Against},
	{"at most", most}, {"ไม่เกิน", most},
	{"at least", least}, {"อย่างน้อย", least},
	{"rounds", rounds}, {"round", rounds}, {"รอบที่", rounds}, {"รอบ", rounds}, {"นัดที่", rounds},
	{"note", Note}, {"หมายเหตุ", Note},
}

const (
	must     = "must"
	everyone = "all"
)

var marks = glossary[string]{must: "ต้อง บังคับ", everyone: "allclubs allteams ทุกทีม"}

// cutLead returns what follows a word at the start of a text. Thai needs no space after it.
func cutLead(text, word string) (rest string, found bool) {
	if len(text) <= len(word) || !strings.EqualFold(text[:len(word)], word) {
		return text, false
	}
	rest = text[len(word):]
	if word[0] < 0x80 && !strings.ContainsAny(rest[:1], " :=0123456789") {
		return text, false
	}
	return strings.TrimLeft(rest, " :="), true
}
