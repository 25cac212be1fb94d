package organiser

import (
	"strconv"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/web/site"
)

// The sizes of a page of the history.
const (
	changesAtOnce = 40
	linesUnfolded = 3   // of a change that has more than twice as many
	linesAtMost   = 300 // since a plan for a large day has thousands
)

func (s *pages) history(req *site.Request) error {
	before, _ := strconv.Atoi(req.Query("before"))
	changes, err := s.Desk.History(req.Ctx, req.Actor, req.Tournament.ID, max(before, 0), changesAtOnce)
	if err != nil {
		return err
	}
	return req.Show(historyPage(req, changes, s.Desk.HallTime(req.Tournament.Tournament).Location()))
}

func (s *pages) undo(req *site.Request) error {
	version := req.Form.Int("version")
	if _, err := s.Desk.Undo(req.Ctx, req.Actor, req.Tournament.ID, version); err != nil {
		return req.Refuse(site.MoveFaults(err, func(fault.Place) fault.Place { return fault.Place{} }), s.history)
	}
	return req.Done(req.Path("history"), phrase.New("undo.done", "version", version))
}
