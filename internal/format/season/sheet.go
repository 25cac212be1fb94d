package season

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
)

// unmetColumn marks the matches of a sheet at which a must is not met.
const unmetColumn = "unmet"

// A Sheet is an event's matches as the games of a league.
type Sheet struct {
	Games []calendar.Game

	league  *wishes.League
	event   *event.Event
	matches map[calendar.Meeting]*event.Match
}

// ReadSheet finds the league's clubs and rounds in an event's matches.
func ReadSheet(l *wishes.League, e *event.Event) (*Sheet, error) {
	s := &Sheet{league: l, event: e, matches: map[calendar.Meeting]*event.Match{}}
	var faults fault.List
	clubs := make([]int, len(e.Entries)+1)
	for _, entry := range e.Entries {
		if clubs[entry.ID] = clubOf(l, entry.Name); clubs[entry.ID] < 0 {
			faults = append(faults, unknownClub(l.Clubs, entry.Name).At(entry.Place))
		}
	}
	for i := 0; i < len(e.Matches) && faults == nil; i++ {
		m := &e.Matches[i]
		g := calendar.Game{Home: clubs[m.Sides[event.Home]], Away: clubs[m.Sides[event.Away]], Round: m.Round - 1}
		if at := slices.Index(l.Dates, m.Date); m.Round == 0 {
			g.Round = at
		}
		switch earlier := s.matches[s.key(g)]; {
		case m.IsBye():
		case m.Stage > 1 || slices.Contains(m.Sides[:], event.Nobody) || g.Home == g.Away:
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

func clubOf(l *wishes.League, name string) int {
	return slices.IndexFunc(l.Clubs, func(club string) bool { return fold(club) == fold(name) })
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

// Event returns a calendar as an event, with the unmet musts noted in words.
// If it was planned from an old sheet, each match keeps what that says of it,
// except that a moved one loses its time.
func Event(c *wishes.Calendar, old *Sheet, word func(phrase.Phrase) string) *event.Event {
	e := &event.Event{Details: event.Details{Title: c.Title}, Stages: []event.Stage{{System: event.RoundRobin}}}
	if old != nil {
		e = old.event.Clone()
		e.Matches = nil
	}
	ids, seasons := make([]event.EntryID, len(c.Clubs)), make([][]wishes.Cell, len(c.Clubs))
	for _, entry := range e.Entries {
		ids[clubOf(c.League, entry.Name)] = entry.ID
	}
	for club, name := range c.Clubs {
		if seasons[club] = c.Season(club); ids[club] == event.Nobody {
			ids[club] = e.Enter(event.Entry{Name: name, People: []event.Person{{Name: name}}, Number: slices.Index(c.Numbers, club) + 1})
		}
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
	if g := (calendar.Game{Home: club, Away: cell.Opponent, Round: round}); old != nil && cell.Venue != 0 {
		if m = *old.matches[old.key(g)]; slices.Contains(old.Games, g) {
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
		if w.IsMust() && !slices.Contains(unmet[:i], w) {
			texts = append(texts, word(l.TellWhole(w)))
		}
	}
	if texts != nil {
		m.Notes = append(m.Notes, event.Note{Header: unmetColumn, Text: strings.Join(texts, "; ")})
	}
	return m
}

// Report returns a row for each club and each wish that speaks of it.
func Report(c *wishes.Calendar, word func(phrase.Phrase) string) records.Table {
	return records.Table{
		Columns: []string{"club", "kind", "wish", "must", "weight", "met", "missed_by", "rounds", "line", "note"},
		Fields:  Fields(c),
		Rows: func(yield func([]any) bool) {
			for club, name := range c.Clubs {
				for _, v := range c.Verdicts(club) {
					if !yield([]any{name, string(v.Kind), word(c.Tell(v.Wish)), v.IsMust(), v.Weight, v.By == 0, v.By, wishes.Spans(v.Missed), v.Place.Line, v.Note}) {
						return
					}
				}
			}
		},
	}
}

// Fields returns what JSON says of a whole calendar. A conflict names its wishes by their lines.
func Fields(c *wishes.Calendar) []records.Field {
	type conflict struct {
		Proved bool  `json:"proved"`
		Lines  []int `json:"lines"`
	}
	conflicts := make([]conflict, len(c.Conflicts))
	for i, each := range c.Conflicts {
		conflicts[i].Proved = each.Proved
		for _, w := range each.Wishes {
			conflicts[i].Lines = append(conflicts[i].Lines, c.Wishes[w].Place.Line)
		}
	}
	var numbers []string
	for _, club := range c.Numbers {
		numbers = append(numbers, c.Clubs[club])
	}
	t := c.Tally()
	return []records.Field{
		{Name: "status", Value: c.Status()},
		{Name: "musts", Value: t.Musts}, {Name: "musts_met", Value: t.MustsMet},
		{Name: "wishes", Value: t.Wishes}, {Name: "wishes_met", Value: t.WishesMet},
		{Name: "cost", Value: t.Cost}, {Name: "breaks", Value: c.Breaks}, {Name: "changes", Value: c.Changes},
		{Name: "numbers", Value: numbers}, {Name: "conflicts", Value: conflicts},
	}
}
