package api

import (
	"strconv"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/tournament"
)

func tournamentRoutes() []route {
	// A deletion that is sent again must reach its receipt, with no tournament left.
	onceOwner := access{signedIn: true, who: owner.who}
	return []route{
		{"GET /tournaments", "listTournaments", anyone, "List the published tournaments. The newest comes first.", answers(listTournaments)},
		{"GET /account/tournaments", "listOwnTournaments", signedIn, "List the tournaments that you own or help in", answers(listOwnTournaments)},
		{"POST /tournaments", "addTournament", organisers, "Start a tournament. It is private until it is published.", answers(addTournament)},
		{"GET /tournaments/{tournament}", "getTournament", readers, "Read a tournament", answers(getTournament)},
		{"PUT /tournaments/{tournament}", "setTournament", owner, "Replace a tournament's name and details", answers(setTournament)},
		{"DELETE /tournaments/{tournament}", "deleteTournament", onceOwner, "Delete a tournament for good, with its history", performs(deleteTournament)},
		{"PUT /tournaments/{tournament}/publication", "publish", owner, "Publish a tournament", answers(publish(true))},
		{"DELETE /tournaments/{tournament}/publication", "unpublish", owner, "Make a tournament private again", answers(publish(false))},
		{"GET /tournaments/{tournament}/history", "listHistory", helpers, "List who did what and when. The latest comes first.", answers(listHistory)},
		{"POST /tournaments/{tournament}/history/{version}/undo", "undoChange", owner,
			"Undo one change. It must always be confirmed, and the problem lists the later results that would be lost.", answers(undoChange)},
	}
}

type listing struct {
	ID        desk.TournamentID `json:"id"`
	Name      string            `json:"name"`
	Published bool              `json:"published"`
	Role      string            `json:"role" doc:"Yours: public, helper or owner."`
	Created   time.Time         `json:"created"`
}

func listingsOf(found desk.Listings, err error) (page[listing], error) {
	return page[listing]{each(found.Items, func(l desk.Listing) listing {
		return listing{l.ID, l.Name, l.Published, l.Role.String(), l.Created}
	}), found.Next}, err
}

func listTournaments(c *call, in *Paging) (page[listing], error) {
	return listingsOf(c.desk.Published(c.ctx, c.actor, in.After, in.Limit))
}

func listOwnTournaments(c *call, in *Paging) (page[listing], error) {
	return listingsOf(c.desk.Own(c.ctx, c.actor, in.After, in.Limit))
}

// TournamentFields are what an owner says of a tournament.
type TournamentFields struct {
	Name        string   `json:"name"`
	City        string   `json:"city,omitzero"`
	Federation  string   `json:"federation,omitzero"`
	Start       string   `json:"start,omitzero" doc:"A date, such as 2026-03-14."`
	End         string   `json:"end,omitzero"`
	Arbiter     string   `json:"arbiter,omitzero"`
	Deputies    []string `json:"deputies,omitzero"`
	TimeControl string   `json:"time_control,omitzero"`
}

func (f *TournamentFields) command(c *call) tournament.Describe {
	return tournament.Describe{Name: f.Name, Details: event.Details{
		City: f.City, Federation: f.Federation, Arbiter: f.Arbiter, Deputies: f.Deputies, TimeControl: f.TimeControl,
		Start: c.date(fault.Place{Field: "start"}, f.Start), End: c.date(fault.Place{Field: "end"}, f.End),
	}}
}

type tournamentView struct {
	ID desk.TournamentID `json:"id"`
	TournamentFields
	Published bool   `json:"published"`
	Role      string `json:"role" doc:"Yours: public, helper or owner."`
	Version   int    `json:"version" doc:"It rises with every change."`
}

func getTournament(c *call, _ *struct{}) (tournamentView, error) {
	t, d := c.view, c.view.Details
	fields := TournamentFields{t.Name, d.City, d.Federation, d.Start.String(), d.End.String(), d.Arbiter, d.Deputies, d.TimeControl}
	return tournamentView{t.ID, fields, t.Published, t.Role.String(), t.Version}, nil
}

func addTournament(c *call, in *struct{ Body TournamentFields }) (done, error) {
	command := in.Body.command(c)
	if err := c.faults.Err(); err != nil {
		return done{}, err
	}
	return doneOf(c.desk.Create(c.ctx, c.actor, command))
}

func setTournament(c *call, in *struct{ Body TournamentFields }) (done, error) {
	return c.do(in.Body.command(c))
}

func deleteTournament(c *call, _ *struct{}) error {
	return c.desk.Delete(c.ctx, c.actor.ConfirmingAnything(), c.tournament())
}

func publish(published bool) func(*call, *struct{}) (done, error) {
	return func(c *call, _ *struct{}) (done, error) { return c.do(tournament.Publish{Published: published}) }
}

type change struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	Author  string    `json:"author" doc:"Empty if a pad made the change."`
	Court   string    `json:"court,omitzero" doc:"Whose pad made it."`
	What    []string  `json:"what" doc:"In words. Empty if its event has since been removed."`
}

func listHistory(c *call, in *Paging) (history page[change], _ error) {
	before, err := strconv.ParseUint(in.After, 10, 31)
	if err != nil && in.After != "" {
		return history, errNotFound
	}
	changes, err := c.desk.History(c.ctx, c.actor, c.tournament(), int(before), in.Limit)
	history.Items = each(changes, func(ch desk.Change) change {
		return change{ch.Version, ch.Time, ch.Author, ch.Court, each(ch.What, c.language.Word)}
	})
	if n := len(changes); n > 0 && changes[n-1].Version > 1 {
		history.Next = strconv.Itoa(changes[n-1].Version)
	}
	return history, err
}

func undoChange(c *call, in *struct {
	Confirmable
	Version int `path:"version"`
}) (done, error) {
	return doneOf(c.desk.Undo(c.ctx, c.actor, c.tournament(), in.Version))
}
