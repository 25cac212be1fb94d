// Package locale puts phrases into words, in English or Thai.
//
// A language is a folder of messages/, with a TOML file for each area of the
// product. The Thai is model-translated.
package locale

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
)

// A Language words phrases. It is safe for concurrent use.
type Language struct {
	Tag       string
	catalogue catalogue
	onPage    *Language
	venues    sync.Map // see [Language.PlayedOn]
}

// The languages.
var (
	English = newLanguage("en")
	Thai    = newLanguage("th")
	All     = []*Language{English, Thai}
)

// Find returns the language of a tag or of a POSIX locale: "th", "th-TH" or
// "th_TH.UTF-8".
func Find(name string) (*Language, bool) {
	if end := strings.IndexAny(name, "-_.@"); end >= 0 {
		name = name[:end]
	}
	at := slices.IndexFunc(All, func(l *Language) bool { return strings.EqualFold(l.Tag, name) })
	if at < 0 {
		return nil, false
	}
	return All[at], true
}

// Accepted returns the language that an Accept-Language header prefers, or English.
func Accepted(header string) *Language {
	tags, _, _ := language.ParseAcceptLanguage(header[:min(len(header), 512)])
	for _, tag := range tags {
		if preferred, ok := Find(tag.String()); ok {
			return preferred
		}
	}
	return English
}

// OnPage returns l as it is spoken where there is no command line. A message
// that names a flag or a command has a twin in on_page.toml, whose code is its
// own after "on_page.", and which this language prefers.
func (l *Language) OnPage() *Language { return cmp.Or(l.onPage, l) }

func newLanguage(tag string) *Language {
	files := sync.OnceValue(func() []file { return filesOf(tag) })
	return &Language{
		Tag: tag, catalogue: catalogue{tag: tag, files: files},
		onPage: &Language{Tag: tag, catalogue: catalogue{tag: tag, files: files, twins: true}},
	}
}

// Say words a phrase made from the arguments of [phrase.New].
func (l *Language) Say(code string, args ...any) string {
	return l.Word(phrase.New(code, args...))
}

// Word puts p into words. A phrase with no message is shown as it is.
func (l *Language) Word(p phrase.Phrase) string {
	if text, ok := l.Lookup(p); ok || p.IsZero() {
		return text
	}
	return p.String()
}

// Lookup is like Word, but reports whether p has a message.
func (l *Language) Lookup(p phrase.Phrase) (string, bool) {
	if len(p.Args) == 0 {
		text := l.catalogue.plain(p.Code)
		return text, text != ""
	}
	values := make(map[string]string, len(p.Args))
	config := i18n.LocalizeConfig{MessageID: p.Code, TemplateData: values}
	for _, arg := range p.Args {
		values[arg.Name] = l.value(arg.Value)
		if count, ok := arg.Value.(int); ok && arg.Name == "count" {
			config.PluralCount = count
		}
	}
	text := l.catalogue.word(&config)
	return text, text != ""
}

// Fault words f after its place: "results.csv:3: ...".
func (l *Language) Fault(f fault.Fault) string {
	if f.Place == (fault.Place{}) {
		return l.Word(f.Phrase)
	}
	return f.Place.String() + ": " + l.Word(f.Phrase)
}

func (l *Language) value(v any) string {
	switch v := v.(type) {
	case phrase.Phrase:
		return l.Word(v)
	case []phrase.Phrase:
		return l.list(l.wordAll(v))
	case phrase.Then:
		return strings.Join(l.wordAll(v), l.Say("common.then"))
	case event.Date:
		if l.catalogue.twins { // a terminal keeps the form that files and flags have
			return l.Date(v)
		}
	case []string:
		return l.list(v)
	case bool:
		if !v {
			return "" // so that a message's "if" takes it for false
		}
	}
	return fmt.Sprint(v)
}

func (l *Language) wordAll(phrases []phrase.Phrase) []string {
	texts := make([]string, len(phrases))
	for i, p := range phrases {
		texts[i] = l.Word(p)
	}
	return texts
}

func (l *Language) list(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return l.Say("common.and", "most", strings.Join(items[:last], ", "), "last", items[last])
}
