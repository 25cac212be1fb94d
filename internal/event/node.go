package event

// A Node is a match's place in the graph of a bracket. Copies of a match share
// it, so it is replaced and never changed.
type Node struct {
	Name  string `json:"name"` // by which edges know it: the id that a draw gives its match
	Part  Part   `json:"part"`
	Width int    `json:"width"` // the matches in its round, byes included

	Round int `json:"round,omitzero"` // within the losers' bracket, the grand final or a qualifying draw, from 1; 0 in the last of a qualifying draw
	Place int `json:"place,omitzero"` // Placement: the best that it leads to
	Leg   int `json:"leg,omitzero"`   // 1 or 2, in a tie of two legs

	Bracket int `json:"bracket,omitzero"` // of a stage's several: 1 is the upper one, and the others follow

	// From are its edges, the upper line first: the winner or loser of another
	// node, or a place in a table. Unlike [Match.Feeds], they stay once the sides
	// are known. An entry that came from no table has none, nor has one
	// whose file gives only its name.
	From [2]Feed `json:"from,omitzero"`
}

// IsFed reports whether the node takes its sides from earlier matches.
func (n *Node) IsFed() bool { return n.From[Home].Match != "" || n.From[Away].Match != "" }

// Lower returns which of the lower brackets the node is in, from 1, or 0 if it is in none.
func (n *Node) Lower() int { return max(n.Bracket-1, 0) }

// Lower is [Node.Lower] for any match.
func (m *Match) Lower() int {
	if m.Node == nil {
		return 0
	}
	return m.Node.Lower()
}

// Leg returns which leg of a tie the match is, or 0 if it stands alone.
func (m *Match) Leg() int {
	if m.Node == nil {
		return 0
	}
	return m.Node.Leg
}

// A Part of a bracket ends in a last match of its own.
type Part string

// The parts.
const (
	MainDraw    Part = "main"
	ThirdPlace  Part = "third-place"
	Consolation Part = "consolation"
	Placement   Part = "placement" // losers play on, for the places below third
	Winners     Part = "winners"   // of a double elimination, like the next two
	Losers      Part = "losers"
	GrandFinal  Part = "grand-final"
	Qualifying  Part = "qualifying" // it ends before a final, and all its winners go on
	Page        Part = "page"       // the matches of a Page play-off before its final
)

// Parts lists them all.
var Parts = []Part{MainDraw, ThirdPlace, Consolation, Placement, Winners, Losers, GrandFinal, Qualifying, Page}

// MainWidth returns the round of a plain knockout that a node on the straight way to the
// title stands for, by its width. Only the match that makes the champion is a final.
func (n *Node) MainWidth() (width int, ok bool) {
	switch n.Part {
	case MainDraw, GrandFinal:
		return n.Width, n.Lower() == 0
	case Winners, Page:
		return max(n.Width, 2), true
	}
	return 0, false
}
