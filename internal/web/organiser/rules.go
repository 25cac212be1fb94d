package organiser

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// A preset is one of the cards from which an event's rules are chosen.
type preset struct {
	name     string // of its built-in rulebook
	knockout string // the scoring of a knockout, where a level match will not do
}

// presets begin with the Laws of Badminton from 4 January 2027, which a new tournament has chosen.
var presets = []preset{
	{name: "bwf-15"}, {name: "bwf-21"}, {name: "2x21", knockout: "bwf-21"}, {name: "1x21"},
	{name: "chess"}, {name: "go"}, {name: "premier-league"}, {name: "fifa"},
}

// anotherBook is the card that leaves the choice to the field "rulebook".
const anotherBook = "another"

// ownFields are the settings that have a field, beside the text that holds any other.
var ownFields = []string{"points", "tiebreaks"}

// readRules reads the fields of [rulesFields] as one text of settings.
func readRules(f *ui.Form) (tournament.Rules, error) {
	text := f.Values.Get("settings") + "\n"
	fields := map[int]string{} // by line
	before := 0                // lines that come before the typed ones, which may build on them
	if tie := f.Text("tie"); slices.Contains(tieLines(), tie) {
		text, fields[1], before = tie+"\n"+text, "tie", 1
	}
	set := func(field, key, value string) {
		if value != "" {
			text += key + " = " + strings.Join(strings.Fields(value), " ") + "\n"
			fields[strings.Count(text, "\n")] = field
		}
	}
	if at := slices.IndexFunc(presets, func(p preset) bool { return p.name == f.Text("rules") }); at < 0 {
		set("rulebook", "rules", f.Text("rulebook"))
	} else {
		set("rules", "rules", presets[at].name)
		set("rules", "knockout-scoring", presets[at].knockout) // a row for the knockout goes before it
	}
	for row := 1; row <= lastFormatRow(f); row++ {
		matches, format := f.Text(ui.Row("matches", row)), f.Text(ui.Row("format", row))
		if matches != "" && format == "" {
			return tournament.Rules{}, fault.New("rules_page.needs_format").At(fault.Place{Field: ui.Row("format", row)})
		}
		if matches != "" {
			set(ui.Row("format", row), "scoring-for", matches+": "+format)
		}
	}
	for _, key := range ownFields {
		set(key, key, f.Text(key))
	}
	rules, err := desk.ReadRules(text)
	return rules, site.MoveFaults(err, func(p fault.Place) fault.Place {
		if field, ok := fields[p.Line]; ok {
			return fault.Place{Field: field}
		} else if p.Line > 0 {
			p.Field, p.Line = "settings", p.Line-before
		}
		return p
	})
}

// rulesValues is the reverse of [readRules]: the names and values of the fields.
func rulesValues(rules tournament.Rules) []string {
	own, rest := map[string]string{}, ""
	lines, _ := settings.Parse("", rules.Settings) // it was read before it was stored
	tieKeys := slices.DeleteFunc(slices.Clone(lines), func(l settings.Line) bool { return !settings.HasTie([]settings.Line{l}) })
	for _, line := range lines {
		if line.Key == "rules" || slices.Contains(ownFields, line.Key) {
			own[line.Key] = line.Value
		} else if tie := line.Key + " = " + line.Value; slices.Contains(tieLines(), tie) && len(tieKeys) == 1 {
			own["tie"] = tie
		} else if line.Key != "knockout-scoring" && line.Key != "scoring-for" { // those have rows
			rest += line.String() + "\n"
		}
	}
	book, card := strings.ToLower(own["rules"]), anotherBook
	formats := slices.Clone(rules.Book.Notation.Others())
	isKnockout := func(f sport.ScopedFormat) bool { return f.Scope == event.Scope{Knockout: true} }
	for _, p := range presets {
		if p.name == book && (p.knockout == "" || slices.ContainsFunc(formats, isKnockout)) {
			card = p.name
			formats = slices.DeleteFunc(formats, func(f sport.ScopedFormat) bool { return isKnockout(f) && f.Format.String() == p.knockout })
		}
	}
	values := []string{"rules", card, "rulebook", book, "tie", own["tie"], "settings", rest}
	for i, f := range formats {
		values = append(values, ui.Row("matches", i+1), f.Scope.String(), ui.Row("format", i+1), f.Format.String())
	}
	for _, key := range ownFields {
		values = append(values, key, own[key])
	}
	return values
}

// tieLines are the settings that the field "tie" offers. Any other format is typed among the settings.
func tieLines() []string {
	var lines []string
	for _, name := range settings.TieNames() {
		lines = append(lines, "tie = "+name)
	}
	for _, count := range []string{"2", "3", "4", "5", "6", "8", "10"} {
		lines = append(lines, "boards = "+count)
	}
	return lines
}

func tieOptions(ctx context.Context) []ui.Option {
	options := []ui.Option{{Label: ui.Say(ctx, "tie_format.none")}}
	for _, line := range tieLines() {
		option := ui.Option{Value: line}
		if name, isNamed := strings.CutPrefix(line, "tie = "); isNamed {
			option.Label = ui.Say(ctx, "tie_format.name."+name)
		} else {
			option.Label = ui.Say(ctx, "tie_format.boards", "count", strings.TrimPrefix(line, "boards = "))
		}
		options = append(options, option)
	}
	return options
}

func presetOptions(ctx context.Context) (options []ui.Option) {
	for _, p := range presets {
		options = append(options, ui.Option{Value: p.name, Label: ui.Say(ctx, "preset.name."+p.name), Hint: ui.Say(ctx, "preset.hint."+p.name)})
	}
	return append(options, ui.Option{Value: anotherBook, Label: ui.Say(ctx, "preset.name.another"), Hint: ui.Say(ctx, "preset.hint.another")})
}

// rulebookOptions begins with the sports that have no card.
func rulebookOptions(ctx context.Context) []ui.Option {
	hasCard := map[*sport.Traits]bool{}
	for _, p := range presets {
		hasCard[settings.Book(p.name).Notation.Traits()] = true
	}
	var first, rest []ui.Option
	for _, name := range settings.Names() {
		n := settings.Book(name).Notation
		option := ui.Option{Value: name, Label: site.RulebookName(ctx, name, n)}
		if hasCard[n.Traits()] {
			rest = append(rest, option)
		} else {
			first = append(first, option)
		}
	}
	return append(append(first, rest...), ui.Option{Label: ui.Say(ctx, "rules_page.no_rulebook")})
}

// orBlank writes a number of which 0 means none.
func orBlank(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
