package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/terminal"
)

func (a *app) passwordCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "password NAME",
		Example: `drawhall password "Club secretary"
drawhall password Admin --data club.db < new-password.txt`,
	}
	var data dataFlag
	data.add(cmd)
	var backups backupFlags
	backups.add(cmd)
	keepAccess := cmd.Flags().Bool("keep-access", false, "")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path, err := data.path()
		if err != nil {
			return err
		}
		folder, err := backups.folder(path)
		if err != nil {
			return err
		}
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && !store.IsURL(path) { // opening it would make one
			return fault.New("cli.no_such_file").At(fault.Place{File: path})
		}
		d, err := services.Open(cmd.Context(), path, time.Now)
		if err != nil {
			return err
		}
		defer d.Close()
		var name string
		ended, err := d.Accounts.ResetPassword(cmd.Context(), strings.Join(args, " "), *keepAccess, func(account desk.Account) (string, error) {
			name = account.Name
			return a.askPassword(name)
		})
		if err == nil {
			a.note("password.done", "name", name, "ended", ended.Describe())
			a.backUp(cmd.Context(), d, path, folder)
		}
		return err
	}
	return cmd
}

// askPassword never takes one from the command line, which other users can see.
func (a *app) askPassword(name string) (string, error) {
	if !isTerminal(a.stdin) {
		lines := bufio.NewScanner(a.stdin)
		lines.Scan()
		return strings.TrimPrefix(lines.Text(), "\ufeff"), lines.Err()
	}
	var typed [2]string
	for i, prompt := range []string{a.say("password.ask", "name", name), a.say("password.again")} {
		fmt.Fprint(a.stderr, terminal.Clean(prompt), " ")
		line, err := term.ReadPassword(int(a.stdin.(*os.File).Fd()))
		fmt.Fprintln(a.stderr)
		if err != nil {
			return "", err
		}
		typed[i] = string(line)
	}
	if typed[0] != typed[1] {
		return "", fault.New("password.differ")
	}
	return typed[0], nil
}
