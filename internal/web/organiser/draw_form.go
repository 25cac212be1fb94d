package organiser

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/bracket"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// A draw that is not made yet lives in the address of its preview. These
// functions write it there and read it back.

// deskOptions returns the options that a system reads in an event's next stage.
func deskOptions(e *tournament.Event, name event.System) []system.Option {
	return slices.DeleteFunc(stages.Declared(name).Options, func(o system.Option) bool {
		needsOutline := o.Name == bracket.NewLots.Name && e.KeptOutline() == nil
		if o.Name == system.ByLot.Name {
			return len(e.Stages) > 0 || len(e.ListedPositions()) == 0
		}
		return o.Doors == system.TerminalOnly || o.LaterOnly && len(e.Stages) == 0 || needsOutline || isSettledBefore(e, o)
	})
}

// isSettledBefore reports whether the last stage leaves nothing to say of an option.
func isSettledBefore(e *tournament.Event, o system.Option) bool {
	if len(e.Stages) == 0 {
		return false
	}
	before := e.Stages[e.LastTable()-1]
	switch o.Name {
	case system.Direct.Name:
		return len(before.Direct) == 0
	case system.Advance.Name:
		return before.Qualifiers > 0
	case system.Best.Name:
		return before.Traits().Bracket
	case bracket.Brackets.Name, bracket.AdvanceLower.Name:
		return before.Qualifiers > 0
	}
	return false
}

// The ways of ordering a field share one control, and places have two.
const orderField, firstPlaceField, lastPlaceField = "order", "first", "last"

func readOption(f *ui.Form, option system.Option) any {
	switch {
	case option.Orders:
		return f.Text(orderField) == option.Name
	case option.Kind == system.Switch:
		return f.Checked(option.Name)
	case option.Kind == system.Count:
		return f.Int(option.Name)
	case option.Kind == system.Grade:
		return readGrade(f, option.Name).String()
	case option.Kind == system.Places:
		return [2]int{f.Int(firstPlaceField), f.Int(lastPlaceField)}
	}
	return f.Text(option.Name)
}

// readDraw notes what it cannot read in f. Without a seed, it draws one.
func readDraw(e *tournament.Event, f *ui.Form) tournament.Draw {
	c := tournament.Draw{Event: e.ID, Seed: newSeed(), Seen: f.Int("seen")}
	c.Plan.System = event.System(f.Text("system"))
	for _, option := range deskOptions(e, c.Plan.System) {
		c.Plan = c.Plan.With(option, readOption(f, option))
	}
	if text := f.Text("seed"); text != "" {
		var err error
		if c.Seed, err = strconv.ParseUint(sport.Digits(text), 10, 64); err != nil {
			f.Faults.Add(fault.Place{Field: "seed"}, "web.not_a_number", "text", text)
		}
	}
	c.Exchanges = readExchanges(f)
	return c
}

func readExchanges(f *ui.Form) (exchanges [][2]event.EntryID) {
	for _, pair := range append(slices.Clip(f.Values["exchange"]), f.Text("one")+"-"+f.Text("another")) {
		left, right, _ := strings.Cut(pair, "-")
		one, _ := strconv.Atoi(left) // the rules refuse whoever is not in the draw
		another, _ := strconv.Atoi(right)
		if one != another {
			exchanges = append(exchanges, [2]event.EntryID{event.EntryID(one), event.EntryID(another)})
		}
	}
	return exchanges
}

// readGrade is like [ui.Form.Int], for a grade of Go.
func readGrade(f *ui.Form, name string) event.Grade {
	grade, ok := event.ParseGrade(sport.Digits(f.Text(name)))
	if !ok && f.Text(name) != "" {
		f.Faults.Add(fault.Place{Field: name}, "mcmahon.bad_grade", "text", f.Text(name))
	}
	return grade
}

// newSeed is short enough to be read out in a hall.
func newSeed() uint64 { return 100_000 + rand.Uint64N(900_000) } //nolint:gosec // it is public

// planValues is the reverse of [readDraw], without the lots.
func planValues(plan system.Plan) url.Values {
	values := url.Values{}
	if plan.System != event.Unstated {
		values.Set("system", string(plan.System))
	}
	for _, option := range stages.Declared(plan.System).Options {
		switch {
		case !plan.Has(option):
		case option.Orders:
			values.Set(orderField, option.Name)
		case option.Kind == system.Switch:
			values.Set(option.Name, "on")
		case option.Kind == system.Places:
			values.Set(firstPlaceField, orBlank(plan.Places(option)[0]))
			values.Set(lastPlaceField, orBlank(plan.Places(option)[1]))
		default:
			values.Set(option.Name, fmt.Sprint(plan.Options[option.Name]))
		}
	}
	return values
}

// drawValues is all of the reverse of [readDraw].
func drawValues(c tournament.Draw) url.Values {
	values := planValues(c.Plan)
	values.Set("seed", strconv.FormatUint(c.Seed, 10))
	return withExchanges(values, c.Exchanges)
}

func withExchanges(values url.Values, exchanges [][2]event.EntryID) url.Values {
	for _, pair := range exchanges {
		values.Add("exchange", strconv.Itoa(int(pair[0]))+"-"+strconv.Itoa(int(pair[1])))
	}
	return values
}
