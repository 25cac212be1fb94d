package view

import (
	"cmp"
	"iter"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
)

// A Round is matches that stand under one title. In a knockout the consolation
// and the match for third place have their own, and byes are left out.
type Round struct {
	Number  int
	Title   phrase.Phrase
	Matches []event.Match
}

func (s *Stage) rounds() []Round {
	if s.HasBracket() {
		return s.knockoutRounds(s.Standings.Bracket)
	}
	matches := s.event.MatchesOf(s.Number)
	slices.SortStableFunc(matches, func(a, b event.Match) int { return cmp.Compare(a.Round, b.Round) })
	var rounds []Round
	for start, end := 0, 0; start < len(matches); start = end {
		number := matches[start].Round
		for end < len(matches) && matches[end].Round == number {
			end++
		}
		title := phrase.New("drawn.round", "round", number)
		if number == 0 {
			title = phrase.New("view.matches")
		}
		rounds = append(rounds, Round{Number: number, Title: title, Matches: matches[start:end]})
	}
	return rounds
}

// extraRounds has the stage's extra matches, kind by kind.
func (s *Stage) extraRounds() (rounds []Round) {
	for _, kind := range []event.Extra{event.Decider, event.Friendly, event.Annulled} {
		matches := slices.DeleteFunc(slices.Clone(s.event.Extras), func(m event.Match) bool { return m.Stage != s.Number || m.Extra != kind })
		if len(matches) > 0 {
			rounds = append(rounds, Round{Title: kind.Title(), Matches: matches})
		}
	}
	return rounds
}

func (s *Stage) knockoutRounds(b *knockout.Bracket) []Round {
	var rounds []Round
	for _, fixtures := range b.Rounds {
		round := Round{Number: fixtures[0].Round, Title: knockout.Title(fixtures[0].Node)}
		for _, f := range fixtures {
			if !f.IsBye() {
				round.Matches = append(round.Matches, s.MatchOf(f))
			}
		}
		if len(round.Matches) > 0 {
			rounds = append(rounds, round)
		}
	}
	return rounds
}

// Event returns the event that the stage is shown with. That of an outline has it as its last.
func (s *Stage) Event() *Event { return s.event }

// MatchOf gives a fixture as a match, whether the sheet has it yet or not, with
// its sides as far as the results tell.
func (s *Stage) MatchOf(f *knockout.Fixture) event.Match {
	m := event.Match{Stage: s.Number, Round: f.Round}
	if f.Row != nil {
		m = *f.Row
	}
	m.ID, m.Node = f.ID, f.Node
	sides := f.Sides
	if sides[event.Home] == (knockout.Side{}) { // whoever has a bye stands first
		slices.Reverse(sides[:])
	}
	for i, side := range sides {
		m.Sides[i], m.Feeds[i] = side.Entry, side.Feed
	}
	return m
}

// CurrentRound returns the index of the round after the last that has a result,
// or of that one while it is unfinished. A match put off long ago does not count.
func (s *Stage) CurrentRound() int {
	for i, round := range slices.Backward(s.Rounds) {
		switch {
		case !slices.ContainsFunc(round.Matches, isPlayed):
		case i+1 < len(s.Rounds) && !slices.ContainsFunc(round.Matches, isDue):
			return i + 1
		default:
			return i
		}
	}
	return 0
}

func isPlayed(m event.Match) bool { return !m.IsBye() && m.Result.IsFinal() }

func isDue(m event.Match) bool { return m.IsOpen() && !isPutOff(&m) }

// isPutOff reports whether a match waits for another day, while later rounds go ahead.
func isPutOff(m *event.Match) bool {
	return m.Result.Kind == event.Postponed || m.Result.Kind == event.Adjourned
}

// A Fixture is a match in its setting, for lists that mix rounds or events.
type Fixture struct {
	*event.Match
	Event *Event
	Title phrase.Phrase // of its round
}

// Fixtures yields the event's matches stage by stage and round by round, without byes.
func (e *Event) Fixtures() iter.Seq[Fixture] { return fixturesOf(e.Stages) }

// FixturesAhead is like [Event.Fixtures], with those of the kept outline.
func (e *Event) FixturesAhead() iter.Seq[Fixture] { return fixturesOf(e.StagesAhead()) }

func fixturesOf(stages []*Stage) iter.Seq[Fixture] {
	return func(yield func(Fixture) bool) {
		for _, s := range stages {
			for _, round := range s.AllRounds {
				for i := range round.Matches {
					if m := &round.Matches[i]; !m.IsBye() && !yield(Fixture{m, s.event, round.Title}) {
						return
					}
				}
			}
		}
	}
}

// FixturesOf returns an entry's matches, in the order of [Event.Fixtures].
func (e *Event) FixturesOf(id event.EntryID) []Fixture {
	var own []Fixture
	for f := range e.Fixtures() {
		if slices.Contains(f.Sides[:], id) {
			own = append(own, f)
		}
	}
	return own
}

// RoundsOf is like [Event.FixturesOf], with the entry's byes and free rounds.
func (e *Event) RoundsOf(id event.EntryID) []Fixture {
	own := e.FixturesOf(id)
	for _, s := range e.Stages {
		own = append(own, s.byesOf(id)...)
	}
	slices.SortStableFunc(own, func(a, b Fixture) int {
		return cmp.Or(a.Stage-b.Stage, oneIf(a.Extra != "")-oneIf(b.Extra != ""), a.Round-b.Round)
	})
	return own
}

func (s *Stage) byesOf(id event.EntryID) (byes []Fixture) {
	if s.HasBracket() {
		for _, f := range slices.Concat(s.Standings.Bracket.Rounds...) {
			if m := s.MatchOf(f); f.IsBye() && f.Node.Leg != 2 && m.Sides[event.Home] == id {
				byes = append(byes, Fixture{&m, s.event, knockout.Title(f.Node)})
			}
		}
		return byes
	}
	for _, round := range s.Rounds {
		for i := range round.Matches {
			if m := &round.Matches[i]; m.IsBye() && m.Sides[event.Home] == id && !m.Result.Left {
				byes = append(byes, Fixture{m, s.event, round.Title})
			}
		}
	}
	return byes
}

// Sooner orders matches that are still to be played: those with a time by their
// time, then the others by stage and round, and last those that are put off.
func Sooner(a, b Fixture) int {
	key := func(f Fixture) []int {
		d := f.Date
		return []int{
			oneIf(isPutOff(f.Match)), oneIf(d.Year == 0 && !f.Time.Known),
			d.Year, d.Month, d.Day, oneIf(!f.Time.Known), f.Time.Minutes, f.Stage, f.Round,
		}
	}
	return slices.Compare(key(a), key(b))
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
