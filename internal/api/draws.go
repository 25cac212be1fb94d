package api

import (
	"cmp"
	"math/rand/v2"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

func drawRoutes() []route {
	return []route{
		{"GET /advice", "getAdvice", anyone, "Compare the systems for so many entries", answers(getAdvice)},
		{"GET " + eventPath + "/advice", "getSequels", owner, "List the sensible stages to follow an event's last", answers(getNextStages)},
		{"GET " + eventPath + "/progress", "getProgress", owner,
			"Say how far an event has come, what is to be done next, and what could be drawn", answers(getProgress)},
		{"POST " + eventPath + "/stages/preview", "previewStage", owner, "Preview the draw of the next stage. Nothing is changed. " +
			"While the stage before is unfinished, this is a projection.", answers(previewStage).keyless()},
		{"POST " + eventPath + "/stages", "drawStage", owner, "Draw the next stage. The draw of a preview gives just what was previewed.", answers(drawStage)},
		{"DELETE " + eventPath + "/stages/{stage}", "takeBackStage", owner, "Take back the draw of the last stage", answers(takeBackStage)},
		{"POST " + eventPath + "/stages/carry-through", "carryThrough", owner,
			"Bring the matches that were kept as played into line with the results before them", answers(carryThrough)},
	}
}

func drawOf(d tournament.Drawing) *DrawFields {
	if d.Imported || d.Wished {
		return nil
	}
	return &DrawFields{Plan: d.WholePlan(), Lots: Lots{Seed: &d.Seed, Exchanges: d.Exchanges, Positions: d.Positions}}
}

type drawInput struct {
	InEvent
	Body DrawFields
}

// command also gives the input its seed, if it has none.
func (in *drawInput) command(c *call) tournament.Draw {
	f := &in.Body
	f.Seed = seedOr(f.Seed)
	f.checkOptions(c)
	return tournament.Draw{Event: in.Event, Plan: f.Plan, Seed: *f.Seed, Exchanges: f.Exchanges, Positions: f.Positions, Seen: f.Seen}
}

// seedOr makes up a seed that is short enough to be read out in a hall.
func seedOr(given *uint64) *uint64 { return cmp.Or(given, new(rand.Uint64N(1e9))) }

type stagePreview struct {
	Draw     DrawFields      `json:"draw" doc:"The body that draws just this."`
	Stage    int             `json:"stage"`
	Lists    []startList     `json:"lists" doc:"The entries of each group, half or team, by start number."`
	Direct   []event.EntryID `json:"direct,omitzero" doc:"The entries that skip the stage, and enter the next."`
	Matches  []Fixture       `json:"matches"`
	Notes    []string        `json:"notes"`
	Warnings []remark        `json:"warnings"`
	Waiting  []remark        `json:"waiting" doc:"Why the stage cannot be drawn yet. Empty if it can."`
}

type startList struct {
	Name    string          `json:"name,omitzero"`
	Entries []event.EntryID `json:"entries"`
}

func previewStage(c *call, in *drawInput) (stagePreview, error) {
	p, err := c.view.Preview(in.command(c))
	c.faults.Take(fault.Place{}, err)
	if len(c.faults) > 0 {
		return stagePreview{}, c.faults
	}
	in.Body.Seen = c.view.Event(in.Event).Version
	return stagePreview{
		Draw: in.Body, Stage: p.Number, Direct: p.Stage.Direct,
		Lists:   each(p.Lists, func(l system.List) startList { return startList{l.Name, l.Entries} }),
		Matches: each(p.Event.MatchesOf(p.Number), func(m event.Match) Fixture { return fixtureOf(p.Event, &m) }),
		Notes:   each(p.Notes, c.language.Word), Warnings: c.remarks(p.Warnings), Waiting: c.remarks(fault.Of(p.Waiting)),
	}, nil
}

func drawStage(c *call, in *drawInput) (done, error) { return c.do(in.command(c)) }

func takeBackStage(c *call, in *struct {
	InEvent
	Stage int `path:"stage"`
	Confirmable
}) (done, error) {
	return c.do(tournament.TakeBack{Event: in.Event, Stage: in.Stage})
}

func carryThrough(c *call, in *struct {
	InEvent
	Confirmable
}) (done, error) {
	return c.do(tournament.CarryThrough{Event: in.Event})
}
