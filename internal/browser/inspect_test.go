package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/chromedp/chromedp"
)

// unworded matches a message's code, an argument that was not given, and a
// command-line flag. No code ends as the name of a file or of a host does.
var (
	unworded = regexp.MustCompile(`(?:^|[\s(])([a-z_]{3,}(?:\.[a-z_][\w-]+)+|<no value>|--[a-z][a-z-]+)`)
	fileName = regexp.MustCompile(`\.(csv|xlsx|json|trf|pgn|txt|db|drawhall|test|com)$`)
)

// audited holds the shapes of the pages that axe-core has seen. It is slow, and
// has nothing new to say of the same elements with other names in them. A width
// depends on the names too, so measured has a shape once for each test and language.
var audited, measured sync.Map

// inspect fails the test for whatever no page may have: an error in the
// console, which includes a breach of the content security policy; a message
// that is not worded; more width than the screen; or a serious finding of axe-core.
func (b *tab) inspect() {
	b.t.Helper()
	for _, problem := range b.problems() {
		b.t.Errorf("%s: %s", b.path(), problem)
	}
}

func (b *tab) problems() []string {
	b.t.Helper()
	problems := b.takeComplaints()
	if page := ask[struct{ Words, Shape string }](b, "survey"); page.Shape != "" {
		for _, match := range unworded.FindAllStringSubmatch(page.Words, -1) {
			if !fileName.MatchString(match[1]) {
				problems = append(problems, "not worded for a page: "+match[1])
			}
		}
		if _, seen := measured.LoadOrStore([3]string{b.t.Name(), b.language.Tag, page.Shape}, true); !seen {
			_, seen := audited.LoadOrStore(page.Shape, true)
			problems = append(problems, b.lookAt(!seen)...)
		}
	}
	return problems
}

func (b *tab) takeComplaints() (complaints []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	complaints, b.complaints = b.complaints, nil
	return complaints
}

// lookAt tries the page on both screens and, if it is of a new shape, has it
// audited in light and dark, and saved if that is asked for.
func (b *tab) lookAt(isNew bool) (problems []string) {
	b.t.Helper()
	defer b.emulate(b.screen, "light")
	for _, s := range []screen{phone, laptop} {
		b.emulate(s, "light")
		if wide := ask[string](b, "overflow"); wide != "" {
			problems = append(problems, "wider than a "+s.name+": "+wide)
		}
	}
	if !isNew {
		return problems
	}
	axe, err := os.ReadFile(axePath)
	must(b.t, err)
	b.do(chromedp.Evaluate[chromedp.Void](string(axe)))
	problems = append(problems, ask[[]string](b, "audit", nil)...)
	b.emulate(phone, "dark")
	problems = append(problems, ask[[]string](b, "audit", []string{"color-contrast", "scrollable-region-focusable", "link-name", "button-name"})...)
	b.screenshot(b.text("h1") + " " + b.text(".tabs [aria-current]"))
	return problems
}

var notForFileNames = regexp.MustCompile(`[^\pL\pM\pN]+`)

// screenshot saves the page as it is now in four looks, if DRAWHALL_SHOTS names
// a folder. Each page of a new shape is saved without asking.
func (b *tab) screenshot(name string) {
	b.t.Helper()
	if os.Getenv("DRAWHALL_SHOTS") == "" {
		return
	}
	defer b.emulate(b.screen, "light")
	folder := filepath.Join(os.Getenv("DRAWHALL_SHOTS"), b.t.Name())
	must(b.t, os.MkdirAll(folder, 0o750))
	b.shots++
	name = strings.Trim(notForFileNames.ReplaceAllString(fmt.Sprintf("%.50s", name), "-"), "-")
	for _, s := range []screen{phone, laptop} {
		for _, scheme := range []string{"light", "dark"} {
			b.emulate(s, scheme)
			image, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
			must(b.t, err)
			file := fmt.Sprintf("%s-%02d-%s-%s-%s.png", b.language.Tag, b.shots, name, s.name, scheme)
			must(b.t, os.WriteFile(filepath.Join(folder, file), image, 0o600))
		}
	}
}
