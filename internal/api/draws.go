package api

import (
	"cmp"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/stages"
	"github.com/drawhall/drawhall/internal/tournament"
)

func drawRoutes() []route {
	return []route{
		{"GET /advice", "getAdvice", anyone, "Compare the systems for so many entries", answers(getAdvice)},
		{"GET " + eventPath + "/advice", "getSequels", owner, "List the sensible stages to follow an event's last", answers(getSequels)},
		{"POST " + eventPath + "/stages/preview", "previewStage", owner, "Preview the draw of the next stage. Nothing is changed. " +
			"While the stage before is unfinished, this is a projection.", answers(previewStage).keyless()},
		{"POST " + eventPath + "/stages", "drawStage", owner, "Draw the next stage. The draw of a preview gives just what was previewed.", answers(drawStage)},
		{"DELETE " + eventPath + "/stages/{stage}", "takeBackStage", owner, "Take back the draw of the last stage", answers(takeBackStage)},
	}
}

// DrawFields say what to draw. They are named after the flags of the command draw.
type DrawFields struct {
	System    string             `json:"system" enum:"round-robin,groups,knockout,split,match,match-tournament,scheveningen,silli,play-off,swiss,mcmahon"`
	Seed      *uint64            `json:"seed,omitzero" doc:"Of the lots; by default a new one, which goes on record."`
	Exchanges [][2]event.EntryID `json:"exchanges,omitzero" doc:"Entries that change places after the lots, in this order."`
	InOrder   bool               `json:"in_order,omitzero" doc:"Keep the order of entry, and draw no lot."`

	Cycles     int    `json:"cycles,omitzero" minimum:"0" maximum:"1000000"`
	Variant    string `json:"variant,omitzero" enum:"fide,league"`
	NoExchange bool   `json:"no_exchange,omitzero" doc:"Leave the last two rounds of a cycle in their order."`
	Varma      bool   `json:"varma,omitzero" doc:"Round robin: clubmates do not meet late."`

	Groups    int `json:"groups,omitzero" minimum:"0" maximum:"1000000"`
	GroupSize int `json:"group_size,omitzero" minimum:"0" maximum:"1000000" doc:"The largest, if groups is not given."`
	Advance   int `json:"advance,omitzero" minimum:"0" maximum:"1000000" doc:"How many go on from each group of the stage before."`
	Best      int `json:"best,omitzero" minimum:"0" maximum:"1000000" doc:"And how many of those in the next place."`

	SeparateClubs bool   `json:"separate_clubs,omitzero"`
	ThirdPlace    bool   `json:"third_place,omitzero"`
	Consolation   string `json:"consolation,omitzero" enum:"first-round,groups"`

	Split        int  `json:"split,omitzero" minimum:"0" maximum:"1000000" doc:"The size of the upper half, if the rules do not give it."`
	LowerByTable bool `json:"lower_by_table,omitzero" doc:"The lower half takes its numbers from the table, not by lot."`

	Games        int  `json:"games,omitzero" minimum:"0" maximum:"1000000" doc:"Of a match or a play-off of two; in a Silli, for each entry."`
	UntilDecided bool `json:"until_decided,omitzero"`

	Places []int  `json:"places,omitzero" minimum:"1" maximum:"1000000" maxItems:"2" doc:"Play-off: the first and the last; or one, for all on its points."`
	Group  string `json:"group,omitzero" doc:"Play-off: the group of those places."`
	Mixed  bool   `json:"mixed,omitzero" doc:"Play-off: if it ends level, Sonneborn-Berger decides."`

	Rounds      int    `json:"rounds,omitzero" minimum:"0" maximum:"99" doc:"Of a Swiss or a McMahon, whose first round this pairs."`
	FirstColour string `json:"first_colour,omitzero" enum:"white,black" doc:"Swiss: that of the top seed in round 1; by default drawn by lot."`
	Baku        bool   `json:"baku,omitzero" doc:"Swiss: accelerate the first rounds."`
	Bar         string `json:"bar,omitzero" doc:"McMahon: a grade such as 2d; by default the suggested one."`
	Floor       string `json:"floor,omitzero" doc:"McMahon: a grade such as 20k."`
	NoHandicap  bool   `json:"no_handicap,omitzero"`

	Seen int `json:"seen,omitzero" doc:"The event's version at the preview. If it has changed since, the draw is refused."`
}

func drawOf(d tournament.Drawing) *DrawFields {
	if d.Imported || d.Wished {
		return nil
	}
	fields := planOf(d.Plan)
	fields.Split, fields.Seed, fields.Exchanges = d.Upper, &d.Seed, d.Exchanges
	return &fields
}

func planOf(p stages.Plan) DrawFields {
	fields := DrawFields{
		System: string(p.System), InOrder: p.InOrder,
		Cycles: p.Cycles, Variant: string(p.Variant), NoExchange: p.NoExchange, Varma: p.Varma,
		Groups: p.Groups, GroupSize: p.GroupSize, Advance: p.Advance, Best: p.Best,
		SeparateClubs: p.SeparateClubs, ThirdPlace: p.ThirdPlace, Consolation: string(p.Consolation),
		LowerByTable: p.LowerByTable, Games: p.Games, UntilDecided: p.UntilDecided, Group: p.Group, Mixed: p.Mixed,
		Rounds: p.Rounds, FirstColour: string(p.FirstColour), Baku: p.Baku, Bar: p.Bar.String(), Floor: p.Floor.String(), NoHandicap: p.NoHandicap,
	}
	for _, place := range p.Places {
		if place > 0 {
			fields.Places = append(fields.Places, place)
		}
	}
	return fields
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
	plan := stages.Plan{
		System: event.System(f.System), InOrder: f.InOrder, Varma: f.Varma,
		Calendar: stages.Calendar{Cycles: f.Cycles, Variant: stages.Variant(f.Variant), NoExchange: f.NoExchange},
		Groups:   f.Groups, GroupSize: f.GroupSize, Advance: f.Advance, Best: f.Best,
		SeparateClubs: f.SeparateClubs, ThirdPlace: f.ThirdPlace, Consolation: stages.Consolation(f.Consolation),
		LowerByTable: f.LowerByTable, Games: f.Games, UntilDecided: f.UntilDecided, Group: f.Group, Mixed: f.Mixed,
		Setup: pairing.Setup{
			Rounds: f.Rounds, FirstColour: event.Colour(f.FirstColour), Baku: f.Baku,
			Bar: c.grade(fault.Place{Field: "bar"}, f.Bar), Floor: c.grade(fault.Place{Field: "floor"}, f.Floor), NoHandicap: f.NoHandicap,
		},
	}
	copy(plan.Places[:], f.Places)
	return tournament.Draw{Event: in.Event, Plan: plan, Upper: f.Split, Seed: *f.Seed, Exchanges: f.Exchanges, Seen: f.Seen}
}

// seedOr makes up a seed that is short enough to be read out in a hall.
func seedOr(given *uint64) *uint64 { return cmp.Or(given, new(rand.Uint64N(1e9))) }

// checkOptions refuses an option that the system would pass over in silence.
func (f *DrawFields) checkOptions(c *call) {
	for field, value := range reflect.ValueOf(*f).Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		systems := stages.SystemsWith(strings.ReplaceAll(name, "_", "-"))
		if name == "split" {
			systems = []event.System{event.Split}
		}
		if systems != nil && !value.IsZero() && !slices.Contains(systems, event.System(f.System)) {
			c.faults.Add(fault.Place{Field: name}, "api.not_for_system", "system", f.System)
		}
	}
}

type stagePreview struct {
	Draw     DrawFields  `json:"draw" doc:"The body that draws just this."`
	Stage    int         `json:"stage"`
	Lists    []startList `json:"lists" doc:"The entries of each group, half or team, by start number."`
	Matches  []Fixture   `json:"matches"`
	Notes    []string    `json:"notes"`
	Warnings []remark    `json:"warnings"`
	Waiting  []remark    `json:"waiting" doc:"Why the stage cannot be drawn yet. Empty if it can."`
}

type startList struct {
	Name    string          `json:"name,omitzero"`
	Entries []event.EntryID `json:"entries"`
}

func previewStage(c *call, in *drawInput) (stagePreview, error) {
	p, err := c.view.Preview(in.command(c))
	if c.faults.Take(fault.Place{}, err); len(c.faults) > 0 {
		return stagePreview{}, c.faults
	}
	in.Body.Seen = c.view.Event(in.Event).Version
	return stagePreview{
		Draw: in.Body, Stage: p.Number,
		Lists:   each(p.Lists, func(l stages.List) startList { return startList{l.Name, l.Entries} }),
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
