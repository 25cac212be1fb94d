// Package webtest has what the tests of pages share.
package webtest

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/services"
)

// EmptyDesk opens a desk that lasts as long as the test.
func EmptyDesk(t testing.TB) *services.Set {
	d, err := services.Open(t.Context(), filepath.Join(t.TempDir(), "desk.db"), time.Now)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { d.Close() })
	return d
}

// Ask sends a request with headers as names and values. With a body it is a POST.
func Ask(s http.Handler, path, body string, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodGet, path, strings.NewReader(body))
	if body != "" {
		r.Method = http.MethodPost
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

// WantPage checks a status, and that the texts stand in the page in their order.
func WantPage(t testing.TB, w *httptest.ResponseRecorder, status int, texts ...string) {
	t.Helper()
	rest := w.Body.String()
	for _, text := range texts {
		var found bool
		_, rest, found = strings.Cut(rest, text)
		if !found {
			t.Fatalf("%q is missing, or out of order, in:\n%s", text, w.Body)
		}
	}
	if w.Code != status {
		t.Fatalf("status %d, want %d", w.Code, status)
	}
}
