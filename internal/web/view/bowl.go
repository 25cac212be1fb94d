package view

import (
	"context"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// linesInAPart is how many lines of a public draw stand together.
const linesInAPart = 8

// A Bowl is a public draw, ready to be shown.
type Bowl struct {
	*system.Bowl
	Event *event.Event
}

// A BowlPart is a group, or some neighbouring lines.
type BowlPart struct {
	Title string
	Slots []Slot
}

// A Slot is a place in a [BowlPart], which may be empty.
type Slot struct {
	Line   int // 0 in a group
	Entry  *event.Entry
	Bye    bool
	Latest bool
}

// Latest returns the last lot, if there is one.
func (b Bowl) Latest() (event.Position, bool) {
	if len(b.Drawn) == 0 {
		return event.Position{}, false
	}
	return b.Drawn[len(b.Drawn)-1], true
}

// Progress says how many have been drawn.
func (b Bowl) Progress(ctx context.Context) string {
	return ui.Say(ctx, "bowl.progress", "drawn", len(b.Drawn), "all", len(b.Field))
}

// Parts returns every place of the draw.
func (b Bowl) Parts(ctx context.Context) (parts []BowlPart) {
	if b.Groups != nil {
		room := b.Room()
		for _, group := range b.Groups {
			part := BowlPart{Title: PositionName(ctx, event.Position{Group: group})}
			for _, id := range b.Members(group) {
				part.Slots = append(part.Slots, b.slot(0, id))
			}
			part.Slots = append(part.Slots, make([]Slot, room[group])...)
			parts = append(parts, part)
		}
	}
	for first := 1; first <= b.Lines; first += linesInAPart {
		last := min(first+linesInAPart-1, b.Lines)
		part := BowlPart{Title: ui.Say(ctx, "bowl.lines", "first", first, "last", last)}
		for line := first; line <= last; line++ {
			part.Slots = append(part.Slots, b.slot(line, b.Holder(event.Position{Line: line})))
		}
		parts = append(parts, part)
	}
	return parts
}

func (b Bowl) slot(line int, id event.EntryID) Slot {
	if id == event.Nobody {
		return Slot{Line: line, Bye: b.IsBye(line)}
	}
	latest, _ := b.Latest()
	return Slot{Line: line, Entry: b.Event.Entry(id), Latest: latest.Entry == id}
}

// PositionName words a group, or gives the number of a line.
func PositionName(ctx context.Context, p event.Position) string {
	return ui.Say(ctx, "bowl.position", "group", p.Group, "line", p.Line)
}

// Slide shows the draw on a television. Of a large one it has the parts around the last lot.
func (b Bowl) Slide(ctx context.Context) Slide {
	const maxSlots = 40
	parts := b.Parts(ctx)
	pages := paged(parts, max(maxSlots/max(len(parts[0].Slots), 1), 1))
	shown := slices.IndexFunc(pages, func(page []BowlPart) bool { return slices.ContainsFunc(page, BowlPart.hasLatest) })
	return Slide{b.Event.Name, Join(ui.Say(ctx, "bowl.title"), b.Progress(ctx)), b.slide(pages[max(shown, 0)])}
}

func (p BowlPart) hasLatest() bool {
	return slices.ContainsFunc(p.Slots, func(s Slot) bool { return s.Latest })
}
