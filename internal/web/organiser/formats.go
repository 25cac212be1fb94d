package organiser

import (
	"context"
	"slices"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// maxFormatRows bounds the rows that are read of a form.
const maxFormatRows = 40

// lastFormatRow returns the last row of [formatRows] that names matches, or 0.
func lastFormatRow(f *ui.Form) (last int) {
	for row := 1; row <= maxFormatRows; row++ {
		if f.Text(ui.Row("matches", row)) != "" {
			last = row
		}
	}
	return last
}

// scopeOptions offers the usual sets of matches, and whichever is in use.
func scopeOptions(ctx context.Context, current string) []ui.Option {
	scopes := []event.Scope{{Groups: true}, {Knockout: true}}
	for width := 16; width > 1; width /= 2 {
		scopes = append(scopes, event.Scope{From: true, Width: width})
	}
	scopes = append(scopes, event.Scope{Width: 1})
	for _, part := range event.Parts {
		if part != event.MainDraw {
			scopes = append(scopes, event.Scope{Part: part})
		}
	}
	for stage := 1; stage <= 3; stage++ {
		scopes = append(scopes, event.Scope{Stage: stage})
	}
	if own, err := event.ParseScope(current); err == nil && !slices.Contains(scopes, own) {
		scopes = append(scopes, own)
	}
	options := []ui.Option{{Label: ui.Say(ctx, "rules_page.which_matches")}}
	for _, scope := range scopes {
		options = append(options, ui.Option{Value: scope.String(), Label: view.ScopeName(ctx, scope)})
	}
	return options
}

// scoringOptions offers the formats of the sport that the form has chosen, and whichever is in use.
func scoringOptions(ctx context.Context, f *ui.Form, current string) []ui.Option {
	chosen := f.Text("rules")
	if chosen == anotherBook {
		chosen = f.Text("rulebook")
	}
	if !slices.Contains(settings.Names(), chosen) || !settings.Book(chosen).Notation.Traits().Sets {
		chosen = presets[0].name // a card may still be changed to it
	}
	formats := formatsOf(settings.Book(chosen).Notation.Traits())
	if own, err := badminton.ParseFormat(current); err == nil && !slices.Contains(formats, own) {
		formats = append(formats, own)
	}
	options := []ui.Option{{Label: ui.Say(ctx, "rules_page.which_format")}}
	for _, format := range formats {
		options = append(options, ui.Option{Value: format.String(), Label: view.ScoringName(ctx, format)})
	}
	return options
}

// formatsOf returns those of a sport's rulebooks. If they are few, it adds the same over fewer sets.
func formatsOf(of *sport.Traits) (formats []badminton.Format) {
	const few = 3
	for _, name := range settings.Names() {
		if n := settings.Book(name).Notation; n.Traits() == of && !slices.Contains(formats, n.Scoring) {
			formats = append(formats, n.Scoring)
		}
	}
	if len(formats) > few {
		return formats
	}
	for games := formats[0].Games - 2; games >= 1; games -= 2 {
		shorter := formats[0]
		shorter.Games = games
		if games == 1 {
			shorter.Decider = badminton.Decider{}
		}
		if shorter.Validate() == nil && !slices.Contains(formats, shorter) {
			formats = append(formats, shorter)
		}
	}
	return formats
}
