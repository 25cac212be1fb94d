package api

import (
	"cmp"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/jobs"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
	"github.com/drawhall/drawhall/internal/tournament"
)

func calendarRoutes() []route {
	const path = eventPath + "/calendar"
	return []route{
		{"GET " + path, "getCalendar", owner, "Read a league's season and wishes, and how its matches meet them", answers(getCalendar)},
		{"PUT " + path + "/season", "setSeason", owner, "Set a league's format and round dates. " +
			"Matches still to be played move with their round, unless they have a date of their own.", answers(setSeason)},
		{"POST " + path + "/wishes", "addWish", owner, "Add a wish", answers(addWish)},
		{"PUT " + path + "/wishes/{wish}", "setWish", owner, "Replace a wish", answers(setWish)},
		{"DELETE " + path + "/wishes/{wish}", "deleteWish", owner, "Remove a wish", answers(deleteWish)},
		{"POST " + path + "/imports", "importWishes", owner, "Replace the season and the wishes by a file's. " +
			"An event with no entries gets the file's clubs.", answers(importWishes).withFile()},
		{"POST " + path + "/search", "startSearch", owner, "Search for a calendar in the background. " +
			"An event that has its matches is planned again. A desk runs one search at a time.", performs(startSearch).keyless()},
		{"GET " + path + "/search", "getSearch", owner, "Follow the search. What it has found is gone once the event changes.", answers(getSearch)},
		{"DELETE " + path + "/search", "stopSearch", owner, "Stop the search, which keeps its best calendar", performs(stopSearch).keyless()},
		{"POST " + path, "publishCalendar", owner, "Give the event the matches that the search has found. " +
			"With a must unmet, it waits to be confirmed.", answers(publishCalendar)},
		{"GET " + eventPath + "/matches.ics", "getEventDiary", readers, "Download an event's matches as iCalendar", sends(getEventDiary)},
		{"GET /tournaments/{tournament}/people/{person}/matches.ics", "getPersonDiary", readers,
			"Download a player's or a team's matches as iCalendar", sends(getPersonDiary)},
	}
}

type season struct {
	Format string   `json:"format" enum:"single,mirrored,phased,free"`
	Table  string   `json:"table,omitzero" enum:"berger,league" doc:"Keep this table, and choose only the numbers."`
	Dates  []string `json:"dates,omitzero" maxItems:"64" doc:"One for each round. '2027-03-06 to 2027-05-08' is one every week."`
	Zone   string   `json:"zone,omitzero" doc:"Of the matches' times, such as Asia/Bangkok; by default the hall's."`

	SplitDates []string `json:"split_dates,omitzero" maxItems:"64" doc:"Of the rounds after a split. Where they run out, its draw adds one every week."`
}

// WishFields are what a wish asks.
type WishFields struct {
	Kind    string          `json:"kind" doc:"As in a file of wishes, with hyphens: not-at-home, share-a-ground, match-in and so on."`
	Clubs   []event.EntryID `json:"clubs,omitzero" maxItems:"64" doc:"Where the kind allows it, none means all."`
	Ordered bool            `json:"ordered,omitzero" doc:"The two clubs are the home and the away side of one match."`
	Against []event.EntryID `json:"against,omitzero" maxItems:"64" doc:"The strong opponents."`
	When    string          `json:"when,omitzero" maxLength:"1000" doc:"Rounds, as '1-3, 7', or dates, as '2027-03-01 to 2027-03-31'."`
	Number  *int            `json:"number,omitzero"`
	Weight  int             `json:"weight,omitzero" doc:"From 1 to 1000. Without one, it is a must."`
	Note    string          `json:"note,omitzero"`
}

func (f WishFields) stored(id int) tournament.Wish {
	return tournament.Wish{ID: id, Kind: wishes.Kind(f.Kind), Clubs: f.Clubs, Ordered: f.Ordered,
		Against: f.Against, When: f.When, Number: f.Number, Weight: f.Weight, Note: f.Note}
}

type wish struct {
	ID int `json:"id"`
	WishFields
	Unfit []remark `json:"unfit,omitzero" doc:"Why it no longer fits the clubs or the rounds."`
}

type leagueCalendar struct {
	Season season          `json:"season"`
	Wishes []wish          `json:"wishes"`
	Report *calendarReport `json:"report,omitzero" doc:"On the event's matches, if it has any."`
	Errors []remark        `json:"errors" doc:"Why the event is no league that a calendar can be made or judged for."`
}

type calendarReport struct {
	Status   string        `json:"status" enum:"met,impossible,not-found,unmet,flawed"`
	Cost     int           `json:"cost" doc:"Each weight, times the steps by which its wish is missed."`
	Summary  []string      `json:"summary"`
	Verdicts []wishVerdict `json:"verdicts" doc:"One for each club and each wish that speaks of it."`
}

type wishVerdict struct {
	Club   event.EntryID `json:"club"`
	Wish   int           `json:"wish"`
	Text   string        `json:"text"`
	Met    bool          `json:"met"`
	Rounds []int         `json:"rounds,omitzero" doc:"In which it is missed."`
}

func (c *call) calendarReport(l *desk.League, judged *wishes.Calendar) *calendarReport {
	if judged == nil {
		return nil
	}
	r := &calendarReport{string(judged.Status()), judged.Tally().Cost,
		each(append(judged.DescribeFlaws(), judged.Summary()...), c.language.Word), []wishVerdict{}}
	for club, id := range l.Entries {
		for _, v := range judged.Verdicts(club) {
			verdict := wishVerdict{Club: id, Wish: v.ID, Text: c.language.Word(l.Describe(v.Wish)), Met: v.By == 0}
			for round := range v.Missed.All() {
				verdict.Rounds = append(verdict.Rounds, round+1)
			}
			r.Verdicts = append(r.Verdicts, verdict)
		}
	}
	return r
}

func getCalendar(c *call, in *InEvent) (out leagueCalendar, err error) {
	e, err := c.view.FindEvent(in.Event)
	if err != nil {
		return out, err
	}
	out.Season = season{
		Format: string(cmp.Or(e.Season.Format, calendar.Phased)), Table: string(e.Season.Table), Zone: e.Season.Zone,
		Dates: each(e.Season.Dates, event.Date.String),
	}
	for _, date := range e.Season.SplitDates {
		out.Season.SplitDates = append(out.Season.SplitDates, date.String())
	}
	var unfit map[int]error
	l, problem := desk.LeagueOf(e)
	if problem == nil {
		var current *wishes.Calendar
		current, problem = l.Current()
		out.Report, unfit = c.calendarReport(l, current), l.Unfit
	}
	out.Errors = c.remarks(fault.Of(problem))
	out.Wishes = each(e.Wishes, func(w tournament.Wish) wish {
		listed := wish{ID: w.ID, WishFields: WishFields{string(w.Kind), w.Clubs, w.Ordered, w.Against, w.When, w.Number, w.Weight, w.Note}}
		if unfit[w.ID] != nil {
			listed.Unfit = c.remarks(fault.Of(unfit[w.ID]))
		}
		return listed
	})
	return out, nil
}

func setSeason(c *call, in *struct {
	InEvent
	Body season
}) (done, error) {
	s := tournament.Season{Format: calendar.Format(in.Body.Format), Table: wishes.Table(in.Body.Table), Zone: in.Body.Zone}
	dates, splitDates := strings.Join(in.Body.Dates, ","), strings.Join(in.Body.SplitDates, ",")
	return doneOf(c.desk.SetSeason(c.ctx, c.actor.ConfirmingAnything(), c.view.ID, in.Event, s, dates, splitDates))
}

// InWish is the path of a wish.
type InWish struct {
	InEvent
	Wish int `path:"wish" minimum:"1"`
}

func addWish(c *call, in *struct {
	InEvent
	Body WishFields
}) (done, error) {
	return doneOf(c.desk.SetWish(c.ctx, c.actor, c.view.ID, in.Event, in.Body.stored(0)))
}

func setWish(c *call, in *struct {
	InWish
	Body WishFields
}) (done, error) {
	return doneOf(c.desk.SetWish(c.ctx, c.actor, c.view.ID, in.Event, in.Body.stored(in.Wish)))
}

func deleteWish(c *call, in *InWish) (done, error) {
	return c.do(tournament.SetWishes{Event: in.Event, Removed: []int{in.Wish}})
}

func importWishes(c *call, in *struct {
	InEvent
	RawBody []byte
}) (done, error) {
	return doneOf(c.desk.ImportWishes(c.ctx, c.actor.ConfirmingAnything(), c.view.ID, in.Event, "", in.RawBody))
}

type searchTerms struct {
	Seconds int     `json:"seconds" minimum:"1" maximum:"600"`
	Seed    *uint64 `json:"seed,omitzero"`
	Keep    int     `json:"keep,omitzero" minimum:"0" doc:"When planning again: the rounds that stay, beside the matches that have a result."`
}

func startSearch(c *call, in *struct {
	InEvent
	Body searchTerms
}) error {
	terms := jobs.SearchTerms{Time: time.Duration(in.Body.Seconds) * time.Second, Seed: *seedOr(in.Body.Seed), Keep: in.Body.Keep}
	return c.searcher.StartSearch(c.ctx, c.actor, c.view.ID, in.Event, terms)
}

type calendarSearch struct {
	Running   bool            `json:"running"`
	Failed    bool            `json:"failed,omitzero" doc:"It ended on an error of the server, with no calendar. Start another."`
	Seconds   int             `json:"seconds" doc:"Spent so far."`
	Conflicts []wishConflict  `json:"conflicts"`
	Report    *calendarReport `json:"report,omitzero" doc:"Once it has ended."`
	Matches   []Fixture       `json:"matches,omitzero"`
}

type wishConflict struct {
	Wishes []int `json:"wishes" doc:"Musts that were not met together."`
	Proved bool  `json:"proved" doc:"No calendar meets them all. Otherwise none was found in the time."`
}

func getSearch(c *call, in *InEvent) (out calendarSearch, err error) {
	s, err := c.searcher.Search(c.ctx, c.actor, c.view.ID, in.Event)
	if s == nil {
		return out, cmp.Or[error](err, errNotFound)
	}
	out = calendarSearch{
		Running: s.Calendar == nil && !s.Failed, Failed: s.Failed, Seconds: int(s.Spent.Seconds()), Report: c.calendarReport(s.League, s.Calendar),
	}
	out.Conflicts = each(s.Conflicts(), func(conflict wishes.Conflict) wishConflict {
		return wishConflict{each(conflict.Wishes, func(i int) int { return s.League.Wishes[i].ID }), conflict.Proved}
	})
	if s.Calendar != nil {
		e := s.Event()
		out.Matches = each(e.Matches, func(m event.Match) Fixture { return fixtureOf(e, &m) })
	}
	return out, nil
}

func stopSearch(c *call, in *InEvent) error {
	return c.searcher.StopSearch(c.ctx, c.actor, c.view.ID, in.Event)
}

func publishCalendar(c *call, in *struct {
	InEvent
	Confirmable
}) (done, error) {
	return doneOf(c.searcher.PublishCalendar(c.ctx, c.actor, c.view.ID, in.Event))
}

func getEventDiary(c *call, in *InEvent) (*desk.File, error) {
	return c.desk.EventDiary(c.view, in.Event, c.language.Word)
}

func getPersonDiary(c *call, in *InPerson) (*desk.File, error) {
	return c.desk.PersonDiary(c.view, in.Person, c.language.Word)
}
