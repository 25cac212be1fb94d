package intake

import (
	"hash/maphash"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/drawhall/drawhall/internal/event"
)

// warnOfSpellings finds names that may be one entry spelled in two ways. Each
// name is filed under a few hashes that a likeness shares, so the work grows
// with the number of names, not of pairs. Two entries that meet, or play in the
// same round, are two whatever their names.
func warnOfSpellings(e *event.Event, r *report) {
	seed := maphash.MakeSeed()
	filed := make(map[uint64]event.EntryID, 8*len(e.Entries))
	var diary *diary
	for _, entry := range e.Entries {
		warned := false
		// Among mere entrants, "Ivanov" and "Ivanova" are no surprise.
		for _, key := range likenesses(entry.Name, len(e.Matches) > 0) {
			hash := maphash.String(seed, key)
			other := filed[hash]
			filed[hash] = entry.ID
			if other == event.Nobody || other == entry.ID || warned {
				continue
			}
			if diary == nil {
				diary = newDiary(e)
			}
			if first := e.Entry(other); !diary.apart(other, entry.ID) && !differ(first, &entry) {
				warned = true
				r.warnings.Add(entry.Place, "intake.two_spellings", "name", entry.Name, "other", first.Name, "line", first.Place.Line)
			}
		}
	}
}

// differ reports whether the file itself tells two entries apart.
func differ(a, b *event.Entry) bool {
	p, q := a.People[0], b.People[0]
	return p.Tag != "" && q.Tag != "" && p.Tag != q.Tag || p.FideID != "" && q.FideID != "" && p.FideID != q.FideID
}

// likenesses returns keys that other spellings of name share: its words in any
// order, without case, accents or "FC"; the same with a given name cut to its
// initial; and, for slips, with each letter of a longer word left out in turn.
func likenesses(name string, slips bool) []string {
	if len(name) > 4*maxName {
		return nil
	}
	words := plainWords(name)
	joined := strings.Join(words, "")
	keys := []string{joined}
	if sorted := slices.Sorted(slices.Values(words)); !slices.Equal(sorted, words) && !strings.ContainsAny(name, "0123456789") {
		keys = append(keys, strings.Join(sorted, ""))
	}
	if joined == "" || !slips {
		return keys[:min(len(joined), len(keys))]
	}
	if surname, given, ok := strings.Cut(name, ","); ok {
		if initial, size := utf8.DecodeRuneInString(strings.TrimSpace(given)); size > 0 {
			keys = append(keys, strings.ToLower(surname+","+string(initial)))
		}
	}
	start := 0
	for _, word := range words {
		if utf8.RuneCountInString(word) >= 4 {
			for i, letter := range word {
				if !unicode.IsDigit(letter) {
					keys = append(keys, joined[:start+i]+joined[start+i+utf8.RuneLen(letter):])
				}
			}
		}
		start += len(word)
	}
	return keys
}

func plainWords(name string) []string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case r >= utf8.RuneSelf && unicode.Is(unicode.Inherited, r): // accents, but not Thai vowels
			return -1
		case unicode.IsLetter(r), unicode.IsDigit(r), unicode.IsMark(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, norm.NFD.String(name))
	return slices.DeleteFunc(strings.Fields(plain), func(word string) bool { return word == "fc" || word == "afc" || word == "фк" })
}

// A diary holds the matches of each entry.
type diary struct {
	event   *event.Event
	matches [][]int
}

func newDiary(e *event.Event) *diary {
	d := &diary{e, make([][]int, len(e.Entries)+1)}
	for i := range e.Matches {
		for _, id := range e.Matches[i].Sides {
			d.matches[id] = append(d.matches[id], i)
		}
	}
	return d
}

// apart reports whether two entries meet, or both play in some round.
func (d *diary) apart(a, b event.EntryID) bool {
	rounds := map[turn]bool{}
	for _, id := range [...]event.EntryID{a, b} {
		for _, i := range d.matches[id] {
			m := &d.event.Matches[i]
			switch when := (turn{stage: m.Stage, round: m.Round}); {
			case id == a && slices.Contains(m.Sides[:], b), id == b && rounds[when] && !m.IsBye():
				return true
			case id == a && m.Round > 0 && !m.IsBye():
				rounds[when] = true
			}
		}
	}
	return false
}
