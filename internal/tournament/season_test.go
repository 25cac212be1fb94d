package tournament

import (
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
)

func (x *table) everyKindOfALeague() {
	x.do(AddEvent{Name: "League", Rules: rules("chess")})
	id := x.Events[len(x.Events)-1].ID
	x.do(Enter{Event: id, Entries: []event.Entry{{People: []event.Person{{Name: "North"}}}, {People: []event.Person{{Name: "South"}}}}})
	x.do(SetSeason{id, Season{Format: calendar.Single, Table: wishes.Berger, Dates: []event.Date{{Year: 2027, Month: 3, Day: 6}}, Zone: "UTC"}})
	wish := Wish{Kind: wishes.MatchIn, Clubs: []event.EntryID{1, 2}, Ordered: true, Against: []event.EntryID{2}, When: "1", Number: new(0), Weight: 2, Note: "derby"}
	x.do(SetWishes{Event: id, Wishes: []Wish{wish, wish}})
	x.do(SetWishes{Event: id, Removed: []int{1}})
	x.do(SetCalendar{Event: id, Matches: []event.Match{{Stage: 1, Round: 1, Sides: [2]event.EntryID{2, 1}}}, Seen: x.Event(id).Version})
	x.do(SetCalendar{Event: id, Matches: []event.Match{{Number: 1, Stage: 1, Round: 1, Sides: [2]event.EntryID{1, 2}}}, Seen: x.Event(id).Version})
}

func TestWishesKeepTheirIDsAndRefuseWhatIsNotThere(t *testing.T) {
	x := open(t, "chess", "A", "B")
	wish := Wish{Kind: wishes.FewBreaks}
	x.do(SetWishes{Event: 1, Wishes: []Wish{wish, wish}})
	before := x.e()
	x.do(SetWishes{Event: 1, Removed: []int{2}, Wishes: []Wish{wish, {ID: 1, Kind: wishes.Balanced}}})
	if now := x.e().Wishes; len(now) != 2 || now[0].Kind != wishes.Balanced || now[1].ID != 3 || before.Wishes[0].Kind != wishes.FewBreaks {
		t.Errorf("%+v became %+v", before.Wishes, now)
	}
	for _, c := range []struct {
		command Command
		code    string
	}{
		{SetWishes{Event: 1, Removed: []int{2}}, "conflict.no_such_wish"},
		{SetWishes{Event: 1, Wishes: []Wish{{Kind: "sunshine"}}}, "league.unsound"},
		{SetWishes{Event: 1, Wishes: []Wish{{Kind: wishes.Away, Clubs: []event.EntryID{3}}}}, "league.unsound"},
		{SetSeason{1, Season{Format: "triple"}}, "league.unsound"},
		{SetCalendar{Event: 1, Seen: before.Version}, "conflict.calendar_stale"},
	} {
		if _, err := x.Decide(c.command); !slices.Contains(fault.Codes(err), c.code) {
			t.Errorf("%+v gives %v, not %s", c.command, err, c.code)
		}
	}
}
