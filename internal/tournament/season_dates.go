package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/wishes"
	"github.com/drawhall/drawhall/internal/system"
)

const week = 7 // days

// datesOf returns the dates of a stage's rounds, from its first round on.
func (s Season) datesOf(number int, stage event.Stage) []event.Date {
	switch {
	case stage.Traits().CarriesTable:
		return s.SplitDates
	case number == 1 && stage.Traits().AllPlayAll:
		return s.Dates
	}
	return nil
}

// byRound parts a stage's matches by round, from its first round on.
func byRound(matches []event.Match) [][]event.Match {
	rounds := make([][]event.Match, event.LastRound(matches)+1)
	for _, m := range matches {
		rounds[m.Round] = append(rounds[m.Round], m)
	}
	rounds = rounds[1:] // a sheet may give a match no round
	for len(rounds) > 0 && rounds[0] == nil {
		rounds = rounds[1:]
	}
	return rounds
}

// followSeason moves the matches of each round whose date is not what it was in the old season.
func (d *decision) followSeason(id EventID, old Season) {
	e := d.Event(id)
	for i, stage := range e.Stages {
		before, dates := old.datesOf(i+1, stage), e.Season.datesOf(i+1, stage)
		rounds := byRound(e.MatchesOf(i + 1))
		for at := range min(len(dates), len(rounds)) {
			var was event.Date
			if at < len(before) {
				was = before[at]
			}
			if was != dates[at] {
				d.moveRound(id, wishes.Redate(rounds[at], was, dates[at]), dates[at])
			}
		}
	}
	if len(d.Effect.Changes) > 0 && d.Effect.Title.IsZero() {
		d.Effect.Title = phrase.New("league.move_matches")
	}
	if e.Season.Zone != old.Zone {
		d.restateTimes(id)
	}
}

func (d *decision) moveRound(id EventID, r wishes.Redating, date event.Date) {
	var moved []int
	for _, m := range r.Moving {
		d.schedule(matchScheduled{id, m.Number, date, m.Time, m.Court})
		if !m.IsBye() {
			moved = append(moved, m.Number)
		}
	}
	if len(moved) > 0 {
		change := fault.New("league.round_moves", "round", r.Moving[0].Round, "count", len(moved), "from", r.From, "to", date)
		d.Effect.Add(change, moved, date)
	}
	for _, m := range r.Staying {
		change := fault.New("league.match_stays", "round", m.Round, "match", d.Event(id).Label(&m), "date", m.Date)
		d.Effect.Add(change, m.Number, m.Date)
	}
}

// restateTimes gives each coming match with a time a new revision. In another zone
// it starts at another moment, and a diary takes only a later revision of an entry.
func (d *decision) restateTimes(id EventID) {
	for _, m := range slices.Clone(d.Event(id).Matches) {
		if m.IsOpen() && m.Time.Known {
			d.emit(matchScheduled{id, m.Number, m.Date, m.Time, m.Court})
		}
	}
}

// fitToSeason gives a new stage the dates of the event's season, and keeps a split to its
// shared grounds. It returns the season with any dates that it had to add.
func (e *Event) fitToSeason(draw *system.Draw) Season {
	season := e.Season
	if !draw.Stage.Traits().AllPlayAll {
		return season
	}
	rounds := len(byRound(draw.Matches))
	isSplit := draw.Stage.Traits().CarriesTable
	if isSplit {
		season.SplitDates = e.splitDates(rounds)
		if given := len(e.Season.SplitDates); len(season.SplitDates) > given {
			draw.Notes = append(draw.Notes, phrase.New("league.split_weekly", "first", season.SplitDates[given]))
		}
		e.shareGrounds(draw)
	}
	dates := season.datesOf(draw.Number, draw.Stage)
	if len(dates) == rounds || isSplit && len(dates) > rounds {
		firstRound := event.LastRound(draw.Matches) - rounds + 1
		for i := range draw.Matches {
			draw.Matches[i].Date = dates[draw.Matches[i].Round-firstRound]
		}
	}
	return season
}

// splitDates returns dates for at least so many rounds after a split, unless the season has none at all.
// Where the season's own run out, there is one every week, after every match so far.
func (e *Event) splitDates(rounds int) []event.Date {
	all := slices.Concat(e.Season.Dates, e.Season.SplitDates)
	if len(all) == 0 || rounds > maxRounds {
		return e.Season.SplitDates
	}
	dates := slices.Clone(e.Season.SplitDates)
	next := all[len(all)-1].AddDays(week)
	for _, m := range e.Matches {
		if late := m.Date.DaysAfter(next); m.Date.IsDay() && late >= 0 {
			next = next.AddDays((late/week + 1) * week)
		}
	}
	for len(dates) < rounds {
		dates = append(dates, next)
		next = next.AddDays(week)
	}
	return dates
}
