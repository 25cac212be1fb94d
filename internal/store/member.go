package store

// A Member is an account with a role in a tournament.
type Member struct {
	Account AccountID
	Name    string
	Role    string
}

// SetMember gives an account a role in a tournament.
func (tx *Tx) SetMember(id TournamentID, account AccountID, role string) error {
	return tx.exec(`INSERT INTO members VALUES ($1, $2, $3)
		ON CONFLICT (tournament, account) DO UPDATE SET role = $3`, id, account, role)
}

// DeleteMember takes an account's role away.
func (tx *Tx) DeleteMember(id TournamentID, account AccountID) error {
	return tx.change(`DELETE FROM members WHERE tournament = $1 AND account = $2`, id, account)
}

// Members lists a tournament's members by name.
func (tx *Tx) Members(id TournamentID) ([]Member, error) {
	return all(tx, func(m *Member) []any { return []any{&m.Account, &m.Name, &m.Role} },
		`SELECT a.id, a.name, m.role FROM members m JOIN accounts a ON a.id = m.account
		WHERE m.tournament = $1 ORDER BY a.login`, id)
}
