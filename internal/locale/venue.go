package locale

import (
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
)

// PlayedOn returns l as it is spoken in a hall whose matches are all played on a
// table or a pitch: messages that are written of courts then say that word. Names
// and other values stay as they are. For any other word it returns l.
func (l *Language) PlayedOn(word string) *Language {
	if known, ok := l.venues.Load(word); ok {
		return known.(*Language)
	}
	changes := l.catalogue.plain("sport.instead_of_court." + word)
	if changes == "" {
		return l
	}
	pairs := []string{".court", ".court", "--court", "--court"} // an argument and a flag stay
	for change := range strings.SplitSeq(changes, "|") {
		old, word, _ := strings.Cut(change, "=")
		pairs = append(pairs, old, word)
	}
	c := &l.catalogue
	spoken := &Language{Tag: l.Tag, catalogue: catalogue{tag: c.tag, files: c.files, twins: c.twins, venue: strings.NewReplacer(pairs...)}}
	known, _ := l.venues.LoadOrStore(word, spoken)
	return known.(*Language)
}

func reworded(m *i18n.Message, words *strings.Replacer) *i18n.Message {
	own := *m
	own.One, own.Other = words.Replace(m.One), words.Replace(m.Other)
	return &own
}
