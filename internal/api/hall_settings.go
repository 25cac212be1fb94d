package api

import (
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/tournament"
)

type hallSettings struct {
	Courts    []string      `json:"courts" doc:"Their names, in order."`
	Zone      string        `json:"zone,omitzero" doc:"Such as Asia/Bangkok. Without it, the hall goes by the server's clock."`
	Hours     []openingTime `json:"hours,omitzero" doc:"In order. Without any, the hall is always open."`
	Lengths   []matchLength `json:"lengths,omitzero" doc:"Without any, a match takes 30 minutes."`
	Reserved  []reservation `json:"reserved,omitzero"`
	Rest      int           `json:"rest,omitzero" doc:"The least minutes between a player's matches."`
	Cautious  bool          `json:"cautious,omitzero" doc:"Keep the rest between later rounds of two events too, however many results it would take to be in both. Nobody is on two courts either way."`
	CallAhead int           `json:"call_ahead,omitzero" doc:"How many minutes before its planned time a match may be called."`
	NoShow    int           `json:"no_show,omitzero" doc:"The minutes that players have to answer a call. Without it, there is no limit."`
	Automatic bool          `json:"automatic,omitzero" doc:"A free court is given its next match unasked."`
	Approval  bool          `json:"approval,omitzero" doc:"A pad's result waits for the desk."`
}

type openingTime struct {
	Date  string `json:"date" minLength:"1" doc:"Such as 2026-03-14."`
	Open  string `json:"open" minLength:"1" doc:"Such as 09:00."`
	Close string `json:"close" minLength:"1" doc:"Unless it is later than open, it is on the next day."`
}

type matchLength struct {
	Of      string `json:"of,omitzero" doc:"The name of an event, a stage or a system, such as knockout. Without it, any other match."`
	Minutes int    `json:"minutes" doc:"From a match's call to its end."`
}

type reservation struct {
	Of     string   `json:"of,omitzero" doc:"The name of an event or a sport. Without it, any."`
	Round  string   `json:"round,omitzero" doc:"Such as final, semi-finals, quarter-finals, round of 16, third place, knockout or round 3. Without it, the courts take no other matches."`
	Courts []string `json:"courts" doc:"The only ones on which those matches are played."`
}

func getHallSettings(c *call, _ *struct{}) (hallSettings, error) {
	h := c.view.Hall
	return hallSettings{
		Courts: append([]string{}, h.Courts...), Zone: h.Zone, Rest: h.Rest, Cautious: h.Cautious,
		CallAhead: h.CallAhead, NoShow: h.NoShow, Automatic: h.Automatic, Approval: h.Approval,
		Lengths:  each(h.Lengths, func(l courts.Length) matchLength { return matchLength(l) }),
		Reserved: each(h.Reserved, func(r courts.Reservation) reservation { return reservation(r) }),
		Hours: each(h.Sessions, func(s courts.Session) openingTime {
			return openingTime{s.Open.Date().String(), s.Open.Clock().String(), s.Close.Clock().String()}
		}),
	}, nil
}

func setHallSettings(c *call, in *struct{ Body hallSettings }) (done, error) {
	h := in.Body
	settings := tournament.HallSettings{
		Courts: h.Courts, Zone: h.Zone, Rest: h.Rest, Cautious: h.Cautious,
		CallAhead: h.CallAhead, NoShow: h.NoShow, Automatic: h.Automatic, Approval: h.Approval,
	}
	_, err := hall.ReadZone(h.Zone)
	c.faults.Take(fault.Place{Field: "zone"}, err)
	for _, l := range h.Lengths {
		settings.Lengths = append(settings.Lengths, courts.Length(l))
	}
	for i, given := range h.Reserved {
		r, err := hall.ReadReserved(given.Of+" "+given.Round, c.view.Drawn(), c.view.Sports())
		c.faults.Take(fault.Place{Line: i + 1, Field: "reserved"}, err)
		r.Courts = given.Courts
		settings.Reserved = append(settings.Reserved, r)
	}
	for i, hours := range h.Hours {
		place := fault.Place{Line: i + 1, Field: "hours"}
		day := c.day(place, hours.Date)
		s := courts.Session{Open: courts.At(day, c.clock(place, hours.Open)), Close: courts.At(day, c.clock(place, hours.Close))}
		if s.Close <= s.Open {
			s.Close += courts.Day
		}
		settings.Sessions = append(settings.Sessions, s)
	}
	return c.do(tournament.SetHall{HallSettings: settings})
}
