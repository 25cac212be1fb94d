package store

import (
	"context"
	"slices"
	"sync"

	"github.com/drawhall/drawhall/internal/fault"
)

func codeOf(err error) string {
	if faults := fault.Of(err); len(faults) > 0 {
		return faults[0].Phrase.Code
	}
	return ""
}

// Watch has tell called once when an outage begins or changes its kind, and
// with nil when it is over.
func (s *Store) Watch(tell func(error)) {
	s.outage.mu.Lock()
	defer s.outage.mu.Unlock()
	s.outage.tell, s.outage.code = tell, ""
}

// Check makes the checks of a write, and writes nothing. So an idle store
// notices an outage too, and its end.
func (s *Store) Check(ctx context.Context) error {
	err := s.dialect.guard(ctx, true, func() error {
		return transact(ctx, s.dialect, s.readers, nil, func(tx *Tx) error { return s.dialect.enter(tx, false) })
	})
	// A disk that can be read may yet be full.
	s.outage.note(err, func(code string) bool {
		return slices.Contains([]string{"store.lost", "store.damaged", "store.unreachable", "store.silent"}, code)
	})
	return err
}

// outage is the one that was last told of.
type outage struct {
	mu   sync.Mutex
	code string // empty while all is well
	tell func(error)
}

// note takes the outcome of a transaction. If that is a success, ends says
// which outages it proves to be over.
func (o *outage) note(err error, ends func(code string) bool) {
	if err != nil && fault.KindOf(err) != fault.Outage {
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if codeOf(err) == o.code || err == nil && !ends(o.code) {
		return
	}
	o.code = codeOf(err)
	if o.tell != nil {
		o.tell(err)
	}
}
