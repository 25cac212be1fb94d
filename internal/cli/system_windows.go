package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// systemLanguage returns the user's display language: Windows sets no LANG.
func systemLanguage() string {
	names, err := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if err != nil || len(names) == 0 {
		return ""
	}
	return names[0]
}

// acceptsColour asks a console to understand ANSI styles, which old ones refuse.
func acceptsColour(console *os.File) bool {
	handle := windows.Handle(console.Fd())
	var mode uint32
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
