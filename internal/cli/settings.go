package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/charset"
	"github.com/drawhall/drawhall/internal/format/settings"
)

// settingFlags gathers settings given as flags, in the order given. Each flag
// has the name of its key.
type settingFlags struct {
	app   *app
	lines []settings.Line
}

// settingFlags adds a flag for each of the keys.
func (a *app) settingFlags(cmd *cobra.Command, keys ...string) *settingFlags {
	s := &settingFlags{app: a}
	all := settings.Keys()
	for _, name := range keys {
		key := all[slices.IndexFunc(all, func(key settings.Key) bool { return key.Name == name })]
		cmd.Flags().Var(&settingFlag{s, key}, name, "")
		if name == "rules" {
			complete(cmd, name, settings.Names()...)
		} else if key.Choices != nil {
			complete(cmd, name, key.Choices...)
		}
	}
	return s
}

type settingFlag struct {
	all *settingFlags
	key settings.Key
}

func (f *settingFlag) Set(value string) error {
	line := settings.Line{Key: f.key.Name, Value: value, Place: fault.Place{File: "--" + f.key.Name}}
	f.all.lines = append(f.all.lines, line)
	return nil
}

func (f *settingFlag) String() string { return "" }
func (f *settingFlag) Type() string   { return strings.Join(f.key.Choices, "|") }

// set is the flag --set, which reaches the keys that have no flag of their own.
func (s *settingFlags) set(text string) error {
	line, err := settings.ParseLine(text, fault.Place{File: "--set"})
	s.lines = append(s.lines, line)
	return err
}

// resolve lays the flags over the given layers. If only flags are at fault, that
// is wrong usage.
func (s *settingFlags) resolve(beneath ...[]settings.Line) (*settings.Settings, error) {
	resolved, err := settings.Resolve(s.app.openRulebook, append(beneath, s.lines)...)
	if err != nil && !slices.ContainsFunc(fault.Of(err), func(f fault.Fault) bool { return !isFlag(f.Place) }) {
		return nil, usageError{err}
	}
	return resolved, err
}

func isFlag(place fault.Place) bool { return strings.HasPrefix(place.File, "--") }

// pathIn returns the file that a setting names, which is relative to the file
// that the setting stands in.
func pathIn(line settings.Line) string {
	if isFlag(line.Place) || filepath.IsAbs(line.Value) {
		return line.Value
	}
	return filepath.Join(filepath.Dir(line.Place.File), line.Value)
}

func absolute(path string) string {
	abs, _ := filepath.Abs(path) // fails only if the working folder is gone
	return abs
}

// relative returns path as a setting that stands in the given file must name it.
func relative(path, file string) string {
	rel, err := filepath.Rel(filepath.Dir(absolute(file)), absolute(path))
	if err != nil { // another drive
		return absolute(path)
	}
	return filepath.ToSlash(rel)
}

func (a *app) openRulebook(rules settings.Line) ([]settings.Line, error) {
	path := pathIn(rules)
	if !isFile(path) {
		return nil, fault.New("settings.no_such_rulebook", "name", rules.Value, "known", strings.Join(settings.Names(), ", ")).At(rules.Place)
	}
	return a.readSettings(path, "")
}

// settingsBeside returns the file of settings that goes with a sheet, if there
// is one: the sheet's own, else the folder's.
func settingsBeside(sheet string) string {
	for _, path := range []string{
		strings.TrimSuffix(sheet, filepath.Ext(sheet)) + ".settings",
		filepath.Join(filepath.Dir(sheet), "drawhall.settings"),
	} {
		if sheet != "-" && isFile(path) {
			return path
		}
	}
	return ""
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func (a *app) readSettings(path, encoding string) ([]settings.Line, error) {
	name, data, err := a.read(path, settings.MaxFileSize)
	if err != nil {
		return nil, err
	}
	text, err := charset.Decode(name, data, encoding)
	if err != nil {
		return nil, err
	}
	return settings.Parse(name, text)
}
