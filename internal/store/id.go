package store

import "crypto/rand"

// newID returns 50 random bits as ten characters that can be read aloud
// (Crockford's base 32). An id names a thing and never grants access to it.
func newID() string {
	const alphabet = "0123456789abcdefghjkmnpqrstvwxyz"
	id := make([]byte, 10)
	rand.Read(id)
	for i, b := range id {
		id[i] = alphabet[int(b)%len(alphabet)]
	}
	return string(id)
}
