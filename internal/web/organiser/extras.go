package organiser

import (
	"context"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// extras lists an event's extra matches, and offers to add one.
func (s *pages) extras(req *site.Request) error {
	return req.Show(extrasPage(req, s.Shown(req.Tournament, req.Event)))
}

func (s *pages) addExtra(req *site.Request) error {
	f := req.Form
	command := tournament.AddExtra{
		Event: req.Event.ID, Kind: event.Extra(f.Text("kind")), Round: f.Int("round"), First: f.Text("first"),
		Sides: [2]event.EntryID{event.EntryID(f.Int("home")), event.EntryID(f.Int("away"))},
	}
	if _, err := s.Do(req, command); err != nil {
		return req.Refuse(site.MoveFaults(err, site.WithoutLine), s.extras)
	}
	return req.Done(req.EventPath("extras"), phrase.New("extra.added"))
}

func (s *pages) removeExtra(req *site.Request) error {
	if _, err := s.Do(req, tournament.RemoveExtra{Event: req.Event.ID, Match: req.Form.Int("match")}); err != nil {
		return req.Refuse(site.MoveFaults(err, site.WithoutLine), s.extras)
	}
	return req.Done(req.EventPath("extras"), phrase.New("organise.saved"))
}

func extraOptions(ctx context.Context) (options []ui.Option) {
	for _, kind := range []event.Extra{event.Replay, event.Decider, event.Friendly} {
		options = append(options, ui.Option{Value: string(kind), Label: ui.Sentence(ctx, kind.Title()), Hint: ui.Say(ctx, "extra.about."+string(kind))})
	}
	return options
}

// toBePlayed returns the match whose result is still wanted: the replay of an annulled one, else the same.
func toBePlayed(e *tournament.Event, extra *event.Match) *event.Match {
	for i := range e.Matches {
		if e.Matches[i].Replays(extra) {
			return &e.Matches[i]
		}
	}
	return extra
}
