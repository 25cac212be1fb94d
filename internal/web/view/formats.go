package view

import (
	"context"
	"slices"
	"sync"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// ScoringName words a format that is built in. Any other is shown as it was stated.
func ScoringName(ctx context.Context, format badminton.Format) string {
	name := format.String()
	if slices.Contains(badminton.FormatNames(), name) {
		return ui.Say(ctx, "rules_page.scoring."+name)
	}
	switch {
	case !isBuiltIn(format):
		return name
	case format.Games == 1:
		return ui.Say(ctx, "rules_page.one_game", "target", format.Target)
	case format.Decider.Target > 0:
		return ui.Say(ctx, "rules_page.best_of_with_decider", "sets", format.Games, "target", format.Target, "last", format.Decider.Target)
	}
	return ui.Say(ctx, "rules_page.best_of", "sets", format.Games, "target", format.Target)
}

// isBuiltIn reports whether a rulebook has the format, perhaps over more sets.
func isBuiltIn(format badminton.Format) bool {
	for known := range builtInFormats() {
		known.Games = format.Games
		if format.Games == 1 && format.Decider == (badminton.Decider{}) {
			known.Decider = format.Decider
		}
		if known == format && format.Games%2 == 1 {
			return true
		}
	}
	return builtInFormats()[format]
}

var builtInFormats = sync.OnceValue(func() map[badminton.Format]bool {
	formats := map[badminton.Format]bool{}
	for _, name := range settings.Names() {
		formats[settings.Book(name).Notation.Scoring] = true
	}
	return formats
})

// FormatName words the format of a match, if its event has several.
func (e *Event) FormatName(ctx context.Context, m *event.Match) string {
	if e.Rules.Book.Notation.Others() == nil {
		return ""
	}
	return ScoringName(ctx, e.NotationOf(m).Scoring)
}

// ScopeName words the matches that have a format of their own.
func ScopeName(ctx context.Context, s event.Scope) string {
	var names []string
	add := func(applies bool, name phrase.Phrase) {
		if applies {
			names = append(names, ui.Sentence(ctx, name))
		}
	}
	round := phrase.New("drawn.round", "round", s.Round)
	if s.Width > 0 {
		round = knockout.RoundName(s.Width)
	}
	if s.From {
		round = phrase.New("rules_page.from_round", "round", round)
	}
	add(s.Stage > 0, phrase.New("rules_page.in_stage", "stage", s.Stage))
	add(s.Groups, phrase.New("view.groups"))
	add(s.Knockout, phrase.New("standings.system.knockout"))
	add(s.Part != "", phrase.New("rules_page.part."+string(s.Part)))
	add(s.Width > 0 || s.Round > 0, round)
	return Join(names...)
}
