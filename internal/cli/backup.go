package cli

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/store"
)

func (a *app) backupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "backup FILE|FOLDER",
		Example: `drawhall backup /media/stick
drawhall backup before-the-final.db --data club.db`,
		Args: operands(1, 1),
	}
	var data dataFlag
	data.add(cmd)

	cmd.RunE = interruptible(func(ctx context.Context, args []string) error {
		source, err := data.path()
		if err != nil {
			return err
		}
		path := args[0]
		if store.IsURL(path) || path == "-" || path == "" {
			return usage("backup.not_a_file")
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() || os.IsPathSeparator(path[len(path)-1]) {
			path = filepath.Join(path, backup.FileName("drawhall", time.Now()))
		}
		// A missing folder is not made: it may be a stick that is not plugged in.
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return fileFault(filepath.Dir(path), err)
		}
		if err := backup.Copy(ctx, source, path); err != nil {
			return err
		}
		a.note("backup.done", "source", store.Name(source), "file", path)
		return nil
	})
	return cmd
}

func withoutExtension(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

func isSameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, other := os.Stat(b)
	return err == nil && other == nil && os.SameFile(first, second)
}

// interruptible lets a command clear its drafts away after Ctrl+C.
func interruptible(run func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		return run(ctx, args)
	}
}

// backupFlags are --backups and --no-backups.
type backupFlags struct {
	named string
	off   bool
}

func (f *backupFlags) add(cmd *cobra.Command) {
	placeFlag(cmd, &f.named, "backups")
	cmd.Flags().BoolVar(&f.off, "no-backups", false, "")
}

// folder is where the automatic backups of a source go, or empty for nowhere.
func (f backupFlags) folder(source string) (string, error) {
	switch {
	case f.named != "" && f.off:
		return "", usage("backup.both_flags")
	case store.IsURL(f.named):
		return "", usage("backup.not_a_file")
	case f.off:
		return "", nil
	case f.named != "":
		return filepath.Abs(f.named)
	case store.IsURL(source):
		return filepath.Abs(filepath.Join(stateFolder(), store.FileName(source)+"-backups"))
	}
	return withoutExtension(source) + "-backups", nil
}

// stateFolder is where a desk with no data file keeps files: in the folder that
// systemd gives a service, or beside the default data file, or else in the working folder.
func stateFolder() string {
	if given := filepath.SplitList(os.Getenv("STATE_DIRECTORY")); len(given) > 0 {
		return given[0]
	}
	folder, err := dataFolder()
	if err != nil {
		return "."
	}
	return filepath.Join(folder, "drawhall")
}

// backUp makes the automatic backup that follows a command's write. That has
// happened either way, so a failure is only told.
func (a *app) backUp(ctx context.Context, d *services.Set, source, folder string) {
	if folder == "" {
		return
	}
	path, err := d.Backups.BackUpIfChanged(ctx, folder)
	if err != nil {
		a.note("backup.not_made", "folder", folder, "cause", fault.Of(err)[0].Phrase)
	} else if path != "" {
		a.note("backup.done", "source", store.Name(source), "file", path)
	}
}
