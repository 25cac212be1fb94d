package assets

import (
	"io/fs"
	"regexp"
	"testing"
)

// The files are served as one sheet, so a class that two of them define styles both pages.
func TestAClassIsDefinedInOneFile(t *testing.T) {
	definition := regexp.MustCompile(`(?m)^(\.[\w-]+)(?:,| \{)`)
	paths, _ := fs.Glob(files, "style/*.css")
	homes := map[string]string{}
	for _, path := range paths {
		sheet, _ := files.ReadFile(path)
		for _, found := range definition.FindAllStringSubmatch(string(sheet), -1) {
			if home, known := homes[found[1]]; known && home != path {
				t.Errorf("%s is defined in %s and in %s", found[1], home, path)
			}
			homes[found[1]] = path
		}
	}
	if homes[".card"] == "" {
		t.Errorf("only %d classes were found", len(homes))
	}
}
