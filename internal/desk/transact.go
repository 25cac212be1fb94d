package desk

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/workqueue"
)

// ReceiptLife is how long a write may be sent again.
const ReceiptLife = 7 * 24 * time.Hour

// An IdempotencyKey makes a write that is sent twice happen once. It covers one
// use case. With the zero key, every write happens.
type IdempotencyKey struct{ hash, fingerprint string }

// NewIdempotencyKey identifies a write by the key that its client chose, if any, and by
// the parts of its request. Neither is stored: a request may hold a phone
// number, so its fingerprint cannot be checked without the key.
func NewIdempotencyKey(key string, request ...[]byte) IdempotencyKey {
	if key == "" {
		return IdempotencyKey{}
	}
	mac := hmac.New(sha256.New, []byte(key))
	for _, part := range request {
		sum := sha256.Sum256(part)
		mac.Write(sum[:])
	}
	return IdempotencyKey{Digest(key), hex.EncodeToString(mac.Sum(nil))}
}

// With adds a part of the request that was still to be read when k was made.
func (k IdempotencyKey) With(part []byte) IdempotencyKey {
	if k == (IdempotencyKey{}) {
		return k
	}
	return IdempotencyKey{k.hash, Digest(k.fingerprint + string(part))}
}

// Digest returns the SHA-256 of a text, in hexadecimal.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// A Secret is shown once, to whoever asked for it. It is left out of JSON, and
// so of receipts: a write that is sent again gets an empty one.
type Secret string

// MarshalJSON gives null.
func (Secret) MarshalJSON() ([]byte, error) { return []byte("null"), nil }

// Read runs a use case on one snapshot of the data. What it finds may change while
// a tournament's [Version] stays, so an answer made from it is not kept.
func Read[T any](ctx context.Context, d *Desk, do func(*store.Tx) (T, error)) (T, error) {
	workqueue.Volatile(ctx)
	return ReadVersioned(ctx, d, do)
}

// ReadVersioned is [Read] for a tournament's journal, and for who may see it.
func ReadVersioned[T any](ctx context.Context, d *Desk, do func(*store.Tx) (T, error)) (T, error) {
	return transact(ctx, d.Store.Read, do)
}

// ReadAs is [Read] for a use case that needs a role in a tournament.
func ReadAs[T any](
	ctx context.Context, d *Desk, actor Actor, id TournamentID, need Role, do func(*store.Tx, *View) (T, error),
) (T, error) {
	return Read(ctx, d, func(tx *store.Tx) (none T, _ error) {
		v, err := d.View(tx, actor, id, need)
		if err != nil {
			return none, err
		}
		return do(tx, v)
	})
}

// Write runs a use case that happens whole or not at all, and is durable when
// Write returns. If the actor has sent it before, do is not called, and the
// first result comes back by way of JSON. A refusal leaves no receipt.
func Write[T any](ctx context.Context, d *Desk, actor Actor, do func(*store.Tx) (T, error)) (T, error) {
	key := actor.IdempotencyKey
	if key == (IdempotencyKey{}) || !actor.SignedIn() {
		return transact(ctx, d.Store.Write, do)
	}
	return transact(ctx, d.Store.Write, func(tx *store.Tx) (result T, err error) {
		receipt, err := tx.Receipt(actor.Account.ID, key.hash)
		switch {
		case err == nil && receipt.Fingerprint != key.fingerprint:
			return result, fault.Conflict.New("conflict.key_reused")
		case err == nil:
			err = json.Unmarshal(receipt.Result, &result)
			return result, err
		case !errors.Is(err, store.ErrNotFound):
			return result, err
		}
		if result, err = do(tx); err != nil {
			return result, err
		}
		encoded, err := json.Marshal(result)
		if err != nil {
			return result, err
		}
		return result, tx.AddReceipt(store.Receipt{
			Account: actor.Account.ID, Hash: key.hash, Fingerprint: key.fingerprint, Result: encoded, Created: d.Now(),
		})
	})
}

// Exec is [Write] for a use case with no result.
func Exec(ctx context.Context, d *Desk, actor Actor, do func(*store.Tx) error) error {
	_, err := Write(ctx, d, actor, func(tx *store.Tx) (struct{}, error) { return struct{}{}, do(tx) })
	return err
}

// transact gives a transaction a result, and makes a missing row a fault.
func transact[T any](ctx context.Context, run func(context.Context, func(*store.Tx) error) error, do func(*store.Tx) (T, error)) (T, error) {
	var result, none T
	err := run(ctx, func(tx *store.Tx) (err error) {
		result, err = do(tx)
		return err
	})
	switch {
	case errors.Is(err, store.ErrNotFound):
		return none, fault.NotFound.New("desk.not_found")
	case err != nil:
		return none, err
	}
	return result, nil
}
