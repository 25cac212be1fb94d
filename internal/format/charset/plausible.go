package charset

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// sampleWords is how many different words are enough to judge a file by.
const sampleWords = 2000

// candidates returns the code page that is named or, if none is, those under
// which data reads as words. Any bytes decode under any of them, so only
// spelling can tell. If none fits, all remain for the user to choose from.
func candidates(data []byte, named string) []codePage {
	pages := codePages()
	if named != "" {
		return slices.DeleteFunc(pages, func(p codePage) bool { return p.name != named })
	}
	words := foreignWords(data)
	odd := map[string]int{}
	fewest := len(words)
	for _, page := range pages {
		for _, word := range words {
			odd[page.name] += page.oddities(word)
		}
		fewest = min(fewest, odd[page.name])
	}
	// People mistype, so one word in ten may be odd.
	if fewest*10 > len(words) {
		return pages
	}
	return slices.DeleteFunc(pages, func(p codePage) bool { return odd[p.name] > 2*fewest })
}

// foreignWords returns the different runs of letters that are not plain ASCII.
func foreignWords(data []byte) []string {
	var words []string
	seen := map[string]bool{}
	isBreak := func(r rune) bool { return r < utf8.RuneSelf && !unicode.IsLetter(r) }
	for word := range bytes.FieldsFuncSeq(data, isBreak) {
		if slices.Max(word) >= utf8.RuneSelf && !seen[string(word)] {
			seen[string(word)] = true
			if words = append(words, string(word)); len(words) == sampleWords {
				break
			}
		}
	}
	return words
}

// oddities returns 1 if the bytes are no word under p, else 0.
func (p codePage) oddities(word string) int {
	text, _ := p.table.NewDecoder().String(word)
	isPunctuation := func(r rune) bool { return strings.ContainsRune("\u00A0–—‘’“”„…•", r) }
	for part := range strings.FieldsFuncSeq(text, isPunctuation) {
		if runes := []rune(part); slices.Max(runes) >= utf8.RuneSelf && !p.plausible(runes) {
			return 1
		}
	}
	return 0
}

// plausibleThai holds a word against the order in which Thai is typed. Latin
// letters may touch a Thai word, as in "ทีมA", but not a single Thai letter.
func plausibleThai(word []rune) bool {
	const (
		leading   = "เแโใไ"
		following = "ะาำๅ"
		vowels    = "ัิีึืฺุู็"
		tones     = "่้๊๋์ํ"
		unused    = "ฃฅฦ฿๎๏๚๛"
	)
	is := strings.ContainsRune
	thai, before := 0, ' '
	for _, r := range word {
		consonant, carries := 'ก' <= r && r <= 'ฮ', 'ก' <= before && before <= 'ฮ'
		switch {
		case r >= utf8.RuneSelf && !unicode.Is(unicode.Thai, r), is(unused, r),
			is(leading, before) && !consonant && (before != 'เ' || r != 'เ'),
			is(vowels, r) && !carries && !is(tones, before),
			is(tones, r) && !carries && !is(vowels, before) && before != 'ำ',
			is(following, r) && !carries && !is(tones, before) && before != 'า',
			unicode.IsDigit(r) && before != ' ' && before < utf8.RuneSelf,
			unicode.IsDigit(before) && !unicode.IsDigit(r):
			return false
		case r >= utf8.RuneSelf:
			thai++
		}
		before = r
	}
	// ฝ alone is the byte of a Western "½".
	return !is(leading, before) && before != 'ั' && (thai == len(word) || thai > 2) && string(word) != "ฝ"
}

// plausibleCyrillic wants Cyrillic letters alone, in a usual pattern of
// capitals, and a vowel in all but an abbreviation.
func plausibleCyrillic(word []rune) bool {
	text := strings.Trim(string(word), "№«»")
	foreign := func(r rune) bool { return !unicode.Is(unicode.Cyrillic, r) || r == 'Ѕ' || r == 'ѕ' }
	if strings.ContainsFunc(text, foreign) {
		return false
	}
	lower := strings.ToLower(text)
	hasVowel := strings.ContainsAny(lower, "аеёиоуыэюяі")
	return usualCapitals(text) && (hasVowel || len(word) <= 4) && strings.IndexAny(lower, "ъыь") != 0
}

// plausibleWestern wants accents to be the exception within a word, and signs
// such as "½" to stand apart from letters.
func plausibleWestern(word []rune) bool {
	text := strings.Trim(string(word), "«»°ºª")
	if strings.Trim(text, "½×") == "" {
		return true
	}
	run, plain := 0, 0
	for _, r := range text {
		if run++; r < utf8.RuneSelf {
			run, plain = 0, plain+1
		}
		if run > 3 || !unicode.IsLetter(r) && r != '´' {
			return false
		}
	}
	return plain > 0 || run == 1
}

// usualCapitals allows "слово", "Слово", "СЛОВО" and "МакКей".
func usualCapitals(word string) bool {
	changes, wasUpper := 0, true
	for _, r := range word {
		if unicode.IsUpper(r) && !wasUpper {
			changes++
		}
		wasUpper = unicode.IsUpper(r)
	}
	return changes == 0 || changes == 1 && utf8.RuneCountInString(word) > 5
}
