package store

import "github.com/drawhall/drawhall/internal/event"

// Private is what only a tournament's owner may know of a person. It stays out
// of the journal so that it can be erased.
type Private struct {
	Person event.PersonID
	Phone  string
	Born   string // "2010-03-01", or a year
}

// SetPrivate replaces a person's details. Empty ones delete the row.
func (tx *Tx) SetPrivate(id TournamentID, p Private) error {
	if p == (Private{Person: p.Person}) {
		return tx.exec(`DELETE FROM private_details WHERE tournament = $1 AND person = $2`, id, p.Person)
	}
	return tx.exec(`INSERT INTO private_details VALUES ($1, $2, $3, $4)
		ON CONFLICT (tournament, person) DO UPDATE SET phone = $3, born = $4`, id, p.Person, p.Phone, p.Born)
}

// Private lists a tournament's private details, by person.
func (tx *Tx) Private(id TournamentID) ([]Private, error) {
	return all(tx, func(p *Private) []any { return []any{&p.Person, &p.Phone, &p.Born} },
		`SELECT person, phone, born FROM private_details WHERE tournament = $1 ORDER BY person`, id)
}
