package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/infer"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// A source is the flags that say how to read a file of results.
type source struct {
	*settingFlags
	intake       *intake.Options
	settingsFile string
	event        string

	// anyRules is for a command that ranks nobody. If no rulebook is named, it
	// takes the first that can read the results.
	anyRules bool

	orEntries bool // the file may have entries and no matches
}

// sourceFlags adds --rules, a flag for each further key, and the flags that
// every reader of results has.
func (a *app) sourceFlags(cmd *cobra.Command, keys ...string) *source {
	s := &source{settingFlags: a.settingFlags(cmd, append([]string{"rules"}, keys...)...)}
	cmd.Flags().Func("set", "", s.set)
	cmd.Flags().StringVar(&s.settingsFile, "settings", "", "")
	cmd.Flags().StringVar(&s.event, "event", "", "")
	s.intake = intakeFlags(cmd)
	return s
}

// teamsFlag adds --teams, which reads the teams of a TRF.
func (s *source) teamsFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&s.intake.Teams, "teams", false, "")
}

// loaded is a file of results, read under its settings.
type loaded struct {
	name         string // of the file
	data         []byte
	isTRF        bool
	kept         []string       // the records of a TRF that its event has no room for
	all          []*event.Event // in the file's order
	events       []*event.Event // the one chosen by --event, else all
	book         *rulebook.Rulebook
	show         []rulebook.Criterion
	settingsFile string          // the file of settings that was used, if any
	stated       []settings.Line // the file's own settings and the flags, for a workbook to keep
	allStated    []settings.Line // the same with those of settingsFile
}

// load reads a file of results. From the bottom up, its settings are the
// rulebook's, the file's own, those of the file beside it, and the flags.
func (s *source) load(path string) (*loaded, error) {
	s.app.headroom = make([]byte, 16<<20)
	name, data, err := s.app.read(path, intake.MaxFileSize)
	if err != nil {
		return nil, err
	}
	file, err := intake.Open(name, data, *s.intake)
	if s.orEntries && intake.LacksMatches(err) {
		return s.readEntries(name, data)
	}
	if err != nil {
		return nil, err
	}
	t := &loaded{name: name, data: data, isTRF: file.IsTRF(), kept: file.Kept, settingsFile: cmp.Or(s.settingsFile, settingsBeside(path)),
		stated: settings.Flatten(file.Settings, s.lines)}
	resolved, err := s.settingsOf(file, t)
	if err != nil {
		return nil, err
	}
	t.book, t.show = &resolved.Book, resolved.Show
	file.Points, file.Tie = t.book.Points, t.book.Tie

	var warnings fault.List
	if t.all, warnings, err = file.Events(t.book.Notation); err != nil {
		return nil, err
	}
	s.app.warn(warnings)
	if err := s.describe(t, resolved.Entries); err != nil {
		return nil, err
	}
	if err := s.intake.Columns.Unfollowed(); err != nil {
		return nil, t.within(err)
	}
	others, err := t.choose(s.event)
	if err != nil {
		return nil, err
	}
	err = resolved.Apply(t.events, others)
	for _, e := range t.events {
		infer.Systems(e, t.book)
		if file.GuessedTie != nil {
			s.app.warn(intake.CheckLineUps(e, *t.book.Tie, file.ListsEntries() || resolved.Entries.Value != ""))
		}
	}
	return t, err
}

func (s *source) settingsOf(file *intake.File, t *loaded) (*settings.Settings, error) {
	var beside []settings.Line
	if t.settingsFile != "" {
		var err error
		if beside, err = s.app.readSettings(t.settingsFile, s.intake.Encoding); err != nil {
			return nil, err
		}
	}
	t.allStated = settings.Flatten(file.Settings, beside, s.lines)
	resolved, err := s.resolve(file.GuessedTie, file.Settings, beside)
	if err != nil || resolved.Book.Notation.Sport != nil {
		return resolved, err
	}
	file.Tie = resolved.Book.Tie
	rules, err := file.DefaultRules(s.anyRules)
	if err != nil {
		return nil, t.within(err)
	}
	return s.resolve([]settings.Line{rules}, file.GuessedTie, file.Settings, beside)
}

// settingsFor returns the settings that must go with the sheet to an output. A
// file of settings that will be found there too stays their only place.
func (t *loaded) settingsFor(out *output) []settings.Line {
	lines := slices.Clone(t.stated)
	if t.settingsFile != "" && absolute(settingsBeside(out.path)) != absolute(t.settingsFile) {
		lines = slices.Clone(t.allStated)
	}
	for i, line := range lines {
		if _, builtin := settings.Builtin(line.Value); line.Key == "rules" && !builtin && out.format() == asXLSX {
			lines[i].Value = relative(pathIn(line), out.path)
		}
	}
	return lines
}

// describe adds the particulars from the entries file, if one is named.
func (s *source) describe(t *loaded, entriesFile settings.Line) error {
	events := t.all
	if entriesFile.Value == "" {
		return nil
	}
	name, data, err := s.app.read(pathIn(entriesFile), intake.MaxFileSize)
	if err != nil {
		return err
	}
	opts := *s.intake
	opts.Worksheet, opts.NoPairs = "", !slices.ContainsFunc(events, hasPairs)
	opts.Teams = t.book.Tie != nil
	entries, warnings, err := intake.ReadEntries(name, data, opts)
	if err != nil {
		return err
	}
	s.app.warn(append(warnings, intake.Describe(events, entries)...))
	return nil
}

func hasPairs(e *event.Event) bool {
	return slices.ContainsFunc(e.Entries, func(entry event.Entry) bool { return len(entry.People) > 1 })
}

// choose narrows t.events to the one with a name, and returns the others.
func (t *loaded) choose(name string) (others []*event.Event, err error) {
	var known []string
	for _, e := range t.all {
		known = append(known, `"`+e.Name+`"`)
		if name == "" || strings.EqualFold(e.Name, name) {
			t.events = append(t.events, e)
		} else {
			others = append(others, e)
		}
	}
	if len(t.events) == 0 {
		return nil, fault.New("settings.no_such_event", "name", name, "known", known).At(fault.Place{File: t.name})
	}
	return others, nil
}

// within gives the file's name to the faults of err that have no place.
func (t *loaded) within(err error) fault.List {
	var faults fault.List
	faults.Take(fault.Place{File: t.name}, err)
	return faults
}
