package store

import "time"

// A CourtLink lets a pad score on one court.
type CourtLink struct {
	Tournament TournamentID
	Court      string
	Secret     string    // empty once revoked
	Seen       time.Time // when a pad last asked for the court's match
}

func (l *CourtLink) fields() []any {
	return []any{&l.Tournament, &l.Court, &l.Secret, instant{&l.Seen}}
}

const courtLinks = `SELECT tournament, court, COALESCE(secret, ''), seen FROM court_links `

// SetCourtLink adds or replaces the link of a court.
func (tx *Tx) SetCourtLink(l CourtLink) error {
	return tx.exec(`INSERT INTO court_links VALUES ($1, $2, $3, $4)
		ON CONFLICT (tournament, court) DO UPDATE SET secret = excluded.secret, seen = excluded.seen`,
		l.Tournament, l.Court, nullable(l.Secret), millis(l.Seen))
}

// CourtLink finds a link that has not been revoked.
func (tx *Tx) CourtLink(secret string) (CourtLink, error) {
	return one(tx, (*CourtLink).fields, courtLinks+`WHERE secret = $1`, secret)
}

// CourtLinks returns a tournament's links, the revoked ones too, by court.
func (tx *Tx) CourtLinks(id TournamentID) (map[string]CourtLink, error) {
	found, err := all(tx, (*CourtLink).fields, courtLinks+`WHERE tournament = $1`, id)
	links := map[string]CourtLink{}
	for _, l := range found {
		links[l.Court] = l
	}
	return links, err
}

// ShownCourtLinks returns the working links that version 1 may have shown to a helper.
func (tx *Tx) ShownCourtLinks(id TournamentID, helper AccountID) ([]CourtLink, error) {
	return all(tx, (*CourtLink).fields, courtLinks+`WHERE secret IN
		(SELECT secret FROM shown_links WHERE tournament = $1 AND account = $2) ORDER BY court`, id, helper)
}
