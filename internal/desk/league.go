package desk

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/format/season"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A League is an event as its calendar sees it.
type League struct {
	*wishes.League
	Entries []event.EntryID // by club
	Unfit   map[int]error   // by id: the wishes that no longer fit the clubs or the rounds, and are left out

	Event *tournament.Event
}

// LeagueOf fails if the event's entries and season do not make a league.
func LeagueOf(e *tournament.Event) (*League, error) {
	l := &League{Event: e, Unfit: map[int]error{}, League: &wishes.League{
		Format: cmp.Or(e.Season.Format, calendar.Phased), Table: e.Season.Table, Dates: e.Season.Dates,
	}}
	for _, entry := range e.Entries {
		if e.IsFielded(entry.ID) {
			l.Clubs, l.Entries = append(l.Clubs, entry.Name), append(l.Entries, entry.ID)
		}
	}
	if err := l.Check(); err != nil {
		return nil, err
	}
	for _, stored := range e.Wishes {
		if w, err := l.read(stored); err != nil {
			l.Unfit[stored.ID] = err
			if stored.Weight == 0 {
				l.Unjudged++
			}
		} else {
			l.Wishes = append(l.Wishes, w)
		}
	}
	return l, l.Check()
}

func (l *League) read(stored tournament.Wish) (w wishes.Wish, err error) {
	var faults fault.List
	clubs := func(ids []event.EntryID, field string) (set calendar.Set) {
		for _, id := range ids {
			club := slices.Index(l.Entries, id)
			set |= calendar.SetOf(club)
			if club < 0 {
				faults.Add(fault.Place{Field: field}, "league.no_such_club")
			}
		}
		return set
	}
	if !stored.Kind.IsKnown() || stored.Ordered && (len(stored.Clubs) != 2 || !stored.Kind.IsOfMatches()) {
		return w, fault.New("league.unsound")
	}
	w = wishes.Wish{ID: stored.ID, Kind: stored.Kind, Clubs: clubs(stored.Clubs, "clubs"), Against: clubs(stored.Against, "against"), Note: stored.Note}
	if faults != nil {
		return w, faults
	}
	if stored.Ordered {
		w.Match = &calendar.Meeting{Home: slices.Index(l.Entries, stored.Clubs[0]), Away: slices.Index(l.Entries, stored.Clubs[1])}
	}
	parts := []season.Part{{Label: season.When, Text: stored.When}}
	if stored.Number != nil {
		parts = append(parts, season.Part{Label: season.Number, Text: strconv.Itoa(*stored.Number)})
	}
	if stored.Weight != 0 {
		parts = append(parts, season.Part{Label: season.Weight, Text: strconv.Itoa(stored.Weight)})
	}
	return season.ReadWish(l.League, w, parts...)
}

func (l *League) ids(clubs calendar.Set) (ids []event.EntryID) {
	for club := range clubs.All() {
		ids = append(ids, l.Entries[club])
	}
	return ids
}

// Current judges the matches that the event has, or returns nil if it has none.
func (l *League) Current() (*wishes.Calendar, error) {
	if len(l.Event.Stages) == 0 {
		return nil, nil
	}
	fixtures, err := l.Fixtures()
	if err != nil {
		return nil, err
	}
	return l.Judge(fixtures.Games), nil
}

// Fixtures returns the event's matches as the league's games. A split
// counts only in a league that has a season or wishes to judge it by.
func (l *League) Fixtures() (*wishes.Fixtures, error) {
	fixtures, err := wishes.FixturesOf(l.League, l.Event.Event, l.Entries)
	neverPlanned := l.Event.Season.Format == "" && len(l.Event.Wishes) == 0
	if err != nil || len(l.Event.Stages) > 0 && len(fixtures.Games) == 0 || len(l.Event.Stages) > 1 && neverPlanned {
		return nil, fault.New("league.other_draw")
	}
	return fixtures, nil
}

// OwnEvent returns an event of a tournament that the actor owns.
func (d *Desk) OwnEvent(ctx context.Context, actor Actor, id TournamentID, eventID tournament.EventID) (*tournament.Event, error) {
	v, err := d.TournamentAs(ctx, actor, id, Owner)
	if err != nil {
		return nil, err
	}
	return v.FindEvent(eventID)
}

func (d *Desk) league(ctx context.Context, actor Actor, id TournamentID, eventID tournament.EventID) (*League, error) {
	e, err := d.OwnEvent(ctx, actor, id, eventID)
	if err != nil {
		return nil, err
	}
	return LeagueOf(e)
}

// SetSeason sets a league's format, table and round dates, which are written as in a file of wishes.
func (d *Desk) SetSeason(
	ctx context.Context, actor Actor, id TournamentID, eventID tournament.EventID, s tournament.Season, dates, splitDates string,
) (Done, error) {
	e, err := d.OwnEvent(ctx, actor, id, eventID)
	if err != nil {
		return Done{}, err
	}
	var faults fault.List
	_, err = hall.ReadZone(s.Zone)
	faults.Take(fault.Place{Field: "zone"}, err)
	s.Dates, err = season.ReadDates(dates)
	if err == nil {
		changed := *e
		changed.Season = s
		_, err = LeagueOf(&changed)
	}
	faults.Take(fault.Place{Field: "dates"}, err)
	s.SplitDates, err = season.ReadDates(splitDates)
	if err == nil && len(s.Dates) > 0 && len(s.SplitDates) > 0 {
		first, last := s.SplitDates[0], s.Dates[len(s.Dates)-1]
		if first.DaysAfter(last) <= 0 {
			err = fault.New("season.not_rising", "date", first, "before", last)
		}
	}
	faults.Take(fault.Place{Field: "split_dates"}, err)
	if faults != nil {
		return Done{}, faults
	}
	return d.Do(ctx, actor, id, tournament.SetSeason{Event: eventID, Season: s})
}

// SetWish adds a wish, or replaces the one with its id, if it fits the league.
func (d *Desk) SetWish(ctx context.Context, actor Actor, id TournamentID, eventID tournament.EventID, w tournament.Wish) (Done, error) {
	l, err := d.league(ctx, actor, id, eventID)
	if err == nil {
		_, err = l.read(w)
	}
	if err != nil {
		return Done{}, err
	}
	return d.Do(ctx, actor, id, tournament.SetWishes{Event: eventID, Wishes: []tournament.Wish{w}})
}

// ImportWishes replaces a league's season and wishes by those of a file. If the
// event has no entries, the file's clubs are entered; else they must be the same.
func (d *Desk) ImportWishes(ctx context.Context, actor Actor, id TournamentID, eventID tournament.EventID, name string, data []byte) (Done, error) {
	e, err := d.OwnEvent(ctx, actor, id, eventID)
	if err != nil {
		return Done{}, err
	}
	statements, _, err := season.Statements(name, data, "")
	if err != nil {
		return Done{}, err
	}
	file, err := season.League(statements, "")
	if err != nil {
		return Done{}, err
	}
	l, enter := &League{League: file}, tournament.Enter{Event: eventID}
	l.Entries, err = season.Entries(file, e.Event)
	if len(e.Entries) == 0 {
		for club, name := range file.Clubs {
			l.Entries[club], enter.Entries = event.EntryID(club+1), append(enter.Entries, event.Entry{People: []event.Person{{Name: name}}})
		}
	} else if err != nil {
		return Done{}, err
	}
	replace := tournament.ReplaceWishes{Event: eventID}
	replace.Season = tournament.Season{Format: file.Format, Table: file.Table, Dates: file.Dates, Zone: e.Season.Zone, SplitDates: e.Season.SplitDates}
	for _, w := range file.Wishes {
		replace.Wishes = append(replace.Wishes, l.stored(w))
	}
	commands := []tournament.Command{replace}
	if len(enter.Entries) > 0 {
		commands = slices.Insert(commands, 0, tournament.Command(enter))
	}
	return d.Do(ctx, actor, id, commands...)
}

// stored is the opposite of read.
func (l *League) stored(w wishes.Wish) tournament.Wish {
	shape := w.Kind.Shape()
	s := tournament.Wish{Kind: w.Kind, Against: l.ids(w.Against), When: strings.Join(w.When, ", "), Weight: w.Weight, Note: w.Note}
	if w.Match != nil {
		s.Clubs, s.Ordered = []event.EntryID{l.Entries[w.Match.Home], l.Entries[w.Match.Away]}, true
	} else if shape.Clubs == wishes.Required || !l.IsGeneral(&w) {
		s.Clubs = l.ids(w.Clubs)
	}
	if shape.Number == wishes.Required || w.Number != l.Usual(w.Kind) {
		s.Number = &w.Number
	}
	return s
}
