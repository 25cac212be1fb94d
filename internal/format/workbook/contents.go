package workbook

import (
	"cmp"
	"errors"
	"path"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
)

var errDamaged = errors.New("the parts of the workbook do not fit together")

// A link leads from one part of a workbook to another (ECMA-376, part 2, 9.3).
type link struct{ kind, path string }

// links returns those of a part, by their ids.
func (b *Book) links(from string) (map[string]link, error) {
	const most = 1 << 16
	folder, file := path.Split(from)
	links := map[string]link{}
	err := b.scan(folder+"_rels/"+file+".rels", func(t *tag) error {
		if !t.opens("Relationship") || len(links) == most {
			return nil
		}
		target := strings.ToLower(strings.ReplaceAll(t.value("Target"), `\`, "/"))
		if !path.IsAbs(target) {
			target = path.Join(folder, target)
		}
		links[t.value("Id")] = link{path.Base(t.value("Type")), strings.TrimPrefix(target, "/")}
		return nil
	})
	return links, err
}

// pathOf returns where the link of a kind leads, or nothing.
func pathOf(links map[string]link, kind string) (found string) {
	for _, l := range links {
		if l.kind == kind {
			found = max(found, l.path) // whatever the map's order
		}
	}
	return found
}

// readContents finds the worksheets, and the parts that their cells refer to.
func (b *Book) readContents() error {
	root, err := b.links("")
	if err != nil {
		return err
	}
	book := cmp.Or(pathOf(root, "officeDocument"), "xl/workbook.xml")
	links, err := b.links(book)
	if err != nil {
		return err
	}
	listed := 0
	seen := map[string]bool{}
	err = b.scan(book, func(t *tag) error {
		if t.opens("workbookPr") {
			b.from1904 = t.value("date1904") == "1" || t.value("date1904") == "true"
		}
		if !t.opens("sheet") {
			return nil
		}
		listed++
		if listed > MaxWorksheets {
			return fault.New("workbook.too_many_worksheets", "most", MaxWorksheets)
		}
		to := links[t.value("id")]
		if cmp.Or(t.value("state"), "visible") != "visible" || to.kind != "worksheet" && to.kind != "" {
			return nil
		}
		if b.parts[to.path] == nil || seen[to.path] {
			return errDamaged
		}
		g := &grid.Grid{File: b.name, Worksheet: t.value("name"), Limits: b.limits}
		b.Worksheets = append(b.Worksheets, g)
		b.unfinished[g], seen[to.path] = to.path, true
		return nil
	})
	if err != nil {
		return err
	}
	if listed == 0 {
		return errDamaged
	}
	b.shared = cmp.Or(pathOf(links, "sharedStrings"), "xl/sharedstrings.xml")
	return b.readFormats(cmp.Or(pathOf(links, "styles"), "xl/styles.xml"))
}
