package account

import (
	"context"
	"net/netip"

	"github.com/drawhall/drawhall/internal/store"
)

const FreeTries, InvitationLife = freeTries, invitationLife

func (svc *Service) Hash(ctx context.Context, password string) (string, error) {
	return svc.hash(ctx, newHashParams(), password)
}

func (svc *Service) StepHashes() chan struct{} {
	svc.hashing = make(chan struct{})
	return svc.hashing
}

func (svc *Service) SetPassword(tx *store.Tx, id store.AccountID, hash string, keepAccess bool) (Ended, error) {
	return svc.setPassword(tx, id, hash, keepAccess)
}

func (svc *Service) CountWrongTry(from netip.Addr, login string) {
	_, _ = svc.limiter.take(loginKey{from, login}, svc.desk.Now())
}
