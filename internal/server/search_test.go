package server

import (
	"database/sql"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/tournament"
)

func TestAFailureInTheBackgroundIsShownWhereTheOrganiserLooks(t *testing.T) {
	s, enter := newSite(t), tournament.Enter{Event: 1}
	for _, name := range []string{"Ash", "Birch", "Cedar", "Elm"} {
		enter.Entries = append(enter.Entries, event.Entry{People: []event.Person{{Name: name}}})
	}
	done := must(s.desk.Create(t.Context(), s.admin.Actor, tournament.Describe{Name: "League"},
		tournament.AddEvent{Name: "First", Rules: must(desk.ReadRules("rules = uefa"))}, enter,
		tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1"}}}))
	version := must(s.desk.Tournament(t.Context(), s.admin.Actor, done.Tournament)).Event(1).Version
	db := must(sql.Open("sqlite", s.path))
	defer db.Close()
	must(db.ExecContext(t.Context(), `INSERT INTO searches VALUES ($1, 1, 'run', $2, '{"nanoseconds":5000000000}', '{"failed":true}', FALSE, NULL)`,
		done.Tournament, version))
	s.desk.Alerts.Guard(desk.Calling, done.Tournament, func() { panic("a bug on purpose") })

	for address, want := range map[string]string{
		"/desk/%s/events/1/calendar":                      "The search failed",
		"/api/v1/tournaments/%s/events/1/calendar/search": `"running":false,"failed":true`,
		"/desk/%s/courts":                                 "utomatic calls failed",
	} {
		w := s.answer(s.admin.request("GET "+fmt.Sprintf(address, done.Tournament), ""))
		if w.Code != http.StatusOK || !strings.Contains(w.Body.String(), want) {
			t.Errorf("%s has status %d, or does not say %s", address, w.Code, want)
		}
	}
}
