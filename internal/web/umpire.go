package web

import (
	"encoding/json"
	"net/http"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/sport/laws"
	"github.com/drawhall/drawhall/internal/web/pad"
	"github.com/drawhall/drawhall/internal/web/ui"
)

func umpireRoutes() []route {
	page := umpirePad()
	return []route{
		{"GET /pad", anyone, page},
		{"GET /pad/{secret}", anyone, page}, // the script shows the secret to the API
		{"GET /pad/format", anyone, umpireFormat},
	}
}

// umpirePad lets the browser keep the page for good: over plain http, nothing
// else opens a page while the server is down. The script asks whether there is
// a newer one.
func umpirePad() handler {
	pages := map[string]func() (pad.Page, error){}
	for _, language := range locale.All {
		pages[language.Tag] = sync.OnceValues(func() (pad.Page, error) { return pad.Build(language) })
	}
	return func(v *visit) error {
		page, err := pages[v.frame.Language.Tag]()
		if err != nil {
			return err
		}
		header := v.w.Header()
		header.Set("Content-Security-Policy", page.Policy)
		header.Set("Cache-Control", "private, max-age=31536000, immutable")
		header.Set("ETag", `W/"`+page.Release+`"`)
		if strings.Contains(v.r.Header.Get("If-None-Match"), page.Release) {
			v.w.WriteHeader(http.StatusNotModified)
		} else {
			send(v.w, http.StatusOK, "text/html; charset=utf-8", page.HTML)
		}
		return nil
	}
}

// umpireFormat reads the statement of a format for the free pad.
func umpireFormat(v *visit) error {
	format, err := badminton.ParseFormat(v.query("scoring"))
	if err != nil {
		v.status = http.StatusUnprocessableEntity
		v.send("text/plain; charset=utf-8", []byte(ui.Fault(v.ctx, fault.Of(laws.Fault(err))[0])))
		return nil
	}
	body, err := json.Marshal(laws.ScoringOf(format))
	if err == nil {
		v.send("application/json", body)
	}
	return err
}
