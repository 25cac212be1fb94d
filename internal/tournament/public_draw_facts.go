package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/stages"
)

// publicDrawSet begins a public draw or, without one, abandons it.
type publicDrawSet struct {
	Event EventID     `json:"event"`
	Draw  *PublicDraw `json:"drawing,omitzero"`
}

func (f publicDrawSet) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		isStray := func(p event.Position) bool { return !e.HasEntry(p.Entry) }
		if f.Draw != nil && (stages.CheckPlan(f.Draw.Plan) != nil || slices.ContainsFunc(f.Draw.Drawn, isStray)) {
			return errStray
		}
		e.PublicDraw = f.Draw
		return nil
	})
}

func (f publicDrawSet) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(*Event) phrase.Phrase {
		if f.Draw == nil {
			return phrase.New("bowl.history.abandoned")
		}
		return phrase.New("bowl.history.begun")
	})
}

type positionDrawn struct {
	Event     EventID        `json:"event"`
	Position  event.Position `json:"position"`
	TakenBack bool           `json:"taken_back,omitzero"`
}

func (f positionDrawn) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		if e.PublicDraw == nil || !e.HasEntry(f.Position.Entry) {
			return errStray
		}
		drawn := slices.DeleteFunc(slices.Clone(e.PublicDraw.Drawn), func(p event.Position) bool { return p.Entry == f.Position.Entry })
		if !f.TakenBack {
			drawn = append(drawn, f.Position)
		}
		e.PublicDraw = &PublicDraw{e.PublicDraw.Plan, drawn}
		return nil
	})
}

func (f positionDrawn) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(e *Event) phrase.Phrase {
		name := e.Entry(f.Position.Entry).Name
		if f.TakenBack {
			return phrase.New("bowl.history.taken_back", "name", name)
		}
		return phrase.New("bowl.history.drawn", "name", name, "group", f.Position.Group, "line", f.Position.Line)
	})
}

// publicDraw undoes a lot, or the beginning or the end of a public draw.
func (u eventUndoing) publicDraw() error {
	id, was, then, now := u.was.ID, u.was.PublicDraw, u.then.PublicDraw, u.now().PublicDraw
	if was == then || sameJSON(was, now) {
		return nil
	}
	if commonStages(u.was, u.now()) != max(len(u.was.Stages), len(u.now().Stages)) {
		return errBuiltOn
	}
	switch {
	case was == nil:
		u.noteLostLots(u.now())
		u.emit(publicDrawSet{Event: id})
	case then == nil && now != nil:
		return errBuiltOn
	case then == nil:
		u.emit(publicDrawSet{id, was})
	case now != nil:
		return u.positions(differences(was.Drawn, then.Drawn, now.Drawn))
	}
	return nil
}

func (u eventUndoing) positions(added, removed []event.Position) error {
	for _, p := range added {
		u.emit(positionDrawn{Event: u.was.ID, Position: p, TakenBack: true})
	}
	for _, p := range removed {
		isInTheWay := func(other event.Position) bool {
			return other.Entry == p.Entry || p.Line > 0 && other.Line == p.Line && other.Group == p.Group
		}
		if slices.ContainsFunc(u.now().PublicDraw.Drawn, isInTheWay) {
			return errBuiltOn
		}
		u.emit(positionDrawn{Event: u.was.ID, Position: p})
	}
	return nil
}
