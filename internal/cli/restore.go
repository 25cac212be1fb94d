package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
)

func (a *app) restoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "restore FILE",
		Example: `drawhall restore before-the-final.db --replace
drawhall restore club.db --data postgres://drawhall@localhost/drawhall`,
		Args: operands(1, 1),
	}
	var data dataFlag
	data.add(cmd)
	replace := cmd.Flags().Bool("replace", false, "")

	cmd.RunE = interruptible(func(ctx context.Context, args []string) error {
		file := args[0]
		target, err := data.path()
		switch {
		case err != nil:
			return err
		case store.IsURL(file):
			return usage("backup.not_a_file")
		case isSameFile(file, target):
			return fault.New("backup.same_file").At(fault.Place{File: file})
		}
		var keep string
		if *replace {
			keep = keepingPlace(target)
		}
		restored, err := backup.Restore(ctx, file, target, keep)
		if restored.Kept {
			a.note("backup.kept", "file", keep)
		}
		if err == nil {
			a.note("backup.restored", "count", restored.Tournaments, "target", store.Name(target))
			a.note("backup.as_it_was")
		}
		return err
	})
	return cmd
}

// keepingPlace names the file for what a restore replaces: beside a data file
// or, for a database, in the working folder.
func keepingPlace(target string) string {
	if store.IsURL(target) {
		target = "drawhall"
	}
	return backup.FileName(withoutExtension(target)+"-replaced", time.Now())
}
