package demo

import (
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/swiss"
	"github.com/drawhall/drawhall/internal/tournament"
)

// addSwiss adds an open of seven rounds, in the middle of its fifth. It has had a
// late entry, a half-point bye and a withdrawal.
func (s *Sample) addSwiss(now time.Time) {
	const rounds, current = 7, 5
	var entries []event.Entry
	for i, bird := range strings.Fields(`Heron Kestrel Osprey Avocet Wren Plover Raven Ibis Curlew Finch Merlin Egret Lark Tern Swift
		Bittern Dunlin Oriole Petrel Gannet Linnet Puffin Robin Snipe Teal Pipit Crane Dove`) {
		entries = append(entries, event.Entry{People: []event.Person{{Name: bird}}, Rating: 2210 - 29*i})
	}
	id := s.addEvent("Open", "rules = chess", entries[1:])
	s.do(tournament.Draw{Event: id, Plan: system.Plan{System: swiss.Name, Options: system.Options{"rounds": rounds}}, Seed: 1})
	between := map[int]tournament.Command{
		2: tournament.Enter{Event: id, Entries: entries[:1]},
		3: tournament.Excuse{Event: id, Absence: event.Absence{Entry: 5, Round: 3, Worth: event.Draw}},
		4: tournament.Withdraw{Event: id, Entry: 20},
	}
	for round := 1; round <= current; round++ {
		if command := between[round]; command != nil {
			s.do(command)
		}
		if round > 1 {
			s.do(tournament.PairRound{Event: id})
		}
		e, results, schedule := s.Event(id), tournament.SetResults{Event: id}, tournament.Schedule{}
		for board, m := range pairing.RowsOf(e.Event, 1, round) {
			if m.IsBye() {
				continue
			}
			schedule.Slots = append(schedule.Slots, tournament.Slot{Event: id, Match: m.Number, Date: day(now, round-current), Time: clock(10)})
			if round < current || board%3 == 2 {
				edge := (e.Entry(m.Sides[event.Home]).Rating - e.Entry(m.Sides[event.Away]).Rating) / 40
				results.Results = append(results.Results, tournament.NewResult{Match: m.Number, Text: s.chessResult(edge)})
			}
		}
		s.do(schedule)
		s.do(results)
	}
}
