package api

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/tournament"
)

func publicDrawRoutes() []route {
	const draw = eventPath + "/public-draw"
	return []route{
		{"GET " + draw, "getPublicDraw", readers, "Read the public draw that is under way", answers(getPublicDraw)},
		{"POST " + draw, "beginPublicDraw", owner, "Begin to draw the next stage in public, with lots from a bowl. " +
			"Only the system and its options are read.", answers(beginPublicDraw)},
		{"POST " + draw + "/positions", "drawPosition", owner, "Record a lot: an entry and its group, or its line", answers(drawPosition)},
		{"DELETE " + draw + "/positions/{entry}", "takeBackPosition", owner, "Put an entry back into the bowl", answers(takeBackPosition)},
		{"POST " + draw + "/finish", "finishPublicDraw", owner, "Make the stage of a public draw that is whole", answers(finishPublicDraw)},
		{"DELETE " + draw, "abandonPublicDraw", owner, "Abandon the public draw", answers(abandonPublicDraw)},
	}
}

type publicDrawView struct {
	System string           `json:"system,omitzero" doc:"None unless a public draw is under way."`
	Groups []string         `json:"groups,omitzero" doc:"If the lots name groups."`
	Lines  int              `json:"lines,omitzero" doc:"If they name lines of a bracket, or start numbers. A line that stays empty is a bye."`
	Drawn  []event.Position `json:"drawn" doc:"In the order in which they came."`
	Left   []event.EntryID  `json:"left" doc:"The entries that are still in the bowl."`
}

func getPublicDraw(c *call, in *InEvent) (publicDrawView, error) {
	e, err := c.view.FindEvent(in.Event)
	if err != nil || e.PublicDraw == nil {
		return publicDrawView{Drawn: []event.Position{}, Left: []event.EntryID{}}, err
	}
	bowl, err := e.Bowl()
	if err != nil {
		return publicDrawView{}, err
	}
	drawn := append([]event.Position{}, bowl.Drawn...)
	return publicDrawView{string(e.PublicDraw.Plan.System), bowl.Groups, bowl.Lines, drawn, bowl.Left()}, nil
}

func beginPublicDraw(c *call, in *drawInput) (done, error) {
	return c.do(tournament.BeginPublicDraw{Event: in.Event, Plan: in.command(c).Plan})
}

func drawPosition(c *call, in *struct {
	InEvent
	Body event.Position
}) (done, error) {
	return c.do(tournament.DrawPosition{Event: in.Event, Position: in.Body})
}

func takeBackPosition(c *call, in *InEntry) (done, error) {
	return c.do(tournament.TakeBackPosition{Event: in.Event, Entry: in.Entry})
}

func finishPublicDraw(c *call, in *InEvent) (done, error) {
	return c.do(tournament.FinishPublicDraw{Event: in.Event, Seed: *seedOr(nil)})
}

func abandonPublicDraw(c *call, in *struct {
	InEvent
	Confirmable
}) (done, error) {
	return c.do(tournament.AbandonPublicDraw{Event: in.Event})
}
