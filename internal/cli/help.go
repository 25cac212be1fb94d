package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/terminal"
)

// describe words the help of cmd and of the commands below it. That waits until
// somebody asks, so that an ordinary run need not load any messages.
//
// A command has the messages help.NAME.short and help.NAME.long. A flag has
// help.NAME.flag.FLAG or, if it means the same everywhere, flag.FLAG.
func (a *app) describe(cmd *cobra.Command) {
	prefix := "help." + cmd.Name()
	cmd.Short, cmd.Long = a.say(prefix+".short"), a.say(prefix+".long")
	cmd.InitDefaultHelpFlag()
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		usage, own := a.lang.Lookup(phrase.New(prefix+".flag."+flag.Name, "choices", choiceLines(flag)))
		if !own {
			usage = a.say("flag." + flag.Name)
		}
		flag.Usage = usage
	})
	for _, below := range cmd.Commands() {
		if !below.Hidden {
			a.describe(below)
		}
	}
}

// choiceLines lists the words that a flag takes, a few to a line.
func choiceLines(flag *pflag.Flag) string {
	var lines []string
	for words := range slices.Chunk(strings.Split(flag.Value.Type(), "|"), 6) {
		lines = append(lines, strings.Join(words, ", "))
	}
	return strings.Join(lines, ",\n")
}

func (a *app) help(cmd *cobra.Command, _ []string) {
	a.describe(cmd.Root())
	page := terminal.NewPage(a.stdout, inColour(a.stdout))
	paragraph := func(indent, text string) {
		for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
			page.Line(terminal.Plain, strings.TrimRight(indent+line, " "))
		}
	}
	paragraph("", cmd.Long)

	if cmd.HasParent() {
		page.Heading(a.say("cli.usage"))
		paragraph("  ", "drawhall "+cmd.Use)
	} else {
		page.Heading(a.say("cli.commands"))
		commands := terminal.Grid{Indent: 2, Columns: make([]terminal.Column, 2)}
		for _, below := range cmd.Commands() {
			if below.IsAvailableCommand() {
				commands.Add(below.Name(), below.Short)
			}
		}
		page.Grid(commands)
	}
	if cmd.Example != "" {
		page.Heading(a.say("cli.examples"))
		paragraph("  ", cmd.Example)
	}
	page.Heading(a.say("cli.flags"))
	page.Grid(flagGrid(cmd))
}

// flagGrid lists a command's flags in the order in which they were added. As
// in package flag, a word in back quotes names the flag's value; here it comes
// first, and is not repeated in the sentence.
func flagGrid(cmd *cobra.Command) terminal.Grid {
	const widest = 28
	grid := terminal.Grid{Indent: 2, Columns: make([]terminal.Column, 2)}
	cmd.Flags().SortFlags = false
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		value, _ := pflag.UnquoteUsage(flag)
		name := strings.TrimSpace("--" + flag.Name + " " + value)
		if flag.Shorthand != "" {
			name = "-" + flag.Shorthand + ", " + name
		}
		text := strings.TrimPrefix(flag.Usage, "`"+value+"` ")
		if len(name) > widest {
			name = "--" + flag.Name + " ..."
			if words := strings.Split(value, "|"); slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
				text = strings.Join(words, ", ") + ":\n" + text
			}
		}
		for line := range strings.SplitSeq(text, "\n") {
			grid.Add(name, line)
			name = ""
		}
	})
	return grid
}

func (a *app) completionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "completion bash|zsh|fish|powershell",
		Example: `source <(drawhall completion bash)
drawhall completion zsh > "${fpath[1]}/_drawhall"
drawhall completion fish > ~/.config/fish/completions/drawhall.fish
drawhall completion powershell | Out-String | Invoke-Expression`,
		Args:      operands(1, 1),
		ValidArgs: []string{"bash", "zsh", "fish", "powershell"},
		RunE: func(cmd *cobra.Command, args []string) error {
			switch root := cmd.Root(); args[0] {
			case "bash":
				return root.GenBashCompletionV2(a.stdout, true)
			case "zsh":
				return root.GenZshCompletion(a.stdout)
			case "fish":
				return root.GenFishCompletion(a.stdout, true)
			case "powershell":
				return root.GenPowerShellCompletionWithDesc(a.stdout)
			}
			return usage("common.not_a_choice", "value", args[0], "choices", strings.Join(cmd.ValidArgs, ", "))
		},
	}
}
