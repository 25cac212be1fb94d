package view

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/ranking"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// remark says what the score does not, if anything.
func remark(ctx context.Context, r *event.Result) string {
	switch {
	case r.Disqualified:
		return ui.Say(ctx, "view.disqualified")
	case r.ShootOut != [2]int{}:
		return ui.Say(ctx, "view.shoot_out")
	case r.Decider != [2]event.Outcome{}:
		return ui.Say(ctx, "view.decider")
	case r.Kind == event.Pending, r.Kind == event.Played, r.Kind >= event.Bye:
		return ""
	}
	kind, _ := r.Kind.MarshalText()
	return ui.Say(ctx, "view.kind."+string(kind))
}

// ResultText gives a result in the reader's language: "21–18 5–11 · Retired".
func (e *Event) ResultText(ctx context.Context, r event.Result) string {
	home, away := e.Figures(&r, event.Home), e.Figures(&r, event.Away)
	scores := make([]string, min(len(home), len(away)))
	for i := range scores {
		scores[i] = strings.TrimSuffix(home[i].Text, ")") + "–" + strings.TrimPrefix(away[i].Text, "(")
		if points := home[i].TieBreak + "–" + away[i].TieBreak; points != "–" {
			scores[i] += "(" + strings.Trim(points, "–") + ")"
		}
	}
	return Join(strings.Replace(strings.Replace(strings.Join(scores, " "), "–−", "/−", 1), "–+", "/+", 1), remark(ctx, &r))
}

// Court names where a match is played.
func (e *Event) Court(ctx context.Context, m *event.Match) string {
	return CourtName(ctx, e.Sport().Traits().Court, m.Court)
}

// CourtName gives "Court 3" for a number or a letter, and any longer name as it is.
// word is a sport's word for a court.
func CourtName(ctx context.Context, word, court string) string {
	if court == "" || utf8.RuneCountInString(court) > 2 {
		return court
	}
	return ui.Say(ctx, "view.court."+word, "name", court)
}

// SideName says what being a side means, where it means anything: "White", "Away".
func (e *Event) SideName(ctx context.Context, m *event.Match, side event.Side) string {
	switch traits := e.Sport().Traits(); {
	case m.NoColours:
	case traits.Colours && isBlack(m, side):
		return ui.Say(ctx, "view.side.black")
	case traits.Colours:
		return ui.Say(ctx, "view.side.white")
	case traits.HomeAndAway:
		return ui.Say(ctx, "view.side."+[...]string{"home", "away"}[side])
	}
	return ""
}

// Handicap says how many stones Black is given in a game of Go, if any.
func Handicap(ctx context.Context, m *event.Match) string {
	if m.Handicap == 0 {
		return ""
	}
	return ui.Say(ctx, "view.handicap", "count", m.Handicap)
}

// When gives a match's day and time, as far as they are known.
func When(ctx context.Context, m *event.Match) string {
	return strings.TrimSpace(ui.Day(ctx, m.Date) + " " + ui.Clock(ctx, m.Time))
}

// Setting says where in its event a match belongs: "Group A · Round 2".
func (f Fixture) Setting(ctx context.Context) string {
	stage := ""
	if s := f.Event.Stages[f.Stage-1]; s.Traits().SettlesTie {
		stage = s.Title(ctx)
	}
	return Join(stage, ranking.GroupTitle(f.Group, words(ctx)), ui.Sentence(ctx, f.Title))
}

// Join puts a dot between the parts that are not empty.
func Join(parts ...string) (line string) {
	for _, part := range parts {
		if line != "" && part != "" {
			line += " · "
		}
		line += part
	}
	return line
}
