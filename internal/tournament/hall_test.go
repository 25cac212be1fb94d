package tournament

import (
	"github.com/drawhall/drawhall/internal/rules/courts"
)

// everyKindInAHall adds an event, and gives the journal every fact of the hall.
func (x *table) everyKindInAHall() {
	x.do(AddEvent{Name: "Singles", Rules: rules("chess")})
	id := x.last.Added
	x.do(Enter{Event: id, Entries: entries("P", "Q", "R", "S")})
	x.do(Draw{Event: id, Plan: roundRobin})
	x.do(SetHall{HallSettings{
		Courts: []string{"1", "Show"}, Zone: "Asia/Bangkok", Sessions: []courts.Session{{Open: courts.Of(x.now), Close: courts.Of(x.now) + 540}},
		Lengths: courts.Lengths{{Minutes: 20}, {Of: "knockout", Minutes: 35}}, Rest: 10, Cautious: true, Ahead: 30, NoShow: 5, Automatic: true, Approval: true,
	}})
	x.do(PutFirst{MatchID: MatchID{id, 2}, Court: "Show"})
	x.do(CallReady{})
	x.do(Start{MatchID: MatchID{id, 1}})
	x.do(End{MatchID: MatchID{id, 1}})
	x.do(TakeBackCall{MatchID{id, 2}})
	x.do(CloseCourt{"1", true})
}
