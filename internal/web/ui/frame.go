// Package ui is what every page of the web desk is made of: the layout, forms,
// notices, and words and dates in the reader's language.
//
// A component takes text that is already worded, and escapes it. What needs no
// logic is plain HTML with a class: see the files of assets/style.
package ui

import (
	"context"
	"net/url"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/phrase"
)

// A Frame is what components know of the request that they answer.
type Frame struct {
	Language *locale.Language
	Here     url.URL   // the page's path and query, good for a GET
	Account  string    // the name of whoever is signed in
	Notice   string    // confirms what was just done
	Posted   *Form     // the form that was sent, if any
	Question *Question // if that form waits to be confirmed
	Live     *Live     // if the page keeps itself up to date
}

type frameKey struct{}

// WithFrame returns the context in which components are rendered.
func WithFrame(ctx context.Context, frame *Frame) context.Context {
	return context.WithValue(ctx, frameKey{}, frame)
}

// FrameOf returns the frame that [WithFrame] gave ctx.
func FrameOf(ctx context.Context) *Frame { return ctx.Value(frameKey{}).(*Frame) }

// Say words a phrase made from the arguments of [phrase.New].
func Say(ctx context.Context, code string, args ...any) string {
	return Word(ctx, phrase.New(code, args...))
}

// Word puts p into the reader's language.
func Word(ctx context.Context, p phrase.Phrase) string { return FrameOf(ctx).Language.Word(p) }

// Sentence is like [Word] for a phrase that is to stand alone. The messages of
// faults are written to follow a place, and so start with a small letter.
func Sentence(ctx context.Context, p phrase.Phrase) string { return capital(Word(ctx, p)) }

// Fault words f as a sentence, after its line if it has one.
func Fault(ctx context.Context, f fault.Fault) string {
	if f.Place.Line > 0 {
		return Say(ctx, "web.at_line", "line", f.Place.Line, "text", f.Phrase)
	}
	return Sentence(ctx, f.Phrase)
}

func capital(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return string(text[0]-'a'+'A') + text[1:]
}

// in gives the address of the same page in another language.
func (f *Frame) in(language *locale.Language) string {
	address, query := f.Here, f.Here.Query()
	query.Set("lang", language.Tag)
	address.RawQuery = query.Encode()
	return address.RequestURI()
}
