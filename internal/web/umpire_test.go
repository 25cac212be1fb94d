package web

import (
	"io/fs"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/web/pad"
)

func getPad(path string, header ...string) *httptest.ResponseRecorder {
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, path, nil)
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	New(new(services.Set), slog.Default()).ServeHTTP(w, r)
	return w
}

func TestThePadIsSentAgainOnlyWhenItDiffers(t *testing.T) {
	known := getPad("/pad/secret").Header().Get("ETag")
	if w := getPad("/pad/secret", "If-None-Match", known); w.Code != http.StatusNotModified || !strings.Contains(w.Header().Get("Cache-Control"), "immutable") {
		t.Errorf("the same page: %d %v", w.Code, w.Header())
	}
	if w := getPad("/pad/secret", "If-None-Match", known, "Accept-Language", "th"); w.Code != http.StatusOK {
		t.Errorf("another page: %d", w.Code)
	}
}

// The script spells a code out, or builds it from a literal prefix that ends in a dot.
func TestThePadsScriptAndMessagesAgree(t *testing.T) {
	words := pad.Words(locale.English)
	unused, literal := maps.Clone(words), regexp.MustCompile(`"((?:umpire|call|web|common|rules_page)\.[\w.]*)"`)
	err := filepath.WalkDir("../../frontend/src", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !slices.Contains([]string{"pad", "laws"}, filepath.Base(filepath.Dir(path))) {
			return err
		}
		source, err := os.ReadFile(path)
		for _, match := range literal.FindAllStringSubmatch(string(source), -1) {
			names := func(code string, _ locale.Template) bool {
				return code == match[1] || strings.HasSuffix(match[1], ".") && strings.HasPrefix(code, match[1])
			}
			others := maps.Clone(words)
			maps.DeleteFunc(others, names)
			if len(others) == len(words) {
				t.Errorf("%s: the page has no message %s", path, match[1])
			}
			maps.DeleteFunc(unused, names)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for code := range unused {
		if isTitle := strings.HasPrefix(code, "rules_page.scoring.") || strings.HasPrefix(code, "sport."); !isTitle { // of a friendly's format, which the page names
			t.Errorf("the script never uses %s", code)
		}
	}

	known := regexp.MustCompile(`\{\{(\.\w+|if \.\w+|end)\}\}`)
	for _, l := range locale.All {
		for code, message := range pad.Words(l) {
			if strings.Contains(known.ReplaceAllString(message.One+message.Other, ""), "{{") {
				t.Errorf("%s: the script cannot fill in %s", l.Tag, code)
			}
		}
	}
}
