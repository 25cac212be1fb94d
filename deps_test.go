package drawhall_test

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/drawhall/drawhall/"

// layers lists the packages from the bottom up. A package imports only from
// lower layers and from below its own root.
var layers = []struct {
	roots []string
	pure  bool
}{
	{[]string{"badminton", "roundrobin"}, true},
	{[]string{"internal/phrase", "internal/lot", "internal/panics"}, true},
	{[]string{"internal/fault"}, true},
	{[]string{"internal/event"}, true},
	{[]string{"internal/sport"}, true},
	{[]string{"internal/rules"}, true},
	{[]string{"internal/system"}, true},
	{[]string{"internal/stages"}, true},
	{[]string{"internal/advice"}, true},
	{[]string{"internal/tournament"}, true},
	{[]string{"internal/format", "internal/httpstatus", "internal/lan", "internal/live", "internal/locale", "internal/store", "internal/terminal", "internal/workqueue"}, false},
	{[]string{"internal/desk"}, false},
	{[]string{"internal/desk/jobs", "internal/desk/scoring"}, false},
	{[]string{"internal/desk/account"}, false},
	{[]string{"internal/desk/backup"}, false},
	{[]string{"internal/services"}, false},
	{[]string{"internal/api", "internal/demo", "internal/web"}, false},
	{[]string{"internal/server"}, false},
	{[]string{"internal/cli"}, false},
	{[]string{"internal/pgtest"}, false},
	{[]string{"cmd", "tools", "internal/seeded", "internal/desktest", "internal/browser", "internal/compat"}, false},
}

// impure is what would give a rule a file, the network, a log or lots that
// cannot be repeated. The linter keeps the clock out.
var impure = []string{"os", "io/fs", "net", "log", "syscall", "math/rand", "crypto/rand"}

func within(path string, roots []string) int {
	return slices.IndexFunc(roots, func(root string) bool { return path == root || strings.HasPrefix(path, root+"/") })
}

// locate looks from the top down, since a package may stand above the one whose directory holds it.
func locate(path string) (layer, root int) {
	for layer := range slices.Backward(layers) {
		if root := within(path, layers[layer].roots); root >= 0 {
			return layer, root
		}
	}
	return -1, -1
}

func TestImportsPointDown(t *testing.T) {
	checked := 0
	err := filepath.WalkDir(".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if dir == "frontend" { // a module of its own
			return fs.SkipDir
		}
		if pkg, _ := build.ImportDir(dir, 0); len(pkg.GoFiles) > 0 {
			checkImports(t, filepath.ToSlash(dir), pkg.Imports)
			checked++
		}
		return nil
	})
	if err != nil || checked < len(layers)-1 {
		t.Fatalf("checked %d packages: %v", checked, err)
	}
}

func checkImports(t *testing.T, path string, imports []string) {
	layer, root := locate(path)
	if layer < 0 {
		t.Errorf("%s is in no layer", path)
		return
	}
	for _, imported := range imports {
		own, isOwn := strings.CutPrefix(imported, module)
		toLayer, toRoot := locate(own)
		switch {
		case isOwn && (toLayer > layer || toLayer == layer && toRoot != root):
			t.Errorf("%s imports %s, which is not below it", path, own)
		case own == "internal/store" && within(path, []string{"internal/api", "internal/web"}) >= 0:
			t.Errorf("the door %s imports the store, and so could pass by the use cases", path)
		case !isOwn && layer == 0 && strings.Contains(imported, "."):
			t.Errorf("the public package %s imports %s", path, imported)
		case layers[layer].pure && within(imported, impure) >= 0 && path != "internal/lot" && layer > 0:
			t.Errorf("the pure package %s imports %s", path, imported)
		}
	}
}
