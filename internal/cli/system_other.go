//go:build !windows

package cli

import "os"

// systemLanguage has nothing to add where the environment states the locale.
func systemLanguage() string { return "" }

// acceptsColour reports whether a terminal understands ANSI styles.
func acceptsColour(*os.File) bool { return os.Getenv("TERM") != "dumb" }
