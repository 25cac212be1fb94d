package sport

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// questions returns the expressions by which a file tells sports apart: a sport
// or its name that is compared, switched on, looked up or searched for. To ask
// whether there is a sport at all is allowed.
func questions(file *ast.File) (found []ast.Expr) {
	names := strings.Join(Names(), "|")
	aSport := regexp.MustCompile(`^(sport\.(Chess|Goals)|"(` + names + `)"|.*\.Sport(\(\))?|.*([tT]raits|Traits\(\))\.Name)$`)
	for node := range ast.Preorder(file) {
		for _, operand := range operands(node) {
			if operand != nil && aSport.MatchString(types.ExprString(operand)) {
				found = append(found, operand)
			}
		}
	}
	return found
}

// operands returns what a node chooses by.
func operands(node ast.Node) []ast.Expr {
	switch node := node.(type) {
	case *ast.BinaryExpr:
		if (node.Op == token.EQL || node.Op == token.NEQ) && types.ExprString(node.Y) != "nil" {
			return []ast.Expr{node.X, node.Y}
		}
	case *ast.SwitchStmt:
		return []ast.Expr{node.Tag}
	case *ast.CaseClause:
		return node.List
	case *ast.IndexExpr:
		return []ast.Expr{node.Index}
	case *ast.CallExpr:
		if function := types.ExprString(node.Fun); function == "slices.Contains" || function == "strings.EqualFold" {
			return node.Args
		}
	}
	return nil
}

// Templates are covered by the Go that is generated from them.
func TestNobodyAsksWhichSportItHas(t *testing.T) {
	set, checked := token.NewFileSet(), 0
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if path == filepath.Join("..", "sport") {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(set, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, e := range questions(file) {
			t.Errorf("%s asks about %s; ask the sport's Traits what it can do", set.Position(e.Pos()), types.ExprString(e))
		}
		checked++
		return nil
	})
	if err != nil || checked < 100 {
		t.Fatalf("checked %d files: %v", checked, err)
	}
}

func TestAQuestionAboutTheSportIsFound(t *testing.T) {
	for code, asks := range map[string]bool{
		`_ = s == sport.Chess`:                   true,
		`_ = name != "badminton"`:                true,
		`switch e.Sport() {}`:                    true,
		`switch s { case sport.Goals: }`:         true,
		`_ = minutes[n.Traits().Name]`:           true,
		`_ = slices.Contains(some, n.Sport)`:     true,
		`_ = n.Sport == nil || n.Traits().Pairs`: false,
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p; func _() { "+code+" }", 0)
		if err != nil {
			t.Fatal(err)
		}
		if found := questions(file); len(found) > 0 != asks {
			t.Errorf("%s: found %d questions", code, len(found))
		}
	}
}
