package web

import "strconv"

// The sizes of a page of the history.
const (
	changesAtOnce = 40
	linesUnfolded = 3   // of a change that has more than twice as many
	linesAtMost   = 300 // since a plan for a large day has thousands
)

func (s *Server) history(v *visit) error {
	before, _ := strconv.Atoi(v.query("before"))
	changes, err := s.desk.History(v.ctx, v.actor, v.tournament.ID, max(before, 0), changesAtOnce)
	if err != nil {
		return err
	}
	return v.show(historyPage(v, changes, s.desk.HallTime(v.tournament.Tournament).Location()))
}
