package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const (
	project = "../.."
	prompt  = "scorer: "
)

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```")
	shellWord    = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
	prompted     = regexp.MustCompile(`(?m)^` + prompt + `(.*)$`)
	link         = regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)
)

// TestManual runs the commands of every console block in the README and the
// manual, each page in a folder of its own with a copy of the samples. What a
// command prints must be what stands under it, where a line "..." skips any.
func TestManual(t *testing.T) {
	t.Setenv("LC_ALL", "en_GB.UTF-8")
	root, _ := filepath.Abs(project)
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	for _, path := range append(pages, filepath.Join(root, "README.md")) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			page, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			t.Chdir(t.TempDir())
			if err := os.CopyFS("samples", os.DirFS(filepath.Join(root, "samples"))); err != nil {
				t.Fatal(err)
			}
			played := consoleBlock.ReplaceAllStringFunc(string(page), func(block string) string { return play(t, block) })
			if *update && played != string(page) {
				if err := os.WriteFile(path, []byte(played), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			for _, target := range link.FindAllStringSubmatch(string(page), -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(path), target[1])); err != nil {
					t.Errorf("a link leads nowhere: %v", err)
				}
			}
		})
	}
}

// play runs a block, and returns it with what its commands really print.
func play(t *testing.T, block string) string {
	steps := strings.Split(strings.TrimSuffix(block, "\n```"), "\n$ ")
	for i, step := range steps[1:] {
		command, want, _ := strings.Cut(step, "\n")
		got := strings.TrimRight(runLine(t, command, want), "\n")
		pattern := strings.ReplaceAll("\n"+regexp.QuoteMeta(strings.TrimRight(want, "\n")), "\n"+`\.\.\.`, `(?s:\n.*)?`)
		if regexp.MustCompile("^" + pattern + "$").MatchString("\n" + got) {
			continue
		}
		if !*update || strings.Contains(want+"\n", "...\n") {
			t.Errorf("$ %s\nprints\n%s\nand the page has\n%s", command, got, want)
			continue
		}
		steps[i+1] = strings.TrimRight(command+"\n"+got, "\n")
	}
	return strings.Join(steps, "\n$ ") + "\n```"
}

// runLine stands in for a shell that knows quotes, cat and "< FILE". What the
// transcript has after a prompt is typed in.
func runLine(t *testing.T, line, transcript string) string {
	words := shellWord.FindAllString(strings.Replace(line, "go run ./cmd/drawhall", "drawhall", 1), -1)
	for i, word := range words {
		if word[0] == '\'' || word[0] == '"' {
			words[i] = word[1 : len(word)-1]
		}
	}
	var stdin []byte
	if last := len(words) - 1; words[0] == "cat" || last > 1 && words[last-1] == "<" {
		var err error
		if stdin, err = os.ReadFile(words[last]); err != nil {
			t.Fatal(err)
		}
		if words[0] == "cat" {
			return string(stdin)
		}
		words = words[:last-1]
	}
	if words[0] != "drawhall" {
		t.Fatalf("cannot run %q", line)
	}
	typed := prompted.FindAllStringSubmatch(transcript, -1)
	for _, answer := range typed {
		stdin = append(stdin, answer[1]+"\n"...)
	}
	var out strings.Builder
	Main(words[1:], bytes.NewReader(stdin), &out, &out)
	shown, parts := "", strings.Split(out.String(), prompt)
	for i, part := range parts {
		if shown += part; i < len(typed) && i < len(parts)-1 {
			shown += prompt + typed[i][1] + "\n"
		}
	}
	return shown
}
