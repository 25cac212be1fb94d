// Package outlook says what can still happen in a table: each entry's best and
// worst place, what it needs, and how likely each place is.
//
// Every tie is ordered by package standings, as in the table itself. An answer
// is either proved, or says between which places it lies.
package outlook

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// Options say which position is looked at. The zero value takes the stage that
// is being played, as it stands.
type Options struct {
	Stage, AfterRound int // as in [standings.Options], like the next two
	Show              []rulebook.Criterion
	Explain           bool

	PointsOnly bool // every tie on points is left open
	Cycles     int  // if not 0, fixtures are added until each pair of a round robin meets so often
	Suppose    []Supposition
}

// A Supposition gives a match of the stage a result.
type Supposition struct {
	Match  int // an index of the event's matches; added fixtures follow the others
	Result event.Result
}

// An Outlook is a position that questions can be asked of, by any number of
// goroutines at once.
type Outlook struct {
	Report      *standings.Report // the tables as they stand, suppositions included
	Assumptions []phrase.Phrase
	Final       bool // all fixtures are known, so the places are final ones
	Cycles      int  // what [Options.Cycles] should be, if fixtures are missing; else 0

	book         *rulebook.Rulebook
	scale        rulebook.Scale // of what orders a table first, which is called its points here even if it is the wins
	lines        event.Lines
	upper        int // the size of the upper group, if a split is to come
	pointsOnly   bool
	byScore      bool // the points depend on more than who won
	outcomesOnly bool // a tie between teams has too many scores to go through
	tallied      bool // some tie-break counts goals or rallies
	ratios       bool // one of them compares ratios of rallies
	scope        scope
	endings      []ending
	reach        [][2]reach // what a game gives each side: if unpicked, then by ending
	races        []*race
	seats        map[event.EntryID]seat
}

type reach struct{ least, most event.Points }

type seat struct {
	race *race
	at   int
}

// maxPicks bounds a table's entries times its games left, since each entry has
// two witnesses with a byte for each game.
const maxPicks = 20_000_000

// New returns the outlook of a stage that has tables.
func New(e *event.Event, book *rulebook.Rulebook, opts Options) (*Outlook, error) {
	report, err := position(e, book, opts)
	if err != nil {
		return nil, err
	}
	book = new(*book)
	book.Notation = book.Notation.In(report.Event, report.Stage)
	o := &Outlook{Report: report, book: book, scale: book.SortScale(), pointsOnly: opts.PointsOnly, seats: map[event.EntryID]seat{}}
	o.lines = o.readLines()
	if report.Stage == 1 {
		o.upper = book.Split.Upper
	}
	if err := o.readRules(); err != nil {
		return nil, err
	}
	for i := range report.Tables {
		r := o.newRace(&report.Tables[i])
		if len(r.rows)*len(r.games) > maxPicks {
			return nil, fault.New("outlook.too_large", "entries", len(r.rows), "matches", len(r.games), "most", maxPicks)
		}
		for at, row := range r.rows {
			o.seats[row.Entry] = seat{r, at}
		}
		o.races = append(o.races, r)
	}
	o.assume(len(report.Event.Matches) - len(e.Matches))
	if err := cmp.Or(o.checkPlayOffs(), o.checkHalves()); err != nil {
		return nil, err
	}
	return o, nil
}

// position ranks the stage, with the fixtures and results that the options add.
func position(e *event.Event, book *rulebook.Rulebook, opts Options) (*standings.Report, error) {
	ranking := standings.Options{Stage: opts.Stage, AfterRound: opts.AfterRound, Show: opts.Show, Explain: opts.Explain}
	report, err := standings.Rank(e, book, ranking)
	if err != nil {
		return nil, err
	}
	if err := checkStage(report); err != nil || opts.Cycles == 0 && len(opts.Suppose) == 0 {
		return report, err
	}
	e = report.Event.Clone()
	if opts.Cycles > 0 {
		if e, err = complete(report, opts.Cycles); err != nil {
			return nil, err
		}
	}
	for _, s := range opts.Suppose {
		if s.Match < 0 || s.Match >= len(e.Matches) || e.Matches[s.Match].Stage != report.Stage || slices.Contains(e.Matches[s.Match].Sides[:], event.Nobody) {
			return nil, fault.New("outlook.no_such_match")
		}
		e.Matches[s.Match].Result = s.Result
	}
	ranking.Stage, ranking.AfterRound = report.Stage, 0
	return standings.Rank(e, book, ranking)
}

func checkStage(report *standings.Report) error {
	if report.Traits().Bracket {
		return fault.New("outlook.knockout")
	}
	// What a split carries over is not known until the league before it has ended.
	for _, table := range report.Tables {
		if at := slices.IndexFunc(table.Matches, func(m event.Match) bool { return m.Stage < report.Stage && m.IsOpen() }); at >= 0 {
			return fault.New("outlook.open_before_split").At(table.Matches[at].Place)
		}
	}
	return nil
}

// checkPlayOffs refuses a play-off's result for a tie that may never come about.
func (o *Outlook) checkPlayOffs() error {
	for _, fact := range o.Report.TieBreakValues() {
		if s, seated := o.seats[fact.Entry]; seated && rulebook.Name(fact.Code) == rulebook.PlayOff && len(s.race.games) > 0 {
			return fault.New("outlook.early_play_off", "name", s.race.name(s.at))
		}
	}
	return nil
}

// checkHalves refuses a split in which each half's ties hang on the other's games.
func (o *Outlook) checkHalves() error {
	if o.Report.Traits().CarriesTable && o.scope > ownGames && len(o.Open()) > 0 {
		return fault.New("outlook.across_halves")
	}
	return nil
}

func (o *Outlook) find(entry event.EntryID) (*race, int, error) {
	s, seated := o.seats[entry]
	if !seated {
		return nil, 0, fault.New("outlook.not_in_table")
	}
	return s.race, s.at, nil
}

// RanksByWins reports whether the wins come before the points.
func (o *Outlook) RanksByWins() bool { return o.book.RankBy == rulebook.ByWins }

// Open returns the matches still to be played, as indexes of the report's event.
func (o *Outlook) Open() (matches []int) {
	for _, r := range o.races {
		for _, g := range r.games {
			matches = append(matches, g.match)
		}
	}
	slices.Sort(matches)
	return matches
}

// Choices returns a typical result for each way that a match can end, the best
// for the home side first.
func (o *Outlook) Choices() (results []event.Result) {
	for i := range o.endings {
		results = append(results, o.endings[i].result(o.endings[i].typical))
	}
	return results
}
