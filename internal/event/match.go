package event

import "github.com/drawhall/drawhall/internal/fault"

// A Side of a match indexes everything that comes in twos.
type Side int

// Home has White, or is named first.
const (
	Home Side = iota
	Away
)

// Other returns the opposing side.
func (s Side) Other() Side { return 1 - s }

// A Match is a row of the sheet: a fixture and, in time, its result.
type Match struct {
	ID     string     `json:"id,omitzero"`     // stays when rows are sorted; may be empty
	Number int        `json:"number,omitzero"` // on the desk, which never gives one twice in an event; else 0
	Stage  int        `json:"stage,omitzero"`  // from 1
	Round  int        `json:"round,omitzero"`  // from 1; 0 if the file gives none
	Group  string     `json:"group,omitzero"`
	Sides  [2]EntryID `json:"sides,omitzero"`
	Feeds  [2]Feed    `json:"feeds,omitzero"` // who will take a side that is still Nobody
	Node   *Node      `json:"node,omitzero"`  // nil outside a bracket
	Result Result     `json:"result,omitzero"`
	Extra  Extra      `json:"extra,omitzero"` // empty for a match of a draw

	// NoColours says that the order of the sides means nothing: who had White,
	// or was at home, is not known, as in a chess crosstable.
	NoColours bool `json:"no_colours,omitzero"`

	Handicap int `json:"handicap,omitzero"` // McMahon: the stones that the away side, Black, is given

	// Rubbers are the children of a tie between teams, in order. Copies share them: see
	// [Match.EditRubber]. The tie's result follows from theirs.
	Rubbers []Match `json:"rubbers,omitzero"`

	// Only a rubber has these. Its sides are its tie's, whoever has White.
	Parent   int           `json:"-"`                 // the tie's number, as [Match.Rubber] gives it
	Follows  int           `json:"-"`                 // in the hall's queue, the number of a rubber that must end before it
	Name     string        `json:"name,omitzero"`     // "MS", or the board's number
	Players  [2][]PersonID `json:"players,omitzero"`  // of each side's squad
	Reversed bool          `json:"reversed,omitzero"` // the away side has White

	Date  Date   `json:"date,omitzero"`
	Time  Clock  `json:"time,omitzero"`
	Court string `json:"court,omitzero"` // or the venue

	Notes []Note      `json:"notes,omitzero"` // the row's other cells, kept for when it is written again
	Place fault.Place `json:"-"`              // where it was read
}

// A Note is a cell under a header that Drawhall has no use for, or one that
// says more than its field holds, such as the round "Final".
type Note struct {
	Header string `json:"header,omitzero"`
	Text   string `json:"text,omitzero"`
}

// IsBye reports whether the home side has no opponent: a bye, or the free
// round of an odd field.
func (m *Match) IsBye() bool { return m.Sides[Away] == Nobody && m.Feeds[Away] == Feed{} }

// IsOpen reports whether the match has two sides and no final result yet.
func (m *Match) IsOpen() bool { return !m.IsBye() && !m.Result.IsFinal() }

func (m *Match) saysWithdrew(id EntryID) bool {
	side := Home
	if m.Sides[Away] == id {
		side = Away
	}
	return m.Result.Kind == Withdrawal && !m.Result.Disqualified && m.Result.Outcomes[side] == Loss
}

// A Feed stands for an entry that an earlier match or table will name. The
// zero value stands for nobody.
type Feed struct {
	Kind  FeedKind `json:"kind,omitzero"`
	Match string   `json:"match,omitzero"` // WinnerOf, LoserOf: the id of a match in the same stage
	Group string   `json:"group,omitzero"` // PlaceIn: a group of the stage before
	Place int      `json:"place,omitzero"` // PlaceIn, BestOf: the place in the group
	Rank  int      `json:"rank,omitzero"`  // BestOf: the rank among those who took that place
}

// A FeedKind says where a [Feed] looks.
type FeedKind uint8

// The kinds of feed.
const (
	WinnerOf FeedKind = iota + 1
	LoserOf
	PlaceIn // "runner-up of group A"
	BestOf  // "the second-best of the thirds"

	// A second leg has these edges to its first. They name a side at once, so no sheet shows them.
	HomeIn
	AwayIn
)
