package desk

import (
	"context"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A Member is an account with a role in a tournament.
type Member struct {
	Account AccountID
	Name    string
	Role    Role
}

// Members shows an owner who works on a tournament.
func (d *Desk) Members(ctx context.Context, actor Actor, id TournamentID) ([]Member, error) {
	return read(ctx, d, func(tx *store.Tx) ([]Member, error) {
		if _, err := authorise(tx, actor, id, Owner); err != nil {
			return nil, err
		}
		stored, err := tx.Members(id)
		members := make([]Member, len(stored))
		for i, m := range stored {
			members[i] = Member{m.Account, m.Name, named[Role](roles, m.Role)}
		}
		return members, err
	})
}

// OwnerName tells a helper whom to ask for what only the owner may do.
func (d *Desk) OwnerName(ctx context.Context, actor Actor, id TournamentID) (string, error) {
	return read(ctx, d, func(tx *store.Tx) (string, error) {
		if _, err := authorise(tx, actor, id, Helper); err != nil {
			return "", err
		}
		members, err := tx.Members(id)
		for _, m := range members {
			if m.Role == Owner.String() {
				return m.Name, nil
			}
		}
		return "", err
	})
}

// RemoveHelper takes a helper's role away at once, and ends each secret that
// could let the helper back in. The actor must confirm that, if there are any.
// The results that the helper entered stay, under the helper's name.
func (d *Desk) RemoveHelper(ctx context.Context, actor Actor, id TournamentID, account AccountID) error {
	return change(ctx, d, actor, func(tx *store.Tx) error {
		if _, err := authorise(tx, actor, id, Owner); err != nil {
			return err
		}
		if account == actor.Account.ID {
			return fault.New("account.owner_stays")
		}
		effect, err := d.endSecretsKnownTo(tx, id, account)
		if err != nil {
			return err
		}
		tx.Announce(rightsTopic)
		if err := tx.DeleteMember(id, account); err != nil {
			return err
		}
		return effect.Check(actor.Confirmed) // a question undoes the transaction
	})
}

// endSecretsKnownTo renews the courts' links that a helper has seen. It ends all
// unused invitations, since any of them may have been sent to that helper.
func (d *Desk) endSecretsKnownTo(tx *store.Tx, id TournamentID, helper AccountID) (effect tournament.Effect, _ error) {
	links, err := tx.ShownCourtLinks(id, helper)
	if err != nil {
		return effect, err
	}
	var courts []string
	for _, link := range links {
		courts = append(courts, link.Court)
		if err := tx.SetCourtLink(newLink(id, link.Court)); err != nil {
			return effect, err
		}
	}
	if len(courts) > 0 {
		effect.Add(fault.New("members.renews_links", "count", len(courts), "courts", courts))
	}
	unused, err := d.revokeAll(tx, store.Token{Kind: invitationKind, Tournament: id})
	for _, invitation := range unused {
		effect.Add(fault.New("members.ends_invitation", "name", invitation.Name), invitation.ID)
	}
	return effect, err
}
