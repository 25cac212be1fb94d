package account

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
	MinPasswordLength = 8
	maxPasswordLength = 200
)

// hashParams are all that goes into an argon2id hash but the password.
type hashParams struct {
	kibibytes, passes uint32
	lanes             uint8
	salt              []byte
}

// newHashParams has the costs that OWASP's Password Storage Cheat Sheet asks for.
func newHashParams() hashParams {
	return hashParams{kibibytes: 19 * 1024, passes: 2, lanes: 1, salt: []byte(rand.Text())}
}

// A hash is stored with its parameters, in the PHC string format, so that the
// costs can rise without locking anybody out.
const hashFormat = "$argon2id$v=19$m=%d,t=%d,p=%d$%s"

func parseHashParams(hash string) (p hashParams, ok bool) {
	var rest string
	if _, err := fmt.Sscanf(hash, hashFormat, &p.kibibytes, &p.passes, &p.lanes, &rest); err != nil {
		return p, false
	}
	salt, _, _ := strings.Cut(rest, "$")
	var err error
	p.salt, err = base64.RawStdEncoding.DecodeString(salt)
	return p, err == nil && p.passes > 0 && p.lanes > 0
}

// hash waits its turn and hands its memory back, so that a crowd signing in
// costs the server what one person does.
func (svc *Service) hash(ctx context.Context, p hashParams, password string) (string, error) {
	select {
	case svc.hashing <- struct{}{}:
		defer func() { <-svc.hashing }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	defer debug.FreeOSMemory()
	// Keyboards differ in how they spell the same letter.
	key := argon2.IDKey(norm.NFKC.Bytes([]byte(password)), p.salt, p.passes, p.kibibytes, p.lanes, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(hashFormat, p.kibibytes, p.passes, p.lanes, encode(p.salt)+"$"+encode(key)), nil
}

// matches takes as long without a stored hash as with one, so that its speed
// does not tell which accounts exist.
func (svc *Service) matches(ctx context.Context, stored, password string) (bool, error) {
	p, ok := parseHashParams(stored)
	if !ok {
		p = newHashParams()
	}
	hash, err := svc.hash(ctx, p, password)
	return err == nil && subtle.ConstantTimeCompare([]byte(hash), []byte(stored)) == 1, err
}

func checkPassword(password string) error {
	n := utf8.RuneCountInString(password)
	if n < MinPasswordLength || n > maxPasswordLength {
		f := fault.New("account.password_length", "least", MinPasswordLength, "most", maxPasswordLength)
		return f.At(fault.Place{Field: "password"})
	}
	return nil
}
