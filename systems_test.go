package drawhall_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/stages"
)

// Code may name a system in order to draw it. It may not ask whether it has that one:
// it asks for the system's traits, or puts the question to package stages.
func TestNobodyAsksWhichSystemItHas(t *testing.T) {
	files := token.NewFileSet()
	err := filepath.WalkDir("internal", func(name string, _ fs.DirEntry, err error) error {
		name = filepath.ToSlash(name)
		isOwn := strings.HasPrefix(path.Dir(name), "internal/system/")
		if err != nil || isOwn || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, question := range questionsAboutSystems(file) {
			t.Errorf("%s asks for a system by its name", files.Position(question))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestQuestionsAboutSystemsAreFound(t *testing.T) {
	for statement, want := range map[string]int{
		`_ = stage.System == swiss.Name`:                         1,
		`_ = "knockout" != plan.System`:                          1,
		`_ = string(stage.System) == "swiss"`:                    1,
		`switch name { case swiss.McMahonName: }`:                1,
		`switch e.Stages[0].System { case "split": }`:            1,
		`_ = slices.Contains([]event.System{swiss.Name}, asked)`: 1,
		`_ = map[event.System]int{swiss.Name: 1}`:                1,
		`plan.System = swiss.Name`:                               0,
		`_ = header == "match"`:                                  0,
	} {
		source := `package p; import "` + module + `internal/system/swiss"; func _() { ` + statement + ` }`
		file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
		if got := len(questionsAboutSystems(file)); err != nil || got != want {
			t.Errorf("%s: found %d, want %d (%v)", statement, got, want, err)
		}
	}
}

var aboutASystem = regexp.MustCompile(`(?i)system`)

// questionsAboutSystems finds where something is compared with the name of a system.
func questionsAboutSystems(file *ast.File) (found []token.Pos) {
	var packages []string
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		switch {
		case !strings.HasPrefix(imported, module+"internal/system/"):
		case spec.Name != nil:
			packages = append(packages, spec.Name.Name)
		default:
			packages = append(packages, path.Base(imported))
		}
	}
	compare := func(value, other ast.Expr) {
		named := false
		switch value := value.(type) {
		case *ast.SelectorExpr:
			named = slices.Contains(packages, types.ExprString(value.X)) && strings.HasSuffix(value.Sel.Name, "Name")
		case *ast.BasicLit: // "match" and "groups" are other words too
			text, _ := strconv.Unquote(value.Value)
			named = stages.Find(event.System(text)) != nil && aboutASystem.MatchString(types.ExprString(other))
		}
		if named {
			found = append(found, value.Pos())
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.BinaryExpr:
			compare(node.X, node.Y)
			compare(node.Y, node.X)
		case *ast.SwitchStmt:
			for _, clause := range node.Body.List {
				for _, value := range clause.(*ast.CaseClause).List {
					compare(value, node.Tag)
				}
			}
		case *ast.CompositeLit: // a list or a map of systems
			if !strings.Contains(types.ExprString(node.Type), "]event.System") && !strings.HasPrefix(types.ExprString(node.Type), "map[event.System]") {
				break
			}
			for _, element := range node.Elts {
				if pair, ok := element.(*ast.KeyValueExpr); ok {
					element = pair.Key
				}
				compare(element, node.Type)
			}
		}
		return true
	})
	return found
}
