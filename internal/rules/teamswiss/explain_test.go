package teamswiss

import (
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/phrase"
)

func plain(teams []*team) (list []Team) {
	for _, x := range teams {
		list = append(list, *x.Team)
	}
	return list
}

// against lists a bracket's pairings, and names what the best in which two teams meet loses on.
func (l literal) against(b *bracket, x, y Team) phrase.Phrase {
	var best, forced []int
	pairings(plain(b.teams), nil, func(pairs []pair) bool {
		counts := l.counts(pairs, plain(b.upfloaters))
		if best == nil || slices.Compare(counts, best) < 0 {
			best = counts
		}
		meet := slices.ContainsFunc(pairs, func(p pair) bool { return len(minus(p[:], x, y)) == 0 })
		if meet && (forced == nil || slices.Compare(counts, forced) < 0) {
			forced = counts
		}
		return true
	})
	if forced == nil {
		return rematch.reason()
	}
	for i := range best {
		if best[i] != forced[i] {
			return pairCriteria[i].reason("is", best[i], "would", forced[i])
		}
	}
	return phrase.Phrase{}
}

// againstPlain names what the plain set of upfloaters loses on, or nothing if it does not lose.
func (l literal) againstPlain(b *bracket) objection {
	lower, chosen := plain(b.lower), plain(b.upfloaters)
	set := lower[:len(b.residents)%2]
	switch {
	case !canPair(slices.Concat(plain(b.residents), set)):
		return rematch
	case !canPair(minus(lower, set...)):
		return restUnpairable
	case failsC6(lower, set) > failsC6(lower, chosen):
		return nextUnpairable
	case l.floaters(set...) > l.floaters(chosen...):
		return floatsUpAgain
	}
	return noObjection
}

func checkReasons(t *testing.T, l literal, b *bracket) {
	set := b.lower[:len(b.residents)%2]
	if !slices.Equal(set, b.upfloaters) && b.objectToPlain(set) != l.againstPlain(b) {
		t.Errorf("against the plain upfloaters: got %q, want %q", b.objectToPlain(set), l.againstPlain(b))
	}
	half := len(b.teams) / 2
	for v, x := range b.teams[:half] {
		y := b.teams[v+half]
		got, want := b.objectToPair(x, y), l.against(b, *x.Team, *y.Team)
		if locale.English.Word(got) != locale.English.Word(want) {
			t.Errorf("against %s - %s: got %v, want %v", x.Name, y.Name, got, want)
		}
	}
}

func TestReasonsEqualTheLiteralReading(t *testing.T) {
	eachRound(t, func(_ []Team, o Options, r *Round) {
		if r == nil || o.Round == 1 && len(r.teams) > 10 { // one large bracket takes long to list
			return
		}
		for _, b := range r.brackets {
			checkReasons(t, literal{o}, b)
		}
	})
}

func TestEveryTeamIsToldWhyInEveryLanguage(t *testing.T) {
	sentences := map[string]bool{}
	eachRound(t, func(teams []Team, _ Options, r *Round) {
		if r == nil {
			return
		}
		for _, x := range teams {
			reasons := r.Explain(x.ID)
			if !slices.ContainsFunc(reasons, func(p phrase.Phrase) bool { return p.Code == "teamswiss.why.match" || p.Code == "teamswiss.why.bye" }) {
				t.Errorf("%s is told neither its match nor its bye", x.Name)
			}
			for _, language := range locale.All {
				for _, reason := range reasons {
					sentences[language.Word(reason)] = true
				}
			}
		}
	})
	for sentence := range sentences {
		if strings.Contains(sentence, "teamswiss.") || strings.Contains(sentence, "<no value>") {
			t.Errorf("unworded: %s", sentence)
		}
	}
}
