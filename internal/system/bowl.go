package system

import (
	"cmp"
	"math"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// A Bowl is a draw as people make it with lots: who is to be drawn, and where they can go.
type Bowl struct {
	Field   []event.EntryID
	Groups  []string // if the lots name groups
	Lines   int      // if they name lines of a bracket, or start numbers
	Bracket bool     // line 1 meets line 2, and so on; a line that stays empty is a bye

	Drawn []event.Position // in the order in which they came
}

// ByLot draws a first stage as though the list of entries gave no groups or lines.
var ByLot = Option{Name: "by-lot", Rare: true}

// Obey makes b the bowl of the draw, and adds to it the given positions that are of
// its kind. The system must then put those entries there, and draw the others by lot.
func (d *Drawer) Obey(b *Bowl) error {
	var faults fault.List
	d.Bowl = b
	for _, p := range d.Given {
		if (p.Group != "") == (b.Groups != nil) {
			faults.Take(fault.Place{}, b.Add(d.Event, p))
		}
	}
	return faults.Err()
}

// Add draws an entry into a position, if it can stand there. A group may be of any size.
func (b *Bowl) Add(e *event.Event, p event.Position) error {
	if !slices.Contains(b.Field, p.Entry) {
		return fault.New("bowl.not_in_draw")
	}
	entry := e.Entry(p.Entry)
	holder := b.Holder(p)
	switch {
	case b.Has(p.Entry):
		return fault.New("bowl.drawn_already", "name", entry.Name).At(entry.Place)
	case b.Groups != nil && !slices.Contains(b.Groups, p.Group):
		return fault.New("bowl.no_such_group", "name", entry.Name, "groups", b.Groups).At(entry.Place)
	case b.Groups == nil && (p.Group != "" || p.Line < 1 || p.Line > b.Lines):
		return fault.New("bowl.no_such_line", "name", entry.Name, "lines", b.Lines).At(entry.Place)
	case holder != event.Nobody:
		return fault.New("bowl.line_taken", "name", entry.Name, "line", p.Line, "other", e.Entry(holder).Name).At(entry.Place)
	case b.IsBye(p.Line):
		return fault.New("bowl.line_is_bye", "name", entry.Name, "line", p.Line, "byes", b.Lines-len(b.Field)).At(entry.Place)
	}
	b.Drawn = append(b.Drawn, p)
	return nil
}

// Has reports whether an entry has been drawn.
func (b *Bowl) Has(id event.EntryID) bool {
	return slices.ContainsFunc(b.Drawn, func(p event.Position) bool { return p.Entry == id })
}

// Left returns the entries that have not been drawn.
func (b *Bowl) Left() []event.EntryID {
	drawn := map[event.EntryID]bool{}
	for _, p := range b.Drawn {
		drawn[p.Entry] = true
	}
	return slices.DeleteFunc(slices.Clone(b.Field), func(id event.EntryID) bool { return drawn[id] })
}

// Holder returns who stands on the line of a position, if it names one and anybody does.
func (b *Bowl) Holder(at event.Position) event.EntryID {
	for _, p := range b.Drawn {
		if at.Line > 0 && p.Line == at.Line && p.Group == at.Group {
			return p.Entry
		}
	}
	return event.Nobody
}

// IsBye reports whether a line of a bracket must stay empty: its opponent is drawn, and
// the first round has all the matches that the field is large enough for.
func (b *Bowl) IsBye(line int) bool {
	if !b.Bracket {
		return false
	}
	drawn, matches := make([]int, b.Lines/2), 0
	for _, p := range b.Drawn {
		if p.Line == line {
			return false
		}
		pair := (p.Line - 1) / 2
		matches += drawn[pair]
		drawn[pair]++
	}
	return drawn[(line-1)/2] == 1 && matches == len(b.Field)-b.Lines/2
}

// Members returns who has been drawn into a group: those with a line by their lines, then the others.
func (b *Bowl) Members(group string) (ids []event.EntryID) {
	own := slices.DeleteFunc(slices.Clone(b.Drawn), func(p event.Position) bool { return p.Group != group })
	slices.SortStableFunc(own, func(a, b event.Position) int {
		return cmp.Compare(cmp.Or(a.Line, math.MaxInt), cmp.Or(b.Line, math.MaxInt))
	})
	for _, p := range own {
		ids = append(ids, p.Entry)
	}
	return ids
}

// Room returns how many more each group can take, if sizes are to differ by one at most.
// The lots decide which groups are the larger.
func (b *Bowl) Room() map[string]int {
	sizes := map[string]int{}
	for _, p := range b.Drawn {
		sizes[p.Group]++
	}
	most, larger := len(b.Field)/len(b.Groups), len(b.Field)%len(b.Groups)
	for _, size := range sizes {
		larger -= max(size-most, 0)
	}
	if larger > 0 {
		most++
	}
	room := map[string]int{}
	for _, group := range b.Groups {
		room[group] = max(most-sizes[group], 0)
	}
	return room
}

// Free returns the positions that the next lot can name.
func (b *Bowl) Free() (free []event.Position) {
	if b.Groups != nil {
		room := b.Room()
		for _, group := range b.Groups {
			if room[group] > 0 {
				free = append(free, event.Position{Group: group})
			}
		}
	}
	for line := 1; line <= b.Lines; line++ {
		p := event.Position{Line: line}
		if b.Holder(p) == event.Nobody && !b.IsBye(line) {
			free = append(free, p)
		}
	}
	return free
}

// Arrange puts each drawn entry on its line, by an exchange with whatever stands there.
func Arrange[T any](b *Bowl, lines []T, entry func(T) event.EntryID) {
	for _, p := range b.Drawn {
		at := slices.IndexFunc(lines, func(line T) bool { return entry(line) == p.Entry })
		lines[at], lines[p.Line-1] = lines[p.Line-1], lines[at]
	}
}
