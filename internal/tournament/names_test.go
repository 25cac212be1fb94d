package tournament

import (
	"testing"

	"github.com/drawhall/drawhall/internal/event"
)

func single(p event.Person) []event.Entry { return []event.Entry{{People: []event.Person{p}}} }

func TestUnfitNamesAreRefusedByEveryCommand(t *testing.T) {
	for name, code := range map[string]string{
		"Bye": "intake.reserved_name", "-": "intake.reserved_name", "T.B.D.": "intake.reserved_name",
		"n/a": "intake.reserved_name", "Winner of SF1": "intake.reserved_name",
		"\u200B": "tournament.needs_name", "\u3164\u200D": "tournament.needs_name",
		"Elm / Fir": "tournament.name_has_mark", "Elm/Fir": "tournament.name_has_mark", "Elm #2": "tournament.name_has_mark",
		"Elm 089 555 0101": "tournament.public_contact", "elm@example.org": "tournament.public_contact",
	} {
		x := open(t, "bwf-21", "Ash", "Muthu a/l Raju")
		x.refuses(Enter{Event: 1, Entries: single(event.Person{Name: name})}, "1:name "+code)
		x.refuses(Substitute{Event: 1, Entry: 1, Out: 1, In: event.Person{Name: name}}, "name "+code)
		x.refuses(ChangePerson{event.Person{ID: 1, Name: name}}, "name "+code)
	}
}

func TestAPlaceholderIsNoPartner(t *testing.T) {
	x := open(t, "bwf-21", "Ash / Birch")
	pair := event.Entry{People: []event.Person{{Name: "Mek"}, {Name: "TBD"}}}
	x.refuses(Enter{Event: 1, Entries: []event.Entry{pair}}, "1:name intake.reserved_partner")
	x.refuses(ChangePerson{event.Person{ID: 2, Name: "Bye"}}, "name intake.reserved_partner")
}

func TestContactsAreRefusedInOtherPublicFields(t *testing.T) {
	x := open(t, "chess", "Ash")
	x.refuses(ChangeEntry{Event: 1, Entry: event.Entry{ID: 1, Club: "North 0895550101"}}, "club tournament.public_contact")
	x.refuses(ChangePerson{event.Person{ID: 1, Name: "Ash", Tag: "0895550101"}}, "id tournament.public_contact")
}

func TestRulesThatWouldHalveANameAreRefused(t *testing.T) {
	x := open(t, "fifa", "North/South")
	x.refuses(ChangeEvent{Event: 1, Name: "Open", Rules: rules("bwf-21")}, "rules tournament.name_has_mark")
}

func TestStoredNamesOpenAndCanBeMended(t *testing.T) {
	x := open(t, "chess", "Ash", "Birch 1 / Elm 2", "Fir")
	var facts []Fact
	for i, name := range []string{"Bye", "Birch 0895550101", "Elm 0895550102", "Jose\u0301"} {
		facts = append(facts, personSet{Person: event.Person{ID: event.PersonID(i + 1), Name: name}})
	}
	stored, err := x.Replay(facts)
	if err != nil {
		t.Fatal(err)
	}
	x.Tournament = stored
	x.do(ChangePerson{event.Person{ID: 1, Name: "Bye", Phone: "0895550103"}})
	x.do(Withdraw{Event: 1, Entry: 1})
	x.do(ChangePerson{event.Person{ID: 2, Name: "Birch"}})
	x.do(ChangePerson{event.Person{ID: 3, Name: "Elm"}})
	if got := x.e().Entry(2).Name; got != "Birch / Elm" {
		t.Errorf("got %q", got)
	}
	if got := x.Recognise([]event.Person{{Name: "José"}}); got[0] != 4 {
		t.Errorf("José is taken for person %d", got[0])
	}
}
