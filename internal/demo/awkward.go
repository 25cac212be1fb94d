package demo

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/bracket"
	"github.com/drawhall/drawhall/internal/system/playoff"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
	"github.com/drawhall/drawhall/internal/system/series"
	"github.com/drawhall/drawhall/internal/system/split"
	"github.com/drawhall/drawhall/internal/system/swiss"
	"github.com/drawhall/drawhall/internal/tournament"
)

// Awkward is a tournament for trying pages on, and no part of the demo. It has
// long names and markup in them, private details, odd results, every kind of
// stage, and events with nothing in them yet.
func Awkward(now time.Time) *Sample {
	s := newSample("การแข่งขันกีฬาตัวอย่างชิงถ้วยรางวัลเกียรติยศประจำปี <b>Sample</b> Championships of the Longest Name", event.Details{
		City: "ศูนย์กีฬาตัวอย่างเฉลิมฉลองครบรอบหนึ่งร้อยปี", Start: day(now, -10), End: day(now, 10), Arbiter: "Sample Arbiter", TimeControl: "3 min + 2 s",
	})
	s.awkwardCup()
	s.awkwardLeague(now)
	s.awkwardSwiss()
	match := s.addEvent("Match", "rules = chess", singles("Player", 2))
	s.do(tournament.Draw{Event: match, Plan: system.Plan{System: series.Name, Options: system.Options{"games": 4}}})
	s.playOut(match, func(*event.Match) string { return "½-½" })
	s.do(tournament.Draw{Event: match, Plan: system.Plan{System: playoff.Name, Options: system.Options{"places": [2]int{1, 2}, "games": 2}}})
	s.do(tournament.Draw{Event: s.addEvent("Unplayed", "rules = bwf-21", singles("Player", 5)), Plan: system.Plan{System: roundrobin.Name}})
	s.addEvent("Not drawn", "rules = bwf-21", pairsFrom(100, 3))
	s.do(tournament.AddEvent{Name: "Empty", Rules: s.Events[0].Rules})
	return s
}

// awkwardCup is 27 pairs from groups to a champion, with a consolation.
func (s *Sample) awkwardCup() {
	pairs := pairsFrom(0, 27)
	pairs[0].Club = "ชมรมแบดมินตันตัวอย่างแห่งมหาวิทยาลัยที่มีชื่อยาวที่สุดในประเทศ"
	pairs[0].People = []event.Person{
		{Name: "ตัวอย่างผู้ที่มีชื่อยาวมาก นามสกุลตัวอย่างที่ยาวยิ่งกว่าชื่อเสียอีก", Phone: "0800000001", Born: event.Date{Year: 1987, Month: 6, Day: 5}},
		{Name: "Sample" + strings.Repeat("long", 10) + " <i>Émile</i>"},
	}
	id := s.addEvent("ชายคู่ทั่วไปตัวอย่าง ระดับมือสมัครเล่นขั้นกลางถึงขั้นสูง (Open Doubles)", "rules = bwf-21", pairs)
	s.do(tournament.Draw{Event: id, Plan: system.Plan{System: roundrobin.GroupsName, Options: system.Options{"groups": 7}}, Seed: 1})
	odd := map[int]string{3: "walkover:away", 45: "21-10 5-3 retired:away"}
	result := func(m *event.Match) string {
		if text, ok := odd[m.Number]; ok {
			return text
		}
		return s.games()
	}
	s.playOut(id, result)
	plan := system.Plan{System: bracket.Name, Options: system.Options{"advance": 1, "best": 5, "third-place": true, "consolation": bracket.FirstRoundLosers}}
	s.do(tournament.Draw{Event: id, Plan: plan, Seed: 1})
	s.playOut(id, result)
}

// awkwardLeague is 20 teams after a deduction and a split that halves the points.
func (s *Sample) awkwardLeague(now time.Time) {
	teams := singles("Team", 20)
	teams[0].People[0].Name = "Sample Athletic and Social Football Club of the Northern Riverside"
	id := s.addEvent("League", "rules = la-liga\nsplit = 8\ncarry = half-down", teams)
	s.do(tournament.Draw{Event: id, Plan: system.Plan{System: roundrobin.Name}, Seed: 1})
	s.do(tournament.Adjust{Event: id, Adjustment: event.Adjustment{Entry: 1, Points: event.Whole(-3), Round: 4, Reason: "late accounts"}})
	s.playRounds(id, 19, 1, now, clock(18), func(*event.Match) string { return fmt.Sprint(s.urn.Draw(4), "-", s.urn.Draw(3)) })
	s.do(tournament.Draw{Event: id, Plan: system.Plan{System: split.Name}, Seed: 1})
	open := slices.DeleteFunc(s.Event(id).MatchesOf(2), func(m event.Match) bool { return !m.IsOpen() })
	s.do(tournament.SetResults{Event: id, Results: []tournament.NewResult{
		{Match: open[0].Number, Text: "3-0 awarded"}, {Match: open[1].Number, Text: "postponed"}, {Match: open[2].Number, Text: "1-1"},
	}})
}

// awkwardSwiss is three rounds of 61 players, so with a bye and many level.
func (s *Sample) awkwardSwiss() {
	const players = 61
	e := &event.Event{Name: "Open", Stages: []event.Stage{{System: swiss.Name}}}
	for i, entry := range singles("Opener", players) {
		entry.Name, entry.Number, entry.Rating, entry.Federation = entry.People[0].Name, i+1, 2400-10*i, "THA"
		entry.People[0].Sex, entry.Category = []string{"m", "m", "w"}[i%3], []string{"", "U14", "", "S50"}[i%4]
		if i < 3 {
			entry.People[0].Title = "IM"
		}
		e.Enter(entry)
	}
	rules, _ := desk.ReadRules("rules = chess")
	for round := 1; round <= 3; round++ {
		at := func(offset int) event.EntryID { return event.EntryID((players+7*round+offset)%players + 1) }
		for board := 1; board <= players/2; board++ {
			result, _ := rules.Book.Notation.Read([]string{"1-0", "1-0", "0-1", "0-1", "½-½", "½-½", "+/-"}[s.urn.Draw(7)], false)
			e.Matches = append(e.Matches, event.Match{Stage: 1, Round: round, Sides: [2]event.EntryID{at(board), at(-board)}, Result: result})
		}
		bye, _ := rules.Book.Notation.Read("bye", true)
		e.Matches = append(e.Matches, event.Match{Stage: 1, Round: round, Sides: [2]event.EntryID{at(0)}, Result: bye})
	}
	s.do(tournament.Import{Events: []*event.Event{e}, Rules: rules})
}

func singles(word string, count int) []event.Entry {
	entries := make([]event.Entry, count)
	for i := range entries {
		entries[i].People = []event.Person{{Name: fmt.Sprint(word, " ", i+1)}}
	}
	return entries
}

// playOut enters results until the event has no match left to play.
func (s *Sample) playOut(id tournament.EventID, result func(*event.Match) string) {
	for s.err == nil {
		command := tournament.SetResults{Event: id}
		for _, m := range s.Event(id).Matches {
			if m.IsOpen() && !slices.Contains(m.Sides[:], event.Nobody) {
				command.Results = append(command.Results, tournament.NewResult{Match: m.Number, Text: result(&m), Seen: s.Event(id).Revision(m.Number).Result})
			}
		}
		if len(command.Results) == 0 {
			return
		}
		s.do(command)
	}
}
