package drawhall_test

import (
	"go/build"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/drawhall/drawhall/"

// pureGraph and outerGraph state who may import whom. Before a colon stand packages,
// without "internal/". They may import those after it, and all that those may import.
// A line can name only what stands above it, so there is no cycle.
const pureGraph = `
	badminton roundrobin:
	phrase lot panics:
	fault: phrase
	event: fault

	sport/laws: badminton fault
	sport:      sport/laws event

	rules/linear rules/matching rules/parity:
	rules/rulebook:        sport
	rules/scoresheet:      sport
	rules/standings:       rules/rulebook
	rules/knockout:        event lot rules/parity
	rules/knockout/link:   rules/knockout
	rules/swiss:           rules/rulebook rules/matching lot
	rules/mcmahon:         rules/swiss
	rules/pairing:         rules/mcmahon
	rules/outlook/packing: rules/linear lot
	rules/outlook:         rules/outlook/packing rules/standings rules/knockout panics
	rules/courts:          event lot
	rules/calendar:        roundrobin fault lot panics
	rules/wishes:          rules/calendar event

	system:     rules/standings rules/knockout rules/pairing roundrobin
	system/*:   system
	stages:     system/*
	advice:     stages
	report:     advice
	tournament: advice rules/knockout/link rules/courts rules/wishes
`

const outerGraph = `
	locale: event

	format/pgn format/qr format/records:
	format/charset:      fault
	format/dates:        sport
	format/grid:         format/records event
	format/jsonrows format/webpage format/workbook: format/grid
	format/openfootball: format/grid format/dates
	format/settings:     stages
	format/infer:        stages rules/knockout/link
	format/sheet:        format/settings format/workbook
	format/crosstable:   format/sheet
	format/trf:          format/settings format/dates roundrobin
	format/intake:       format/infer format/charset format/crosstable format/jsonrows format/openfootball format/pgn format/trf format/webpage
	format/ranking:      format/records system
	format/prospects:    format/records format/settings format/sheet rules/outlook
	format/hall:         format/dates locale tournament
	format/ical:         format/hall
	format/robinx:       rules/calendar
	format/season:       format/charset format/hall format/sheet

	terminal:
	httpstatus:         fault
	lan live workqueue: fault panics
	store:              rules/scoresheet panics

	desk:         format/* store lan live workqueue
	desk/jobs:    desk
	desk/scoring: desk
	desk/account: desk/scoring
	desk/backup:  desk/account
	services:     desk/backup desk/jobs
	demo:         services

	web/assets:
	web/pad:       web/assets locale format/settings rules/scoresheet
	web/ui:        web/assets lan locale format/dates format/qr rules/courts
	web/view:      web/ui desk/scoring report
	web/paper:     web/view
	web/site:      web/view services httpstatus
	web/public:    web/site
	web/account:   web/site
	web/organiser: web/public
	web/hall:      web/site web/paper web/pad terminal
	web:           web/account web/organiser web/hall
	api:           services report locale httpstatus
	server:        web api
	cli:           server demo
	cmd/drawhall:  cli

	. browser compat pgtest seeded tools/licences:
	desktest:       services pgtest
	web/webtest:    services
	tools/hallload: demo
`

// onlyFor names the importers of packages that the graph would allow to more.
var onlyFor = map[string][]string{
	// Through the store, a page could pass the use cases by.
	"store": {"desk", "desk/*", "cli", "desktest", "tools/*"},
	// It takes the ids of matches apart, for files and old journals. Others ask for a match's node.
	"rules/knockout/link": {"format/infer", "tournament"},
}

// impure is what would give a rule a file, the network, a log or lots that
// cannot be repeated. The linter keeps the clock out.
var impure = []string{"os", "io/fs", "net", "log", "syscall", "math/rand", "crypto/rand"}

// A graph holds, by the pattern of a package, the patterns that it may import.
type graph map[string][]string

func (g graph) read(t *testing.T, text string) {
	for line := range strings.Lines(text) {
		packages, imports, _ := strings.Cut(line, ":")
		var allowed []string
		for imported := range strings.FieldsSeq(imports) {
			known := false
			for name, own := range g {
				if matches(imported, name) {
					known = true
					allowed = append(append(allowed, name), own...)
				}
			}
			if !known {
				t.Errorf("%s is named before its own line", imported)
			}
		}
		slices.Sort(allowed)
		for name := range strings.FieldsSeq(packages) {
			g[name] = slices.Compact(allowed)
		}
	}
}

func (g graph) find(name string) (allowed []string, ok bool) {
	for pattern, allowed := range g {
		if matches(pattern, name) {
			return allowed, true
		}
	}
	return nil, false
}

func matches(pattern, name string) bool {
	ok, _ := path.Match(pattern, name)
	return ok
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, name) })
}

// packages returns the imports of each package of the module.
func packages(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	err := filepath.WalkDir(".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if dir == "frontend" { // a module of its own
			return fs.SkipDir
		}
		if pkg, _ := build.ImportDir(dir, 0); len(pkg.GoFiles)+len(pkg.XTestGoFiles) > 0 {
			imports[strings.TrimPrefix(filepath.ToSlash(dir), "internal/")] = pkg.Imports
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return imports
}

func TestImportsFollowTheGraph(t *testing.T) {
	all, found := graph{}, packages(t)
	all.read(t, pureGraph+outerGraph)
	for name, imports := range found {
		allowed, ok := all.find(name)
		if !ok {
			t.Errorf("%s is not in the graph", name)
		}
		for _, imported := range imports {
			own, isOwn := strings.CutPrefix(imported, module)
			own = strings.TrimPrefix(own, "internal/")
			isKeptFrom := onlyFor[own] != nil && !matchesAny(onlyFor[own], name)
			if isOwn && (!matchesAny(allowed, own) || isKeptFrom) {
				t.Errorf("%s may not import %s", name, own)
			}
		}
	}
	for name := range all {
		if _, exists := found[name]; !exists && !strings.HasSuffix(name, "*") {
			t.Errorf("the graph has %s, which is gone", name)
		}
	}
}

func TestPurePackagesAreSo(t *testing.T) {
	pure := graph{}
	pure.read(t, pureGraph)
	for name, imports := range packages(t) {
		if _, ok := pure.find(name); !ok {
			continue
		}
		isPublic := name == "badminton" || name == "roundrobin"
		for _, imported := range imports {
			isImpure := slices.ContainsFunc(impure, func(root string) bool { return strings.HasPrefix(imported+"/", root+"/") })
			switch {
			case name == "lot" && imported == "math/rand/v2": // for a generator with a seed
			case isImpure:
				t.Errorf("the pure package %s imports %s", name, imported)
			case isPublic && strings.Contains(imported, "."):
				t.Errorf("the public package %s imports %s", name, imported)
			}
		}
	}
}
