package site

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
	"github.com/drawhall/drawhall/internal/web/webtest"
)

// A frameRig is the frame around one page with a form, whose POST is the test's.
type frameRig struct {
	*Server
	logged bytes.Buffer
}

func newFrameRig(t *testing.T, access access, post Handler) *frameRig {
	rig := new(frameRig)
	rig.Server = New(webtest.EmptyDesk(t), slog.New(slog.NewTextHandler(&rig.logged, nil)))
	rig.mux.Handle("GET /trial", rig.serve(Route{access: access, handle: trialPage}))
	rig.mux.Handle("POST /trial", rig.serve(Route{access: access, handle: post}))
	return rig
}

func trialPage(req *Request) error {
	f := ui.NewForm(req.Ctx, "/trial", "name", "as stored")
	fields := templ.Join(
		f.Input(ui.Field{Name: "name", Label: "Name"}),
		f.Input(ui.Field{Name: "secret", Label: "Secret", Type: "password"}),
		f.Input(ui.Field{Name: ui.Row("result", 2), Label: "Result"}),
		f.TextArea(ui.Field{Name: "list", Label: "List"}),
	)
	return req.Show(around(ui.Layout(ui.Page{Title: "Trial"}), around(f.Post(), fields)))
}

func around(outer, inner templ.Component) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error { return outer.Render(templ.WithChildren(ctx, inner), w) })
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
		w := webtest.Ask(rig, "/trial"+c.query, "", "Cookie", languageCookie+"="+c.cookie, "Accept-Language", c.accepted)
		webtest.WantPage(t, w, http.StatusOK, `<html lang="`+c.want+`">`)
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
		webtest.WantPage(t, webtest.Ask(rig, "/trial", "a=b", "Referer", referer), http.StatusOK, `href="`+want+`"`)
	}
}

func TestARefusedFormComesBack(t *testing.T) {
	rig := newFrameRig(t, anyone, func(req *Request) error {
		req.Form.Int(ui.Row("result", 2))
		req.Form.Faults.Add(fault.Place{Field: "list", Line: 3}, "draw.split_where")
		req.Form.Faults.Add(fault.Place{Field: "elsewhere"}, "draw.how_many_games")
		return req.Refuse(req.Form.Err(), trialPage)
	})
	webtest.WantPage(t, webtest.Ask(rig, "/trial", ""), http.StatusOK, `name="once"`, `value="as stored"`)
	w := webtest.Ask(rig, "/trial", "once=1&name=%3Cb%3E&secret=hunter22&result.2=two&list=%0Ab")
	webtest.WantPage(t, w, http.StatusUnprocessableEntity,
		`role="alert"`, "Say how many games each plays</p>", `value="&lt;b&gt;"`,
		`value="two"`, `aria-invalid="true" autofocus`, "is not a whole number",
		">\n\nb</textarea>", "Line 3: say how many play in the upper half</p>")
	if page := w.Body.String(); strings.Contains(page, "hunter22") || strings.Count(page, "autofocus") != 1 {
		t.Errorf("the password came back, or the focus is not one:\n%s", page)
	}
}

func TestAFormIsConfirmedOnce(t *testing.T) {
	rig := newFrameRig(t, anyone, func(req *Request) error {
		return req.Done("/trial", phrase.New("standings.group", "name", req.Form.Text("name")))
	})
	w := webtest.Ask(rig, "/trial", "name=%E0%B8%81%3B+%3Cx%3E")
	if w.Code != http.StatusSeeOther || w.Header().Get("Location") != "/trial" {
		t.Fatalf("%d to %q", w.Code, w.Header().Get("Location"))
	}
	w = webtest.Ask(rig, "/trial", "", "Cookie", w.Header().Get("Set-Cookie"))
	webtest.WantPage(t, w, http.StatusOK, `role="status"`, "Group ก; &lt;x&gt;")
	if !strings.Contains(w.Header().Get("Set-Cookie"), "Max-Age=0") {
		t.Error("the confirmation would be shown again")
	}
}

func TestOnlyTheSameFormHasTheSameKey(t *testing.T) {
	var keys []desk.IdempotencyKey
	rig := newFrameRig(t, anyone, func(req *Request) error {
		keys = append(keys, req.Actor.IdempotencyKey)
		return req.Redirect("/")
	})
	for _, body := range []string{"once=1&name=a", "name=a&once=1", "once=1&name=b", "once=2&name=a", "name=a"} {
		webtest.Ask(rig, "/trial", body)
	}
	if keys[0] != keys[1] || keys[0] == keys[2] || keys[0] == keys[3] || keys[0] == (desk.IdempotencyKey{}) || keys[4] != (desk.IdempotencyKey{}) {
		t.Errorf("keys: %v", keys)
	}
}

func TestAFileComesWithItsForm(t *testing.T) {
	rig := newFrameRig(t, anyone, func(req *Request) error {
		file, _ := req.File("sheet")
		return req.Download(req.Form.Text("name")+file.Name, "text/plain", file.Data)
	})
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	file, _ := parts.CreateFormFile("sheet", "a.csv")
	_, _ = io.WriteString(file, "home,away")
	_ = errors.Join(parts.WriteField("name", "ก"), parts.Close())
	w := webtest.Ask(rig, "/trial", body.String(), "Content-Type", parts.FormDataContentType())
	webtest.WantPage(t, w, http.StatusOK, "home,away")
	if w.Header().Get("Content-Disposition") != `attachment; filename="a.csv"; filename*=utf-8''%E0%B8%81a.csv` {
		t.Error(w.Header())
	}
	webtest.WantPage(t, webtest.Ask(rig, "/trial", body.String()[:body.Len()-20], "Content-Type", parts.FormDataContentType()), http.StatusBadRequest, "did not arrive whole")
}

func TestRequestsAreRefusedBeforeTheirHandler(t *testing.T) {
	reached := 0
	post := func(req *Request) error { reached++; return req.Redirect("/") }
	open, closed := newFrameRig(t, anyone, post), newFrameRig(t, signedIn, post)
	// Over plain http, Origin is all that a browser says of where a form comes from.
	webtest.WantPage(t, webtest.Ask(open, "/trial", "a=b", "Origin", "http://elsewhere.example"), http.StatusForbidden, "from another site")
	webtest.WantPage(t, webtest.Ask(open, "/trial", "a=b", "Origin", "null"), http.StatusForbidden)
	webtest.WantPage(t, webtest.Ask(open, "/trial", "a=b", "Sec-Fetch-Site", "same-site"), http.StatusForbidden)
	webtest.WantPage(t, webtest.Ask(open, "/trial", "a="+strings.Repeat("b", maxForm)), http.StatusRequestEntityTooLarge, "limit of 1 MB")
	webtest.WantPage(t, webtest.Ask(open, "/trial", "a=%zz"), http.StatusBadRequest)
	webtest.WantPage(t, webtest.Ask(closed, "/trial", "a=b"), http.StatusUnauthorized, "You are signed out")
	if to := webtest.Ask(closed, "/trial?a=b", "").Header().Get("Location"); to != "/sign-in?next=%2Ftrial%3Fa%3Db" || reached > 0 {
		t.Errorf("sent to %q; the handler was reached %d times", to, reached)
	}
	webtest.WantPage(t, webtest.Ask(open, "/trial", "a=b", "Origin", "http://example.com"), http.StatusSeeOther)
}

func TestAFormOutlivesItsSessionAndABug(t *testing.T) {
	closed := newFrameRig(t, signedIn, nil)
	broken := newFrameRig(t, anyone, func(*Request) error { return errors.New("inner workings") })
	for status, rig := range map[int]*frameRig{http.StatusUnauthorized: closed, http.StatusInternalServerError: broken} {
		webtest.WantPage(t, webtest.Ask(rig, "/trial?a=b", "once=1&list=%3CAsh%3E"), status,
			`action="/trial?a=b"`, `name="list" value="&lt;Ash&gt;"`, `name="once" value="1"`)
		for _, secret := range []*httptest.ResponseRecorder{
			webtest.Ask(rig, "/trial", "password=hunter22"),
			webtest.Ask(rig, "/trial", "list=hunter22", "Origin", "http://elsewhere.example"),
		} {
			if strings.Contains(secret.Body.String(), "hunter22") {
				t.Errorf("a password, or another site's form, came back:\n%s", secret.Body)
			}
		}
	}
}

func TestABugIsLoggedAndNotShown(t *testing.T) {
	for _, post := range []Handler{
		func(req *Request) error { return req.Refuse(errors.New("inner workings"), trialPage) },
		func(*Request) error { panic("inner workings") },
	} {
		rig := newFrameRig(t, anyone, post)
		w := webtest.Ask(rig, "/trial", "a=b")
		webtest.WantPage(t, w, http.StatusInternalServerError, "Something went wrong")
		if strings.Contains(w.Body.String(), "inner workings") || !strings.Contains(rig.logged.String(), "inner workings") {
			t.Errorf("logged %q, and showed:\n%s", &rig.logged, w.Body)
		}
	}
}

func TestAssetsAreKeptOnlyUnderTheirOwnHash(t *testing.T) {
	rig := newFrameRig(t, anyone, nil)
	sheet, _ := assets.Find(assets.StyleSheet)
	w := webtest.Ask(rig, sheet.URL, "", "Accept-Encoding", "br, gzip")
	unpacked, err := gzip.NewReader(w.Body)
	if err != nil {
		t.Fatal(err)
	}
	if data, _ := io.ReadAll(unpacked); !bytes.Equal(data, sheet.Data) || !strings.Contains(w.Header().Get("Cache-Control"), "immutable") {
		t.Errorf("%d bytes with %v", len(data), w.Header())
	}
	w = webtest.Ask(rig, "/assets/older/"+assets.StyleSheet, "", "Accept-Encoding", "gzip;q=0")
	webtest.WantPage(t, w, http.StatusOK, assets.URL("anuphan-thai.woff2"))
	if w.Header().Get("Cache-Control") != "no-cache" {
		t.Error(w.Header())
	}
	webtest.WantPage(t, webtest.Ask(rig, "/assets/older/missing.js", ""), http.StatusNotFound)
}
