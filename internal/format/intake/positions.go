package intake

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/sheet"
)

// headsLines recognises the column of a bracket's lines. Its cells must bear the header
// out, since on a Thai list "LINE" heads the ids of a chat app.
func headsLines(header string, cells []string) bool {
	isLine := func(cell string) bool {
		line, ok := readNumber(cell)
		return ok && line < 10_000
	}
	return isOneOf(sheet.Fold(header), "line lineno drawline bracketline drawposition ตำแหน่งในสาย ลำดับในสาย") && most(cells, isLine)
}

// group reads "Group A", "สาย A" and "a" alike.
func (e entryRow) group() string {
	name := e.cell(sheet.Group)
	for _, word := range []string{"group ", "pool ", "gruppe ", "группа ", "กลุ่มที่", "กลุ่ม", "สายที่", "สาย"} {
		if len(name) > len(word) && strings.EqualFold(name[:len(word)], word) {
			name = strings.TrimSpace(name[len(word):])
			break
		}
	}
	if utf8.RuneCountInString(name) <= 2 {
		return strings.ToUpper(name)
	}
	return name
}

// uniteListedGroups spells each group as the first entry does that has it.
func uniteListedGroups(e *event.Event) {
	first := map[string]string{}
	for i := range e.Entries {
		group := &e.Entries[i].Group
		key := strings.ToLower(*group)
		first[key] = cmp.Or(first[key], *group)
		*group = first[key]
	}
}
