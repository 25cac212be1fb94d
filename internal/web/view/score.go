package view

import (
	"context"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/ranking"
	"github.com/drawhall/drawhall/internal/rules/notation"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// A figure is one number of a side's score: a game's points, goals, or a share
// of a game of chess.
type figure struct {
	text   string
	higher bool // than the other side's
}

func figures(sport notation.Sport, r *event.Result, side event.Side) []figure {
	var all []figure
	add := func(score [2]int, form string) {
		all = append(all, figure{strings.Replace(form, "#", strconv.Itoa(score[side]), 1), score[side] > score[side.Other()]})
	}
	switch outcome := r.Outcomes[side]; {
	case !r.IsFinal() || outcome == 0:
	case sport == notation.Chess && (r.Kind == event.Forfeit || r.Kind == event.Withdrawal):
		return []figure{{[...]string{event.Loss: "−", event.Draw: "=", event.Win: "+"}[outcome], outcome == event.Win}}
	case sport == notation.Chess:
		return []figure{{[...]string{event.Loss: "0", event.Draw: "½", event.Win: "1"}[outcome], outcome == event.Win}}
	case sport == notation.Goals && r.Kind != event.Bye:
		add(r.Score, "#")
	}
	for _, game := range r.Games {
		add(game, "#")
	}
	if r.ShootOut != [2]int{} {
		add(r.ShootOut, "(#)")
	}
	return all
}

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
	home, away := figures(e.Sport(), &r, event.Home), figures(e.Sport(), &r, event.Away)
	scores := make([]string, min(len(home), len(away)))
	for i := range scores {
		scores[i] = strings.TrimSuffix(home[i].text, ")") + "–" + strings.TrimPrefix(away[i].text, "(")
	}
	return Join(strings.Replace(strings.Replace(strings.Join(scores, " "), "–−", "/−", 1), "–+", "/+", 1), remark(ctx, &r))
}

// Court names where a match is played.
func (e *Event) Court(ctx context.Context, m *event.Match) string {
	return CourtName(ctx, e.Sport(), m.Court)
}

// CourtName gives "Court 3" for a number or a letter, and any longer name as it is.
func CourtName(ctx context.Context, sport notation.Sport, court string) string {
	if court == "" || utf8.RuneCountInString(court) > 2 {
		return court
	}
	return ui.Say(ctx, "view.court."+string(sport), "name", court)
}

// SideName says what being a side means, where it means anything: "White", "Away".
func (e *Event) SideName(ctx context.Context, m *event.Match, side event.Side) string {
	if m.NoColours || e.Sport() == notation.Badminton {
		return ""
	}
	return ui.Say(ctx, "view.side."+string(e.Sport())+[...]string{event.Home: ".home", event.Away: ".away"}[side])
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
