package locale

import (
	"go/ast"
	"go/token"
	"maps"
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

// Any message that the code below the command line spells out, or begins, may reach a page.
// So may a template's own text.
func TestNoPageSpeaksOfFlags(t *testing.T) {
	terminal := regexp.MustCompile(`--[a-z]|(?:^|[^.\w])drawhall [a-z]|(?:^|[^/])[Tt]erminal|command line|เทอร์มินัล`)
	// These are about starting the program, or the answer of a command.
	neverOnAPage := []string{"store.foreign", "serve.refused", "account.none_yet"}
	neverOnAPage = append(neverOnAPage, "help.draw.flag.", "flag.") // the API takes the dashes out of a draw's
	codes := slices.Sorted(maps.Keys(codesOf(t, English)))
	walkSource(t, func(position token.Position, node ast.Node) {
		text, _ := literal(node)
		if text == "" || filepath.Base(filepath.Dir(position.Filename)) == "cli" || slices.Contains(neverOnAPage, text) {
			return
		}
		if strings.HasSuffix(position.Filename, "_templ.go") && terminal.MatchString(text) {
			t.Errorf("%s: a page says %q", position, text)
		}
		isPrefix := strings.HasSuffix(text, ".")
		first, _ := slices.BinarySearch(codes, text)
		for _, code := range codes[first:] {
			if !strings.HasPrefix(code, text) || code != text && !isPrefix {
				break
			}
			for _, l := range All {
				if said, _ := l.OnPage().Lookup(phrase.New(code)); terminal.MatchString(said) {
					t.Errorf("%s: %s needs a twin in %s/on_page.toml", position, code, l.Tag)
				}
			}
		}
	})
}
