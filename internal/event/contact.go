package event

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// contactShapes find a contact, as their first group. The surest come first, so
// that the 04 of "Schalke 04 089 555 0101" does not begin a number.
var contactShapes = sync.OnceValue(func() (shapes []*regexp.Regexp) {
	const (
		gap      = `[-._ ()]{0,3}`
		digit    = `(?:` + gap + `\d)`
		anywhere = `(?:^|\D)`
		notAnID  = `(?:^|[^\d#])` // a long id may begin with 0
		labelled = contactLabel + `[.: ]*`
	)
	shapes = append(shapes, regexp.MustCompile(`(?i)(\w[\w.%+-]*@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,})`))
	shapes = append(shapes, regexp.MustCompile(lineID), regexp.MustCompile(lineIDAfterGap))
	for _, shape := range [][2]string{
		{anywhere, `\+ ?66` + gap + `0?` + gap + `(?:[689]` + digit + `{8}|[2-7]` + digit + `{7})`}, // Thailand
		{anywhere, `\+ ?[1-9]` + digit + `{7,14}`},
		{anywhere, `(?:00)?66[- ]?[689]` + digit + `{8}`},
		{notAnID, `00[1-9]\d` + digit + `{7,11}`},
		{anywhere, `0[- ]?[689]` + digit + `{8}`},         // a Thai mobile
		{notAnID, `0[1-9]\d` + digit + `{6,9}`},           // an area code, in most countries
		{notAnID, `0(?:2|[- ][2-7])` + digit + `{5}\d\d`}, // a Thai landline
		{notAnID, `0[1-9](?:[-. ]\d\d){4}`},               // France
		{notAnID, `(?:1[-. ]\(?)?\d{3}(?:\) ?|[-. ])\d{3}[-. ]\d{4}`},
		{notAnID, `0[1-9](?:/|\d{1,3} ?/ ?)\d{3}(?:[-._ /]?\d){3,5}`}, // a slash after the area code
		{notAnID, `[689]\d[-._ ]?\d{3}[-._ ]?\d{4}`},                  // a Thai mobile without its 0
		{notAnID, `8[- (]{0,2}9\d\d` + digit + `{7}`},                 // Russia
		{labelled, `\d` + digit + `{5,14}`},
		{notAnID, `\d{10,13}|[6-9]\d{4}[- ]\d{5}`},   // longer than a FIDE id
		{notAnID, `[3-9]\d{3}[-._ ]\d{4}|[89]\d{7}`}, // no year or rating begins so
		{notAnID, `[2-9]\d\d[-_]\d{4}`},              // a local number
	} {
		shapes = append(shapes, regexp.MustCompile(`(?i)`+shape[0]+`(`+shape[1]+`)(?:\D|$)`))
	}
	return shapes
})

// These find an id of the chat app LINE. Its label stays with it, to say what it
// is. Line is also a name, and แคโรไลน์ ends like ไลน์, so the word alone is not enough.
const (
	lineID         = `(?i)(?:^|[^a-z])((?:line ?id\b|id ?line\b|line ?[:=]|ไอดีไลน์|ไลน์ ?(?:ไอดี|id\b))` + lineName + `|(?:line|ไลน์)[:= ]*@[\w.-]*\w)`
	lineIDAfterGap = `(?i)(?:^|[ (])(ไลน์` + lineName + `)`
	lineName       = `[:= ]*@?[\d._-]*[a-z][\w.-]*\w`
)

// ratingBand looks like a local number: "800-1200".
var ratingBand = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\d[05][01]-[12]\d(?:00|49|50|99)$`)
})

// contactLabel is the word before a contact. Thai has no space before it, but
// names such as เวเบอร์ end like เบอร์.
const contactLabel = `(?:\b(?:tel|telephone|telefon|phone|mobile|mob|e-?mail|whatsapp|line ?id)(?:\.? ?(?:no|number))?|\b(?:line|cell|mail|contact) ?:|` +
	`(?:เบอร์)?(?:โทรศัพท์|โทร|มือถือ|ติดต่อ)|อีเมล์?|(?:^|[ (])(?:เบอร์|ไลน์|тел|телефон)|[📞☎📱✉📧]\x{FE0F}?)`

var labelAtEnd = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:` + contactLabel + `[.: ]*)+$`)
})

// CutContacts takes phone numbers, e-mail addresses and LINE ids out of a name, with
// their labels: "Dao (tel. 089 555 0101)" leaves "Dao". Ratings, years and FIDE
// ids stay, as none has the shape of a phone number.
func CutContacts(text string) (rest string, contacts []string) {
	for mayHoldContact(text) {
		before, contact, after := cutContact(text)
		if contact == "" {
			break
		}
		text = closeGap(before, after)
		contacts = append(contacts, contact)
	}
	return text, contacts
}

// mayHoldContact spares most names the search, and any text too long for a name.
func mayHoldContact(text string) bool {
	const fewestDigits, longest = 6, 2000
	digits := 0
	for _, r := range text {
		r = plainRune(r)
		if '0' <= r && r <= '9' {
			digits++
		}
	}
	if len(text) > longest {
		return false
	}
	namesLine := strings.Contains(strings.ToLower(text), "line") || strings.Contains(text, "ไลน์")
	return digits >= fewestDigits || strings.Contains(text, "@") || namesLine
}

// plainRune gives the ASCII for a Thai or a wide digit, and for any dash.
func plainRune(r rune) rune {
	switch {
	case '๐' <= r && r <= '๙':
		return '0' + r - '๐'
	case '！' <= r && r <= '～':
		return '!' + r - '！'
	case '‐' <= r && r <= '―', r == '−':
		return '-'
	}
	return r
}

func cutContact(text string) (before, contact, after string) {
	plain := strings.Map(plainRune, text)
	for _, shape := range contactShapes() {
		start, end, found := findContact(shape, plain)
		if !found {
			continue
		}
		unopened := strings.Count(plain[start:end], ")") > strings.Count(plain[start:end], "(")
		if unopened && strings.HasSuffix(plain[:start], "(") { // "(089) 555 0101"
			start--
		}
		runes := []rune(text)
		before = string(runes[:utf8.RuneCountInString(plain[:start])])
		after = string(runes[utf8.RuneCountInString(plain[:end]):])
		return before, plain[start:end], after
	}
	return text, "", ""
}

func findContact(shape *regexp.Regexp, text string) (start, end int, found bool) {
	for {
		match := shape.FindStringSubmatchIndex(text[end:])
		if match == nil {
			return 0, 0, false
		}
		start, end = end+match[2], end+match[3]
		if !ratingBand().MatchString(text[start:end]) {
			return start, end, true
		}
	}
}

// closeGap joins what stood around a contact, less its label and the punctuation
// that only set it apart.
func closeGap(before, after string) string {
	const separators = " ,;:|_-–—"
	label := labelAtEnd().FindString(before)
	before = strings.TrimSuffix(before, strings.TrimPrefix(label, "("))
	before = strings.TrimRight(before, separators+"#")
	beyond := strings.TrimLeft(after, separators+".")
	for _, brackets := range []string{"()", "[]", "<>"} {
		outside, opens := strings.CutSuffix(before, brackets[:1])
		rest, closes := strings.CutPrefix(beyond, brackets[1:])
		switch {
		case opens && closes:
			return closeGap(outside, rest)
		case opens || closes:
			return before + beyond
		}
	}
	switch {
	case before == "" || beyond == "":
		return before + beyond
	case strings.HasPrefix(after, " ") || strings.HasPrefix(after, ","):
		return before + after
	}
	return before + " " + beyond
}
