package outlook

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
)

func (o *Outlook) note(code string, args ...any) {
	o.Assumptions = append(o.Assumptions, phrase.New(code, args...))
}

// assume says what the answers take for granted.
func (o *Outlook) assume(added int) {
	o.noteUnknownFixtures()
	o.Final = len(o.Assumptions) == 0
	if added > 0 {
		o.note("outlook.completed", "count", added)
	}
	if o.upper > 0 {
		o.note("outlook.before_split")
	}
	if open := len(o.Open()); open > 0 {
		o.note("outlook.played_out", "count", open)
		if o.book.Tie != nil {
			o.assumeOfTies()
		}
		traits, format := o.book.Notation.Traits(), o.book.Notation.Scoring
		if o.tallied && traits.Goals {
			o.note("outlook.any_goals", "unit", phrase.New("sport.word."+traits.Point+"s"))
		}
		if o.ratios && format.Setting == badminton.TwoClear && format.Cap == 0 {
			o.note("outlook.longest_set", "set", phrase.New("sport.word."+traits.Set), "most", longestSetting+1)
		}
	}
	switch {
	case o.pointsOnly && o.RanksByWins():
		o.note("outlook.wins_only")
	case o.pointsOnly:
		o.note("outlook.points_only")
	default:
		o.note("outlook.open_ties")
	}
}

func (o *Outlook) noteUnknownFixtures() {
	report, missing := o.Report, 0
	for _, c := range calendars(report) {
		if c.missing(0) > 0 {
			missing, o.Cycles = missing+c.missing(0), max(o.Cycles, c.cycles, 1)
		}
	}
	matches, paired := report.Event.MatchesOf(report.Stage), lastRound(report)
	switch rounds := cmp.Or(report.Event.Stages[report.Stage-1].Rounds, o.book.Rounds); {
	case missing > 0:
		o.note("outlook.missing_fixtures", "count", missing)
	case report.Traits().PairsRounds && rounds == 0:
		o.note("outlook.rounds_unknown", "round", paired)
	case report.Traits().PairsRounds && paired < rounds:
		o.note("outlook.rounds_unpaired", "round", paired, "rounds", rounds)
	case o.upper > 0 && 0 < paired && paired < o.book.Split.After:
		o.note("outlook.rounds_unpaired", "round", paired, "rounds", o.book.Split.After)
	case len(matches) < report.Event.Stages[report.Stage-1].Games,
		slices.ContainsFunc(matches, func(m event.Match) bool { return m.IsOpen() && slices.Contains(m.Sides[:], event.Nobody) }):
		o.note("outlook.games_unwritten")
	}
}
