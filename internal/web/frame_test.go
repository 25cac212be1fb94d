package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/web/assets"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// A frameRig is the frame around one page with a form, whose POST is the test's.
type frameRig struct {
	*Server
	logged bytes.Buffer
}

func newFrameRig(t *testing.T, access access, post handler) *frameRig {
	rig := new(frameRig)
	rig.Server = New(emptyDesk(t), slog.New(slog.NewTextHandler(&rig.logged, nil)))
	rig.mux.Handle("GET /trial", rig.serve(route{access: access, handle: trialPage}))
	rig.mux.Handle("POST /trial", rig.serve(route{access: access, handle: post}))
	return rig
}

func trialPage(v *visit) error {
	f := ui.NewForm(v.ctx, "/trial", "name", "as stored")
	fields := templ.Join(
		f.Input(ui.Field{Name: "name", Label: "Name"}),
		f.Input(ui.Field{Name: "secret", Label: "Secret", Type: "password"}),
		f.Input(ui.Field{Name: ui.Row("result", 2), Label: "Result"}),
		f.TextArea(ui.Field{Name: "list", Label: "List"}),
	)
	return v.show(around(ui.Layout(ui.Page{Title: "Trial"}), around(f.Post(), fields)))
}

func around(outer, inner templ.Component) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error { return outer.Render(templ.WithChildren(ctx, inner), w) })
}

// ask sends a request with headers as names and values. With a body it is a POST.
func (s *Server) ask(path, body string, headers ...string) *httptest.ResponseRecorder {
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

// wantPage checks a status, and that the texts stand in the page in their order.
func wantPage(t testing.TB, w *httptest.ResponseRecorder, status int, texts ...string) {
	t.Helper()
	rest := w.Body.String()
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			t.Fatalf("%q is missing, or out of order, in:\n%s", text, w.Body)
		}
	}
	if w.Code != status {
		t.Fatalf("status %d, want %d", w.Code, status)
	}
}

func TestLanguageIsAskedThenRememberedThenAccepted(t *testing.T) {
	rig := newFrameRig(t, anyone, nil)
	for _, c := range []struct{ query, cookie, accepted, want string }{
		{"", "", "", "en"},
		{"", "", "de, th-TH;q=0.8, en;q=0.5", "th"},
		{"", "", "th;q=0.1, en", "en"},
		{"", "", ";;;", "en"},
		{"", "en", "th", "en"},
		{"?lang=th", "en", "en", "th"},
		{"?lang=xx", "th", "en", "th"},
	} {
		w := rig.ask("/trial"+c.query, "", "Cookie", languageCookie+"="+c.cookie, "Accept-Language", c.accepted)
		wantPage(t, w, http.StatusOK, `<html lang="`+c.want+`">`)
		if remembered := strings.Contains(w.Header().Get("Set-Cookie"), "=th"); remembered != (c.query == "?lang=th") {
			t.Errorf("%+v: cookie %q", c, w.Header().Get("Set-Cookie"))
		}
	}
}

func TestTheLanguageSwitchStaysOnThisServer(t *testing.T) {
	rig := newFrameRig(t, anyone, trialPage)
	for referer, want := range map[string]string{
		"http://example.com/trial?a=1":      "/trial?a=1&amp;lang=th",
		"http://example.com//elsewhere/x":   "/elsewhere/x?lang=th",
		`http://example.com/\elsewhere`:     "/%5Celsewhere?lang=th",
		"http://elsewhere.example/anywhere": "/?lang=th",
		"":                                  "/?lang=th",
	} {
		wantPage(t, rig.ask("/trial", "a=b", "Referer", referer), http.StatusOK, `href="`+want+`"`)
	}
}

func TestARefusedFormComesBack(t *testing.T) {
	rig := newFrameRig(t, anyone, func(v *visit) error {
		v.form.Int(ui.Row("result", 2))
		v.form.Faults.Add(fault.Place{Field: "list", Line: 3}, "draw.split_where")
		v.form.Faults.Add(fault.Place{Field: "elsewhere"}, "draw.how_many_games")
		return v.refuse(v.form.Err(), trialPage)
	})
	wantPage(t, rig.ask("/trial", ""), http.StatusOK, `name="once"`, `value="as stored"`)
	w := rig.ask("/trial", "once=1&name=%3Cb%3E&secret=hunter22&result.2=two&list=%0Ab")
	wantPage(t, w, http.StatusUnprocessableEntity,
		`role="alert"`, "Say how many games each plays</p>", `value="&lt;b&gt;"`,
		`value="two"`, `aria-invalid="true" autofocus`, "is not a whole number",
		">\n\nb</textarea>", "Line 3: say how many play in the upper half</p>")
	if page := w.Body.String(); strings.Contains(page, "hunter22") || strings.Count(page, "autofocus") != 1 {
		t.Errorf("the password came back, or the focus is not one:\n%s", page)
	}
}

func TestAFormIsConfirmedOnce(t *testing.T) {
	rig := newFrameRig(t, anyone, func(v *visit) error {
		return v.done("/trial", phrase.New("standings.group", "name", v.form.Text("name")))
	})
	w := rig.ask("/trial", "name=%E0%B8%81%3B+%3Cx%3E")
	if w.Code != http.StatusSeeOther || w.Header().Get("Location") != "/trial" {
		t.Fatalf("%d to %q", w.Code, w.Header().Get("Location"))
	}
	w = rig.ask("/trial", "", "Cookie", w.Header().Get("Set-Cookie"))
	wantPage(t, w, http.StatusOK, `role="status"`, "Group ก; &lt;x&gt;")
	if !strings.Contains(w.Header().Get("Set-Cookie"), "Max-Age=0") {
		t.Error("the confirmation would be shown again")
	}
}

func TestOnlyTheSameFormHasTheSameKey(t *testing.T) {
	var keys []desk.IdempotencyKey
	rig := newFrameRig(t, anyone, func(v *visit) error {
		keys = append(keys, v.actor.IdempotencyKey)
		return v.redirect("/")
	})
	for _, body := range []string{"once=1&name=a", "name=a&once=1", "once=1&name=b", "once=2&name=a", "name=a"} {
		rig.ask("/trial", body)
	}
	if keys[0] != keys[1] || keys[0] == keys[2] || keys[0] == keys[3] || keys[0] == (desk.IdempotencyKey{}) || keys[4] != (desk.IdempotencyKey{}) {
		t.Errorf("keys: %v", keys)
	}
}

func TestAFileComesWithItsForm(t *testing.T) {
	rig := newFrameRig(t, anyone, func(v *visit) error {
		file, _ := v.file("sheet")
		return v.download(v.form.Text("name")+file.name, "text/plain", file.data)
	})
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	file, _ := parts.CreateFormFile("sheet", "a.csv")
	_, _ = io.WriteString(file, "home,away")
	_ = errors.Join(parts.WriteField("name", "ก"), parts.Close())
	w := rig.ask("/trial", body.String(), "Content-Type", parts.FormDataContentType())
	if wantPage(t, w, http.StatusOK, "home,away"); !strings.HasSuffix(w.Header().Get("Content-Disposition"), "%E0%B8%81a.csv") {
		t.Error(w.Header())
	}
	wantPage(t, rig.ask("/trial", body.String()[:body.Len()-20], "Content-Type", parts.FormDataContentType()), http.StatusBadRequest, "did not arrive whole")
}

func TestRequestsAreRefusedBeforeTheirHandler(t *testing.T) {
	reached := 0
	post := func(v *visit) error { reached++; return v.redirect("/") }
	open, closed := newFrameRig(t, anyone, post), newFrameRig(t, signedIn, post)
	// Over plain http, Origin is all that a browser says of where a form comes from.
	wantPage(t, open.ask("/trial", "a=b", "Origin", "http://elsewhere.example"), http.StatusForbidden, "from another site")
	wantPage(t, open.ask("/trial", "a=b", "Origin", "null"), http.StatusForbidden)
	wantPage(t, open.ask("/trial", "a=b", "Sec-Fetch-Site", "same-site"), http.StatusForbidden)
	wantPage(t, open.ask("/trial", "a="+strings.Repeat("b", maxForm)), http.StatusRequestEntityTooLarge, "limit of 1 MB")
	wantPage(t, open.ask("/trial", "a=%zz"), http.StatusBadRequest)
	wantPage(t, closed.ask("/trial", "a=b"), http.StatusUnauthorized, "You are signed out")
	if to := closed.ask("/trial?a=b", "").Header().Get("Location"); to != "/sign-in?next=%2Ftrial%3Fa%3Db" || reached > 0 {
		t.Errorf("sent to %q; the handler was reached %d times", to, reached)
	}
	wantPage(t, open.ask("/trial", "a=b", "Origin", "http://example.com"), http.StatusSeeOther)
}

func TestABugIsLoggedAndNotShown(t *testing.T) {
	for _, post := range []handler{
		func(v *visit) error { return v.refuse(errors.New("inner workings"), trialPage) },
		func(*visit) error { panic("inner workings") },
	} {
		rig := newFrameRig(t, anyone, post)
		w := rig.ask("/trial", "a=b")
		wantPage(t, w, http.StatusInternalServerError, "Something went wrong")
		if strings.Contains(w.Body.String(), "inner workings") || !strings.Contains(rig.logged.String(), "inner workings") {
			t.Errorf("logged %q, and showed:\n%s", &rig.logged, w.Body)
		}
	}
}

func TestAssetsAreKeptOnlyUnderTheirOwnHash(t *testing.T) {
	rig := newFrameRig(t, anyone, nil)
	sheet, _ := assets.Find(assets.StyleSheet)
	w := rig.ask(sheet.URL, "", "Accept-Encoding", "br, gzip")
	unpacked, err := gzip.NewReader(w.Body)
	if err != nil {
		t.Fatal(err)
	}
	if data, _ := io.ReadAll(unpacked); !bytes.Equal(data, sheet.Data) || !strings.Contains(w.Header().Get("Cache-Control"), "immutable") {
		t.Errorf("%d bytes with %v", len(data), w.Header())
	}
	w = rig.ask("/assets/older/"+assets.StyleSheet, "", "Accept-Encoding", "gzip;q=0")
	if wantPage(t, w, http.StatusOK, assets.URL("anuphan-thai.woff2")); w.Header().Get("Cache-Control") != "no-cache" {
		t.Error(w.Header())
	}
	wantPage(t, rig.ask("/assets/older/missing.js", ""), http.StatusNotFound)
}
