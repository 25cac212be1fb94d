package event

import "slices"

// A System names a way of deciding who meets whom: it is the word in flags, sheets and
// journals. Package system says what each must answer. Other code asks for its [Traits].
type System string

// Unstated is the system of a stage that is still being read, and of a plan that names none.
const Unstated System = ""

// Traits say how the stages of a system are to be ranked, shown and written.
type Traits struct {
	AllPlayAll bool // within each group
	Partial    bool // each entry meets only some of the others, one a round
	// PairsRounds says that each round is paired from the results before it, by start numbers.
	PairsRounds bool
	Graded      bool // each entry starts on the score of its grade, and games have handicaps
	// Bracket says that each match needs a winner, who goes on. Points decide nothing.
	Bracket      bool
	CarriesTable bool // its groups are parts of the table before, whose points they carry on
	SettlesTie   bool // it orders a tie in the table before, and changes no points
	TwoTeams     bool // its entries are of two teams, and meet only the other

	Opening Part // of a bracket: the part that its first round is in, if not the main draw

	Keeps []string // the words that its stage may have after the name, on a sheet
}

// HasTable reports whether a stage is decided by a table of its own.
func (t Traits) HasTable() bool { return !t.Bracket && !t.SettlesTie }

var (
	systems []System
	traits  = map[System]Traits{Unstated: {}}
)

// DeclareSystem makes a system known. Package stages does so for each, at the start of a program.
func DeclareSystem(name System, t Traits) {
	systems = append(systems, name)
	traits[name] = t
}

// IsKnown reports whether a stage can have the system.
func (s System) IsKnown() bool { return slices.Contains(systems, s) }

// Traits panics for a system that is not known: whatever reads one has checked it.
func (s System) Traits() Traits {
	t, known := traits[s]
	if !known {
		panic("event: there is no system " + string(s))
	}
	return t
}
