package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/terminal"
)

// The exit statuses.
const (
	succeeded = iota
	badInput
	wrongUsage
)

// maxFaults keeps a file that is wrong throughout from flooding the terminal.
const maxFaults = 200

// A usageError is a fault in the command line itself, not in what it names.
type usageError struct{ error }

func (u usageError) Unwrap() error { return u.error }

// usage returns a usageError, from the arguments of [fault.New].
func usage(code string, args ...any) error { return usageError{fault.New(code, args...)} }

// report tells the user how cmd failed, if it did, and returns the exit status.
func (a *app) report(cmd *cobra.Command, args []string, err error) int {
	if err == nil {
		return succeeded
	}
	a.list(fault.Of(err), func(text string) string { return withoutPasswords(text, args) })
	if _, ok := errors.AsType[usageError](err); ok {
		a.note("cli.see_help", "command", cmd.CommandPath())
		return wrongUsage
	}
	return badInput
}

// warn reports faults that do not stop the work.
func (a *app) warn(warnings fault.List) {
	a.list(warnings, func(text string) string { return a.say("cli.warning", "text", text) })
}

func (a *app) list(faults fault.List, frame func(string) string) {
	for _, f := range faults[:min(len(faults), maxFaults)] {
		a.inform(frame(a.lang.Fault(f)))
	}
	if len(faults) > maxFaults {
		a.note("common.more_faults", "count", len(faults)-maxFaults)
	}
}

// say words a message in the user's language.
func (a *app) say(code string, args ...any) string { return a.lang.Say(code, args...) }

// note writes a message to standard error, out of the way of the data.
func (a *app) note(code string, args ...any) { a.inform(a.say(code, args...)) }

func (a *app) inform(text string) { fmt.Fprintln(a.stderr, terminal.Clean(text)) }
