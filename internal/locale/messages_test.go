package locale

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/nicksnyder/go-i18n/v2/i18n"

	"github.com/drawhall/drawhall/internal/phrase"
)

var placeholder = regexp.MustCompile(`\{\{[^}]*?\.(\w+)`)

// codesOf maps each code of a language to the arguments that it uses.
func codesOf(t *testing.T, l *Language) map[string][]string {
	fields := map[string][]string{}
	var all []*i18n.Message
	for _, f := range filesOf(l.Tag) {
		all = append(all, f.messages()...)
	}
	for _, m := range all {
		if _, twice := fields[m.ID]; twice {
			t.Errorf("%s: %s stands twice", l.Tag, m.ID)
		}
		var names []string
		for _, match := range placeholder.FindAllStringSubmatch(m.One+m.Other, -1) {
			names = append(names, match[1])
		}
		slices.Sort(names)
		fields[m.ID] = slices.Compact(names)
	}
	return fields
}

func TestEveryLanguageHasEveryMessage(t *testing.T) {
	english := codesOf(t, English)
	for _, l := range All {
		own := codesOf(t, l)
		for code, want := range english {
			if got, ok := own[code]; !ok || !slices.Equal(got, want) {
				t.Errorf("%s: %s is missing or uses %v, not %v", l.Tag, code, got, want)
			}
			if _, ok := l.Lookup(phrase.New(code)); !ok {
				t.Errorf("%s: %s cannot be worded", l.Tag, code)
			}
		}
		for code := range own {
			if _, ok := english[code]; !ok {
				t.Errorf("%s: %s is not in English", l.Tag, code)
			}
		}
	}
}

// The source may spell a code out, or build it from a literal prefix that ends
// in a dot, as in "system." + name.
func TestSourceAndMessagesAgree(t *testing.T) {
	english := codesOf(t, English)
	unused := maps.Clone(english)
	walkSource(t, func(position token.Position, node ast.Node) {
		if text, ok := literal(node); ok {
			delete(unused, text)
			if len(text) > 1 && strings.HasSuffix(text, ".") {
				maps.DeleteFunc(unused, func(code string, _ []string) bool { return strings.HasPrefix(code, text) })
			}
		}
		code, given, ok := phraseCall(node)
		if !ok {
			return
		}
		needed, known := english[code]
		if !known {
			t.Errorf("%s: no message %s", position, code)
		}
		for _, name := range needed {
			if !slices.Contains(given, name) {
				t.Errorf("%s: %s needs %q", position, code, name)
			}
		}
	})
	for code := range unused {
		t.Errorf("%s is never used", code)
	}
}

// The API's manual gives one status for all the codes of these two families.
func TestConflictsAndOutagesHaveTheirKind(t *testing.T) {
	walkSource(t, func(position token.Position, node ast.Node) {
		code, _, _ := phraseCall(node)
		family, _, _ := strings.Cut(code, ".")
		want, ok := map[string]string{"conflict": "fault.Conflict.New", "store": "fault.Outage.New"}[family]
		if !ok {
			return
		}
		if got := types.ExprString(node.(*ast.CallExpr).Fun); got != want && got != "phrase.New" {
			t.Errorf("%s: %s is made by %s, not by %s", position, code, got, want)
		}
	})
}

var codeShape = regexp.MustCompile(`^[a-z_]+(\.[a-z0-9_-]+)+$`)

// phraseCall recognises a call that makes a phrase from a spelled-out code.
func phraseCall(node ast.Node) (code string, names []string, ok bool) {
	call, ok := node.(*ast.CallExpr)
	if !ok || call.Ellipsis.IsValid() {
		return "", nil, false
	}
	callee, _ := call.Fun.(*ast.Ident)
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		callee = selector.Sel
	}
	if callee == nil || !slices.Contains([]string{"New", "Add", "Say", "say", "note", "usage"}, callee.Name) {
		return "", nil, false
	}
	for at, arg := range call.Args {
		if code, ok := literal(arg); ok && codeShape.MatchString(code) {
			for i := at + 1; i < len(call.Args); i += 2 {
				name, _ := literal(call.Args[i])
				names = append(names, name)
			}
			return code, names, true
		}
	}
	return "", nil, false
}

func literal(node ast.Node) (string, bool) {
	lit, ok := node.(*ast.BasicLit)
	if !ok || lit.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(lit.Value)
	return text, err == nil
}

func walkSource(t *testing.T, visit func(token.Position, ast.Node)) {
	set := token.NewFileSet()
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(set, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			visit(set.Position(node.Pos()), node)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
