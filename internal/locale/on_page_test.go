package locale

import (
	"go/ast"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/phrase"
)

func TestAPagePrefersTheTwinAtAnyDepth(t *testing.T) {
	nested := phrase.New("common.unexpected", "cause", phrase.New("draw.split_where"))
	for _, l := range All {
		if terminal, page := l.Word(nested), l.OnPage().Word(nested); !strings.Contains(terminal, "--split") || strings.Contains(page, "--") {
			t.Errorf("%s: the terminal says %q, and a page %q", l.Tag, terminal, page)
		}
	}
}

func TestATwinNeedsNoMoreThanItsMessage(t *testing.T) {
	english := codesOf(t, English)
	for twin, needed := range english {
		code, isTwin := strings.CutPrefix(twin, onPage)
		given, known := english[code]
		if isTwin && (!known || slices.ContainsFunc(needed, func(name string) bool { return !slices.Contains(given, name) })) {
			t.Errorf("%s needs %v, and its message has %v", twin, needed, given)
		}
	}
}

// Any message that the code below the command line spells out may reach a page.
func TestNoPageSpeaksOfFlags(t *testing.T) {
	flag := regexp.MustCompile(`--[a-z]`)
	beforeAnyPage := []string{"store.foreign", "serve.refused"} // about starting the program
	for _, l := range All {
		walkSource(t, func(position token.Position, node ast.Node) {
			code, _ := literal(node)
			if !codeShape.MatchString(code) || filepath.Base(filepath.Dir(position.Filename)) == "cli" || slices.Contains(beforeAnyPage, code) {
				return
			}
			if text, _ := l.OnPage().Lookup(phrase.New(code)); flag.MatchString(text) {
				t.Errorf("%s: %s needs a twin in %s/on_page.toml", position, code, l.Tag)
			}
		})
	}
}
