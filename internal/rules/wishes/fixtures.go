package wishes

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/calendar"
)

// Fixtures are an event's matches as the games of a league.
type Fixtures struct {
	Games []calendar.Game

	league  *League
	event   *event.Event
	entries []event.EntryID // by club
	matches map[calendar.Meeting]*event.Match
	free    map[[2]int]*event.Match // by club and round
	splitAt *event.Match            // the first after a split, if any
}

// FixturesOf finds the league's games in an event, given the entry of each club.
// From then on the league judges them by the dates that they have.
func FixturesOf(l *League, e *event.Event, entries []event.EntryID) (*Fixtures, error) {
	f := &Fixtures{league: l, event: e, entries: entries, matches: map[calendar.Meeting]*event.Match{}, free: map[[2]int]*event.Match{}}
	l.ownDates, l.afterSplit = map[calendar.Game]event.Date{}, nil
	var faults fault.List
	for i := 0; i < len(e.Matches) && faults == nil; i++ {
		m := &e.Matches[i]
		g := calendar.Game{Home: slices.Index(entries, m.Sides[event.Home]), Away: slices.Index(entries, m.Sides[event.Away]), Round: m.Round - 1}
		if at := slices.Index(l.Dates, m.Date); m.Round == 0 {
			g.Round = at
		}
		switch earlier := f.matches[f.key(g)]; {
		case m.IsBye():
			f.free[[2]int{g.Home, g.Round}] = m
		case m.Stage > 1 && e.Stages[m.Stage-1].Traits().CarriesTable && min(g.Home, g.Away, g.Round) >= 0:
			f.splitAt = cmp.Or(f.splitAt, m)
			l.afterSplit = append(l.afterSplit, datedGame{g, m.Date})
		case m.Stage > 1 || m.Group != "" || min(g.Home, g.Away) < 0 || g.Home == g.Away:
			faults.Add(m.Place, "season.other_stage")
		case g.Round < 0 || g.Round >= l.Rounds():
			faults.Add(m.Place, "season.match_round", "rounds", l.Rounds())
		case earlier != nil:
			faults.Add(m.Place, "calendar.game_twice", "home", l.Clubs[g.Home], "away", l.Clubs[g.Away], "line", earlier.Place.Line)
		default:
			f.Games = append(f.Games, g)
			f.matches[f.key(g)] = m
			if m.Date.IsDay() && m.Date != l.dateOfRound(g.Round) {
				l.ownDates[g] = m.Date
			}
		}
	}
	return f, faults.Err()
}

// key is what stays of a game when it is moved.
func (f *Fixtures) key(g calendar.Game) calendar.Meeting {
	if f.league.Format == calendar.Single {
		return calendar.Meeting{Home: min(g.Home, g.Away), Away: max(g.Home, g.Away)}
	}
	return calendar.Meeting{Home: g.Home, Away: g.Away}
}

// Resume makes the fixtures the league's old calendar. The matches that have a
// result stay where they are, and so do all of the first rounds.
func (f *Fixtures) Resume(rounds int) error {
	if f.splitAt != nil {
		return fault.New("season.other_stage").At(f.splitAt.Place)
	}
	l := f.league
	var faults fault.List
	l.Old = f.Games
	if l.Table == NoTable {
		for _, flaw := range l.Judge(f.Games).DescribeFlaws() {
			faults = append(faults, fault.Fault{Phrase: flaw})
		}
	}
	for _, g := range f.Games {
		if g.Round < rounds || hasBegun(f.matches[f.key(g)]) {
			l.Played = append(l.Played, g)
		}
	}
	return cmp.Or(faults.Err(), l.Check())
}

// Event returns a calendar as an event. If it was planned for old fixtures, each match
// keeps what they say of it, except that a moved one loses its time. Each match is
// handed to note, with the wishes that are not met at it.
func (c *Calendar) Event(old *Fixtures, note func(*event.Match, []*Wish)) *event.Event {
	if old == nil {
		old = c.noFixtures()
	}
	e := old.event.Clone()
	e.Matches = nil
	seasons := make([][]Cell, len(c.Clubs))
	for club := range c.Clubs {
		seasons[club] = c.Season(club)
	}
	for round := range c.Rounds() {
		for _, venue := range []calendar.Venue{calendar.Home, 0} {
			for club, season := range seasons {
				cell := season[round]
				if cell.Venue != venue {
					continue
				}
				m, unmet := c.match(old, club, round, cell), cell.Unmet
				m.Sides = [2]event.EntryID{old.entries[club]}
				if venue != 0 {
					m.Sides[event.Away] = old.entries[cell.Opponent]
					unmet = slices.Concat(unmet, seasons[cell.Opponent][round].Unmet)
				}
				note(&m, unmet)
				e.Matches = append(e.Matches, m)
			}
		}
	}
	return e
}

// noFixtures stands for a league that has its clubs, and no matches yet.
func (c *Calendar) noFixtures() *Fixtures {
	f := &Fixtures{league: c.League, event: &event.Event{Details: event.Details{Title: c.Title}}}
	for club, name := range c.Clubs {
		entry := event.Entry{Name: name, People: []event.Person{{Name: name}}, Number: slices.Index(c.Numbers, club) + 1}
		f.entries = append(f.entries, f.event.Enter(entry))
	}
	return f
}

func (c *Calendar) match(old *Fixtures, club, round int, cell Cell) (m event.Match) {
	g := calendar.Game{Home: club, Away: cell.Opponent, Round: round}
	was := old.matches[old.key(g)]
	if cell.Venue == 0 {
		was = old.free[[2]int{club, round}]
	}
	if was != nil {
		m = *was
		if cell.Venue == 0 || slices.Contains(old.Games, g) {
			m.Round = round + 1
			return m
		}
	}
	m.Stage, m.Round, m.Date, m.Time, m.Result = 1, round+1, event.Date{}, event.Clock{}, event.Result{}
	if len(c.Dates) > 0 {
		m.Date = c.Dates[round]
	}
	return m
}
