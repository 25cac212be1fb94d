// Package locale puts phrases into words, in English or Thai.
//
// A language is a folder of messages/, with a TOML file for each area of the
// product. The Thai is model-translated.
package locale

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
)

//go:embed messages
var files embed.FS

// A Language words phrases. It is safe for concurrent use.
type Language struct {
	Tag       string
	localizer func() *i18n.Localizer
	onPage    *Language
}

// The languages. Each reads its messages when it first has to speak, so a
// command that prints only data never pays for them.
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

const onPage = "on_page."

func newLanguage(tag string) *Language {
	l := speaking(tag, func() []*i18n.Message { return messages(tag) })
	l.onPage = speaking(tag, func() []*i18n.Message {
		var plain, twins []*i18n.Message
		for _, m := range messages(tag) {
			if code, ok := strings.CutPrefix(m.ID, onPage); ok {
				m.ID, twins = code, append(twins, m)
			} else {
				plain = append(plain, m)
			}
		}
		return append(plain, twins...)
	})
	return l
}

// speaking returns a language that has the last message of each code.
func speaking(tag string, messages func() []*i18n.Message) *Language {
	return &Language{Tag: tag, localizer: sync.OnceValue(func() *i18n.Localizer {
		bundle := i18n.NewBundle(language.Make(tag))
		bundle.MustAddMessages(language.Make(tag), messages()...)
		return i18n.NewLocalizer(bundle, tag)
	})}
}

// messages panics on a malformed file: they are embedded, and tested.
func messages(tag string) []*i18n.Message {
	var all []*i18n.Message
	paths, _ := fs.Glob(files, "messages/"+tag+"/*.toml")
	for _, path := range paths {
		data, _ := files.ReadFile(path)
		file, err := i18n.ParseMessageFileBytes(data, tag+".toml", map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			panic(fmt.Errorf("%s: %w", path, err))
		}
		all = append(all, file.Messages...)
	}
	return all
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
	values := make(map[string]string, len(p.Args))
	config := i18n.LocalizeConfig{MessageID: p.Code, TemplateData: values}
	for _, arg := range p.Args {
		values[arg.Name] = l.value(arg.Value)
		if count, ok := arg.Value.(int); ok && arg.Name == "count" {
			config.PluralCount = count
		}
	}
	// A message that reads the same for any count has no singular. Localize
	// then gives the general form together with an error.
	text, _ := l.localizer().Localize(&config)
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
	case []string:
		return l.list(v)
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
