package browser

import (
	"slices"
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// say words a message in the visitor's language, so that a test can name
// buttons and labels in either.
func (b *tab) say(code string, args ...any) string { return b.language.Say(code, args...) }

// visit opens a path.
func (b *tab) visit(path string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.url(path)))
	b.settle()
}

// path returns where the visitor is, with the query.
func (b *tab) path() string {
	b.t.Helper()
	return ask[string](b, "path")
}

// click clicks the visible link, button, summary or label with a text: the
// first that has just that text or, failing that, the first that contains it.
// With more texts, it looks in the smallest part of the page that has them too,
// such as a table's row.
func (b *tab) click(text string, near ...string) {
	b.t.Helper()
	at := ask[[2]float64](b, "locate", text, near)
	b.do(chromedp.MouseClickXY(at[0], at[1]))
	b.settle()
}

// fill puts a value into the field with a label, as by pasting. For a select,
// the value is an option's text. Labels are found as by click.
func (b *tab) fill(label, value string, near ...string) {
	b.t.Helper()
	ask[chromedp.Void](b, "fill", label, value, near)
	b.settle()
}

// value returns what the field with a label holds.
func (b *tab) value(label string) string {
	b.t.Helper()
	return ask[string](b, "value", label)
}

// attach chooses a file, such as one from hall.write, in the field with a label.
func (b *tab) attach(label, path string) {
	b.t.Helper()
	b.do(chromedp.SetUploadFiles(chromedp.CSS(ask[string](b, "selector", label)), []string{path}))
	b.settle()
}

// keys types into whatever has the focus: "\t" is Tab and "\r" is Enter.
func (b *tab) keys(keys string) {
	b.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		if len(events) == 3 { // on a real keyboard, a page that takes a key gets no character from it
			events[0].Text = events[1].Text
			events = slices.Delete(events, 1, 2)
		}
		for _, event := range events {
			_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, *event)
			must(b.t, err)
		}
	}
	b.settle()
}

// download saves what the link with a text leads to in the hall's folder, and
// returns its path.
func (b *tab) download(text, name string, near ...string) string {
	b.t.Helper()
	return b.write(name, ask[struct{ Data []byte }](b, "download", text, near).Data)
}

// texts returns the visible text of each element that a CSS selector matches.
func (b *tab) texts(selector string) []string {
	b.t.Helper()
	return ask[[]string](b, "texts", selector)
}

// text is like texts, with a line for each element.
func (b *tab) text(selector string) string {
	b.t.Helper()
	return strings.Join(b.texts(selector), "\n")
}

// see waits until the page shows all of the texts.
func (b *tab) see(texts ...string) {
	b.t.Helper()
	ask[chromedp.Void](b, "see", texts)
}

// miss fails if the page shows any of the texts.
func (b *tab) miss(texts ...string) {
	b.t.Helper()
	shown := b.text("body")
	for _, text := range texts {
		if strings.Contains(shown, text) {
			b.t.Errorf("%s shows %q", b.path(), text)
		}
	}
}

// back presses the browser's back button.
func (b *tab) back() {
	b.t.Helper()
	b.do(chromedp.Evaluate[chromedp.Void](`window.left = true; history.back()`))
	eventually(func() bool {
		arrived, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](`window.left === undefined`))
		return arrived && err == nil
	})
	b.settle()
}

// settle waits for the page that a step has led to, if any, and inspects it.
func (b *tab) settle() {
	b.t.Helper()
	// A form is sent in a task of its own. This one fails if the page goes meanwhile.
	_, _ = chromedp.Run(b.ctx, chromedp.Evaluate[chromedp.Void](`new Promise((go) => setTimeout(go))`, chromedp.EvalAwaitPromise))
	isSending := func() bool {
		busy, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](`document.querySelector("form[aria-busy]") !== null`))
		return busy || err != nil
	}
	if !eventually(func() bool { return !b.loading.Load() && !isSending() && !b.loading.Load() }) {
		b.t.Fatal("the page did not finish loading")
	}
	b.inspect()
}
