package desk

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"runtime/debug"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/drawhall/drawhall/internal/fault"
)

// The length of a password, in characters.
const (
	ShortestPassword = 8
	longestPassword  = 200
)

// A recipe is all that goes into an argon2id hash but the password.
type recipe struct {
	kibibytes, passes uint32
	lanes             uint8
	salt              []byte
}

// newRecipe has the costs that OWASP's Password Storage Cheat Sheet asks for.
func newRecipe() recipe {
	return recipe{kibibytes: 19 * 1024, passes: 2, lanes: 1, salt: []byte(rand.Text())}
}

// A hash is stored with its recipe, in the PHC string format, so that the
// costs can rise without locking anybody out.
const hashFormat = "$argon2id$v=19$m=%d,t=%d,p=%d$%s"

func recipeOf(hash string) (r recipe, ok bool) {
	var rest string
	if _, err := fmt.Sscanf(hash, hashFormat, &r.kibibytes, &r.passes, &r.lanes, &rest); err != nil {
		return r, false
	}
	salt, _, _ := strings.Cut(rest, "$")
	var err error
	r.salt, err = base64.RawStdEncoding.DecodeString(salt)
	return r, err == nil && r.passes > 0 && r.lanes > 0
}

// hash waits its turn and hands its memory back, so that a crowd signing in
// costs the server what one person does.
func (d *Desk) hash(ctx context.Context, r recipe, password string) (string, error) {
	select {
	case d.hashing <- struct{}{}:
		defer func() { <-d.hashing }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	defer debug.FreeOSMemory()
	// Keyboards differ in how they spell the same letter.
	key := argon2.IDKey(norm.NFKC.Bytes([]byte(password)), r.salt, r.passes, r.kibibytes, r.lanes, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(hashFormat, r.kibibytes, r.passes, r.lanes, encode(r.salt)+"$"+encode(key)), nil
}

// matches takes as long without a stored hash as with one, so that its speed
// does not tell which accounts exist.
func (d *Desk) matches(ctx context.Context, stored, password string) (bool, error) {
	r, ok := recipeOf(stored)
	if !ok {
		r = newRecipe()
	}
	hash, err := d.hash(ctx, r, password)
	return err == nil && subtle.ConstantTimeCompare([]byte(hash), []byte(stored)) == 1, err
}

func checkPassword(password string) error {
	if n := utf8.RuneCountInString(password); n < ShortestPassword || n > longestPassword {
		return fault.New("account.password_length", "least", ShortestPassword, "most", longestPassword).At(fault.Place{Field: "password"})
	}
	return nil
}
