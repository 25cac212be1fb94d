package web

import (
	"cmp"

	"github.com/drawhall/drawhall/internal/tournament"
)

var slotFields = []string{"date", "time", "court"}

func (s *Server) times(v *visit) error {
	return v.show(timesPage(v, s.selection(v, "times")))
}

// setTimes lays what was given for all the rows over each row's own.
func (s *Server) setTimes(v *visit) error {
	f, command := v.form, tournament.Schedule{}
	all := tournament.Slot{Date: f.Date("all_date"), Time: f.Clock("all_time"), Court: f.Text("all_court")}
	for _, row := range postedRows(f, slotFields) {
		if row.isChanged() || all != (tournament.Slot{}) {
			command.Slots = append(command.Slots, tournament.Slot{
				Event: v.event.ID, Match: row.number, Seen: row.seen(), Date: cmp.Or(all.Date, f.Date(row.name("date"))),
				Time: cmp.Or(all.Time, f.Clock(row.name("time"))), Court: cmp.Or(all.Court, row.text("court")),
			})
		}
	}
	if _, err := s.do(v, command); err != nil {
		return v.refuse(err, s.times)
	}
	return v.done(v.again(), saved("times.saved", len(command.Slots)))
}
