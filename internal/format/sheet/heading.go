package sheet

import (
	"slices"
	"strings"
)

// A Heading is what the words of a header say of its column.
type Heading struct {
	Column Column // empty if they name none
	Fit    Fit
	Rank   int // of two headings of one column, the higher is the better
}

// NumberedRank is that of "Name 1", which beside "Name" is the player's and not the sender's.
const NumberedRank = 2

// A Fit is how well a header is understood.
type Fit int

// The fits.
const (
	Guessed  Fit = iota // some of its words are unknown
	Composed            // all are known: "Your partner's club"
	Listed              // it is one word of the table, or that word in several languages
)

// longestHeader bounds the bytes that are read of a form's long question.
const longestHeader = 400

// Recognise returns the column that a header names beyond doubt, or nothing.
func Recognise(header string) Column {
	if h := ReadHeading(header); h.Fit != Guessed {
		return h.Column
	}
	return ""
}

// IsPrivate reports whether a header speaks of a phone, an e-mail address or a birth date.
func IsPrivate(header string) bool { return Mentions(header, Phone) || Mentions(header, Born) }

// Mentions reports whether any word of a header names a column.
func Mentions(header string, column Column) bool { return readSenses(header).has(column) }

// ReadHeading reads a header by its words, in any order.
func ReadHeading(header string) Heading {
	whole := readSenses(header)
	if !whole.has(unknown) {
		if h := whole.heading(); h.Column != "" {
			return h
		}
	}
	question, remark := cutRemark(header)
	s := whole
	if remark != "" {
		s = append(readSenses(question), qualifiers(remark)...)
	}
	h := s.heading()
	// Unknown words may change everything: "How did you hear of this event?"
	canGuess := !s.has(unknown) || s.has(Name) && (h.Column == Name || h.Column == Partner) ||
		h.Column == Rating || s.has(Phone) || s.has(Born)
	if !canGuess || !slices.Contains(composable, h.Column) && !strings.HasPrefix(string(h.Column), string(Partner)) {
		return Heading{}
	}
	h.Fit = Guessed
	if !s.has(lesser) {
		h.Rank--
	}
	if h.Column == Rating { // "Thai rating" is no better than "Rapid rating"
		h.Rank = append(s, lesser).rank()
	}
	return h
}

// cutRemark parts a question from what explains it: "Club (leave empty if none)".
func cutRemark(header string) (question, remark string) {
	at := len(header)
	for _, mark := range []string{"(", "[", "?", "e.g.", "เช่น"} {
		if i := strings.Index(header, mark); i > 0 {
			at = min(at, i)
		}
	}
	return header[:at], header[at:]
}

// qualifiers returns what a remark begins by saying of its column: "(player 2, in English)".
func qualifiers(remark string) (found senses) {
	for _, sense := range readSenses(remark) {
		if sense == unknown || sense.isNoun() {
			break
		}
		found = append(found, sense)
	}
	return found
}

// senses are those of a header's words, in their order.
type senses []Column

func readSenses(header string) (s senses) {
	for word := range headerWords().read(header[:min(len(header), longestHeader)]) {
		s = append(s, word...)
	}
	if len(header) > longestHeader {
		s = append(s, unknown)
	}
	return s
}

func (s senses) has(sense Column) bool { return slices.Contains(s, sense) }

// isNoun tells what a column holds from the words that say whose it is, or which.
func (c Column) isNoun() bool {
	return c != Home && c != Away && c != Partner && !strings.HasPrefix(string(c), "(")
}

// composable are the columns that several words may name. An id is public, and
// "Your ID number" may be that of a passport, so only its listed words name it.
var composable = []Column{
	Name, GivenName, Surname, Team, Club, Federation, Event, Class, Category, Seed, Rating, Grade, Title, FideID, Sex, Born, Phone,
}

// absorbs lists the nouns that may stand beside one and leave it the meaning:
// "Club name" is a club, and "FIDE title" a title.
var absorbs = map[Column][]Column{
	Name:       {GivenName, Surname, Phone},
	Team:       {Name},
	Club:       {Name, Team},
	Federation: {FideID},
	Event:      {Name, Class, Category},
	Class:      {Category},
	Seed:       {Number, Line},
	Rating:     {FideID, Club, Federation, Points},
	Title:      {FideID},
	FideID:     {ID, Number, Line},
	Born:       {Date},
	Phone:      {Number, Line, Club, Team, Date, Match, Event},
}

func (s senses) heading() Heading {
	h := Heading{Column: s.listed(), Fit: Listed, Rank: s.rank()}
	if h.Column != "" {
		return h
	}
	h.Column, h.Fit = s.noun(), Composed
	isFirst := s.has(first) || s.has(Home)
	switch {
	case !slices.Contains(composable, h.Column), s.has(unrelated) && h.Column != Phone:
		return Heading{}
	case h.Column == Event && isFirst: // one of several that a row enters
		return Heading{}
	case s.has(second) || s.has(Away) || s.has(Partner):
		if isFirst { // "Player 1 / Player 2" heads both
			return h
		}
		if h.Column == Team {
			h.Column = Club
		}
		h.Column = h.Column.OfPartner()
	}
	if isFirst || s.has(second) || s.has(Away) {
		h.Rank += NumberedRank
	}
	return h
}

// listed returns the column that every word names, as in "รอบ (Round)".
func (s senses) listed() (column Column) {
	for _, sense := range s {
		if sense == person {
			sense = Name
		}
		switch {
		case sense == international || sense == lesser:
		case column != "" && sense != column, strings.HasPrefix(string(sense), "("):
			return ""
		default:
			column = sense
		}
	}
	if (s.has(international) || s.has(lesser)) && !slices.Contains(composable, column) { // "National ID"
		return ""
	}
	return column
}

// noun returns the one that absorbs all the others.
func (s senses) noun() Column {
	nouns := slices.DeleteFunc(slices.Clone(s), func(c Column) bool { return !c.isNoun() })
	namesSomebody := s.has(person) || s.has(Partner) || s.has(Home) != s.has(Away)
	if len(nouns) == 0 && namesSomebody || s.has(GivenName) && s.has(Surname) {
		nouns = append(nouns, Name)
	}
	for _, noun := range nouns {
		if !slices.ContainsFunc(nouns, func(other Column) bool { return other != noun && !slices.Contains(absorbs[noun], other) }) {
			return noun
		}
	}
	return ""
}

func (s senses) rank() (rank int) {
	if s.has(international) {
		rank += 4
	}
	if s.has(lesser) || s.has(Rating) && s.has(Club) {
		rank -= 3
	}
	return rank
}
