package desk

import (
	"context"
	"errors"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/workqueue"
)

// A View is a tournament as it stands, and the role of whoever looks at it.
type View struct {
	ID   TournamentID
	Role Role
	*tournament.Tournament
}

// Tournament returns a tournament that is published, or the actor's.
func (d *Desk) Tournament(ctx context.Context, actor Actor, id TournamentID) (*View, error) {
	return d.TournamentAs(ctx, actor, id, Public)
}

// TournamentAs is like Tournament, for an actor who must have a role in it.
func (d *Desk) TournamentAs(ctx context.Context, actor Actor, id TournamentID, need Role) (*View, error) {
	if !actor.SignedIn() && need == Public && !workqueue.IsWorking(ctx) {
		return d.publicView(ctx, id)
	}
	return ReadVersioned(ctx, d, func(tx *store.Tx) (*View, error) { return d.View(tx, actor, id, need) })
}

// View is [Desk.TournamentAs] within a transaction.
func (d *Desk) View(tx *store.Tx, actor Actor, id TournamentID, need Role) (*View, error) {
	role, err := Authorise(tx, actor, id, need)
	if err != nil {
		return nil, err
	}
	t, err := d.State(tx, id)
	return &View{id, role, t}, err
}

// FindEvent returns one of the tournament's events.
func (v *View) FindEvent(id tournament.EventID) (*tournament.Event, error) {
	if e := v.Event(id); e != nil {
		return e, nil
	}
	return nil, fault.NotFound.New("desk.not_found")
}

// Done says what a write has made. Receipts keep it as JSON.
type Done struct {
	Tournament TournamentID       `json:"tournament"`
	Version    int                `json:"version"`
	Event      tournament.EventID `json:"event,omitzero"`   // the last that it added
	Entries    []event.EntryID    `json:"entries,omitzero"` // that it added

	erased bool // private details
}

// Create starts a private tournament that the actor owns, and carries out any
// further commands in it. Nothing is there to be lost, so nothing is asked.
func (d *Desk) Create(ctx context.Context, actor Actor, first tournament.Describe, more ...tournament.Command) (Done, error) {
	if err := actor.Require(Organiser); err != nil {
		return Done{}, err
	}
	return Write(ctx, d, actor, func(tx *store.Tx) (Done, error) {
		id, err := d.AddTournament(tx, actor)
		if err != nil {
			return Done{}, err
		}
		empty := &View{ID: id, Tournament: new(tournament.Tournament)}
		return d.CarryOut(tx, actor.ConfirmingAnything(), empty, append([]tournament.Command{first}, more...))
	})
}

// AddTournament adds a tournament with an empty journal.
func (d *Desk) AddTournament(tx *store.Tx, owner Actor) (TournamentID, error) {
	id, err := tx.AddTournament("", d.Now())
	if err != nil {
		return "", err
	}
	return id, tx.SetMember(id, owner.Account.ID, Owner.String())
}

// Do carries out commands in a tournament: all of them, or none. A helper may
// enter results and run the courts; everything else is the owner's. An effect
// that the actor has not confirmed is refused with a [tournament.Question].
func (d *Desk) Do(ctx context.Context, actor Actor, id TournamentID, commands ...tournament.Command) (Done, error) {
	need := Helper
	for _, command := range commands {
		if !isForHelpers(command) {
			need = Owner
		}
	}
	done, err := Write(ctx, d, actor, func(tx *store.Tx) (Done, error) {
		v, err := d.View(tx, actor, id, need)
		if err != nil {
			return Done{}, err
		}
		return d.carryOut(tx, actor, v, commands, d.onChange)
	})
	if done.erased {
		d.Store.Scrub()
	}
	return done, err
}

// A SideEffect says what a change would do to things that are kept outside the journal.
type SideEffect func(tx *store.Tx, before *View, after *tournament.Tournament) (tournament.Effect, error)

func noSideEffect(*store.Tx, *View, *tournament.Tournament) (tournament.Effect, error) {
	return tournament.Effect{}, nil
}

// OnChange has [Desk.Do] ask about a side effect too. It must be set before the desk is used.
func (d *Desk) OnChange(effect SideEffect) { d.onChange = effect }

func isForHelpers(command tournament.Command) bool {
	switch command.(type) {
	case tournament.SetResults, tournament.SetLineUp, tournament.Call, tournament.Start, tournament.End, tournament.TakeBackCall,
		tournament.Hold, tournament.PutFirst, tournament.CloseCourt, tournament.CallReady:
		return true
	}
	return false
}

// Decide works out what commands come to, one after the other, and stores nothing.
func (d *Desk) Decide(t *tournament.Tournament, commands ...tournament.Command) ([]*tournament.Decision, tournament.Effect, error) {
	var decisions []*tournament.Decision
	var effect tournament.Effect
	for _, command := range commands {
		decision, err := t.DecideAt(command, d.HallTime(t))
		if err != nil {
			return nil, effect, err
		}
		decisions = append(decisions, decision)
		effect.Join(decision.Effect)
		t = decision.After
	}
	return decisions, effect, nil
}

// CarryOut decides commands and stores their facts; the caller has authorised the actor.
// It gives the new state to v alone: the next reader folds it from the journal.
// So nobody ever sees what a failed commit did not store.
func (d *Desk) CarryOut(tx *store.Tx, actor Actor, v *View, commands []tournament.Command) (Done, error) {
	return d.carryOut(tx, actor, v, commands, noSideEffect)
}

func (d *Desk) carryOut(tx *store.Tx, actor Actor, v *View, commands []tournament.Command, sideEffect SideEffect) (Done, error) {
	decisions, effect, err := d.Decide(v.Tournament, commands...)
	if err != nil {
		return Done{}, err
	}
	if len(decisions) > 0 {
		more, err := sideEffect(tx, v, decisions[len(decisions)-1].After)
		if err != nil {
			return Done{}, err
		}
		effect.Join(more)
	}
	if err := effect.Check(actor.Confirmed); err != nil {
		return Done{}, err
	}
	if actor.Keeps && !effect.Keep.IsZero() {
		keeping := make([]tournament.Command, len(commands))
		for i, command := range commands {
			keeping[i] = tournament.Keeping{Command: command}
		}
		if decisions, _, err = d.Decide(v.Tournament, keeping...); err != nil {
			return Done{}, err
		}
	}
	done, t := Done{Tournament: v.ID}, v.Tournament
	for i, decision := range decisions {
		if err := d.append(tx, actor, v.ID, decision.Facts); err != nil {
			return Done{}, err
		}
		erased, err := keepPrivate(tx, v.ID, append(decision.Private, stranded(commands[i], decision.After)...))
		if err != nil {
			return Done{}, err
		}
		done.erased = done.erased || erased
		done.Event = max(done.Event, decision.Added)
		done.Entries = append(done.Entries, decision.Entries...)
		t = decision.After
	}
	before := v.Tournament
	if t.Hall.Automatic || before.Hall.Automatic {
		if err := d.NoteCalling(tx, v.ID, t); err != nil {
			return Done{}, err
		}
	}
	done.Version, v.Tournament = t.Version, t
	if t.Name == before.Name && t.Published == before.Published {
		return done, nil
	}
	return done, tx.SetListing(v.ID, t.Name, t.Published)
}

func (d *Desk) append(tx *store.Tx, actor Actor, id TournamentID, facts []tournament.Fact) error {
	if len(facts) == 0 {
		return nil
	}
	encoded, err := EncodeRecord(facts)
	if err != nil {
		return err
	}
	tx.Announce(string(TournamentTopic(id)))
	_, err = tx.Append(id, store.Record{Time: d.Now(), Account: actor.Account.ID, Court: actor.Court, Facts: encoded})
	return err
}

// Delete removes a tournament for good, with its history and private details.
// The actor must have confirmed its [tournament.Tournament.Loss].
func (d *Desk) Delete(ctx context.Context, actor Actor, id TournamentID) error {
	err := Exec(ctx, d, actor, func(tx *store.Tx) error {
		v, err := d.View(tx, actor, id, Owner)
		if err != nil {
			return err
		}
		if err := v.Loss().Check(actor.Confirmed); err != nil {
			return err
		}
		tx.Announce(string(TournamentTopic(id)))
		return errors.Join(tx.DeleteTournament(id), tx.Erased())
	})
	if err == nil {
		d.open.Remove(id)
		d.Store.Scrub()
	}
	return err
}
