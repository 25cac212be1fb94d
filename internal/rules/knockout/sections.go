package knockout

// closingRounds is how many rounds the last section has at least, so that a
// final does not stand alone.
const closingRounds = 3

// Sections cuts a tree into trees of at most so many rounds and so many matches a round,
// each to fit a page or a screen: the earliest rounds first, from top to bottom. The last
// section leads to the final, and may repeat rounds of those before it.
func (t Tree) Sections(rounds, matches int) []Tree {
	var sections []Tree
	from := 0
	hasFinal := len(t[len(t)-1]) == 1
	for from < len(t) && (len(t)-from > rounds || len(t[from]) > matches || !hasFinal) {
		pieces := max(len(t[from])/matches, 1)
		to := from + 1
		for to < min(from+rounds, len(t)) && len(t[to]) >= pieces {
			to++
		}
		for i := range pieces {
			var section Tree
			for _, round := range t[from:to] {
				width := len(round) / pieces
				section = append(section, round[i*width:(i+1)*width])
			}
			sections = append(sections, section)
		}
		from = to
	}
	if !hasFinal {
		return sections
	}
	return append(sections, t[max(min(from, len(t)-min(closingRounds, rounds)), 0):])
}

// Pages is like [Tree.Sections] for several trees, and lets small ones share a page.
// Each takes the room of its first round, and of one match more for its title.
func Pages(branches []Branch, rounds, matches int) [][]Branch {
	var pages [][]Branch
	room := 0
	for _, branch := range branches {
		if branch.Final().IsLowerFinal() { // it has a winner to show, as the main tree has
			room = 0
		}
		for _, section := range branch.Sections(rounds, matches) {
			if len(section[0]) > room {
				pages = append(pages, nil)
				room = matches
			}
			pages[len(pages)-1] = append(pages[len(pages)-1], Branch{branch.Title, section})
			room -= len(section[0]) + 1
		}
	}
	return pages
}
