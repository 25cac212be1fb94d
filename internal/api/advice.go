package api

import (
	"github.com/drawhall/drawhall/internal/advice"
	"github.com/drawhall/drawhall/internal/report"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

type adviceView struct {
	Options []option `json:"options" doc:"From the most matches to the fewest."`
}

type option struct {
	Name    string       `json:"name"`
	Stages  []DrawFields `json:"stages" doc:"The bodies that draw it, in turn."`
	Matches int          `json:"matches"`
	Rounds  int          `json:"rounds"`
	Least   int          `json:"least" doc:"The matches that every entry gets."`
	Most    int          `json:"most"`
	Minutes int          `json:"minutes" doc:"An estimate of how long it takes."`
}

func getAdvice(c *call, in *struct {
	Entries int `query:"entries" required:"true"`
	Courts  int `query:"courts" minimum:"1" maximum:"1000" default:"4"`
	Minutes int `query:"minutes" minimum:"1" maximum:"1440" default:"30" doc:"Of a match."`
	Rest    int `query:"rest" minimum:"0" maximum:"1440" default:"30" doc:"Minutes between two matches of one entry."`
}) (adviceView, error) {
	options, err := advice.Options(in.Entries)
	return adviceView{each(options, func(o advice.Option) option {
		draws := each(o.Plans, func(plan system.Plan) DrawFields { return DrawFields{Plan: plan} })
		return option{c.language.Word(o.Name), draws, o.Matches(), len(o.Rounds), o.Least, o.Most, o.Minutes(in.Courts, in.Minutes, in.Rest)}
	})}, err
}

type sequels struct {
	Options []sequel `json:"options" doc:"The usual one first. None before the first draw, or after a knockout."`
}

type sequel struct {
	Name string     `json:"name"`
	Draw DrawFields `json:"draw"`
	Due  bool       `json:"due" doc:"Without it, or another, the event has no winner or is cut short."`
}

func getNextStages(c *call, in *InEvent) (sequels, error) {
	e, err := c.view.FindEvent(in.Event)
	if err != nil {
		return sequels{}, err
	}
	return sequels{each(reportOf(e).NextStages(), func(s advice.NextStage) sequel {
		return sequel{c.language.Word(s.Name), DrawFields{Plan: s.Plan}, s.Due}
	})}, nil
}

func reportOf(stored *tournament.Event) report.Event {
	e := report.Of(stored.Event, &stored.Rules.Book)
	e.Kept = stored.KeptPlan()
	return e
}

type progressView struct {
	Played  int          `json:"played"`
	Matches int          `json:"matches"`
	Summary string       `json:"summary"`
	Next    string       `json:"next" enum:"entries,draw,results,round,stage,none" doc:"Add entries, draw, enter results, pair a round, draw a stage, or nothing."`
	Choices []choiceView `json:"choices" doc:"The sensible ways to draw the first stage, or the next."`
}

type choiceView struct {
	Name  string     `json:"name"`
	Draw  DrawFields `json:"draw"`
	Usual bool       `json:"usual" doc:"The desk offers it first."`
}

func getProgress(c *call, in *InEvent) (progressView, error) {
	stored, err := c.view.FindEvent(in.Event)
	if err != nil {
		return progressView{}, err
	}
	e := reportOf(stored)
	progress := e.Progress()
	choices := each(e.Choices(), func(choice report.Choice) choiceView {
		return choiceView{c.language.Word(choice.Name), DrawFields{Plan: choice.Plan}, choice.Usual}
	})
	return progressView{progress.Played, progress.All, c.language.Word(progress.Summary), string(progress.Next), choices}, nil
}
