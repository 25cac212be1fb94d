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

// receiptLife is how long a write may be sent again.
const receiptLife = 7 * 24 * time.Hour

// A Once makes a write that is sent twice happen once. It covers one use case.
// With the zero Once, every write happens.
type Once struct{ hash, fingerprint string }

// NewOnce identifies a write by the key that its client chose, if any, and by
// the parts of its request. Neither is stored: a request may hold a phone
// number, so its fingerprint cannot be checked without the key.
func NewOnce(key string, request ...[]byte) Once {
	if key == "" {
		return Once{}
	}
	mac := hmac.New(sha256.New, []byte(key))
	for _, part := range request {
		sum := sha256.Sum256(part)
		mac.Write(sum[:])
	}
	return Once{digest(key), hex.EncodeToString(mac.Sum(nil))}
}

// with adds a part of the request that was still to be read when o was made.
func (o Once) with(part []byte) Once {
	if o == (Once{}) {
		return o
	}
	return Once{o.hash, digest(o.fingerprint + string(part))}
}

func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// A Secret is shown once, to whoever asked for it. It is left out of JSON, and
// so of receipts: a write that is sent again gets an empty one.
type Secret string

// MarshalJSON gives null.
func (Secret) MarshalJSON() ([]byte, error) { return []byte("null"), nil }

// read runs a use case on one snapshot of the data. What it finds may change while
// a tournament's [Version] stays, so an answer made from it is not kept.
func read[T any](ctx context.Context, d *Desk, do func(*store.Tx) (T, error)) (T, error) {
	workqueue.Volatile(ctx)
	return readVersioned(ctx, d, do)
}

// readVersioned is read for a tournament's journal, and for who may see it.
func readVersioned[T any](ctx context.Context, d *Desk, do func(*store.Tx) (T, error)) (T, error) {
	return transact(ctx, d.store.Read, do)
}

// write runs a use case that happens whole or not at all, and is durable when
// write returns. If the actor has sent it before, do is not called, and the
// first result comes back by way of JSON. A refusal leaves no receipt.
func write[T any](ctx context.Context, d *Desk, actor Actor, do func(*store.Tx) (T, error)) (T, error) {
	if actor.Once == (Once{}) || !actor.SignedIn() {
		return transact(ctx, d.store.Write, do)
	}
	return transact(ctx, d.store.Write, func(tx *store.Tx) (result T, err error) {
		switch receipt, err := tx.Receipt(actor.Account.ID, actor.Once.hash); {
		case err == nil && receipt.Fingerprint != actor.Once.fingerprint:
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
			Account: actor.Account.ID, Hash: actor.Once.hash, Fingerprint: actor.Once.fingerprint, Result: encoded, Created: d.now(),
		})
	})
}

// change is write for a use case with no result.
func change(ctx context.Context, d *Desk, actor Actor, do func(*store.Tx) error) error {
	_, err := write(ctx, d, actor, func(tx *store.Tx) (struct{}, error) { return struct{}{}, do(tx) })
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
