package desk_test

import (
	"sync"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
)

func TestAWriteSentTwiceHappensOnce(t *testing.T) {
	type result struct {
		Count  int
		Secret desk.Secret
	}
	d := desktest.New(t)
	one, other := d.Actor("one", desk.Organiser), d.Actor("other", desk.Organiser)
	count := 0
	send := func(actor desk.Actor, key, request string) (result, error) {
		actor.IdempotencyKey = desk.NewIdempotencyKey(key, []byte(request))
		return desk.Write(t.Context(), d.Desk, actor, func(*store.Tx) (result, error) {
			if request == "bad" {
				return result{}, fault.New("desk.forbidden")
			}
			count++
			return result{count, "secret"}, nil
		})
	}
	want := func(actor desk.Actor, key, request string, want result) {
		t.Helper()
		if got, err := send(actor, key, request); got != want || err != nil {
			t.Errorf("%s %s: got %v, %v; want %v", key, request, got, err, want)
		}
	}

	_, err := send(one, "k", "bad")
	desktest.WantCodes(t, err, "desk.forbidden")
	want(one, "k", "a", result{1, "secret"})
	want(one, "k", "a", result{1, ""})
	_, err = send(one, "k", "b")
	desktest.WantCodes(t, err, "conflict.key_reused")
	want(other, "k", "a", result{2, "secret"})
	want(one, "", "a", result{3, "secret"})
	want(one, "", "a", result{4, "secret"})

	desktest.WantCodes(t, d.Store.Write(t.Context(), func(tx *store.Tx) error { return tx.DeleteReceipts(d.Time.Add(time.Second)) }))
	want(one, "k", "b", result{5, "secret"})

	var senders sync.WaitGroup
	for range 8 {
		senders.Go(func() {
			if got, err := send(one, "at once", "a"); got.Count != 6 || err != nil {
				t.Errorf("at once: %v, %v", got, err)
			}
		})
	}
	senders.Wait()
}
