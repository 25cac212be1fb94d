package demo

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/bracket"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
	"github.com/drawhall/drawhall/internal/tournament"
)

const matchMinutes = 25

// Badminton is a Thai club's day, with up to five classes of so many pairs. The
// first class has reached its knockout, and the others are in their groups.
// Some people play in two classes.
func Badminton(now time.Time, pairs ...int) *Sample {
	s := newSample("แบดมินตันตัวอย่าง (Sample Badminton Day)", event.Details{City: "สนามตัวอย่าง", Start: day(now, 0), End: day(now, 0)})
	classes := []string{"ชายคู่ มือ P", "คู่ผสม มือ S", "หญิงคู่ มือ N", "มือใหม่ BG", "อาวุโส 45+"}
	hall := courts.Hall{
		Sessions: []courts.Session{{Open: courts.At(day(now, 0), clock(9)), Close: courts.At(day(now, 0), clock(23))}},
		Rules:    courts.Rules{Rest: 10},
		Minutes:  func(*event.Event, *event.Match) int { return matchMinutes },
	}
	for i := range max(6, slices.Max(pairs)/4) {
		hall.Courts = append(hall.Courts, strconv.Itoa(i+1))
	}
	next := 0
	for i, size := range pairs {
		id := s.addEvent(classes[i], "rules = bwf-21", pairsFrom(next, size))
		next += 2*size - 3
		plan := system.Plan{System: roundrobin.GroupsName, Options: system.Options{"group-size": 4}}
		if size < 6 {
			plan = system.Plan{System: roundrobin.Name}
		}
		s.do(tournament.Draw{Event: id, Plan: plan, Seed: uint64(id)})
		if i == 0 {
			hall.Sessions[0].Open = s.playSession(hall, 100)
			s.drawKnockout(id)
		}
	}
	s.playSession(hall, 50)
	s.fillCourts(hall, now)
	return s
}

// fillCourts sets a hall up that is open whenever the sample is looked at. One
// court is left free, one match has just been called, and the others are in play.
func (s *Sample) fillCourts(hall courts.Hall, now time.Time) {
	s.now = now
	s.do(tournament.SetHall{HallSettings: tournament.HallSettings{
		Courts: hall.Courts, Lengths: courts.Lengths{{Minutes: matchMinutes}}, Rest: hall.Rest, CallAhead: courts.Day, NoShow: 10,
	}})
	queue := s.CourtQueue(now)
	for i, court := range hall.Courts[:len(hall.Courts)-1] {
		if next := queue.Next(court); next != nil && next.Ready {
			ago := time.Duration(2+(len(hall.Courts)-2-i)*5%matchMinutes) * time.Minute
			call := tournament.Call{MatchID: next.MatchID, Court: court, At: now.Add(-ago)}
			s.do(call)
			if i < len(hall.Courts)-2 {
				call.At = call.At.Add(2 * time.Minute)
				s.do(tournament.Start(call))
			}
		}
	}
}

// drawKnockout first draws the lots that a group's ties may be waiting for.
func (s *Sample) drawKnockout(id tournament.EventID) {
	draw := tournament.Draw{Event: id, Plan: system.Plan{System: bracket.Name, Options: system.Options{"advance": 2}}, Seed: 1}
	if _, err := s.Preview(draw); err != nil {
		lots := tournament.SupplyFacts{Event: id, Code: "LOTS"}
		for _, entry := range s.Event(id).Entries {
			lots.Values = append(lots.Values, tournament.Supplied{Entry: entry.ID, Value: new(event.Whole(int(entry.ID)))})
		}
		s.do(lots)
	}
	s.do(draw)
}

// pairsFrom makes pairs of people who are named after coloured animals.
func pairsFrom(first, count int) []event.Entry {
	animals := strings.Fields("แมว เสือ ช้าง ม้า นก ปลา หมี กวาง กระต่าย เต่า ลิง กบ ผึ้ง หงส์ มด ปู กุ้ง เป็ด แพะ")
	colours := strings.Fields("แดง ส้ม เหลือง เขียว ฟ้า ม่วง ชมพู ขาว ดำ เทา ทอง")
	person := func(n int) event.Person {
		name := animals[n%len(animals)] + colours[n%len(colours)]
		if lap := n / (len(animals) * len(colours)); lap > 0 {
			name += " " + strconv.Itoa(lap+1)
		}
		return event.Person{Name: name}
	}
	entries := make([]event.Entry, count)
	for i := range entries {
		entries[i].People = []event.Person{person(first + 2*i), person(first + 2*i + 1)}
		entries[i].Club = "ชมรมตัวอย่าง " + string([]rune("กขคงจ")[i%5])
		if i < count/4 {
			entries[i].Seed = i + 1
		}
	}
	return entries
}

// playSession gives every open match a court and a time, plays the first so
// many percent of them, and returns when the last will end.
func (s *Sample) playSession(hall courts.Hall, percent int) courts.Time {
	events := make([]*event.Event, len(s.Events))
	for i, e := range s.Events {
		events[i] = e.Event
	}
	plan, err := hall.Plan(events)
	s.err = cmp.Or(s.err, err)
	if err != nil {
		return 0
	}
	var schedule tournament.Schedule
	for _, slot := range plan.Slots {
		schedule.Slots = append(schedule.Slots, tournament.Slot{
			Event: s.Events[slot.Event].ID, Match: events[slot.Event].Matches[slot.Match].Number,
			Date: slot.Start.Date(), Time: slot.Start.Clock(), Court: slot.Court,
		})
	}
	s.do(schedule)
	for _, slot := range schedule.Slots[:len(schedule.Slots)*percent/100] {
		if e := s.Event(slot.Event); len(e.Stages) == 1 || e.Match(slot.Match).Round == 1 {
			s.do(tournament.SetResults{Event: e.ID, Results: []tournament.NewResult{{Match: slot.Match, Text: s.games()}}})
		}
	}
	return plan.End + courts.Time(hall.Rest)
}

// games makes up a match that is the best of three games to 21.
func (s *Sample) games() string {
	var games []string
	for won := [2]int{}; max(won[0], won[1]) < 2; {
		winner, loser := s.urn.Draw(2), 10+s.urn.Draw(12)
		score := [2]int{loser, loser}
		score[winner] = max(21, loser+2)
		won[winner]++
		games = append(games, fmt.Sprintf("%d-%d", score[0], score[1]))
	}
	return strings.Join(games, " ")
}
