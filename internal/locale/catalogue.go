package locale

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"
)

//go:embed messages
var embedded embed.FS

// onPage begins the code of a message's twin for pages.
const onPage = "on_page."

// A catalogue holds a language's messages. It reads them an area at a time, the
// area being the first word of a code, so that a short command does not pay for
// the words of every page.
type catalogue struct {
	tag   string
	files func() []file
	twins bool              // a message's twin takes its place
	venue *strings.Replacer // puts another word for "court"; may be nil

	areas  sync.Map // to *i18n.Localizer
	labels sync.Map // the code of a message without arguments, to its text
}

// A file of messages is parsed when one of its areas is first needed.
type file struct {
	text     string
	messages func() []*i18n.Message
}

// filesOf panics, then or later, on a malformed file: they are embedded, and tested.
func filesOf(tag string) []file {
	paths, _ := fs.Glob(embedded, "messages/"+tag+"/*.toml")
	files := make([]file, len(paths))
	for i, path := range paths {
		data, _ := embedded.ReadFile(path)
		files[i] = file{"\n" + string(data), sync.OnceValue(func() []*i18n.Message {
			parsed, err := i18n.ParseMessageFileBytes(data, tag+".toml", map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
			if err != nil {
				panic(fmt.Errorf("%s: %w", path, err))
			}
			return parsed.Messages
		})}
	}
	return files
}

// under returns the messages whose codes begin with prefix, and so stand in a
// table of its area.
func (c *catalogue) under(prefix string) (messages []*i18n.Message) {
	area, _, _ := strings.Cut(prefix, ".")
	for _, f := range c.files() {
		if !strings.Contains(f.text, "\n["+area) {
			continue
		}
		for _, m := range f.messages() {
			if strings.HasPrefix(m.ID, prefix) {
				messages = append(messages, m)
			}
		}
	}
	return messages
}

func (c *catalogue) localizer(area string) *i18n.Localizer {
	if known, ok := c.areas.Load(area); ok {
		return known.(*i18n.Localizer)
	}
	messages := c.under(area + ".")
	if c.twins {
		for _, m := range c.under(onPage + area + ".") {
			twin := *m
			twin.ID = strings.TrimPrefix(m.ID, onPage)
			messages = append(messages, &twin) // the later of a code counts
		}
	}
	if c.venue != nil {
		for i, m := range messages {
			messages[i] = reworded(m, c.venue)
		}
	}
	bundle := i18n.NewBundle(language.Make(c.tag))
	bundle.MustAddMessages(language.Make(c.tag), messages...)
	localizer := i18n.NewLocalizer(bundle, c.tag)
	c.areas.Store(area, localizer)
	return localizer
}

// word returns nothing if there is no such message.
func (c *catalogue) word(config *i18n.LocalizeConfig) string {
	area, _, _ := strings.Cut(config.MessageID, ".")
	// A message that reads the same for any count has no singular. Localize
	// then gives the general form together with an error.
	text, _ := c.localizer(area).Localize(config)
	return text
}

// plain is like word, for the labels that a page repeats in every row.
func (c *catalogue) plain(code string) string {
	if known, ok := c.labels.Load(code); ok {
		return known.(string)
	}
	text := c.word(&i18n.LocalizeConfig{MessageID: code, TemplateData: map[string]string{}})
	if text != "" {
		c.labels.Store(code, text)
	}
	return text
}
