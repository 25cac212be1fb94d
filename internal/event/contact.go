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
		gap      = `[-. ()]{0,3}`
		digit    = `(?:` + gap + `\d)`
		anywhere = `(?:^|\D)`
		notAnID  = `(?:^|[^\d#])` // a long id may begin with 0
		labelled = contactLabel + `[.: ]*`
	)
	shapes = append(shapes, regexp.MustCompile(`(?i)(\w[\w.%+-]*@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,})`))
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
		{notAnID, `[689]\d[-.]\d{3}[-.]\d{4}`},        // a Thai mobile without its 0
		{notAnID, `8[- (]{0,2}9\d\d` + digit + `{7}`}, // Russia
		{labelled, `\d` + digit + `{5,14}`},
	} {
		shapes = append(shapes, regexp.MustCompile(`(?i)`+shape[0]+`(`+shape[1]+`)(?:\D|$)`))
	}
	return shapes
})

// contactLabel is the word before a contact. Thai has no space before it, but
// names such as เวเบอร์ end like เบอร์.
const contactLabel = `(?:\b(?:tel|telephone|telefon|phone|mobile|mob|e-?mail|whatsapp)(?:\.? ?(?:no|number))?|\b(?:line|cell|mail|contact) ?:|` +
	`(?:เบอร์)?(?:โทรศัพท์|โทร|มือถือ|ติดต่อ)|อีเมล์?|(?:^|[ (])(?:เบอร์|тел|телефон)|[📞☎📱✉📧]\x{FE0F}?)`

var labelAtEnd = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:` + contactLabel + `[.: ]*)+$`)
})

// CutContacts takes the phone numbers and e-mail addresses out of a name, with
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
		if r = plainRune(r); '0' <= r && r <= '9' {
			digits++
		}
	}
	return len(text) <= longest && (digits >= fewestDigits || strings.Contains(text, "@"))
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
		found := shape.FindStringSubmatchIndex(plain)
		if found == nil {
			continue
		}
		start, end := found[2], found[3]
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

// closeGap joins what stood around a contact, less its label and the punctuation
// that only set it apart.
func closeGap(before, after string) string {
	const separators = " ,;:|-–—"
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
