package tournament

import (
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
)

func TestATeamSwissTakesAbsencesLateTeamsAndChangesByHand(t *testing.T) {
	x := open(t, "chess", "A", "B", "C", "D", "E", "F")
	x.do(ChangeEvent{Event: 1, Name: "Teams", Rules: teamRules(t, "rules = chess\nboards = 2")})
	x.draw(swissOfFour)
	x.boards(1, "A-D E-B C-F")
	x.do(card(x.e(), 1, "1-0", "1-0"))
	x.do(card(x.e(), 2, "0-1", "0-1"))
	x.do(card(x.e(), 3, "1-0", "1-0"))
	x.do(Enter{Event: 1, Entries: entries("G")})
	x.do(Excuse{1, event.Absence{Entry: 6, Round: 2, Worth: event.Draw}})
	x.do(PairRound{Event: 1})
	x.boards(2, "C-A B-D G-E F:1/2")
	if why := x.why(2, 4); !strings.Contains(why, "Floating up to it: D.") {
		t.Errorf("D is told:\n%s", why)
	}
	x.refuses(ChangeRound{Event: 1, Round: 2, Exchange: [2]event.EntryID{3, 4}}, Unconfirmed, "dutch.broken.rematch")
}
