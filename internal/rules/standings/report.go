package standings

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// Options say which tables [Rank] makes. The zero value asks for those of the
// stage that is being played.
type Options struct {
	Stage      int
	AfterRound int             // later matches count as not yet played
	Across     int             // compare the entries that took this place in their groups
	PassedOver []event.EntryID // with Across: they take no place, though results against them count
	Show       []rulebook.Criterion
	Explain    bool
}

// A Report is the standings of a stage.
type Report struct {
	Event     *event.Event // as it was ranked: cut after a round, or with its split made a stage
	Stage     int
	System    event.System
	Tie       *rulebook.TieFormat // nil unless the entries are teams
	Inferred  bool                // the system was neither stated nor certain
	TieBreaks []rulebook.Criterion
	Columns   []rulebook.Criterion // the tie-breaks and those shown, each once
	Tables    []Table              // one for each group, or each half of a split
	Warnings  fault.List
}

// Traits returns those of the stage's system.
func (r *Report) Traits() event.Traits { return r.System.Traits() }

// A Table is the standings of a group.
type Table struct {
	Group    string
	Rows     []Row
	Matches  []event.Match
	Finished bool            // every match has its result
	Notes    []phrase.Phrase // what a reader must know: deductions, shared places, ...
	Ties     []Tie           // only with Options.Explain

	origin origin
}

// A Row is an entry's line of a table.
type Row struct {
	Entry     event.EntryID
	Group     string
	Rank      int  // 0 if its results are struck out
	Shared    bool // another entry has the same rank
	Points    event.Points
	SortKey   event.Points // what orders the table first: its points, or its wins
	Secondary event.Points // a team's other score
	Record    Record
	Figures   []event.Points // for each of the report's columns; a meeting gives a place, or 0

	DecidedBy rulebook.Criterion // what last told it from an entry on the same points
	Awaits    rulebook.Name      // the outside fact that would settle a shared rank
	Tally     *Working           // how its points come about; only with Options.Explain
}

// A Record sums up an entry's matches.
type Record struct {
	Played, Won, Drawn, Lost int
	Score, Rallies           [2]int          // for and against
	GamePoints               [2]event.Points // in the rubbers of a team
}

// A Tie tells how entries that are level on points were ordered.
type Tie struct {
	Entries []event.EntryID
	Says    phrase.Phrase
	Steps   []Step
}

// A Step is one criterion, tried on entries that were still level.
type Step struct {
	Criterion rulebook.Criterion
	Entries   []event.EntryID // in the order in which it left them
	Title     phrase.Phrase   // its name and clause, and whom it is tried on
	Rules     []phrase.Phrase // what is compared
	MiniTable *MiniTable      // for a meeting
	Workings  []Working       // for any other criterion
	Verdict   phrase.Phrase
}

// A MiniTable holds the matches among tied entries, and the figures from them.
type MiniTable struct {
	Matches []event.Match
	Columns []phrase.Phrase
	Rows    []MiniRow

	Repeated bool // an earlier step lists its matches; only from [Tie.Brief]
}

// A MiniRow is an entry's line of a [MiniTable].
type MiniRow struct {
	Entry   event.EntryID
	Figures []event.Points
	Texts   []string // the figures for people: a ratio comes with its two counts
}

// A Working shows how one entry's figure comes about, for checking by hand.
type Working struct {
	Entry  event.EntryID
	Lines  []Line
	Total  phrase.Phrase // how the lines give the figure
	Figure event.Points
	Text   string // the figure for people; empty if it is None
}

// A Line is one round of a [Working].
type Line struct {
	Round int // 0 if the file gives none
	What  phrase.Phrase
	Sum   string // such as "4.5 × 0.5"; empty where the value is plain
	Value event.Points
	Cut   bool
	Notes []phrase.Phrase
}
