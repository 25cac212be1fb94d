package system

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
)

// A Plan says what to draw. The zero value draws a round robin for a new
// event, and takes any other a step on. Each system reads only its own options.
type Plan struct {
	System  event.System
	Options Options
}

// Options holds values by the names of their options. A zero value is as good as none.
type Options map[string]any

// Has reports whether an option is given, such as a switch that is on.
func (p Plan) Has(o Option) bool { return isSet(p.Options[o.Name]) }

func isSet(value any) bool { return value != nil && !reflect.ValueOf(value).IsZero() }

// Count returns the value of an option of that kind, or 0.
func (p Plan) Count(o Option) int {
	count, _ := p.Options[o.Name].(int)
	return count
}

// Text returns the value of a choice, a group or a grade.
func (p Plan) Text(o Option) string {
	text, _ := p.Options[o.Name].(string)
	return text
}

// Grade returns the value of an option of that kind, or 0.
func (p Plan) Grade(o Option) event.Grade {
	grade, _ := event.ParseGrade(p.Text(o))
	return grade
}

// Places returns the value of an option of that kind.
func (p Plan) Places(o Option) [2]int {
	places, _ := p.Options[o.Name].([2]int)
	return places
}

// With returns a copy of p in which an option has a value or, with nil, none.
func (p Plan) With(o Option, value any) Plan {
	options := Options{}
	maps.Copy(options, p.Options)
	options[o.Name] = value
	maps.DeleteFunc(options, func(_ string, value any) bool { return !isSet(value) })
	if len(options) == 0 {
		options = nil
	}
	return Plan{p.System, options}
}

// MarshalJSON writes the system and the options that are given as one object.
func (p Plan) MarshalJSON() ([]byte, error) {
	fields := map[string]any{}
	if p.System != event.Unstated {
		fields["system"] = p.System
	}
	for name, value := range p.Options {
		if isSet(value) {
			fields[Option{Name: name}.Field()] = value
		}
	}
	return json.Marshal(fields)
}

// UnmarshalJSON reads what [Plan.MarshalJSON] writes. It does not know which options there are.
func (p *Plan) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	*p = Plan{}
	for field, raw := range fields {
		value, err := readValue(raw)
		if err != nil {
			return fmt.Errorf("%s: %w", field, err)
		}
		if name, isText := value.(string); isText && field == "system" {
			p.System = event.System(name)
		} else {
			*p = p.With(Option{Name: strings.ReplaceAll(field, "_", "-")}, value)
		}
	}
	return nil
}

func readValue(raw json.RawMessage) (any, error) {
	switch raw[0] {
	case '"':
		return readAs[string](raw)
	case 't', 'f':
		return readAs[bool](raw)
	case '[':
		return readAs[[2]int](raw)
	}
	return readAs[int](raw)
}

func readAs[T any](raw json.RawMessage) (any, error) {
	var value T
	err := json.Unmarshal(raw, &value)
	return value, err
}
