package desk

import (
	"cmp"
	"context"
	"strings"
	"unicode/utf8"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// Private holds a tournament's phone numbers and birth dates.
type Private map[event.PersonID]tournament.Private

// Complete returns p with its private details.
func (all Private) Complete(p event.Person) event.Person {
	p.Phone, p.Born = all[p.ID].Phone, all[p.ID].Born
	return p
}

// Private returns what only a tournament's owner may know.
func (d *Desk) Private(ctx context.Context, actor Actor, id TournamentID) (Private, error) {
	return Read(ctx, d, func(tx *store.Tx) (Private, error) {
		if _, err := Authorise(tx, actor, id, Owner); err != nil {
			return nil, err
		}
		return PrivateOf(tx, id)
	})
}

// PrivateOf is [Desk.Private] within a transaction. It authorises nobody.
func PrivateOf(tx *store.Tx, id TournamentID) (Private, error) {
	rows, err := tx.Private(id)
	all := make(Private, len(rows))
	for _, row := range rows {
		p := tournament.Private{Person: row.Person, Phone: row.Phone}
		if err := p.Born.UnmarshalText([]byte(row.Born)); err != nil {
			return nil, err
		}
		all[p.Person] = p
	}
	return all, err
}

// keepPrivate reports whether the changes have erased anything, which then
// calls for a [store.Store.Scrub] after the commit.
func keepPrivate(tx *store.Tx, id TournamentID, changes []tournament.Private) (erased bool, _ error) {
	if len(changes) == 0 {
		return false, nil
	}
	known, err := PrivateOf(tx, id)
	if err != nil {
		return false, err
	}
	for _, p := range changes {
		old := known[p.Person]
		if p.Merge {
			p.Phone, p.Born = addContacts(old.Phone, p.Phone), cmp.Or(p.Born, old.Born)
		}
		erased = erased || !strings.Contains(p.Phone, old.Phone) || cmp.Or(old.Born, p.Born) != p.Born
		known[p.Person] = p
		if err := tx.SetPrivate(id, store.Private{Person: p.Person, Phone: p.Phone, Born: p.Born.String()}); err != nil {
			return false, err
		}
	}
	if !erased {
		return false, nil
	}
	return true, tx.Erased()
}

// addContacts adds to a person's contacts those of another list, as far as there is room.
func addContacts(known, given string) string {
	bare := strings.NewReplacer(" ", "", "-", "").Replace
	for contact := range strings.SplitSeq(given, ", ") {
		both := strings.TrimPrefix(known+", "+contact, ", ")
		if !strings.Contains(bare(known), bare(contact)) && utf8.RuneCountInString(both) <= tournament.MaxText {
			known = both
		}
	}
	return known
}
