package site

import (
	"context"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// EventLine says what is played in an event, and by how many.
func EventLine(ctx context.Context, e *tournament.Event) string {
	return view.Join(ui.Word(ctx, FieldSize(e)), RulebookName(ctx, e.Rules.Book.Name, e.Rules.Book.Notation))
}

// FieldSize counts an event's entries by what they are: "16 pairs".
func FieldSize(e *tournament.Event) phrase.Phrase {
	entries, kind := Fielded(e), "players"
	switch {
	case len(entries) == 0:
		kind = "none"
	case len(entries[0].People) == 2:
		kind = "pairs"
	case e.Rules.Book.Notation.Traits().Teams, e.IsOfTeams():
		kind = "teams"
	}
	return phrase.New("public.field."+kind, "count", len(entries))
}

// Fielded returns the entries that take part.
func Fielded(e *tournament.Event) []*event.Entry {
	var entries []*event.Entry
	for i := range e.Entries {
		if entry := &e.Entries[i]; e.IsFielded(entry.ID) {
			entries = append(entries, entry)
		}
	}
	return entries
}

// HasPlayers reports whether an event's entries are players or pairs, and not teams.
func HasPlayers(e *tournament.Event) bool { return !e.Rules.Book.Notation.Traits().Teams }

// isLeague reports whether an event has a tab for its calendar. Any other finds the page from its draw.
func isLeague(e *tournament.Event) bool {
	return !HasPlayers(e) || e.Season.Format != "" || len(e.Wishes) > 0
}

// RulebookName names a rulebook by its sport, and by its scoring or its league.
func RulebookName(ctx context.Context, name string, n sport.Notation) string {
	title := ui.Say(ctx, n.Traits().Code(sport.Title))
	switch _, builtIn := settings.Builtin(name); {
	case name == "go":
		return ui.Say(ctx, "preset.name.go")
	case n.Traits().Sets:
		return view.Join(title, view.ScoringName(ctx, n.Scoring))
	case n.Traits().Goals && builtIn && !isOnlyRulebook(name):
		return view.Join(title, ui.Say(ctx, "rulebook.family."+settings.Family(name)))
	}
	return title
}

// Versus names a match by its sides.
func Versus(ctx context.Context, f view.Fixture) string {
	return f.Event.SideText(ctx, f.Match, event.Home) + " " + ui.Say(ctx, "drawn.versus") + " " + f.Event.SideText(ctx, f.Match, event.Away)
}

// isOnlyRulebook reports whether a built-in rulebook is named after its sport, whose title then says all.
func isOnlyRulebook(name string) bool { return slices.Contains(sport.Names(), name) }

// PointsScale says what each result earns under a rulebook.
func PointsScale(ctx context.Context, book *rulebook.Rulebook) string {
	p := book.Points
	switch {
	case p.CloseWin > 0:
		return ui.Say(ctx, "rules_page.scale_close", "win", p.Win, "loss", p.Loss, "close_win", p.CloseWin, "close_loss", p.CloseLoss)
	case book.Notation.CanDraw():
		return ui.Say(ctx, "rules_page.scale", "win", p.Win, "draw", p.Draw, "loss", p.Loss)
	case p.ForfeitLoss != p.Loss:
		return ui.Say(ctx, "rules_page.scale_forfeit", "win", p.Win, "loss", p.Loss, "forfeit", p.ForfeitLoss)
	}
	return ui.Say(ctx, "rules_page.scale_no_draws", "win", p.Win, "loss", p.Loss)
}
