package laws_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/sport/laws"
)

// The reasons are read from the source, so that a new one cannot go unworded.
func TestEveryReasonIsWorded(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "../../../badminton/errors.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	codes := map[string]bool{}
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok {
			text, _ := strconv.Unquote(spec.Values[0].(*ast.BasicLit).Value)
			p := fault.Of(laws.Fault(badminton.Reason(text)))[0].Phrase
			if _, ok := locale.English.Lookup(p); !ok || codes[p.Code] {
				t.Errorf("%s has no message of its own", spec.Names[0])
			}
			codes[p.Code] = true
		}
	}
	if len(codes) == 0 {
		t.Error("found no reasons")
	}
}

func TestFaultNamesTheScore(t *testing.T) {
	err := laws.Fault(badminton.BWF21().Check([]badminton.Score{{21, 5}, {21, 20}}))
	for _, l := range locale.All {
		if text := l.Fault(fault.Of(err)[0]); !strings.Contains(text, "21-20") || !strings.Contains(text, "22") {
			t.Errorf("%s: %s", l.Tag, text)
		}
	}
	if err := laws.Fault(nil); err != nil {
		t.Errorf("nil became %v", err)
	}
}
