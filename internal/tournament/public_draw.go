package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/system"
)

// A PublicDraw is the draw of an event's next stage, which people make with lots from
// a bowl. Everybody can watch it grow. It makes no match until it is published.
type PublicDraw struct {
	Plan  system.Plan      `json:"plan"`
	Drawn []event.Position `json:"drawn,omitzero"` // in the order in which they came
}

var errNoPublicDraw = fault.Conflict.New("conflict.no_public_draw")

// Bowl returns the public draw as it stands. The field may have changed since it began:
// an entry that has left it is not drawn, nor is one whose line or group is gone.
func (e *Event) Bowl() (*system.Bowl, error) {
	if e.PublicDraw == nil {
		return nil, errNoPublicDraw
	}
	bowl, err := e.bowlFor(e.PublicDraw.Plan)
	if err != nil {
		return nil, err
	}
	bowl.Drawn = nil
	for _, p := range e.PublicDraw.Drawn {
		_ = bowl.Add(e.Event, p) // one that is refused is to be drawn again
	}
	return bowl, nil
}

// bowlFor returns the bowl of a plan, with what the list of entries has settled.
func (e *Event) bowlFor(plan system.Plan) (*system.Bowl, error) {
	preview, err := Draw{Event: e.ID, Plan: plan}.preview(e)
	if err != nil {
		return nil, err
	}
	if preview.Bowl == nil {
		return nil, fault.New("bowl.not_for_system")
	}
	slices.Sort(preview.Bowl.Field)
	return preview.Bowl, nil
}

// BeginPublicDraw begins a [PublicDraw].
type BeginPublicDraw struct {
	Event EventID
	Plan  system.Plan
}

func (c BeginPublicDraw) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		if e.PublicDraw != nil {
			return errPublicDrawBegun
		}
		plan := forTheDesk(c.Plan)
		bowl, err := e.bowlFor(plan)
		if err != nil {
			return err
		}
		d.emit(publicDrawSet{e.ID, &PublicDraw{plan, bowl.Drawn}})
		return nil
	})
}

var errPublicDrawBegun = fault.Conflict.New("conflict.public_draw_begun")

// DrawPosition records one lot of a public draw.
type DrawPosition struct {
	Event    EventID
	Position event.Position
}

func (c DrawPosition) decide(d *decision) error {
	return d.withEntry(c.Event, c.Position.Entry, func(e *Event, _ event.Entry) error {
		bowl, err := e.Bowl()
		if err != nil {
			return err
		}
		p := c.Position
		isFull := slices.Contains(bowl.Groups, p.Group) && bowl.Room()[p.Group] == 0
		if bowl.Groups != nil {
			p.Line = 0 // the order of the lots is the order in the group
		}
		if err := bowl.Add(e.Event, p); err != nil {
			return err
		}
		if isFull {
			return fault.New("bowl.group_full", "group", p.Group)
		}
		d.dropVoidPositions(e, bowl)
		d.emit(positionDrawn{Event: e.ID, Position: p})
		return nil
	})
}

// dropVoidPositions forgets the lots that a changed field has made void. They must not
// come back to life beside those that are drawn in their place.
func (d *decision) dropVoidPositions(e *Event, bowl *system.Bowl) {
	for _, p := range e.PublicDraw.Drawn {
		if !slices.Contains(bowl.Drawn, p) {
			d.emit(positionDrawn{Event: e.ID, Position: p, TakenBack: true})
		}
	}
}

// TakeBackPosition puts an entry back into the bowl.
type TakeBackPosition struct {
	Event EventID
	Entry event.EntryID
}

func (c TakeBackPosition) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		if e.PublicDraw == nil {
			return errNoPublicDraw
		}
		for _, p := range e.PublicDraw.Drawn {
			if p.Entry == c.Entry {
				d.emit(positionDrawn{Event: e.ID, Position: p, TakenBack: true})
			}
		}
		return nil
	})
}

// FinishPublicDraw makes the stage of a public draw that is whole.
type FinishPublicDraw struct {
	Event EventID
	Seed  uint64 // for what the bowl does not settle, such as a consolation bracket
	Seen  int    // the event's version that the sender saw, if any
}

func (c FinishPublicDraw) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		bowl, err := e.Bowl()
		if err != nil {
			return err
		}
		if left := bowl.Left(); len(left) > 0 {
			return fault.New("bowl.not_whole", "count", len(left))
		}
		return Draw{Event: e.ID, Plan: e.PublicDraw.Plan, Seed: c.Seed, Positions: bowl.Drawn, Seen: c.Seen, public: true}.decide(d)
	})
}

// AbandonPublicDraw ends a public draw, and makes no stage of it.
type AbandonPublicDraw struct{ Event EventID }

func (c AbandonPublicDraw) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		if e.PublicDraw != nil {
			d.noteLostLots(e)
			d.emit(publicDrawSet{Event: e.ID})
		}
		return nil
	})
}

// noteLostLots adds to the effect that the lots of a public draw are lost, if there are any.
func (d *decision) noteLostLots(e *Event) {
	if e.PublicDraw != nil && len(e.PublicDraw.Drawn) > 0 {
		d.Effect.Add(fault.New("bowl.loses_lots", "count", len(e.PublicDraw.Drawn)), e.ID, e.PublicDraw.Drawn)
	}
}
