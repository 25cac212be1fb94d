package account

import (
	"context"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A Member is an account with a role in a tournament.
type Member struct {
	Account desk.AccountID
	Name    string
	Role    desk.Role
}

// Members shows an owner who works on a tournament.
func (svc *Service) Members(ctx context.Context, actor desk.Actor, id desk.TournamentID) ([]Member, error) {
	return desk.Read(ctx, svc.desk, func(tx *store.Tx) ([]Member, error) {
		if _, err := desk.Authorise(tx, actor, id, desk.Owner); err != nil {
			return nil, err
		}
		stored, err := tx.Members(id)
		members := make([]Member, len(stored))
		for i, m := range stored {
			members[i] = Member{m.Account, m.Name, desk.ParseRole(m.Role)}
		}
		return members, err
	})
}

// OwnerName tells a helper whom to ask for what only the owner may do.
func (svc *Service) OwnerName(ctx context.Context, actor desk.Actor, id desk.TournamentID) (string, error) {
	return desk.Read(ctx, svc.desk, func(tx *store.Tx) (string, error) {
		if _, err := desk.Authorise(tx, actor, id, desk.Helper); err != nil {
			return "", err
		}
		members, err := tx.Members(id)
		for _, m := range members {
			if m.Role == desk.Owner.String() {
				return m.Name, nil
			}
		}
		return "", err
	})
}

// RemoveHelper takes a helper's role away at once, and ends each secret that
// could let the helper back in. The actor must confirm that, if there are any.
// The results that the helper entered stay, under the helper's name.
func (svc *Service) RemoveHelper(ctx context.Context, actor desk.Actor, id desk.TournamentID, account desk.AccountID) error {
	return desk.Exec(ctx, svc.desk, actor, func(tx *store.Tx) error {
		if _, err := desk.Authorise(tx, actor, id, desk.Owner); err != nil {
			return err
		}
		if account == actor.Account.ID {
			return fault.New("account.owner_stays")
		}
		effect, err := svc.endSecretsKnownTo(tx, id, account)
		if err != nil {
			return err
		}
		tx.Announce(rightsTopic)
		if err := tx.DeleteMember(id, account); err != nil {
			return err
		}
		effect.Destroys(phrase.New("confirm.remove_helper"), phrase.New("confirm.remove_helper_yes"))
		return effect.Check(actor.Confirmed) // a question undoes the transaction
	})
}

// endSecretsKnownTo renews the courts' links that a helper has seen. It ends all
// unused invitations, since any of them may have been sent to that helper.
func (svc *Service) endSecretsKnownTo(tx *store.Tx, id desk.TournamentID, helper desk.AccountID) (effect tournament.Effect, _ error) {
	courts, err := scoring.RenewShownLinks(tx, id, helper)
	if err != nil {
		return effect, err
	}
	if len(courts) > 0 {
		effect.Add(fault.New("members.renews_links", "count", len(courts), "courts", courts))
	}
	unused, err := svc.revokeAll(tx, store.Token{Kind: invitationKind, Tournament: id})
	for _, invitation := range unused {
		effect.Add(fault.New("members.ends_invitation", "name", invitation.Name), invitation.ID)
	}
	return effect, err
}
