// Package stages has the list of systems, and puts each question about an event to
// the system that must answer it.
package stages

import (
	"maps"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/bracket"
	"github.com/drawhall/drawhall/internal/system/playoff"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
	"github.com/drawhall/drawhall/internal/system/scheveningen"
	"github.com/drawhall/drawhall/internal/system/series"
	"github.com/drawhall/drawhall/internal/system/silli"
	"github.com/drawhall/drawhall/internal/system/split"
	"github.com/drawhall/drawhall/internal/system/swiss"
)

// list has every system, in the order in which they are offered.
var list []system.System

func init() {
	Register(roundrobin.RoundRobin{})
	Register(roundrobin.Groups{})
	Register(bracket.Knockout{})
	Register(bracket.Double{})
	Register(swiss.Swiss{})
	Register(swiss.McMahon{})
	Register(series.Series{})
	Register(roundrobin.MatchTournament{})
	Register(scheveningen.Scheveningen{})
	Register(silli.Silli{})
	Register(split.Split{})
	Register(playoff.PlayOff{})
	Register(bracket.Page{})
}

// Usual is the system of a first stage whose plan names none.
const Usual = roundrobin.Name

// Register adds a system to the list. It is for the start of a program.
func Register(s system.System) {
	list = append(list, s)
	if declared := s.Declare(); declared.VariantOf == event.Unstated {
		event.DeclareSystem(declared.Name, declared.Traits)
	}
}

// Systems returns what every system declares.
func Systems() []system.Declaration {
	all := make([]system.Declaration, len(list))
	for i, s := range list {
		all[i] = s.Declare()
	}
	return all
}

// Names returns the names that a plan may ask for.
func Names() []event.System {
	var names []event.System
	for _, declared := range Systems() {
		names = append(names, declared.Name)
	}
	return names
}

// Find returns the system with a name, or nil.
func Find(name event.System) system.System {
	for _, s := range list {
		if s.Declare().Name == name {
			return s
		}
	}
	return nil
}

// Declared returns what the system with a name declares, which is nothing if there is none.
func Declared(name event.System) system.Declaration {
	if s := Find(name); s != nil {
		return s.Declare()
	}
	return system.Declaration{}
}

// Options returns the options of all systems, each once.
func Options() []system.Option {
	var all system.Declaration
	for _, declared := range Systems() {
		for _, option := range declared.Options {
			if !all.Takes(option) {
				all.Options = append(all.Options, option)
			}
		}
	}
	return all.Options
}

// CheckPlan refuses a system, an option or a value that does not exist.
func CheckPlan(plan system.Plan) error {
	if plan.System != event.Unstated && Find(plan.System) == nil {
		return fault.New("draw.unknown", "text", plan.System)
	}
	options := Options()
	for _, name := range slices.Sorted(maps.Keys(plan.Options)) {
		at := slices.IndexFunc(options, func(o system.Option) bool { return o.Name == name })
		switch {
		case at < 0:
			return fault.New("draw.unknown", "text", name)
		case !plan.Has(options[at]):
			continue
		}
		if err := options[at].Check(plan.Options[name]); err != nil {
			return fault.Of(err)[0].At(fault.Place{Field: name})
		}
	}
	return nil
}
