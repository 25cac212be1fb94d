package settings

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// A claim is a setting about one entry, which waits until the sheet is read.
type claim struct {
	name string
	line Line
	add  func(*event.Event, event.EntryID)
}

// quoted is a name in quotation marks, which may then hold a setting's own signs.
const quoted = `"(?:[^"]|"")*"`

var (
	quotedName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + quoted + `$`) })
	// NAME; NAME
	listedName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\s*` + quoted + `\s*|[^;]*);`) })
	// NAME = POINTS [MP|GP] [@ ROUND] [: REASON]
	adjustment = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(` + quoted + `|.+?)\s*=\s*([-+−]?[\d.,½]+)\s*((?i:[MG]P))?\s*(?:@\s*(\d{1,4})\s*)?(?::\s*(.*))?$`)
	})
	// CODE : NAME = VALUE [@ STAGE]
	fact = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([^:\s]+)\s*:\s*(.+?)\s*=\s*([^\s=@]+)(?:\s*@\s*([1-9]\d?))?$`)
	})
)

func addAdjustment(s *Settings, l Line) error {
	bad := fault.New("settings.bad_adjustment", "value", l.Value)
	parts := adjustment().FindStringSubmatch(l.Value)
	if parts == nil {
		return bad
	}
	points, ok := event.ParsePoints(parts[2])
	if !ok {
		return bad
	}
	if slices.ContainsFunc(s.claims, func(c claim) bool { return l.restates(c.line) }) {
		return nil // one deduction, stated in a file and again by a flag
	}
	round, _ := strconv.Atoi(parts[4])
	score := event.TeamScore(strings.ToUpper(parts[3]))
	s.claims = append(s.claims, claim{parts[1], l, func(e *event.Event, id event.EntryID) {
		e.Adjustments = append(e.Adjustments, event.Adjustment{Entry: id, Points: points, Round: round, Reason: parts[5], Of: score})
	}})
	return nil
}

// restates reports whether l says again what a line of another file or a flag
// has said, however an adjustment is spaced and its points are written.
func (l Line) restates(other Line) bool {
	plain := func(value string) string {
		parts := adjustment().FindStringSubmatch(value)
		if parts == nil {
			return value
		}
		points, _ := event.ParsePoints(parts[2])
		return strings.Join([]string{parts[1], points.String(), parts[3], strings.TrimLeft(parts[4], "0"), parts[5]}, "\n")
	}
	return l.Place.File != other.Place.File && strings.EqualFold(plain(l.Value), plain(other.Value))
}

func addFact(s *Settings, l Line) error {
	bad := fault.New("settings.bad_fact", "value", l.Value)
	parts := fact().FindStringSubmatch(l.Value)
	if parts == nil {
		return bad
	}
	criteria, err := rulebook.Parse(parts[1])
	value, ok := event.ParsePoints(parts[3])
	stage, _ := strconv.Atoi(parts[4])
	if err != nil || !ok || len(criteria) != 1 || !criteria[0].Is(rulebook.Outside) || stage > 0 && !criteria[0].Name.IsStaged() {
		return bad
	}
	s.claims = append(s.claims, claim{parts[2], l, func(e *event.Event, id event.EntryID) {
		e.TieBreakValues = append(e.TieBreakValues, event.TieBreakValue{Code: string(criteria[0].Name), Entry: id, Value: value, Stage: stage})
	}})
	return nil
}

// addSeparation reads "Anan; Boon", the names of those who may not meet.
func addSeparation(s *Settings, l Line) error {
	var names []string
	for _, found := range listedName().FindAllStringSubmatch(l.Value+";", -1) {
		names = append(names, found[1])
	}
	if len(names) < 2 || slices.ContainsFunc(names, func(name string) bool { return strings.TrimSpace(name) == "" }) {
		return fault.New("settings.bad_apart", "value", l.Value)
	}
	begun := map[*event.Event]int{} // the separation's place in each event, from 1
	for _, name := range names {
		s.claims = append(s.claims, claim{strings.TrimSpace(name), l, func(e *event.Event, id event.EntryID) {
			if begun[e] == 0 {
				e.Constraints.Apart = append(e.Constraints.Apart, event.Separation{})
				begun[e] = len(e.Constraints.Apart)
			}
			apart := &e.Constraints.Apart[begun[e]-1]
			apart.Entries = append(apart.Entries, id)
		}})
	}
	return nil
}

// Apply gives the chosen events their system, adjustments and outside facts. A
// setting about an entry of one of the others is no fault, and has no effect.
func (s *Settings) Apply(chosen, others []*event.Event) error {
	for _, e := range chosen {
		if s.system != event.Unstated && len(e.Stages) > 0 && isOverridable(e.Stages[0]) {
			e.Stages[0].System = s.system
		}
	}
	var faults fault.List
	for _, c := range s.claims {
		if name := unquoteName(c.name); len(find(chosen, name))+len(find(others, name)) > 0 {
			c.name = name
		}
		switch found := find(chosen, c.name); {
		case len(found) == 1:
			c.add(found[0].event, found[0].id)
		case len(found) > 1:
			faults.Add(c.line.Place, "settings.several_entries", "name", c.name)
		case len(find(others, c.name)) == 0:
			faults.Add(c.line.Place, "settings.no_such_entry", "name", c.name, "like", resembling(chosen, c.name))
		}
	}
	return faults.Err()
}

// isOverridable reports whether a stage has no system yet, or is a plain round robin
// or Swiss, which differ only in how they are ranked.
func isOverridable(stage event.Stage) bool {
	t := stage.Traits()
	return stage.System == event.Unstated || t.AllPlayAll && !t.CarriesTable || t.PairsRounds && !t.Graded
}

// Find returns the one entry of some events that has a name, in whatever case if
// none has it exactly. The error has no place.
func Find(events []*event.Event, name string) (*event.Event, event.EntryID, error) {
	switch found := find(events, name); len(found) {
	case 0:
		return nil, event.Nobody, fault.New("settings.no_such_entry", "name", name, "like", resembling(events, name))
	case 1:
		return found[0].event, found[0].id, nil
	}
	return nil, event.Nobody, fault.New("settings.several_entries", "name", name)
}

type mention struct {
	event *event.Event
	id    event.EntryID
}

// find returns the entries with a name, in whatever case if none has it exactly.
func find(events []*event.Event, name string) []mention {
	var exact, loose []mention
	for _, e := range events {
		for i := range e.Entries {
			if entry := &e.Entries[i]; entry.Name == name {
				exact = append(exact, mention{e, entry.ID})
			} else if strings.EqualFold(entry.Name, name) {
				loose = append(loose, mention{e, entry.ID})
			}
		}
	}
	if exact != nil {
		return exact
	}
	return loose
}

// resembling returns a name that holds the given one, or begins as it does.
func resembling(events []*event.Event, name string) string {
	name = strings.ToLower(name)
	for _, part := range []string{name, string([]rune(name)[:min(4, len([]rune(name)))])} {
		for _, e := range events {
			if at := slices.IndexFunc(e.Entries, func(entry event.Entry) bool { return strings.Contains(strings.ToLower(entry.Name), part) }); at >= 0 {
				return e.Entries[at].Name
			}
		}
	}
	return ""
}

// WithClaims returns settings whose adjustments, separations and facts are those that the
// events have, wherever they came from.
func WithClaims(lines []Line, events ...*event.Event) []Line {
	lines = slices.DeleteFunc(slices.Clone(lines), func(l Line) bool { return slices.Contains([]string{"adjust", "apart", "fact"}, fold(l.Key)) })
	for _, e := range events {
		for _, a := range e.Adjustments {
			value := quoteName(e.Entry(a.Entry).Name) + "=" + a.Points.String() + string(a.Of)
			if a.Round > 0 {
				value += "@" + strconv.Itoa(a.Round)
			}
			lines = append(lines, Line{Key: "adjust", Value: strings.TrimSuffix(value+":"+a.Reason, ":")})
		}
		for _, apart := range e.Constraints.Apart {
			if apart.To == 0 {
				names := e.Names(apart.Entries)
				for i := range names {
					names[i] = quoteName(names[i])
				}
				lines = append(lines, Line{Key: "apart", Value: strings.Join(names, "; ")})
			}
		}
		for _, f := range e.TieBreakValues {
			value := f.Code + ":" + quoteName(e.Entry(f.Entry).Name) + "=" + f.Value.String()
			if f.Stage > 0 {
				value += "@" + strconv.Itoa(f.Stage)
			}
			lines = append(lines, Line{Key: "fact", Value: value})
		}
	}
	return lines
}

// quoteName protects a name that a setting would otherwise cut short.
func quoteName(name string) string {
	if !strings.ContainsAny(name, ";=") && !strings.Contains(" "+name+" ", " # ") && !strings.HasPrefix(name, `"`) {
		return name
	}
	return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
}

func unquoteName(name string) string {
	if !quotedName().MatchString(name) {
		return name
	}
	return strings.ReplaceAll(name[1:len(name)-1], `""`, `"`)
}
