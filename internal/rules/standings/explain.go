package standings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/sport"
)

// Title returns the name of a criterion in the rulebook's sport.
func Title(c *rulebook.Criterion, book *rulebook.Rulebook) phrase.Phrase {
	return about(c, book, "name")
}

// Rule returns the sentence that says what a criterion compares.
func Rule(c *rulebook.Criterion, book *rulebook.Rulebook) phrase.Phrase {
	return about(c, book, "rule")
}

func about(c *rulebook.Criterion, book *rulebook.Rulebook, part string) phrase.Phrase {
	name := string(c.Name)
	if own, ok := strings.CutPrefix(name, rulebook.OtherPrefix); ok {
		return phrase.New("criterion.OTHER."+part, "name", strings.ToLower(own))
	}
	return phrase.New("criterion." + name + Variant(c, book.Notation.Traits()) + "." + part)
}

// Variant returns what follows a criterion's name in the codes of its messages,
// where a sport has its own word for what the criterion counts: "-sets".
func Variant(c *rulebook.Criterion, traits *sport.Traits) string {
	switch {
	case c.Is(rulebook.Meeting):
	case c.Is(rulebook.NeedsScores) && traits.Sets:
		return "-" + traits.Set + "s"
	case c.Is(rulebook.NeedsScores) && traits.Goals && traits.Point != "goal" && !c.Is(rulebook.Ratio),
		c.Is(rulebook.NeedsRallies) && traits.Sets && traits.Point != "point":
		return "-" + traits.Point + "s"
	}
	return ""
}

func (r *Ranker) sayTie(t tie) phrase.Phrase {
	first, last, points := t[0].rank, t[0].rank+len(t)-1, r.shown(t[0], r.sortKey(t[0]))
	if r.book.SortsByWins() && !r.perMatch && points%event.One == 0 {
		return phrase.New("explain.tie_on_wins", "first", first, "last", last, "names", names(t), "count", int(points/event.One))
	}
	return phrase.New("explain.tie", "first", first, "last", last, "names", names(t), "points", points)
}

// step explains a criterion that has just been tried on t.
func (r *Ranker) step(t tie, c *rulebook.Criterion, v verdict, h *history) Step {
	step := Step{Criterion: *c, Entries: ids(t), Rules: r.rules(t, c), Verdict: phrase.New("explain.level")}
	var among []string
	if len(t) < len(h.ties[h.at].Entries) {
		among = names(t)
	}
	step.Title = phrase.New("explain.step", "criterion", Title(c, r.book), "clause", r.clause(c), "names", among)
	switch {
	case v == notYet:
		step.Verdict = phrase.New("explain.not_yet")
	case v == missing:
		step.Verdict = phrase.New("explain.missing")
	case v == noRatings:
		step.Verdict = phrase.New("explain.no_ratings")
	case v == noRubbers:
		step.Verdict = phrase.New("teams.explain.no_rubbers")
	case v == unequal:
		step.Verdict = phrase.New("teams.explain.unequal")
	case c.Is(rulebook.ByBoard):
		for _, p := range t {
			step.Workings = append(step.Workings, r.boardsWorking(p, c))
		}
	case c.Name == rulebook.DirectEncounter, c.Is(rulebook.Extended):
		step.MiniTable = h.mini
		if !h.allMet {
			step.Rules = append(step.Rules, phrase.New("explain.ceilings"))
		}
	case c.Name == rulebook.MiniLeague:
		step.MiniTable = r.miniLeagueTable(t, c)
	default:
		for _, p := range t {
			step.Workings = append(step.Workings, r.working(p, c))
		}
	}
	return step
}

// clause cites where a criterion is laid down.
func (r *Ranker) clause(c *rulebook.Criterion) phrase.Phrase {
	if article := c.Name.Article(); article != "" && r.book.Notation.Traits().FIDE {
		return phrase.New("explain.article", "code", c.Code, "edition", r.book.Edition, "article", article)
	}
	at := slices.IndexFunc(r.criteria, func(listed rulebook.Criterion) bool { return listed.Code == c.Code })
	if at < 0 || c.Code == "" {
		return phrase.Phrase{}
	}
	source := r.book.Source
	if r.book.Notation.Traits().FIDE {
		source = "" // FIDE has no article for it
	}
	return phrase.New("explain.listed", "number", at+1, "source", source)
}

// rules is like [Rules], with what depends on the results.
func (r *Ranker) rules(t tie, c *rulebook.Criterion) []phrase.Phrase {
	rules := Rules(c, r.book)
	if c.Name == rulebook.Koya {
		on, _ := r.on(t[0], c)
		rules = append(rules, phrase.New("explain.koya_threshold", "points", on.koyaThreshold(c)))
	}
	return rules
}

// Rules is like [Rule], with a sentence for each modifier.
func Rules(c *rulebook.Criterion, book *rulebook.Rulebook) []phrase.Phrase {
	rules := []phrase.Phrase{Rule(c, book)}
	note := func(applies bool, code string, args ...any) {
		if applies {
			rules = append(rules, phrase.New(code, args...))
		}
	}
	plain := rulebook.Plain(c.Name)
	note(c.Score != plain.Score, "teams.explain.on_score", "score", phrase.New("teams.score."+string(c.Score)))
	note(c.Is(rulebook.ByBoard) && c.Is(rulebook.Meeting), "teams.explain.own_tie")
	note(c.CutLow > 0 && c.CutHigh == 0, "explain.cut_low", "count", c.CutLow)
	note(c.CutBye, "teams.explain.cut_bye")
	note(c.CutHigh > 0, "explain.cut_both", "count", c.CutHigh)
	note(c.Forfeits, "explain.with_forfeits")
	note(c.OnlyLast, "explain.only_last")
	note(c.Fore, "explain.on_fore")
	note(c.Is(rulebook.LowerFirst) != plain.Is(rulebook.LowerFirst), "explain.reversed")
	note(c.Is(rulebook.NeedsRatings) && book.Unrated > 0, "explain.unrated_as", "rating", book.Unrated)
	return rules
}

func (r *Ranker) encounterTable(t tie, c *rulebook.Criterion, allMet bool) *MiniTable {
	table := &MiniTable{Matches: r.matchesAmong(t, c.Forfeits), Columns: []phrase.Phrase{phrase.New("explain.score")}}
	if !allMet {
		table.Columns = append(table.Columns, phrase.New("explain.ceiling"))
	}
	for _, p := range t {
		row := MiniRow{Entry: p.ID}
		for _, figure := range p.keys[:len(table.Columns)] {
			row.add(divide(figure, fine, event.Hundredth))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// miniLeagueTable shows the figures that were compared, and no later ones.
func (r *Ranker) miniLeagueTable(t tie, c *rulebook.Criterion) *MiniTable {
	table, figures := &MiniTable{Matches: r.matchesAmong(t, true)}, c.Figures[:len(t[0].keys)]
	for i := range figures {
		table.Columns = append(table.Columns, Title(&figures[i], r.book))
	}
	for _, p := range t {
		row := MiniRow{Entry: p.ID}
		for i := range figures {
			if figure := &figures[i]; figure.Is(rulebook.Ratio) {
				row.addRatio(figure, r.ratio(p, figure, true))
			} else {
				row.add(r.among(p, figure, c.OnlyLast))
			}
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (row *MiniRow) add(figure event.Points) {
	row.Figures, row.Texts = append(row.Figures, figure), append(row.Texts, figure.String())
}

func (row *MiniRow) addRatio(c *rulebook.Criterion, ratio Ratio) {
	figure, text := ratio.figure(c.Name), fmt.Sprintf("%d:%d", ratio.Won, ratio.Lost)
	if figure == None {
		figure = 0
	} else {
		text += " = " + FigureText(c, figure)
	}
	row.Figures, row.Texts = append(row.Figures, figure), append(row.Texts, text)
}

func (r *Ranker) matchesAmong(t tie, withForfeits bool) []event.Match {
	var matches []event.Match
	for _, sides := range r.games {
		if g := sides[event.Home]; g != nil && r.met(g, withForfeits) && g.opponent.rank == t[0].rank && sides[event.Away].opponent.rank == t[0].rank {
			matches = append(matches, *g.Match)
		}
	}
	return matches
}
