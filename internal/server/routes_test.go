package server

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"

	"github.com/drawhall/drawhall/internal/api"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/web"
)

// besideTheTables has every pattern that the source hands to a ServeMux, as it is
// written there, and the route that it adds to those of the doors' tables.
var besideTheTables = map[string]string{
	`healthRoute`:                   healthRoute,
	`readyRoute`:                    readyRoute,
	`"GET /assets/{hash}/{name}"`:   "GET /assets/{hash}/{name}",
	`"GET "+prefix+"/openapi.json"`: "GET /api/v1/openapi.json",

	`r.pattern`: "", `"/"`: "", `"/api/"`: "", `"GET /api/v1/docs"`: "", // these lead to the tables
	`"GET /metrics"`: "", // on a port of its own
}

// routes lists every route of the server.
func routes() []string {
	all := web.New(new(services.Set), nil).Routes()
	for path, item := range api.New(new(services.Set), nil).Document().Paths {
		for _, op := range []*huma.Operation{item.Get, item.Head, item.Post, item.Put, item.Patch, item.Delete, item.Options} {
			if op != nil {
				all = append(all, op.Method+" /api/v1"+path)
			}
		}
	}
	for _, route := range besideTheTables {
		if route != "" {
			all = append(all, route)
		}
	}
	slices.Sort(all)
	return all
}

// A ServeMux does not list its patterns, so this reads the source.
func TestNoRouteEscapesTheList(t *testing.T) {
	handles, found := regexp.MustCompile(`\.Handle(?:Func)?\(\s*([^,\n]+),`), map[string]bool{}
	for _, folder := range []string{".", "../web/*", "../api", "../cli", "../lan"} {
		for _, file := range must(filepath.Glob(folder + "/*.go")) {
			if strings.HasSuffix(file, "_test.go") {
				continue
			}
			for _, call := range handles.FindAllStringSubmatch(string(must(os.ReadFile(file))), -1) {
				_, found[call[1]] = besideTheTables[call[1]]
				if !found[call[1]] {
					t.Errorf("%s handles %s: put it in a route table, or in besideTheTables", file, call[1])
				}
			}
		}
	}
	for pattern := range besideTheTables {
		if !found[pattern] {
			t.Errorf("nothing handles %s", pattern)
		}
	}
}

func TestTheDesksPortHasNoMetrics(t *testing.T) {
	s := newSite(t)
	for _, v := range []visitor{{}, s.admin} {
		if status := s.answer(v.request("GET /metrics", "")).Code; status != http.StatusNotFound {
			t.Errorf("%q gets status %d", v.Account.Name, status)
		}
	}
}
