package crosstable

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/format/sheet"
)

// details is what the header of spaced text says of the words to the left of the results.
type details struct {
	after      int // how many columns may follow the name
	nameEnd    int // the screen column where the first of them is headed, or 0
	federation bool
	points     bool // they come last
}

func detailsOf(headers []word) details {
	at := -1
	for i, h := range headers {
		column := sheet.Recognise(h.text)
		if (column == sheet.Name || column == sheet.Team) && (at < 0 || h.from == headers[at].to+1 && at == i-1) { // "Player Name"
			at = i
		}
	}
	if at < 0 {
		return details{after: 2, federation: true}
	}
	d := details{after: len(headers) - at - 1}
	for _, h := range headers[at+1:] {
		column := sheet.Recognise(h.text)
		d.nameEnd = cmp.Or(d.nameEnd, h.from)
		d.federation = d.federation || column == sheet.Federation || column == ""
		d.points = column == sheet.Points || column == sheet.Score
	}
	return d
}

func (d details) header() []string {
	header := []string{string(sheet.Line), string(sheet.Title), string(sheet.Name), string(sheet.Rating), string(sheet.Federation), ""}
	if d.points {
		header[5] = string(sheet.Points)
	}
	return header
}

type detailShapes struct{ place, title, rating, federation, figure *regexp.Regexp }

var detailShape = sync.OnceValue(func() detailShapes {
	return detailShapes{
		place:      regexp.MustCompile(`^[\d๐-๙][\d๐-๙.)=–-]*$`),
		title:      regexp.MustCompile(`^W?[GIFC]M$`),
		rating:     regexp.MustCompile(`^(?:[12]\d{3}|0)$`),
		federation: regexp.MustCompile(`^[A-Z]{3}$`),
		figure:     regexp.MustCompile(`^(?:\d{5,}|[-mfw])$`), // an id, a sex, or nothing
	}
})

// cells returns a row's cells under [details.header].
func (d details) cells(words []word) []string {
	s := detailShape()
	var number, title, rating, federation, points string
	for len(words) > 1 && s.place.MatchString(words[0].text) {
		number, words = words[0].text, words[1:]
	}
	if len(words) > 1 && s.title.MatchString(words[0].text) {
		title, words = words[0].text, words[1:]
	}
	name := d.nameLength(words)
	for i, w := range words[name:] {
		switch {
		case d.points && name+i == len(words)-1:
			points = w.text
		case s.rating.MatchString(w.text):
			rating = cmp.Or(rating, w.text)
		case s.title.MatchString(w.text):
			title = w.text
		case d.federation && s.federation.MatchString(w.text):
			federation = cmp.Or(federation, w.text)
		}
	}
	return []string{number, title, strings.TrimSuffix(strings.Join(texts(words[:name]), " "), ","), rating, federation, points}
}

// nameLength returns how many words are the name. In aligned text it ends at a gap under the
// next header. In any other it ends before the words that look like details.
func (d details) nameLength(words []word) int {
	for i := 1; i < len(words) && d.nameEnd > 0; i++ {
		if words[i].to > d.nameEnd && words[i].from > words[i-1].to+1 {
			return d.withoutDetails(words[:i], d.after-len(words[i:]), false)
		}
	}
	return d.withoutDetails(words, d.after, d.points)
}

func (d details) withoutDetails(words []word, most int, points bool) int {
	s := detailShape()
	shapes := []*regexp.Regexp{s.rating, s.title, s.figure}
	if d.federation {
		shapes = append(shapes, s.federation)
	}
	n := len(words)
	for ; n > 1 && len(words)-n < most; n-- {
		isDetail := slices.ContainsFunc(shapes, func(shape *regexp.Regexp) bool { return shape.MatchString(words[n-1].text) })
		if !isDetail && (!points || n < len(words)) {
			break
		}
	}
	return n
}
