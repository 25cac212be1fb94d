package api

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/tournament"
)

func outlineRoutes() []route {
	const path = eventPath + "/outline"
	return []route{
		{"GET " + path, "getOutline", readers, "Read the knockout that is kept as the next stage, with places for its sides", answers(getOutline)},
		{"PUT " + path, "keepOutline", owner, "Keep a knockout as the next stage, to time and print it before its sides are known. " +
			"Its draw will keep its lines and its times.", answers(keepOutline)},
		{"DELETE " + path, "dropOutline", owner, "Drop the knockout that is kept, with its times", answers(dropOutline)},
	}
}

type outlineView struct {
	Draw    *DrawFields     `json:"draw,omitzero" doc:"The body that draws it, once the stage before is finished. None if no knockout is kept."`
	Matches []outlinedMatch `json:"matches"`
}

type outlinedMatch struct {
	Fixture
	Slot
	Estimate *Slot `json:"estimate,omitzero" doc:"By the queue, if the tournament has a hall."`
}

func getOutline(c *call, in *InEvent) (outlineView, error) {
	e, err := c.view.FindEvent(in.Event)
	if err != nil {
		return outlineView{}, err
	}
	kept := e.KeptOutline()
	if kept == nil {
		return outlineView{Matches: []outlinedMatch{}}, nil
	}
	whole, queue := e.With(kept), c.desk.CourtQueue(c.view.ID, c.view.Tournament)
	matches := each(whole.MatchesOf(len(whole.Stages)), func(m event.Match) outlinedMatch {
		return outlinedMatch{fixtureOf(whole, &m), Slot{m.Date.String(), m.Time.String(), m.Court}, estimateOf(queue.Estimate(e.ID, &m))}
	})
	return outlineView{&DrawFields{Plan: kept.Plan}, matches}, nil
}

func keepOutline(c *call, in *drawInput) (done, error) {
	draw := in.command(c)
	return c.do(tournament.KeepOutline{Event: draw.Event, Plan: draw.Plan, Seed: draw.Seed})
}

func dropOutline(c *call, in *InEvent) (done, error) {
	return c.do(tournament.KeepOutline{Event: in.Event})
}
