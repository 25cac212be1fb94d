package web

import (
	"maps"
	"math/rand/v2"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/notation"
	"github.com/drawhall/drawhall/internal/rules/stages"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// A draw that is not made yet lives in the address of its preview. These
// functions write it there and read it back.

// planFields returns where a draw keeps each of its fields: in an *int, a *bool,
// a *string or a grade. They are named as the options of [stages.SystemsWith].
func planFields(c *tournament.Draw) map[string]any {
	p := &c.Plan
	return map[string]any{
		"groups": &p.Groups, "group-size": &p.GroupSize, "advance": &p.Advance, "best": &p.Best,
		"cycles": &p.Cycles, "games": &p.Games, "upper": &c.Upper, "first": &p.Places[0], "last": &p.Places[1],
		"no-exchange": &p.NoExchange, "third-place": &p.ThirdPlace, "lower-by-table": &p.LowerByTable,
		"until-decided": &p.UntilDecided, "mixed": &p.Mixed,
		"variant": (*string)(&p.Variant), "consolation": (*string)(&p.Consolation), "group": &p.Group,
		"rounds": &p.Rounds, "first-colour": (*string)(&p.FirstColour), "baku": &p.Baku, "bar": &p.Bar, "floor": &p.Floor, "no-handicap": &p.NoHandicap,
	}
}

// planOrders returns the ways of ordering a field, of which a draw has at most one.
func planOrders(p *stages.Plan) map[string]*bool {
	return map[string]*bool{"varma": &p.Varma, "separate-clubs": &p.SeparateClubs, "in-order": &p.InOrder}
}

// takes reports whether a system reads a field in an event's next stage.
func takes(e *tournament.Event, system event.System, field string) bool {
	switch field {
	case "upper":
		return system == event.Split
	case "first", "last":
		field = "places"
	case "advance", "best":
		if len(e.Stages) == 0 {
			return false
		}
	}
	return slices.Contains(stages.SystemsWith(field), system)
}

// readDraw notes what it cannot read in f. Without a seed, it draws one.
func readDraw(e *tournament.Event, f *ui.Form) tournament.Draw {
	c := tournament.Draw{Event: e.ID, Plan: stages.Plan{System: event.System(f.Text("system"))}, Seed: newSeed(), Seen: f.Int("seen")}
	for _, name := range slices.Sorted(maps.Keys(planFields(&c))) {
		if !takes(e, c.Plan.System, name) {
			continue
		}
		switch field := planFields(&c)[name].(type) {
		case *int:
			*field = f.Int(name)
		case *bool:
			*field = f.Checked(name)
		case *string:
			*field = f.Text(name)
		case *event.Grade:
			*field = readGrade(f, name)
		}
	}
	if order := f.Text("order"); planOrders(&c.Plan)[order] != nil {
		*planOrders(&c.Plan)[order] = takes(e, c.Plan.System, order)
	}
	if text := f.Text("seed"); text != "" {
		var err error
		if c.Seed, err = strconv.ParseUint(notation.Digits(text), 10, 64); err != nil {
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
	grade, ok := event.ParseGrade(notation.Digits(f.Text(name)))
	if !ok && f.Text(name) != "" {
		f.Faults.Add(fault.Place{Field: name}, "mcmahon.bad_grade", "text", f.Text(name))
	}
	return grade
}

// newSeed is short enough to be read out in a hall.
func newSeed() uint64 { return 100_000 + rand.Uint64N(900_000) } //nolint:gosec // it is public

// planValues is the reverse of [readDraw], without the lots.
func planValues(c tournament.Draw) url.Values {
	values := url.Values{}
	set := func(name, value string) {
		if value != "" {
			values.Set(name, value)
		}
	}
	set("system", string(c.Plan.System))
	for name, field := range planFields(&c) {
		switch field := field.(type) {
		case *int:
			set(name, orBlank(*field))
		case *string:
			set(name, *field)
		case *event.Grade:
			set(name, field.String())
		case *bool:
			if *field {
				set(name, "on")
			}
		}
	}
	for name, chosen := range planOrders(&c.Plan) {
		if *chosen {
			set("order", name)
		}
	}
	return values
}

// drawValues is all of the reverse of [readDraw].
func drawValues(c tournament.Draw) url.Values {
	values := planValues(c)
	values.Set("seed", strconv.FormatUint(c.Seed, 10))
	return withExchanges(values, c.Exchanges)
}

func withExchanges(values url.Values, exchanges [][2]event.EntryID) url.Values {
	for _, pair := range exchanges {
		values.Add("exchange", strconv.Itoa(int(pair[0]))+"-"+strconv.Itoa(int(pair[1])))
	}
	return values
}
