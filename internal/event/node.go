package event

// A Node is a match's place in the graph of a bracket. Copies of a match share
// it, so it is replaced and never changed.
type Node struct {
	Name  string `json:"name"` // by which edges know it: the id that a draw gives its match
	Part  Part   `json:"part"`
	Width int    `json:"width"` // the matches in its round, byes included

	// From are its edges, the upper line first: the winner or loser of another
	// node, or a place in a table. Unlike [Match.Feeds], they stay once the sides
	// are known. An entry that came from no table has none, nor has one
	// whose file gives only its name.
	From [2]Feed `json:"from,omitzero"`
}

// IsFed reports whether the node takes its sides from earlier matches.
func (n *Node) IsFed() bool { return n.From[Home].Match != "" || n.From[Away].Match != "" }

// A Part of a bracket ends in a last match of its own.
type Part string

// The parts.
const (
	MainDraw    Part = "main"
	ThirdPlace  Part = "third-place"
	Consolation Part = "consolation"
)

// Parts lists them all.
var Parts = []Part{MainDraw, ThirdPlace, Consolation}
