package tournament

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
)

// Describe names a tournament and gives its details. It is every tournament's
// first command.
type Describe struct {
	Name    string
	Details event.Details // its Title is not used
}

const maxDeputies = 20

func (c Describe) decide(d *decision) error {
	fact := described{Name: d.name(field("name"), c.Name), Details: event.Details{
		City:        d.text(field("city"), c.Details.City),
		Federation:  d.text(field("federation"), c.Details.Federation),
		Start:       c.Details.Start,
		End:         c.Details.End,
		Arbiter:     d.text(field("arbiter"), c.Details.Arbiter),
		TimeControl: d.text(field("time_control"), c.Details.TimeControl),
	}}
	for _, deputy := range c.Details.Deputies {
		deputy = d.text(field("deputies"), deputy)
		if deputy != "" {
			fact.Details.Deputies = append(fact.Details.Deputies, deputy)
		}
	}
	d.number(field("deputies"), len(fact.Details.Deputies), maxDeputies)
	if end := c.Details.End.String(); end != "" && end < c.Details.Start.String() {
		d.faults.Add(field("end"), "tournament.ends_before_start")
	}
	if !sameJSON(fact, described{d.Name, d.Details}) {
		d.emit(fact)
	}
	return nil
}

type described struct {
	Name    string        `json:"name"`
	Details event.Details `json:"details,omitzero"`
}

func (f described) apply(t *fold) error {
	t.Name, t.Details, t.stale = f.Name, f.Details, true
	return nil
}

func (f described) describe(*Tournament) phrase.Phrase {
	return phrase.New("history.described", "name", f.Name)
}

// Publish opens a tournament to the public, or makes it private again.
type Publish struct{ Published bool }

func (c Publish) decide(d *decision) error {
	if c.Published != d.Published {
		d.emit(published(c))
	}
	return nil
}

type published struct {
	Published bool `json:"published"`
}

func (f published) apply(t *fold) error {
	t.Published = f.Published
	return nil
}

func (f published) describe(*Tournament) phrase.Phrase {
	if f.Published {
		return phrase.New("history.published")
	}
	return phrase.New("history.made_private")
}
