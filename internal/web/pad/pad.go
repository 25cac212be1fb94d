// Package pad builds the umpire pad's page. Its script is frontend/src/pad.ts.
//
// The page is one file with its style, its script and the words of every
// language, and is the same for every court. So it costs one request on poor
// Wi-Fi, and a browser that has it can never lack a part of it.
package pad

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"

	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/sport/laws"
	"github.com/drawhall/drawhall/internal/web/assets"
)

//go:embed pad.css
var ownStyle string

// A Page is the pad, ready to be sent.
type Page struct {
	HTML    []byte
	Release string // changes whenever the page does
	Policy  string // for Content-Security-Policy: it allows this style and script, and no other
}

// given is what the script finds in the page.
type given struct {
	Release  string                                `json:"release"`
	Language string                                `json:"language"`
	Words    map[string]map[string]locale.Template `json:"words"`
	Formats  []namedFormat                         `json:"formats"`
}

type namedFormat struct {
	Name   string       `json:"name"`
	Title  string       `json:"title"` // the code of a message
	Format laws.Scoring `json:"format"`
}

// Words returns the messages that the script may use.
func Words(l *locale.Language) map[string]locale.Template {
	prefixes := []string{"umpire.", "call.", "common.and", "web.language", "web.to_front"}
	for _, f := range friendlyFormats() {
		prefixes = append(prefixes, f.Title)
	}
	return l.Templates(prefixes...)
}

// friendlyFormats are those of badminton, and the first rulebook of each other sport that has a pad.
func friendlyFormats() (formats []namedFormat) {
	seen := map[string]bool{}
	for _, name := range settings.Names() {
		notation := settings.Book(name).Notation
		title := notation.Traits().Code(sport.Title)
		rules, hasPad := scoresheet.RulesOf(notation)
		switch {
		case notation.Traits().IsBWF():
			formats = append(formats, namedFormat{name, "rules_page.scoring." + name, rules.Scoring()})
		case hasPad && !seen[title]:
			formats = append(formats, namedFormat{name, title, rules.Scoring()})
		}
		seen[title] = true
	}
	return formats
}

// Build returns the page that opens in a language.
func Build(language *locale.Language) (Page, error) {
	data := given{Language: language.Tag, Words: map[string]map[string]locale.Template{}, Formats: friendlyFormats()}
	for _, l := range locale.All {
		data.Words[l.Tag] = Words(l)
	}
	style, script := assets.Source("style/1-tokens.css")+ownStyle, assets.Source("script/pad.js")
	icon := "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(assets.Source("image/icon.svg")))

	// The page names its release, which is the hash of the page without that name.
	var html bytes.Buffer
	for range 2 {
		data.Release = fmt.Sprintf("%.8x", sha256.Sum256(html.Bytes()))
		html.Reset()
		if err := page(language, data, icon, style, script).Render(context.Background(), &html); err != nil {
			return Page{}, err
		}
	}
	policy := "default-src 'none'; script-src " + hashSource(script) + "; style-src " + hashSource(style) +
		"; img-src data:; connect-src 'self'; worker-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
	return Page{html.Bytes(), data.Release, policy}, nil
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
