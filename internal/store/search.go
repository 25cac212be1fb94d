package store

import "time"

// A Search is an event's last search for a calendar, as its server last reported it.
type Search struct {
	Tournament TournamentID
	Event      int
	Run        string    // new with each start
	Version    int       // of the event
	Terms      []byte    // JSON
	Findings   []byte    // JSON
	Stopped    bool      // it has been asked to end
	Seen       time.Time // zero once it has ended
}

func (s *Search) fields() []any {
	return []any{&s.Tournament, &s.Event, &s.Run, &s.Version, &s.Terms, &s.Findings, &s.Stopped, instant{&s.Seen}}
}

// SetSearch adds or replaces the search of an event.
func (tx *Tx) SetSearch(s Search) error {
	return tx.exec(`INSERT INTO searches VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (tournament, event)
		DO UPDATE SET run = $3, version = $4, terms = $5, findings = $6, stopped = $7, seen = $8`,
		s.Tournament, s.Event, s.Run, s.Version, string(s.Terms), string(s.Findings), s.Stopped, millis(s.Seen))
}

// LastSearched is the latest version of a tournament that has a search, or 0.
func (tx *Tx) LastSearched(id TournamentID) (int, error) {
	return one(tx, itself[int], `SELECT COALESCE(MAX(version), 0) FROM searches WHERE tournament = $1`, id)
}

// Search finds the search of an event at a version.
func (tx *Tx) Search(id TournamentID, event, version int) (Search, error) {
	return one(tx, (*Search).fields, `SELECT tournament, event, run, version, terms, findings, stopped, seen
		FROM searches WHERE tournament = $1 AND event = $2 AND version = $3`, id, event, version)
}
