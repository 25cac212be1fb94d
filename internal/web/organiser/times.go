package organiser

import (
	"cmp"

	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
)

var slotFields = []string{"date", "time", "court"}

func (s *pages) times(req *site.Request) error {
	return req.Show(timesPage(req, s.selection(req, "times")))
}

// setTimes lays what was given for all the rows over each row's own.
func (s *pages) setTimes(req *site.Request) error {
	f, command := req.Form, tournament.AskAndSchedule{}
	all := tournament.Slot{Date: f.Date("all_date"), Time: f.Clock("all_time"), Court: f.Text("all_court")}
	for _, row := range postedRows(f, slotFields) {
		if row.isChanged() || all != (tournament.Slot{}) {
			command.Slots = append(command.Slots, tournament.Slot{
				Event: req.Event.ID, Match: row.number, Seen: row.seen(), Date: cmp.Or(all.Date, f.Date(row.name("date"))),
				Time: cmp.Or(all.Time, f.Clock(row.name("time"))), Court: cmp.Or(all.Court, row.text("court")),
			})
		}
	}
	if _, err := s.Do(req, command); err != nil {
		return req.Refuse(err, s.times)
	}
	return req.Done(samePage(req), saved("times.saved", len(command.Slots)))
}
