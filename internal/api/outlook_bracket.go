package api

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

// rankBracket returns the standings of a stage, by default the one being played, or nil if it is no bracket.
func rankBracket(c *call, in InEvent, stage int) (*system.Outcome, error) {
	e, err := c.view.FindEvent(in.Event)
	if err != nil {
		return nil, err
	}
	return stages.RankBracket(e.Event, &e.Rules.Book, standings.Options{Stage: stage})
}

func bracketOutlook(c *call, o *system.Outcome) outlookView {
	exactly := func(place int) placeLimit { return placeLimit{Proved: true, Reached: place, Bound: place} }
	prospects := each(o.Bracket.Outlook().Prospects(), func(p knockout.Prospect) prospect {
		return prospect{Entry: p.Entry, Name: o.Event.Entry(p.Entry).Name, Best: exactly(p.Best), Worst: exactly(p.Worst)}
	})
	return outlookView{o.Stage, true, []string{c.language.Word(phrase.New("outlook.bracket.assumption"))}, prospects}
}

type opponentsView struct {
	Stage    int       `json:"stage"`
	Meetings []meeting `json:"meetings" doc:"In the order of play. None once the entry has no match left."`
}

type meeting struct {
	Round     string `json:"round" doc:"Its name, such as semi-finals."`
	Opponents []side `json:"opponents" doc:"All who can meet the entry there."`
}

func getOpponents(c *call, in *struct {
	InEntry
	Stage int `query:"stage" minimum:"1" doc:"By default the one being played."`
}) (opponentsView, error) {
	o, err := rankBracket(c, in.InEvent, in.Stage)
	switch {
	case err != nil:
		return opponentsView{}, err
	case o == nil:
		return opponentsView{}, fault.New("outlook.bracket.none")
	case !c.view.Event(in.Event).HasEntry(in.Entry):
		return opponentsView{}, fault.NotFound.New("outlook.bracket.not_in")
	}
	opponent := func(s knockout.Side) side {
		if s.Entry == event.Nobody {
			return side{From: sheet.WriteFeed(s.Feed)}
		}
		return side{Entry: s.Entry, Name: o.Event.Entry(s.Entry).Name}
	}
	return opponentsView{o.Stage, each(o.Bracket.Outlook().Meetings(in.Entry), func(m knockout.Meeting) meeting {
		return meeting{c.language.Word(m.Round), each(m.Opponents, opponent)}
	})}, nil
}
