package cli

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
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
	link         = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	anyBlock     = regexp.MustCompile("(?ms)^```.*?^```")
	pageHeading  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^\pL\pM\pN _-]`)
)

// manual returns the paths of the README and of every page, from the project's root.
func manual(t *testing.T) []string {
	root := os.DirFS(project)
	pages, _ := fs.Glob(root, "docs/*.md")
	deeper, _ := fs.Glob(root, "docs/*/*.md")
	if len(pages) == 0 || len(deeper) == 0 {
		t.Fatal("the manual has moved")
	}
	return slices.Concat(pages, deeper, []string{"README.md"})
}

// prose returns a page without its blocks of code.
func prose(t *testing.T, path string) string {
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return anyBlock.ReplaceAllString(string(page), "")
}

// anchors returns those that GitHub makes of a page's headings.
func anchors(page string) (all []string) {
	for _, heading := range pageHeading.FindAllStringSubmatch(page, -1) {
		all = append(all, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return all
}

func TestManualLinks(t *testing.T) {
	index := prose(t, filepath.Join(project, "docs", "README.md"))
	for _, name := range manual(t) {
		if listed := strings.TrimPrefix(name, "docs/"); listed != "README.md" && !strings.Contains(index, "("+listed+")") {
			t.Errorf("the index lacks %s", name)
		}
		path := filepath.Join(project, name)
		for _, found := range link.FindAllStringSubmatch(prose(t, path), -1) {
			target, anchor := path, found[2]
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(path), found[1])
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(anchors(prose(t, target)), anchor) {
				t.Errorf("%s: %s leads nowhere", name, found[0][1:])
			}
		}
	}
}

// TestManual runs the commands of every console block in the README and the
// manual, each page in a folder of its own with a copy of the samples. What a
// command prints must be what stands under it, where a line "..." skips any.
func TestManual(t *testing.T) {
	t.Setenv("LC_ALL", "en_GB.UTF-8")
	root, _ := filepath.Abs(project)
	for _, name := range manual(t) {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(root, name)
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
		shown += part
		if i < len(typed) && i < len(parts)-1 {
			shown += prompt + typed[i][1] + "\n"
		}
	}
	return shown
}
