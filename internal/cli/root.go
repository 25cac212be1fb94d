// Package cli is the command line: it reads flags and files, calls the rules,
// and prints what they answer.
package cli

import (
	"cmp"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/locale"
)

// An app is one run of the program.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	lang           *locale.Language
	inputs         []os.FileInfo // the files read so far, which no output may replace

	// headroom is never touched, so it takes no memory. It only puts off the first
	// collections, which cost a short run over a large file a fifth of its time.
	headroom []byte
}

// Main runs the command that args name, and returns the exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr, lang: chooseLanguage(args)}
	root := a.rootCommand()
	root.SetArgs(args)
	if len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		a.describe(root)
	}
	cmd, err := root.ExecuteC()
	return a.report(cmd, args, err)
}

func (a *app) rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:     "drawhall",
		Version: version(),
		Example: `drawhall draw names.txt --output sheet.xlsx
drawhall standings sheet.xlsx --explain
drawhall score --rules bwf-21`,
		Args:                       knownCommand,
		RunE:                       func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		SuggestionsMinimumDistance: 2,
		SilenceErrors:              true,
		SilenceUsage:               true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetVersionTemplate("drawhall {{.Version}}\n")
	root.SetFlagErrorFunc(flagError)
	root.SetHelpFunc(a.help)
	root.Flags().Bool("version", false, "")

	var tags []string
	for _, l := range locale.All {
		tags = append(tags, l.Tag)
	}
	root.PersistentFlags().Var(&choice[string]{new(string), tags}, "lang", "")
	complete(root, "lang", tags...)

	root.AddCommand(a.serveCommand())
	root.AddCommand(a.drawCommand())
	root.AddCommand(a.pairCommand())
	root.AddCommand(a.tableCommand())
	root.AddCommand(a.standingsCommand())
	root.AddCommand(a.outlookCommand())
	root.AddCommand(a.convertCommand())
	root.AddCommand(a.rulesCommand())
	root.AddCommand(a.planCommand())
	root.AddCommand(a.calendarCommand())
	root.AddCommand(a.adviseCommand())
	root.AddCommand(a.progressCommand())
	root.AddCommand(a.scoreCommand())
	root.AddCommand(a.backupCommand())
	root.AddCommand(a.restoreCommand())
	root.AddCommand(a.verifyCommand())
	root.AddCommand(a.passwordCommand())
	root.AddCommand(a.licencesCommand())
	root.AddCommand(a.completionCommand())
	return root
}

// chooseLanguage looks for --lang before the flags are parsed, so that even a
// mistake in them is reported in that language. POSIX orders the variables.
func chooseLanguage(args []string) *locale.Language {
	name := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), systemLanguage())
	for i, arg := range args {
		if value, ok := strings.CutPrefix(arg, "--lang="); ok {
			name = value
		} else if arg == "--lang" && i+1 < len(args) {
			name = args[i+1]
		}
	}
	if l, ok := locale.Find(name); ok {
		return l
	}
	return locale.English
}

// version is the module's, which the go command stamps into every build.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
