package wishes

import (
	"slices"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/calendar"
)

// A Wish is what some clubs, or the league, ask of the calendar. Its kind's
// [Shape] says which fields it has.
type Wish struct {
	ID      int // on the desk; else 0
	Kind    Kind
	Clubs   calendar.Set
	Against calendar.Set      // the strong opponents
	Match   *calendar.Meeting // if the wish is about one match, at one of the two homes
	Rounds  calendar.Set
	When    []string // the dates or ranges of dates, or the rounds, that stand for Rounds
	Periods []Period // the same, if it is dates
	Number  int
	Weight  int // the cost of each step by which it is missed; 0 for a must
	Note    string
	Place   fault.Place
}

// IsMust reports whether no weight can make up for missing w.
func (w *Wish) IsMust() bool { return w.Weight == 0 }

// A Kind of wish. Its value is the word for it in files and in data.
type Kind string

// The kinds. A free round satisfies a club that wants to be at home, or away,
// next to a cup match, and does not end a run of home or away games.
const (
	NotAtHome     Kind = "not-at-home"
	NotAway       Kind = "not-away"
	AtHome        Kind = "at-home"
	Away          Kind = "away"
	Free          Kind = "free"
	HomeBefore    Kind = "home-before"
	HomeAfter     Kind = "home-after"
	HomeAround    Kind = "home-around"
	AwayBefore    Kind = "away-before"
	AwayAfter     Kind = "away-after"
	AwayAround    Kind = "away-around"
	SharedGround  Kind = "share-a-ground"
	HomeInARound  Kind = "home-games-a-round"
	MatchIn       Kind = "match-in"
	MatchNotIn    Kind = "match-not-in"
	HomeRunning   Kind = "home-games-running"
	AwayRunning   Kind = "away-games-running"
	GamesRunning  Kind = "games-running"
	StrongRunning Kind = "strong-opponents-running"
	ReturnGap     Kind = "gap-before-return"
	FewBreaks     Kind = "few-breaks"
	Balanced      Kind = "balanced-home-games"
)

// A Need says whether a wish has a part.
type Need uint8

// The needs. Clubs and rounds that are optional are all of them if left out.
const (
	Never Need = iota
	Optional
	Required
)

// A Shape lists the parts of a kind of wish, for a reader or a form.
type Shape struct {
	Kind                         Kind
	Clubs, When, Number, Against Need
	OfPairs                      bool // it needs two clubs or more
	Before, After                bool // When holds the dates of cup matches
}

// Shapes returns the shape of every kind, in the order of the manual.
func Shapes() []Shape {
	return []Shape{
		{Kind: NotAtHome, Clubs: Required, When: Required, Number: Optional},
		{Kind: NotAway, Clubs: Required, When: Required, Number: Optional},
		{Kind: AtHome, Clubs: Required, When: Required},
		{Kind: Away, Clubs: Required, When: Required},
		{Kind: Free, Clubs: Required, When: Required},
		{Kind: HomeBefore, Clubs: Required, When: Required, Before: true},
		{Kind: HomeAfter, Clubs: Required, When: Required, After: true},
		{Kind: HomeAround, Clubs: Required, When: Required, Before: true, After: true},
		{Kind: AwayBefore, Clubs: Required, When: Required, Before: true},
		{Kind: AwayAfter, Clubs: Required, When: Required, After: true},
		{Kind: AwayAround, Clubs: Required, When: Required, Before: true, After: true},
		{Kind: SharedGround, Clubs: Required, When: Optional, OfPairs: true},
		{Kind: HomeInARound, Clubs: Required, When: Optional, Number: Required, OfPairs: true},
		{Kind: MatchIn, Clubs: Required, When: Required, OfPairs: true},
		{Kind: MatchNotIn, Clubs: Required, When: Required, OfPairs: true},
		{Kind: HomeRunning, Clubs: Optional, Number: Required},
		{Kind: AwayRunning, Clubs: Optional, Number: Required},
		{Kind: GamesRunning, Clubs: Optional, Number: Required},
		{Kind: StrongRunning, Clubs: Optional, Number: Optional, Against: Required},
		{Kind: ReturnGap, Clubs: Optional, Number: Required},
		{Kind: FewBreaks, Clubs: Optional, Number: Optional},
		{Kind: Balanced, Clubs: Optional, Number: Optional, OfPairs: true},
	}
}

// Shape returns the shape of one of the kinds.
func (k Kind) Shape() Shape {
	shapes := Shapes()
	return shapes[slices.IndexFunc(shapes, func(s Shape) bool { return s.Kind == k })]
}

// IsKnown reports whether k is one of the kinds.
func (k Kind) IsKnown() bool {
	return slices.ContainsFunc(Shapes(), func(s Shape) bool { return s.Kind == k })
}

// IsOfMatches reports whether a wish of this kind may be about one match.
func (k Kind) IsOfMatches() bool { return k == MatchIn || k == MatchNotIn }

// Usual returns the Number of a wish that states none.
func (l *League) Usual(k Kind) int {
	switch {
	case k == StrongRunning, k == FewBreaks && l.Format == calendar.Single:
		return 1
	case k == FewBreaks && l.Format == calendar.Mirrored: // the halves' join adds one
		return 3
	case k == FewBreaks, k == Balanced:
		return 2
	}
	return 0
}
