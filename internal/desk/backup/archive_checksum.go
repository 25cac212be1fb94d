package backup

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
)

// A checksum stands for the values of a list in an [archive], whatever the spacing
// and the order of keys. It reveals damage; anybody could forge one.
type checksum string

type checksums struct {
	Records checksum `json:"records,omitzero"`
	Private checksum `json:"private,omitzero"`
	Sheets  checksum `json:"scoresheets,omitzero"`
}

// add takes in the list's next item. It works on JSON rather than on our types,
// so that a later release, with more fields, comes to the same sum.
func (c *checksum) add(item []byte) error {
	var value any
	if err := json.Unmarshal(item, &value); err != nil {
		return err
	}
	sorted, err := json.Marshal(value)
	sum := sha256.Sum256(append([]byte(*c), sorted...))
	*c = checksum(hex.EncodeToString(sum[:]))
	return err
}

func sumUp[T any](sum *checksum, list []T) error {
	for _, item := range list {
		text, err := json.Marshal(item)
		if err != nil {
			return err
		}
		if err := sum.add(text); err != nil {
			return err
		}
	}
	return nil
}
