package hall

import (
	"encoding/json"
	"net/http"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/sport/laws"
	"github.com/drawhall/drawhall/internal/web/assets"
	"github.com/drawhall/drawhall/internal/web/pad"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
)

func umpireRoutes() []site.Route {
	page := umpirePad()
	return []site.Route{
		site.Anyone("GET /pad", page),
		site.Anyone("GET /pad/{secret}", page), // the script shows the secret to the API
		site.Anyone("GET /pad/format", umpireFormat),
		site.Anyone("GET /pad-worker.js", umpireWorker), // a worker serves only what is beside or below it
	}
}

// umpirePad lets the browser keep the page for good: over plain http, nothing
// else opens a page while the server is down. The script asks whether there is
// a newer one.
func umpirePad() site.Handler {
	pages := map[string]func() (pad.Page, error){}
	for _, language := range locale.All {
		pages[language.Tag] = sync.OnceValues(func() (pad.Page, error) { return pad.Build(language) })
	}
	return func(req *site.Request) error {
		page, err := pages[req.Frame.Language.Tag]()
		if err != nil {
			return err
		}
		header := req.Writer.Header()
		header.Set("Content-Security-Policy", page.Policy)
		header.Set("Cache-Control", "private, max-age=31536000, immutable")
		header.Set("ETag", `W/"`+page.Release+`"`)
		if strings.Contains(req.HTTP.Header.Get("If-None-Match"), page.Release) {
			req.Writer.WriteHeader(http.StatusNotModified)
		} else {
			site.Send(req.Writer, http.StatusOK, "text/html; charset=utf-8", page.HTML)
		}
		return nil
	}
}

func umpireWorker(req *site.Request) error {
	req.Send("text/javascript; charset=utf-8", []byte(assets.Source("script/pad-worker.js")))
	return nil
}

// umpireFormat reads the statement of a format for the free pad.
func umpireFormat(req *site.Request) error {
	format, err := badminton.ParseFormat(req.Query("scoring"))
	if err != nil {
		req.Status = http.StatusUnprocessableEntity
		req.Send("text/plain; charset=utf-8", []byte(ui.Fault(req.Ctx, fault.Of(laws.Fault(err))[0])))
		return nil
	}
	body, err := json.Marshal(laws.ScoringOf(format))
	if err == nil {
		req.Send("application/json", body)
	}
	return err
}
