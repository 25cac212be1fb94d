package server

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/format/qr"
	"github.com/drawhall/drawhall/internal/lan"
)

func TestEveryLinkBeginsWithThePublicURL(t *testing.T) {
	c, gate := newCup(t), must(lan.Listen(lan.Options{Listen: "127.0.0.1:0", Public: must(lan.ParseURL("https://desk.example.org"))}))
	defer gate.Close(t.Context())
	c.publish()
	c.desk.UseGate(gate)
	// One request passes the gate, and all the others arrive as it did.
	arrivals := make(chan context.Context, 1)
	gate.Serve(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { arrivals <- context.WithoutCancel(r.Context()) }), nil, slog.Default())
	must(http.Get("http://" + gate.Address().String())).Body.Close()
	arrival, all := <-arrivals, new(strings.Builder)

	for _, route := range routes() {
		if !strings.HasPrefix(route, "GET ") {
			continue
		}
		r := c.owner.request(c.fill(route), "").WithContext(arrival)
		r.Host = "inside.example"
		page := c.answer(r).Body.String()
		all.WriteString(page)
		if strings.Contains(page, r.Host) || strings.Contains(page, "127.0.0.1") || strings.Contains(page, "http://desk.") {
			t.Errorf("%s links past the proxy", route)
		}
	}
	for _, link := range []string{"webcal://desk.example.org/t/", "https://desk.example.org/t/", "https://desk.example.org/pad/"} {
		if !strings.Contains(all.String(), link) {
			t.Errorf("no page has %s", link)
		}
	}
}

func TestLinksToPassOnLeaveLINE(t *testing.T) {
	c := newCup(t)
	c.publish()
	public := "http://example.com/t/" + string(c.id)
	pad := "http://example.com/pad/" + string(c.umpire.secret) + "?openExternalBrowser=1"
	code := func(address string) string { return must(qr.New(address)).Path() }
	for route, wanted := range map[string][]string{
		"GET /desk/{tournament}":                   {`value="` + public + `?openExternalBrowser=1"`, code(public + "?openExternalBrowser=1")},
		"GET /desk/{tournament}/paper/sign":        {">" + public + "<", code(public + "?openExternalBrowser=1")},
		"GET /desk/{tournament}/pads":              {`href="` + pad + `"`, code(pad)},
		"GET /desk/{tournament}/paper/court-signs": {code(pad)},
		"GET /t/{tournament}/events/1/matches": {
			`/matches.ics?lang=en&amp;openExternalBrowser=1"`,
			`value="` + public + `/events/1/matches.ics?lang=en"`, // for Android, which has no webcal
		},
	} {
		page := c.answer(c.owner.request(c.fill(route), "")).Body.String()
		for _, text := range wanted {
			if !strings.Contains(page, text) {
				t.Errorf("%s lacks %.100s", route, text)
			}
		}
	}
}

func TestASharedPageKeepsEachVisitorsHost(t *testing.T) {
	c := newCup(t)
	c.publish()
	for _, host := range []string{"localhost:8080", "192.0.2.1:8080"} {
		r := visitor{}.request(c.fill("GET /t/{tournament}/events/1/matches"), "")
		r.Header.Set("Drawhall-Refresh", "1")
		r.Host = host
		if !strings.Contains(c.answer(r).Body.String(), "webcal://"+host+"/t/") {
			t.Errorf("the subscription does not lead to %s", host)
		}
	}
}
