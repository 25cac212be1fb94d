package api

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/tournament"
)

func peopleRoutes() []route {
	const people = "/tournaments/{tournament}/people"
	return []route{
		{"GET " + people, "listPeople", readers, "List or search a tournament's people and teams", answers(listPeople)},
		{"GET " + people + "/{person}", "getPerson", readers, "Read a person or a team", answers(getPerson)},
		{"PUT " + people + "/{person}", "setPerson", owner, "Replace all that is known of a person. A new name changes no result; " +
			"a phone number or a birth date that is left out is erased.", answers(setPerson)},
	}
}

// InPerson is the path of a person.
type InPerson struct {
	Person event.PersonID `path:"person"`
}

// PersonFields are what is known of a person or a team.
type PersonFields struct {
	Name   string `json:"name" doc:"Public, so it may hold no phone number or e-mail address. Words such as Bye and TBD are no names."`
	Tag    string `json:"tag,omitzero" doc:"The organiser's own id, which tells namesakes apart."`
	Title  string `json:"title,omitzero"`
	FideID string `json:"fide_id,omitzero"`
	Sex    string `json:"sex,omitzero" doc:"m or w."`
	Born   string `json:"born,omitzero" doc:"A date or a year. Only the owner gets it back."`
	Phone  string `json:"phone,omitzero" doc:"A phone number or an e-mail address. Only the owner gets it back."`
}

func personFieldsOf(p event.Person) PersonFields {
	return PersonFields{p.Name, p.Tag, p.Title, p.FideID, p.Sex, p.Born.String(), p.Phone}
}

func (f PersonFields) person(c *call, line int) event.Person {
	born := c.date(fault.Place{Line: line, Field: "born"}, f.Born)
	return event.Person{Name: f.Name, Tag: f.Tag, Title: f.Title, FideID: f.FideID, Sex: f.Sex, Born: born, Phone: f.Phone}
}

type personView struct {
	ID event.PersonID `json:"id"`
	PersonFields
	Entries []appearance `json:"entries"`
}

type appearance struct {
	Event tournament.EventID `json:"event"`
	Entry event.EntryID      `json:"entry"`
}

// describer returns how the caller may see people.
func (c *call) describer() (_ func(event.Person) personView, err error) {
	var private desk.Private
	if c.view.Role == desk.Owner {
		private, err = c.desk.Private(c.ctx, c.actor, c.view.ID)
	}
	return func(p event.Person) personView {
		entries := each(c.view.Appearances(p.ID), func(a tournament.Appearance) appearance { return appearance{a.Event.ID, a.Entry.ID} })
		return personView{p.ID, personFieldsOf(private.Complete(p)), entries}
	}, err
}

func listPeople(c *call, in *struct {
	Name string `query:"name" doc:"Only those whose name has this in it, whatever its case, accents or tone marks."`
	Paging
}) (page[personView], error) {
	describe, err := c.describer()
	if err != nil {
		return page[personView]{}, err
	}
	sought := tournament.Searchable(in.Name)
	found := slices.DeleteFunc(slices.Clone(c.view.People), func(p event.Person) bool {
		return sought != "" && !strings.Contains(tournament.Searchable(p.Tagged()), sought)
	})
	return pageOf(found, in.Paging, func(p event.Person) string { return numbered(p.ID) }, describe)
}

func getPerson(c *call, in *InPerson) (personView, error) {
	p := c.view.Person(in.Person)
	if p == nil {
		return personView{}, errNotFound
	}
	describe, err := c.describer()
	return describe(*p), err
}

func setPerson(c *call, in *struct {
	InPerson
	Body PersonFields
}) (done, error) {
	person := in.Body.person(c, 0)
	person.ID = in.Person
	return c.do(tournament.ChangePerson{Person: person})
}
