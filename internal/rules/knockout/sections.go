package knockout

// closingRounds is how many rounds the last section has at least, so that a
// final does not stand alone.
const closingRounds = 3

// Sections cuts a tree into trees of at most so many rounds, each to fit a page
// or a screen: the earliest rounds first, from top to bottom. The last section
// leads to the final, and may repeat rounds of those before it.
func (t Tree) Sections(rounds int) []Tree {
	var sections []Tree
	from := 0
	for ; len(t)-from > rounds; from += rounds {
		for i := range t[from+rounds-1] {
			section := make(Tree, rounds)
			for round := range section {
				width := 1 << (rounds - 1 - round)
				section[round] = t[from+round][i*width : (i+1)*width]
			}
			sections = append(sections, section)
		}
	}
	return append(sections, t[max(min(from, len(t)-min(closingRounds, rounds)), 0):])
}
