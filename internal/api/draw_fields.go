package api

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

// DrawFields say what to draw: a system, the options that it declares, and the lots.
type DrawFields struct {
	Plan system.Plan `json:"-"`
	Lots
}

// Lots are the fields of a draw that every system has.
type Lots struct {
	Seed      *uint64            `json:"seed,omitzero" doc:"Of the lots; by default a new one, which goes on record."`
	Exchanges [][2]event.EntryID `json:"exchanges,omitzero" doc:"Entries that change places after the lots, in this order."`
	Positions []event.Position   `json:"positions,omitzero" doc:"The group, or the line or start number, of some or all entries. By default those that the entries have."`
	Seen      int                `json:"seen,omitzero" doc:"The event's version at the preview. If it has changed since, the draw is refused."`
}

func apiOptions() []system.Option {
	return slices.DeleteFunc(stages.Options(), func(o system.Option) bool { return o.Doors == system.TerminalOnly })
}

// TransformSchema adds the systems and their options to the document.
func (DrawFields) TransformSchema(_ huma.Registry, s *huma.Schema) *huma.Schema {
	s.Required = []string{"system"}
	s.Properties["system"] = &huma.Schema{Type: huma.TypeString, Enum: enum(stages.Names())}
	for _, option := range apiOptions() {
		property := schemaOf(option)
		property.Description = describeOption(option)
		s.Properties[option.Field()] = property
	}
	s.PrecomputeMessages() // without which Huma cannot validate by it
	return s
}

func enum[T ~string](words []T) []any { return each(words, func(word T) any { return string(word) }) }

func schemaOf(option system.Option) *huma.Schema {
	const maxCount = 1_000_000
	count := func(least, most int) *huma.Schema {
		return &huma.Schema{Type: huma.TypeInteger, Format: "int64", Minimum: new(float64(least)), Maximum: new(float64(most))}
	}
	switch option.Kind {
	case system.Switch:
		return &huma.Schema{Type: huma.TypeBoolean}
	case system.Count:
		return count(0, cmp.Or(option.Max, maxCount))
	case system.Choice:
		return &huma.Schema{Type: huma.TypeString, Enum: enum(option.Choices)}
	case system.Places:
		return &huma.Schema{Type: huma.TypeArray, Items: count(1, maxCount), MaxItems: new(2)}
	}
	return &huma.Schema{Type: huma.TypeString}
}

// describeOption gives the help of the option's flag, without the name of its value.
func describeOption(option system.Option) string {
	help, ok := locale.English.Lookup(phrase.New("help.draw.flag." + option.Name))
	if !ok {
		help = locale.English.Say("flag." + option.Name)
	}
	help = regexp.MustCompile("^`.*?` |--").ReplaceAllString(help, "")
	return strings.ReplaceAll(help, "\n", " ")
}

// MarshalJSON writes the plan and the lots as one object.
func (f DrawFields) MarshalJSON() ([]byte, error) {
	fields := map[string]any{"system": f.Plan.System}
	for _, option := range apiOptions() {
		switch places := f.Plan.Places(option); {
		case !f.Plan.Has(option):
		case option.Kind == system.Places:
			fields[option.Field()] = slices.DeleteFunc(places[:], func(place int) bool { return place == 0 })
		default:
			fields[option.Field()] = f.Plan.Options[option.Name]
		}
	}
	lots, err := json.Marshal(f.Lots)
	if err != nil {
		return nil, err
	}
	var exact map[string]json.RawMessage // a seed may be too long for a float
	if err := json.Unmarshal(lots, &exact); err != nil {
		return nil, err
	}
	for name, value := range exact {
		fields[name] = value
	}
	return json.Marshal(fields)
}

// UnmarshalJSON reads a body that fits the document.
func (f *DrawFields) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if err := cmp.Or(json.Unmarshal(data, &f.Lots), json.Unmarshal(data, &fields)); err != nil {
		return err
	}
	options := apiOptions()
	maps.DeleteFunc(fields, func(name string, _ json.RawMessage) bool {
		return name != "system" && !slices.ContainsFunc(options, func(o system.Option) bool { return o.Field() == name })
	})
	plan, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	return json.Unmarshal(plan, &f.Plan)
}

// checkOptions refuses an option that the system would pass over in silence, and a grade that is none.
func (f *DrawFields) checkOptions(c *call) {
	declared := stages.Declared(f.Plan.System)
	for _, option := range apiOptions() {
		place := fault.Place{Field: option.Field()}
		switch {
		case !f.Plan.Has(option):
		case !declared.Takes(option):
			c.faults.Add(place, "api.not_for_system", "system", f.Plan.System)
		case option.Kind == system.Grade:
			f.Plan = f.Plan.With(option, c.grade(place, f.Plan.Text(option)).String())
		}
	}
}
