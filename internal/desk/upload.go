package desk

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/infer"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/format/trf"
	"github.com/drawhall/drawhall/internal/tournament"
)

// rulesField is where the faults of typed settings are placed.
const rulesField = "rules"

// ReadRules reads an event's settings, a line each: "rules = bwf-21" and
// whatever differs from that rulebook. A fault has the field "rules", and its line.
func ReadRules(text string) (tournament.Rules, error) {
	lines, err := parseSettings(text)
	if err != nil {
		return tournament.Rules{}, err
	}
	var faults fault.List
	for _, line := range lines {
		if !isRule(line) {
			faults.Add(line.Place, "upload.not_a_rule", "key", line.Key)
		}
	}
	if len(faults) > 0 {
		return tournament.Rules{}, faults
	}
	rules, _, err := resolve(lines)
	if err == nil && rules.Book.Notation.Sport == nil {
		err = fault.New("settings.lacks", "example", "rules = chess").At(fault.Place{Field: rulesField})
	}
	return rules, err
}

func parseSettings(text string) ([]settings.Line, error) {
	if len(text) > settings.MaxFileSize/16 {
		return nil, fault.New("tournament.too_long", "most", settings.MaxFileSize/16).At(fault.Place{Field: rulesField})
	}
	lines, err := settings.Parse("", text)
	for i := range lines {
		lines[i].Place.Field = rulesField
	}
	return lines, inRulesField(err)
}

func inRulesField(err error) error {
	faults := slices.Clone(fault.Of(err))
	for i, f := range faults {
		if f.Place.Line == 0 || f.Place.File == "" {
			faults[i].Place = fault.Place{Line: f.Place.Line, Field: rulesField}
		}
	}
	return faults.Err()
}

// isRule tells the settings that an event keeps from those that are about its
// entries and stages, which the desk has in other ways.
func isRule(line settings.Line) bool {
	return !slices.Contains([]string{"adjust", "apart", "fact", "entries", "system"}, strings.ToLower(line.Key))
}

// resolve never opens a file: on the desk, "rules" names a built-in rulebook.
func resolve(layers ...[]settings.Line) (tournament.Rules, *settings.Settings, error) {
	resolved, err := settings.Resolve(func(l settings.Line) ([]settings.Line, error) {
		return nil, fault.New("common.not_a_choice", "value", l.Value, "choices", strings.Join(settings.Names(), ", ")).At(l.Place)
	}, layers...)
	if err != nil {
		return tournament.Rules{}, nil, inRulesField(err)
	}
	rules := tournament.Rules{Book: resolved.Book, Show: resolved.Show}
	for _, line := range settings.Flatten(layers...) {
		if isRule(line) {
			rules.Settings += line.String() + "\n"
		}
	}
	return rules, resolved, nil
}

// fileLimits stop the reading of a file at what the desk can hold. A file may
// have several events, and so more rows than one event has matches.
var fileLimits = intake.Limits{
	Limits:  grid.Limits{Rows: 50_000, Cells: 2_500_000},
	Entries: tournament.MaxEntries, Matches: tournament.MaxMatches, Events: tournament.MaxEvents,
}

// An Upload is a file of fixtures and results, with what the user says of it.
type Upload struct {
	Name     string
	Data     []byte
	Options  intake.Options
	Settings string // laid over the file's own, as for [ReadRules]
	Event    string // the name for an event that the file does not name
}

// Read returns the command that imports the file's events. With an error, it
// may still hold what was understood, for a preview.
func (u Upload) Read() (command tournament.Import, warnings fault.List, err error) {
	typed, err := parseSettings(u.Settings)
	if err != nil {
		return command, nil, err
	}
	u.Options.Limits, u.Options.Teams = fileLimits, settings.HasTie(typed) || trf.StatesTeams(u.Data)
	file, err := intake.Open(u.Name, u.Data, u.Options)
	if err != nil {
		return command, nil, err
	}
	rules, resolved, err := resolve(file.GuessedTie, file.Settings, typed)
	if err == nil && rules.Book.Notation.Sport == nil {
		var line settings.Line
		if line, err = file.DefaultRules(false); err != nil {
			return command, nil, inRulesField(err)
		}
		rules, resolved, err = resolve([]settings.Line{line}, file.GuessedTie, file.Settings, typed)
	}
	if err != nil {
		return command, nil, err
	}
	command.Rules, file.Points, file.Tie = rules, rules.Book.Points, rules.Book.Tie
	command.Events, warnings, err = file.Events(rules.Book.Notation)
	warnings = append(warnings, dropPrivateColumns(command.Events)...)
	if slices.ContainsFunc(command.Events, hasRubberDetails) {
		warnings.Add(fault.Place{}, "upload.rubber_details")
	}
	if own := command.OwnHeaders(); len(own) > 0 {
		warnings.Add(fault.Place{}, "upload.own_columns", "columns", own)
	}
	for _, e := range command.Events {
		if len(command.Events) == 1 {
			e.Name = cmp.Or(strings.TrimSpace(u.Event), e.Name)
		}
		e.Name = cmp.Or(e.Name, strings.TrimSpace(u.Event), e.Details.Title, strings.TrimSuffix(u.Name, path.Ext(u.Name)))
	}
	if err != nil {
		return command, warnings, err
	}
	err = resolved.Apply(command.Events, nil)
	for _, e := range command.Events {
		infer.Systems(e, &rules.Book)
	}
	return command, warnings, err
}

// hasRubberDetails reports whether a sheet says more of a rubber than the desk keeps.
func hasRubberDetails(e *event.Event) bool {
	hasDetails := func(r event.Match) bool {
		return len(r.Notes) > 0 || r.Court != "" || r.Date != (event.Date{}) || r.Time != (event.Clock{})
	}
	return slices.ContainsFunc(e.AllMatches(), func(tie event.Match) bool { return slices.ContainsFunc(tie.Rubbers, hasDetails) })
}
