package outlook_test

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/outlook"
	"github.com/drawhall/drawhall/internal/sport"
)

// agrees reports whether a sentence is true of the reader's world, in which the
// entry is within its goal, tied across the line, or neither.
func (r *reader) agrees(needs *outlook.Needs, s outlook.Sentence, within, tied bool) bool {
	words := strings.Split(s.Says.Code, ".")
	if words[1] == "after" {
		side := event.Side(slices.Index(r.Report.Event.Matches[needs.Match].Sides[:], needs.Entry))
		own := func(by phrase.Phrase) bool {
			return either(inner(s.Says, "own"), func(p phrase.Phrase) bool {
				return r.ended(strings.TrimPrefix(p.Code, "outlook.own."), p, by, needs.Match, side)
			})
		}
		if !own(phrase.Phrase{}) {
			return true
		}
		if words[2] == "enough_by" {
			return within == own(inner(s.Says, "by"))
		}
	}
	when := func() bool {
		if len(s.Cases) > 0 {
			return slices.ContainsFunc(s.Cases, r.holds)
		}
		return r.holds(inner(s.Says, "when"))
	}
	switch words[len(words)-1] {
	case "enough":
		return within
	case "not_enough":
		return !within && !tied
	case "enough_if":
		return within == when()
	case "enough_unless":
		return within != when()
	case "example":
		return within || !when()
	case "counterexample":
		return !within || !when()
	case "tied":
		return tied
	case "tied_if":
		return tied == when()
	case "tied_only_if":
		return !within && tied == when()
	case "tied_otherwise":
		return within || tied
	case "tied_at_best":
		return !within
	case "total_enough":
		return within || r.total(needs.Entry) < wanted(s)
	case "total_needed":
		return !within && !tied || r.total(needs.Entry) >= wanted(s)
	case "next", "counted", "tied_possible": // no one world can gainsay these
		return true
	}
	return false
}

func (r *reader) total(entry event.EntryID) (total event.Points) {
	scale := r.book.SortScale()
	for match, result := range r.results {
		if side := slices.Index(r.Report.Event.Matches[match].Sides[:], entry); side >= 0 {
			total += scale.Of(result, event.Side(side))
		}
	}
	return total
}

func wanted(s outlook.Sentence) event.Points {
	count := inner(s.Says, "amount").Arg("count")
	if whole, ok := count.(int); ok {
		return event.Whole(whole)
	}
	return count.(event.Points)
}

// row returns the row of the needs that a world belongs to.
func (r *reader) row(needs *outlook.Needs) int {
	if needs.Match < 0 {
		return 0
	}
	outcome, score, _ := r.result(needs.Match, event.Side(slices.Index(r.Report.Event.Matches[needs.Match].Sides[:], needs.Entry)))
	return slices.IndexFunc(needs.Rows, func(row outlook.Row) bool { return row.Own == score || outcomes[row.Own] == outcome })
}

func TestEverySentenceIsTrueOfEveryResult(t *testing.T) {
	const combinations = 3000
	rapid.Check(t, func(t *rapid.T) {
		p := drawPuzzle(t, combinations)
		table := p.Places(background, outlook.Effort{})[0]
		for seat, prospect := range table.Prospects {
			// A place that is still open, if there is one.
			top := rapid.IntRange(prospect.Best.Bound, max(prospect.Worst.Bound-1, prospect.Best.Bound)).Draw(t, "top")
			needs := must(p.Needs(background, prospect.Entry, top, outlook.Effort{}))(t)
			for _, l := range locale.All {
				if text := told(l, needs); strings.Contains(text, "outlook.") || strings.Contains(text, "<no value>") {
					t.Fatalf("%s", text)
				}
			}
			r, seen := reader{puzzle: p, t: t}, make([]outlook.Counts, len(needs.Rows))
			p.each(0, combinations, func(w world) {
				r.world = w
				if r.open == nil {
					r.open = slices.Sorted(maps.Keys(w.results))
				}
				within, tied := w.places[seat][1] <= top, w.places[seat][0] <= top && top < w.places[seat][1]
				count(&seen[r.row(needs)], within, tied)
				for i, s := range needs.Sentences {
					if !r.agrees(needs, s, within, tied) {
						t.Fatalf("%s: sentence %d of %q is untrue of places %v after %s", locale.English.Word(needs.Goal), i+1, told(locale.English, needs), w.places[seat], r.written())
					}
				}
			})
			for i, row := range needs.Rows {
				checkRow(t, p.book.Notation.Sport, row, seen[i])
			}
		}
	})
}

func (r *reader) written() (results []string) {
	for _, match := range r.open {
		results = append(results, r.book.Notation.Write(*r.results[match]))
	}
	return results
}

func count(c *outlook.Counts, within, tied bool) {
	switch {
	case within:
		c.Yes++
	case tied:
		c.Tied++
	default:
		c.No++
	}
}

func checkRow(t failer, played sport.Sport, row outlook.Row, seen outlook.Counts) {
	want := outlook.Sometimes
	switch seen.Yes {
	case 0:
		want = outlook.Never
	case seen.All():
		want = outlook.Always
	}
	moreGoals := played.Traits().Goals && row.Enough == outlook.Sometimes && row.Counts.Margins > 0
	if row.Enough != want && !moreGoals || played == sport.Chess && *row.Counts != seen {
		t.Fatalf("%s is %s enough, with %+v; brute force gives %+v", row.Own, row.Enough, row.Counts, seen)
	}
}

// With few steps, the answers come from the limits and from the points alone.
func TestHastyNeedsAgreeWithExactOnes(t *testing.T) {
	hasty := 0
	rapid.Check(t, func(t *rapid.T) {
		p := drawPuzzle(t, 3000)
		for _, prospect := range p.Places(background, outlook.Effort{})[0].Prospects {
			top := rapid.IntRange(prospect.Best.Bound, prospect.Worst.Bound).Draw(t, "top")
			exact := must(p.Needs(background, prospect.Entry, top, outlook.Effort{}))(t)
			needs := must(p.Needs(background, prospect.Entry, top, outlook.Effort{Steps: int(math.Exp2(rapid.Float64Range(0, 10).Draw(t, "steps")))}))(t)
			for i, row := range needs.Rows {
				if row.Counts == nil && row.Enough != outlook.Unknown {
					hasty++
				}
				if row.Enough != outlook.Unknown && row.Enough != exact.Rows[i].Enough || row.Enough == outlook.Unknown && needs.Proved {
					t.Fatalf("%s is %s enough, and in full %s", row.Own, row.Enough, exact.Rows[i].Enough)
				}
			}
			if text := told(locale.English, needs); strings.Contains(text, "outlook.") {
				t.Fatalf("%s", text)
			}
		}
	})
	if hasty == 0 {
		t.Error("every answer was enumerated")
	}
}

// The points alone may settle a row for which the search had too few steps.
func TestHastyNeedsAreWholeSentences(t *testing.T) {
	o := season("chess; system=swiss", 8, 1, 1, 1).look(t, outlook.Options{})
	for i := range 8 * 8 * 12 {
		needs := must(o.Needs(background, event.EntryID(1+i%8), 1+i/8%8, outlook.Effort{Steps: 1 + i/64}))(t)
		if text := told(locale.English, needs); strings.Contains(text, "outlook.") {
			t.Fatal(text)
		}
	}
}
