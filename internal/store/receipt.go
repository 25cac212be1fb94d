package store

import "time"

// A Receipt is the result of a write, kept in case the write is sent again.
type Receipt struct {
	Account     AccountID
	Hash        string // of the key that the client chose
	Fingerprint string // of the request
	Result      []byte // JSON
	Created     time.Time
}

// AddReceipt stores r.
func (tx *Tx) AddReceipt(r Receipt) error {
	return tx.exec(`INSERT INTO receipts VALUES ($1, $2, $3, $4, $5)`,
		r.Account, r.Hash, r.Fingerprint, string(r.Result), millis(r.Created))
}

// Receipt finds the receipt of an account's key.
func (tx *Tx) Receipt(account AccountID, hash string) (Receipt, error) {
	return one(tx, func(r *Receipt) []any {
		return []any{&r.Account, &r.Hash, &r.Fingerprint, &r.Result, instant{&r.Created}}
	},
		`SELECT account, hash, fingerprint, result, created FROM receipts WHERE account = $1 AND hash = $2`, account, hash)
}

// ReceiptResults returns the result of every write that is still remembered.
func (tx *Tx) ReceiptResults() ([][]byte, error) {
	return all(tx, itself[[]byte], `SELECT result FROM receipts`)
}

// DeleteReceipts forgets the writes made before a time.
func (tx *Tx) DeleteReceipts(before time.Time) error {
	return tx.exec(`DELETE FROM receipts WHERE created < $1`, millis(before))
}
