package season

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
)

// unmetColumn marks the matches of a sheet at which a must is not met.
const unmetColumn = "unmet"

// A Sheet is an event's matches as the games of a league.
type Sheet struct {
	Games []calendar.Game

	league  *wishes.League
	event   *event.Event
	entries []event.EntryID // by club
	matches map[calendar.Meeting]*event.Match
	free    map[[2]int]*event.Match // by club and round
}

// Entries finds each of a league's clubs among an event's entries, by its name.
// It fails unless they are the same, but for entries that have withdrawn.
func Entries(l *wishes.League, e *event.Event) ([]event.EntryID, error) {
	var faults fault.List
	ids := make([]event.EntryID, len(l.Clubs))
	for _, entry := range e.Entries {
		club := slices.IndexFunc(l.Clubs, func(name string) bool { return fold(name) == fold(entry.Name) })
		switch {
		case club >= 0 && ids[club] != event.Nobody:
			faults.Add(entry.Place, "season.twice", "text", entry.Name)
		case club >= 0:
			ids[club] = entry.ID
		case !entry.Withdrawn:
			faults = append(faults, unknownClub(l.Clubs, entry.Name).At(entry.Place))
		}
	}
	if club := slices.Index(ids, event.Nobody); club >= 0 && faults == nil {
		faults.Add(fault.Place{}, "season.not_entered", "name", l.Clubs[club])
	}
	return ids, faults.Err()
}

// SheetOf finds the league's games in an event, given the entry of each club.
func SheetOf(l *wishes.League, e *event.Event, entries []event.EntryID) (*Sheet, error) {
	s := &Sheet{league: l, event: e, entries: entries, matches: map[calendar.Meeting]*event.Match{}, free: map[[2]int]*event.Match{}}
	var faults fault.List
	for i := 0; i < len(e.Matches) && faults == nil; i++ {
		m := &e.Matches[i]
		g := calendar.Game{Home: slices.Index(entries, m.Sides[event.Home]), Away: slices.Index(entries, m.Sides[event.Away]), Round: m.Round - 1}
		if at := slices.Index(l.Dates, m.Date); m.Round == 0 {
			g.Round = at
		}
		switch earlier := s.matches[s.key(g)]; {
		case m.IsBye():
			s.free[[2]int{g.Home, g.Round}] = m
		case m.Stage > 1 || m.Group != "" || min(g.Home, g.Away) < 0 || g.Home == g.Away:
			faults.Add(m.Place, "season.other_stage")
		case g.Round < 0 || g.Round >= l.Rounds():
			faults.Add(m.Place, "season.match_round", "rounds", l.Rounds())
		case earlier != nil:
			faults.Add(m.Place, "calendar.game_twice", "home", l.Clubs[g.Home], "away", l.Clubs[g.Away], "line", earlier.Place.Line)
		default:
			s.Games, s.matches[s.key(g)] = append(s.Games, g), m
		}
	}
	return s, faults.Err()
}

// key is what stays of a game when it is moved.
func (s *Sheet) key(g calendar.Game) calendar.Meeting {
	if s.league.Format == calendar.Single {
		return calendar.Meeting{Home: min(g.Home, g.Away), Away: max(g.Home, g.Away)}
	}
	return calendar.Meeting{Home: g.Home, Away: g.Away}
}

// Resume makes the sheet the league's old calendar. The matches that have a
// result stay where they are, and so do all of the first rounds.
func (s *Sheet) Resume(rounds int) error {
	l := s.league
	var faults fault.List
	if l.Old = s.Games; l.Table == wishes.NoTable {
		for _, flaw := range l.Judge(s.Games).TellFlaws() {
			faults = append(faults, fault.Fault{Phrase: flaw})
		}
	}
	for _, g := range s.Games {
		if kind := s.matches[s.key(g)].Result.Kind; g.Round < rounds || kind != event.Pending && kind != event.Postponed {
			l.Played = append(l.Played, g)
		}
	}
	return cmp.Or(faults.Err(), l.Check())
}

// Event returns a calendar as an event. If it was planned for a sheet, each
// match keeps what that says of it, except that a moved one loses its time.
// Given words, it notes the unmet musts beside their matches.
func Event(c *wishes.Calendar, old *Sheet, word func(phrase.Phrase) string) *event.Event {
	if old == nil {
		old = &Sheet{league: c.League, event: &event.Event{Details: event.Details{Title: c.Title}}}
		for club, name := range c.Clubs {
			old.entries = append(old.entries, old.event.Enter(event.Entry{Name: name, People: []event.Person{{Name: name}}, Number: slices.Index(c.Numbers, club) + 1}))
		}
	}
	e, ids, seasons := old.event.Clone(), old.entries, make([][]wishes.Cell, len(c.Clubs))
	if e.Matches = nil; len(e.Stages) == 0 {
		e.Stages = []event.Stage{{System: roundrobin.Name}}
	}
	for club := range c.Clubs {
		seasons[club] = c.Season(club)
	}
	for round := range c.Rounds() {
		for _, venue := range []calendar.Venue{calendar.Home, 0} {
			for club, season := range seasons {
				if cell := season[round]; cell.Venue == venue {
					m := match(c, old, club, round, cell)
					unmet := cell.Unmet
					if m.Sides = [2]event.EntryID{ids[club]}; venue != 0 {
						m.Sides[event.Away], unmet = ids[cell.Opponent], slices.Concat(unmet, seasons[cell.Opponent][round].Unmet)
					}
					e.Matches = append(e.Matches, marked(m, c.League, unmet, word))
				}
			}
		}
	}
	return e
}

func match(c *wishes.Calendar, old *Sheet, club, round int, cell wishes.Cell) (m event.Match) {
	g := calendar.Game{Home: club, Away: cell.Opponent, Round: round}
	was := old.matches[old.key(g)]
	if cell.Venue == 0 {
		was = old.free[[2]int{club, round}]
	}
	if was != nil {
		if m = *was; cell.Venue == 0 || slices.Contains(old.Games, g) {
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

func marked(m event.Match, l *wishes.League, unmet []*wishes.Wish, word func(phrase.Phrase) string) event.Match {
	m.Notes = slices.DeleteFunc(slices.Clone(m.Notes), func(n event.Note) bool { return n.Header == unmetColumn })
	var texts []string
	for i, w := range unmet {
		if word != nil && w.IsMust() && !slices.Contains(unmet[:i], w) {
			texts = append(texts, word(l.TellWhole(w)))
		}
	}
	if texts != nil {
		m.Notes = append(m.Notes, event.Note{Header: unmetColumn, Text: strings.Join(texts, "; ")})
	}
	return m
}
