package api

import (
	"context"
	"crypto/sha256"
	"hash"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/workqueue"
)

const (
	keyHeader    = "Idempotency-Key"
	bodyPatience = 2 * time.Minute
)

var errNotFound = fault.NotFound.New("desk.not_found")

// A call is one request.
type call struct {
	*Server
	ctx      context.Context
	actor    desk.Actor
	view     *desk.View // the {tournament} of the path, as it stood when the call came
	language *locale.Language
	faults   fault.List // of the fields that could not be read

	w    http.ResponseWriter
	r    *http.Request
	body hash.Hash
}

type callKey struct{}

func (s *Server) newCall(w http.ResponseWriter, r *http.Request) *call {
	return &call{Server: s, ctx: r.Context(), language: locale.Accepted(r.Header.Get("Accept-Language")).OnPage(), w: w, r: r}
}

// admit refuses a call before anything else of it is looked at. No cookie is
// ever read, so no other site can make a browser act here in its user's name.
func (c *call) admit(access access) (err error) {
	switch {
	case access.court:
		err = c.scoring.CheckCourtLink(c.ctx, c.token())
	case c.r.Header.Get("Authorization") != "":
		c.actor, err = c.accounts.Authenticate(c.ctx, c.token())
	case access.signedIn:
		err = fault.Unauthenticated.New("desk.sign_in")
	case c.origins.Check(c.r) != nil: // nor guess passwords from its user's address
		err = fault.Forbidden.New("desk.forbidden")
	}
	if err == nil && c.actor.Account.Rank < access.rank {
		err = fault.Forbidden.New("desk.forbidden")
	}
	if err == nil && access.inside {
		c.view, err = c.desk.TournamentAs(c.ctx, c.actor, c.tournament(), access.role)
	}
	c.body = sha256.New()
	c.r.Body = io.NopCloser(io.TeeReader(c.r.Body, c.body))
	return err
}

// An answerKey holds all that a shared answer reads of its request.
type answerKey struct {
	address, language string
	account           desk.AccountID
}

// share answers a stranger from the queue, which routes the request once more on
// one of its workers, once for each version of the tournament.
func (c *call) share() {
	request := workqueue.Request{
		Key:     answerKey{c.r.URL.RequestURI(), c.language.Tag, c.actor.Account.ID},
		Version: c.desk.Version(c.view),
	}
	if err := c.desk.Crowd().Reads.Serve(c.w, c.r, c.mux, request); err != nil {
		c.refuse(err)
	}
}

// tournament is the one in the path or, where there is none, [desk.WholeDesk].
func (c *call) tournament() desk.TournamentID { return desk.TournamentID(c.r.PathValue("tournament")) }

func (c *call) token() desk.Secret {
	scheme, token, _ := strings.Cut(c.r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return desk.Secret(strings.TrimSpace(token))
}

// once identifies the request, after its body has been read.
func (c *call) once() desk.IdempotencyKey {
	return desk.NewIdempotencyKey(c.r.Header.Get(keyHeader), []byte(c.r.Method+" "+c.r.URL.RequestURI()), c.body.Sum(nil))
}

// The parts of an input. Huma reads only those that are exported.
type (
	// InEvent is the path of an event.
	InEvent struct {
		Event tournament.EventID `path:"event"`
	}
	// Confirmable is part of a write that may do more than it seems to.
	Confirmable struct {
		Confirmed bool   `query:"confirmed" doc:"Go ahead whatever the write does: later stages may change, results be lost, or a rest be cut short. Without it, the problem 'conflict.unconfirmed' lists what would happen."`
		Effect    string `query:"effect" doc:"The effect of a 'conflict.unconfirmed', to go ahead only if the write still does just that. It overrules confirmed."`
		Keep      bool   `query:"keep" doc:"Take the milder way that a 'conflict.unconfirmed' names as its keep: leave later matches as they were played, or keep cards and deductions."`
	}
)

// Resolve gives the call's actor its confirmation. Huma calls it before the handler.
func (in *Confirmable) Resolve(ctx huma.Context) []error {
	c := ctx.Context().Value(callKey{}).(*call)
	c.actor.Confirmed = tournament.Confirmation(in.Effect)
	c.actor.Keeps = in.Keep
	if in.Confirmed && in.Effect == "" {
		c.actor.Confirmed = tournament.AnyEffect
	}
	return nil
}

// done is the answer to every write in a tournament.
type done struct {
	Tournament desk.TournamentID  `json:"tournament"`
	Version    int                `json:"version" doc:"The tournament's version after the write."`
	Event      tournament.EventID `json:"event,omitzero" doc:"The last event that the write added."`
	Entries    []event.EntryID    `json:"entries,omitzero" doc:"The entries that it added."`
}

func doneOf(d desk.Done, err error) (done, error) {
	return done{d.Tournament, d.Version, d.Event, d.Entries}, err
}

// do carries out a command in the call's tournament, unless a field could not be read.
func (c *call) do(command tournament.Command) (done, error) {
	if err := c.faults.Err(); err != nil {
		return done{}, err
	}
	return doneOf(c.desk.Do(c.ctx, c.actor, c.view.ID, command))
}

// grade is like date.
func (c *call) grade(place fault.Place, text string) (grade event.Grade) {
	if grade.UnmarshalText([]byte(text)) != nil {
		c.faults.Add(place, "mcmahon.bad_grade", "text", text)
	}
	return grade
}

// date reads a field, and notes it among the call's faults if it cannot.
func (c *call) date(place fault.Place, text string) (date event.Date) {
	if date.UnmarshalText([]byte(text)) != nil {
		c.faults.Add(place, "common.not_a_date", "text", text)
	}
	return date
}

// day is like date, where a year alone will not do.
func (c *call) day(place fault.Place, text string) event.Date {
	date := c.date(place, text)
	if date.Year != 0 && date.Month == 0 {
		c.faults.Add(place, "common.not_a_date", "text", text)
	}
	return date
}

func (c *call) clock(place fault.Place, text string) (clock event.Clock) {
	if clock.UnmarshalText([]byte(text)) != nil {
		c.faults.Add(place, "common.not_a_time", "text", text)
	}
	return clock
}
