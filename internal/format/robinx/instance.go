package robinx

import (
	"cmp"
	"strings"

	"github.com/drawhall/drawhall/internal/rules/calendar"
)

// An Instance is a problem with its names.
type Instance struct {
	calendar.Problem
	Name  string
	Names []string // of the teams
}

// ReadInstance reads a compact double round robin and its constraints.
func ReadInstance(file string, data []byte) (*Instance, error) {
	r := &reader{file: file}
	root, err := r.parse(data, "Instance")
	if err != nil {
		return nil, err
	}
	in := &Instance{Name: root.child("MetaData", "InstanceName").text}
	r.only(root, "MetaData", "Structure", "ObjectiveFunction", "Data", "Resources", "Constraints")
	r.only(root.child("Data"))
	r.structure(root, in)
	r.resources(root.child("Resources"), in)
	if r.faults != nil {
		return nil, r.faults
	}
	for _, family := range root.child("Constraints").children {
		if !strings.HasSuffix(family.name, "Constraints") {
			r.faults.Add(r.place(family, ""), "robinx.unsupported", "name", family.name)
		}
		for _, e := range family.children {
			in.Rules = append(in.Rules, constraint{r, e, &in.Problem}.rules()...)
			if len(in.Rules) > calendar.MaxRules {
				break
			}
		}
	}
	r.faults.Take(r.place(root.child("Constraints"), ""), in.Check())
	if r.faults != nil {
		return nil, r.faults
	}
	return in, nil
}

func (r *reader) structure(root *element, in *Instance) {
	choose := func(e *element, words ...string) int {
		return r.choose(cmp.Or(e.text, "NULL"), r.place(e, e.name), words...)
	}
	format := root.child("Structure", "Format")
	r.only(root.child("Structure"), "Format")
	r.only(format, "numberRoundRobin", "compactness", "gameMode")
	choose(format.child("numberRoundRobin"), "2")
	choose(format.child("compactness"), "C")
	choose(root.child("ObjectiveFunction", "Objective"), "SC")
	in.Format = calendar.Free
	if choose(format.child("gameMode"), "NULL", "NP", "P") == 2 {
		in.Format = calendar.Phased
	}
}

func (r *reader) resources(e *element, in *Instance) {
	r.only(e, "Leagues", "Teams", "Slots", "LeagueGroups", "TeamGroups", "SlotGroups") // a group matters only where it is used
	if leagues := e.child("Leagues").children; len(leagues) > 1 {
		r.faults.Add(r.place(leagues[1], ""), "robinx.leagues")
	}
	teams, slots := e.child("Teams"), e.child("Slots")
	in.Teams = len(teams.children)
	switch err := in.Check(); {
	case err != nil:
		r.faults.Take(r.place(teams, ""), err)
	case in.Teams%2 == 1:
		r.faults.Add(r.place(teams, ""), "robinx.odd", "count", in.Teams)
	case len(slots.children) != in.Rounds():
		r.faults.Add(r.place(slots, ""), "robinx.slots", "teams", in.Teams, "needed", in.Rounds(), "count", len(slots.children))
	default:
		in.Names = r.names(r.list(teams, "team"))
		r.names(r.list(slots, "slot"))
	}
}

// names returns the names of teams or slots by their ids, which run from 0.
func (r *reader) names(list []*element) []string {
	names := make([]string, len(list))
	for _, e := range list {
		id := r.number(e, "id", len(list)-1)
		if names[id] != "" && r.faults == nil {
			r.faults.Add(r.place(e, "id"), "robinx.id_twice", "id", id)
		}
		name, _ := e.take("name")
		names[id] = cmp.Or(name, "?")
	}
	return names
}
