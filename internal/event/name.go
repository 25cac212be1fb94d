package event

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// How a sheet writes an entry's name. File readers read names by these rules,
// and the desk accepts no name that they would read as something else.

// SplitName returns the people of an entry's name: "Anan #12 / Boon". With
// tightPairs, "Anan/Boon" is a pair too. Outside badminton that would halve clubs
// such as Bodø/Glimt.
func SplitName(name string, tightPairs bool) []Person {
	names := splitPair(name, tightPairs)
	people := make([]Person, len(names))
	for i, name := range names {
		people[i].Name = name
		if at := strings.LastIndex(name, " #"); at > 0 && at+2 < len(name) {
			people[i].Name, people[i].Tag = name[:at], name[at+2:]
		}
	}
	return people
}

func splitPair(name string, tight bool) []string {
	if strings.Count(name, " / ") == 1 {
		return strings.Split(name, " / ")
	}
	if strings.Count(name, "/") != 1 || hasPatronymic(name) {
		return []string{name}
	}
	first, second, _ := strings.Cut(name, "/")
	spaced := strings.HasSuffix(first, " ") || strings.HasPrefix(second, " ")
	first, second = strings.TrimSpace(first), strings.TrimSpace(second)
	if first == "" || second == "" || !spaced && !tight {
		return []string{name}
	}
	return []string{first, second}
}

// hasPatronymic recognises "son of" and "daughter of" in the names of Malaysia
// and Singapore: "Muthu a/l Raju".
func hasPatronymic(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{" a/l ", " a/p ", " s/o ", " d/o "}, func(word string) bool {
		return strings.Contains(name, word)
	})
}

// IsNobody reports whether a side's cell says that there is no opponent.
func IsNobody(name string) bool {
	switch strings.ToLower(strings.Trim(name, "-–—()[]* ")) {
	case "", "bye", "not paired", "spielfrei", "freilos", "свободен", "выходной", "บาย", "พัก", "ว่าง":
		return true
	}
	return ByeWorth(name) != 0
}

var byeWithPoints = sync.OnceValue(func() *regexp.Regexp {
	const worth = `(?:(zero|0)|(half|½|1/2|0[.,]5)|(full|one|1))(?:[ -]?(?:point|pt\.?))?`
	return regexp.MustCompile(`(?i)^[-–—(\[ ]*(?:` + worth + `[ -]bye|bye ?[:(] ?` + worth + `)[-–—)\] ]*$`)
})

// ByeWorth returns what a side's cell such as "( half point bye )" grants. For a name, or
// a bye that states no points, it returns 0.
func ByeWorth(name string) Outcome {
	if !strings.Contains(name, "ye") && !strings.Contains(name, "YE") {
		return 0
	}
	m := byeWithPoints().FindStringSubmatch(name)
	for i, worth := range []Outcome{Loss, Draw, Win} {
		if m != nil && m[1+i]+m[4+i] != "" {
			return worth
		}
	}
	return 0
}

// IsToBeAnnounced reports whether a side's cell says that it is not drawn yet.
func IsToBeAnnounced(name string) bool {
	word := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.M, unicode.N) || r == '#' {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	switch word {
	case "tbd", "tba", "tbc", "tobeannounced", "tobedecided", "tobeconfirmed", "nn":
		return true
	}
	return false
}

// IsBlank reports whether a cell of an entries file stands for an empty one.
func IsBlank(cell string) bool {
	return strings.Trim(cell, "-–—") == "" || strings.EqualFold(cell, "n/a")
}

// IsReserved reports whether a file would take a name for something other than an entry.
func IsReserved(name string) bool {
	_, isFeed := ParseFeed(name)
	return isFeed || IsNobody(name) || IsToBeAnnounced(name) || IsBlank(name)
}
