package cli

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/fault"
)

// A dataFlag is --data, which names a desk's file.
type dataFlag string

func (f *dataFlag) add(cmd *cobra.Command) { cmd.Flags().StringVar((*string)(f), "data", "", "") }

func (f dataFlag) path() (string, error) {
	switch {
	case strings.Contains(string(f), "://"): // not repeated, since a URL may hold a password
		return "", usageError{fault.New("serve.not_a_file").At(fault.Place{File: "--data"})}
	case f != "":
		return filepath.Abs(string(f))
	}
	folder, err := dataFolder()
	if err != nil {
		return "", fault.New("serve.no_folder", "cause", err.Error())
	}
	return filepath.Join(folder, "drawhall", "desk.db"), nil
}

// dataFolder is where the system wants a program to keep a user's data.
func dataFolder() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%: a database must not roam
	case "darwin":
		return os.UserConfigDir() // ~/Library/Application Support
	}
	if folder := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(folder) {
		return folder, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
