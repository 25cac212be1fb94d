package hall

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
)

func hallSettingsFrame(req *site.Request) ui.Page {
	page := req.TournamentPage("courts")
	page.Scripts = append(page.Scripts, "courts.js")
	return page
}

func (s *pages) hallSettings(req *site.Request) error {
	now := s.Desk.HallTime(req.Tournament.Tournament)
	settings, f := hall.OrUsual(req.Tournament.Hall.HallSettings), hallForm(req.Ctx, req, req.Path("courts", "settings"), now, nil)
	f.Default("call_ahead", strconv.Itoa(settings.CallAhead))
	f.Default("no_show", strconv.Itoa(settings.NoShow))
	f.Default("zone", settings.Zone)
	f.Default("automatic", tick(settings.Automatic))
	f.Default("approval", tick(settings.Approval))
	return req.Show(hallSettingsPage(req, f, now))
}

func tick(on bool) string {
	if on {
		return "on"
	}
	return ""
}

func (s *pages) setHallSettings(req *site.Request) error {
	f, t := req.Form, req.Tournament.Tournament
	terms := readTerms(f)
	alwaysOpen := len(terms.Hours) == 0
	terms.Lasting, terms.Sports, terms.Usual = true, t.Sports(), t.UsualLengths()
	if alwaysOpen {
		terms.Hours = []string{"2000-01-01 00:00"} // any will do
	}
	venue, err := terms.Read(t.Drawn(), s.Desk.HallTime(t))
	f.Faults.Take(fault.Place{}, err)
	_, err = hall.ReadZone(f.Text("zone"))
	f.Faults.Take(fault.Place{Field: "zone"}, err)
	settings := tournament.HallSettings{
		Courts: venue.Courts, Sessions: venue.Sessions, Lengths: venue.Lengths, Reserved: venue.Reserved, Rest: venue.Rest, Cautious: venue.Cautious,
		Zone: f.Text("zone"), CallAhead: f.Int("call_ahead"), NoShow: f.Int("no_show"), Automatic: f.Checked("automatic"), Approval: f.Checked("approval"),
	}
	if alwaysOpen {
		settings.Sessions = nil
	}
	if _, err := s.Do(req, tournament.SetHall{HallSettings: settings}); err != nil {
		return req.Refuse(err, s.hallSettings)
	}
	return req.Done(req.Path("courts"), phrase.New("calling.saved"))
}

// hallForm starts with the tournament's hall from today on or, if it has none,
// with what a day of its timetable shows of one.
func hallForm(ctx context.Context, req *site.Request, action string, now time.Time, shown *playDay) *ui.Form {
	h, today := hall.OrUsual(req.Tournament.Hall.HallSettings), courts.Of(now).Midnight()
	day, names := max(today.Date().String(), req.Tournament.Details.Start.String()), "4"
	if shown != nil {
		day = cmp.Or(shown.date.String(), day)
		if len(shown.courts) > 1 {
			names = strings.Join(shown.courts, ", ")
		}
	}
	if len(h.Courts) > 0 {
		names = hall.WriteCourts(h.Courts)
	}
	if len(h.Lengths) == 0 {
		h.Lengths = req.Tournament.UsualLengths()
	}
	var hours string
	var further []string
	days := hall.WriteDays(slices.DeleteFunc(slices.Clone(h.Sessions), func(s courts.Session) bool { return s.Close <= today }))
	if past := hall.WriteDays(h.Sessions); len(days) == 0 && len(past) > 0 {
		days = []hall.Day{{Midnight: today, Hours: past[len(past)-1].Hours}}
	}
	for i, d := range days {
		if i == 0 {
			day, hours = d.Midnight.Date().String(), d.Hours
		} else {
			further = append(further, d.Midnight.Date().String()+" "+d.Hours)
		}
	}
	reserved := hall.WriteReserved(h.Reserved, req.Tournament.Drawn(), req.Frame.Language.Word)
	return ui.NewForm(ctx, action,
		"courts", names, "day", day, "hours", hours, "more_hours", strings.Join(further, "\n"),
		"minutes", strconv.Itoa(h.Lengths.General()), "more_minutes", strings.Join(hall.WriteLengths(h.Lengths), "\n"),
		"reserve", strings.Join(reserved, "\n"), "rest", strconv.Itoa(h.Rest), "cautious", tick(h.Cautious))
}
