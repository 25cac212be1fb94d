package intake

import (
	"hash/maphash"
	"iter"
	"slices"
	"strings"
	"sync"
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
	// A slip splits an entry only where matches go by name. Among entrants and
	// numbered players, "Ivanov" and "Ivanova" are no surprise.
	slips := len(e.Matches) > 0 && slices.ContainsFunc(e.Entries, func(entry event.Entry) bool { return entry.Number == 0 })
	filed := make(map[uint64]event.EntryID, 2*len(e.Entries))
	spellings := make([]spelling, len(e.Entries)+1)
	diary := sync.OnceValue(func() *diary { return newDiary(e) })
	for i := range e.Entries {
		entry := &e.Entries[i]
		own, warned := spell(entry.Name), false
		spellings[entry.ID] = own
		for key := range own.keys(slips) {
			hash := maphash.Bytes(seed, key)
			other := filed[hash]
			filed[hash] = entry.ID
			if warned || other == event.Nobody || other == entry.ID || !own.isLike(spellings[other]) {
				continue
			}
			if first := e.Entry(other); !haveOwnIDs(first, entry) && !event.IsReserved(entry.Name) && !diary().apart(other, entry.ID) {
				warned = true
				r.warnings.Add(entry.Place, "intake.two_spellings", "name", entry.Name, "other", first.Name, "line", first.Place.Line)
			}
		}
	}
}

func haveOwnIDs(a, b *event.Entry) bool {
	p, q := a.People[0], b.People[0]
	return p.Tag != "" && q.Tag != "" && p.Tag != q.Tag || p.FideID != "" && q.FideID != "" && p.FideID != q.FideID
}

// A spelling is a name without case, accents, spaces or "FC".
type spelling struct {
	words   []string
	forms   []string // its words as they stand; in order of the alphabet; without its id
	initial string   // of "Surname, Given", up to the G
	short   bool     // the given name is initials only
}

func spell(name string) (s spelling) {
	s.words = plainWords(name[:min(len(name), 4*maxName)])
	if len(s.words) == 0 {
		return s
	}
	s.forms = []string{strings.Join(s.words, "")}
	if !slices.IsSorted(s.words) && !strings.ContainsAny(name, "0123456789") {
		s.forms = append(s.forms, strings.Join(slices.Sorted(slices.Values(s.words)), ""))
	}
	if untagged, _, ok := strings.Cut(name, " #"); ok && !strings.Contains(name, "/") {
		s.forms = append(s.forms, strings.Join(plainWords(untagged), ""))
	}
	if surname, given, ok := strings.Cut(name, ","); ok {
		given = strings.Trim(given, " .")
		initial, _ := utf8.DecodeRuneInString(given)
		s.initial, s.short = strings.ToLower(surname+","+string(initial)), utf8.RuneCountInString(given) <= 2
	}
	return s
}

// keys yields what a like spelling has in common with s. To find slips, that
// includes s with each letter of a longer word left out in turn.
func (s spelling) keys(slips bool) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		var key []byte
		offer := func(head, tail string) bool {
			key = append(append(key[:0], head...), tail...)
			return len(key) == 0 || yield(key)
		}
		if slices.ContainsFunc(s.forms, func(form string) bool { return !offer(form, "") }) || !slips || !offer(s.initial, "") {
			return
		}
		start := 0
		for _, word := range s.words {
			long := utf8.RuneCountInString(word) >= 4
			for i, letter := range word {
				if long && !unicode.IsDigit(letter) && !offer(s.forms[0][:start+i], s.forms[0][start+i+utf8.RuneLen(letter):]) {
					return
				}
			}
			start += len(word)
		}
	}
}

// isLike reports whether two spellings that share a key are the same but for
// their form, a given name cut short, or one letter added, changed or swapped.
func (s spelling) isLike(t spelling) bool {
	if s.initial == t.initial && (s.short || t.short) || slices.ContainsFunc(s.forms, func(form string) bool { return slices.Contains(t.forms, form) }) {
		return true
	}
	a, b := []rune(s.forms[0]), []rune(t.forms[0])
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	slip := max(len(a), len(b)) == 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return slip && !slices.ContainsFunc(slices.Concat(a, b), unicode.IsDigit)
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
