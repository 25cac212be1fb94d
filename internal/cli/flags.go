package cli

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/lot"
)

// A choice is a flag that takes one of a few words.
type choice[T ~string] struct {
	value *T
	words []T
}

// choiceFlag adds a flag that sets *value to one of the words.
func choiceFlag[T ~string](cmd *cobra.Command, value *T, name string, words ...T) {
	c := &choice[T]{value, words}
	cmd.Flags().Var(c, name, "")
	complete(cmd, name, c.strings()...)
}

func (c *choice[T]) Set(word string) error {
	if !slices.Contains(c.words, T(word)) {
		return fault.New("common.not_a_choice", "value", word, "choices", strings.Join(c.strings(), ", "))
	}
	*c.value = T(word)
	return nil
}

func (c *choice[T]) String() string { return string(*c.value) }
func (c *choice[T]) Type() string   { return strings.Join(c.strings(), "|") }

func (c *choice[T]) strings() []string {
	words := make([]string, len(c.words))
	for i, word := range c.words {
		words[i] = string(word)
	}
	return words
}

// countFlag adds a flag that takes a whole number from 1, so that 0 can stand
// for its absence.
func countFlag(cmd *cobra.Command, value *int, name string) {
	const most = 1_000_000
	cmd.Flags().Func(name, "", func(text string) (err error) {
		*value, err = strconv.Atoi(text)
		if err != nil || *value < 1 || *value > most {
			return fault.New("settings.bad_number", "value", text, "most", most)
		}
		return nil
	})
}

// placeFlag adds a flag that names a file or the like. It may not be empty: a
// variable that a script forgot to set must not mean the default.
func placeFlag(cmd *cobra.Command, value *string, name string) {
	cmd.Flags().Func(name, "", func(text string) error {
		*value = text
		if text == "" {
			return errEmptyFlag
		}
		return nil
	})
}

var errEmptyFlag = errors.New("empty flag")

// timeFlag adds --time, which takes "90s", "5m", or seconds alone.
func timeFlag(cmd *cobra.Command, limit *time.Duration) {
	cmd.Flags().Func("time", "", func(text string) (err error) {
		if *limit, err = time.ParseDuration(text); err != nil {
			*limit, err = time.ParseDuration(text + "s")
		}
		if err != nil || *limit <= 0 {
			return fault.New("calendar.bad_time", "text", text)
		}
		return nil
	})
}

// complete tells the shell which words a flag takes.
func complete(cmd *cobra.Command, flag string, words ...string) {
	// This fails only for an unknown flag or a second call: a bug, not an input.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// lots is the --seed flag of a command that draws by lot.
type lots struct {
	cmd   *cobra.Command
	seed  uint64
	urn   *lot.Urn
	drawn bool // whether any lot has been drawn
}

// seedFlag adds the flag. Without it, the first lot chooses a seed short enough
// to be read out in a hall, and reports it.
func (a *app) seedFlag(cmd *cobra.Command) *lots {
	l := &lots{cmd: cmd}
	cmd.Flags().Uint64Var(&l.seed, "seed", 0, "")
	l.urn = lot.Lazy(func() uint64 {
		l.drawn = true
		if !cmd.Flags().Changed("seed") {
			l.seed = rand.Uint64N(1e9)
			a.note("cli.seed", "seed", l.seed)
		}
		return l.seed
	})
	return l
}

// take returns the seed, for a rule that draws its own lots.
func (l *lots) take() uint64 {
	l.urn.Draw(1)
	return l.seed
}

// open returns the urn.
func (l *lots) open() *lot.Urn { return l.urn }

// operands checks that a command is given least to most arguments.
func operands(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return usage("cli.too_few_arguments", "usage", "drawhall "+cmd.Use)
		case len(args) > most:
			return usage("cli.extra_argument", "argument", args[most], "usage", "drawhall "+cmd.Use)
		}
		return nil
	}
}

func knownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	return usage("cli.unknown_command", "name", args[0], "like", strings.Join(root.SuggestionsFor(args[0]), ", "))
}

// flagError turns what the flag parser found into a fault that can be worded.
func flagError(_ *cobra.Command, err error) error {
	if e, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if e.GetSpecifiedShortnames() != "" {
			return usage("cli.unknown_flag", "flag", "-"+e.GetSpecifiedShortnames())
		}
		return usage("cli.unknown_flag", "flag", "--"+e.GetSpecifiedName())
	}
	if e, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return usage("cli.flag_needs_value", "flag", "--"+e.GetFlag().Name)
	}
	if e, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if errors.Is(err, errEmptyFlag) {
			return usage("cli.flag_needs_value", "flag", "--"+e.GetFlag().Name)
		}
		f, ok := errors.AsType[fault.Fault](err)
		if !ok {
			f = fault.New("cli.bad_flag_value", "value", e.GetValue())
		}
		return usageError{f.At(fault.Place{File: "--" + e.GetFlag().Name})}
	}
	return usageError{err}
}

// numberFlag adds a flag that takes a whole number within limits.
func numberFlag(cmd *cobra.Command, value *int, name string, least, most int) {
	cmd.Flags().Func(name, "", func(text string) (err error) {
		*value, err = hall.ReadNumber(text, least, most)
		return err
	})
}
