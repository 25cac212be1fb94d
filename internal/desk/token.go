package desk

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
)

// The kinds of token, as they are stored.
const (
	sessionKind    = "session"
	apiKind        = "api"
	invitationKind = "invitation"
	setUpKind      = "set-up"
	demoKind       = "demo"
)

// mostTokens bounds an account's API tokens, and a tournament's invitations.
const mostTokens = 100

// A Token is an API token or an invitation, as its maker sees it.
type Token struct {
	ID      string
	Name    string
	Created time.Time
	Expires time.Time // zero for never
	Secret  Secret    // only when it has just been made
}

func tokenOf(t store.Token) Token {
	return Token{ID: t.ID, Name: t.Label, Created: t.Created, Expires: t.Expires}
}

// issue makes a token like the given one, for good if life is 0. The secret has
// 130 random bits, so a fast hash is enough to keep it from a stolen file.
func (d *Desk) issue(tx *store.Tx, like store.Token, life time.Duration) (Token, error) {
	secret := strings.ToLower(rand.Text())
	like.Hash, like.Created = digest(secret), d.now().UTC().Truncate(time.Millisecond)
	if life > 0 {
		like.Expires = like.Created.Add(life)
	}
	stored, err := tx.AddToken(like)
	token := tokenOf(stored)
	token.Secret = Secret(secret)
	return token, err
}

// issueNamed is issue for a token that a user asks for and names.
func (d *Desk) issueNamed(tx *store.Tx, like store.Token, name string, life time.Duration) (Token, error) {
	like.Label = tidy(name)
	if err := checkName(like.Label); err != nil {
		return Token{}, err
	}
	switch others, err := d.tokens(tx, like); {
	case err != nil:
		return Token{}, err
	case len(others) >= mostTokens:
		return Token{}, fault.New("account.too_many_tokens", "most", mostTokens)
	}
	return d.issue(tx, like, life)
}

// redeem finds the live token of a secret, if it is of one of the kinds.
func (d *Desk) redeem(tx *store.Tx, secret Secret, kinds ...string) (store.Token, error) {
	token, err := tx.Token(digest(string(secret)), d.now())
	if err == nil && !slices.Contains(kinds, token.Kind) {
		return store.Token{}, store.ErrNotFound
	}
	return token, err
}

func (d *Desk) tokens(tx *store.Tx, like store.Token) ([]Token, error) {
	stored, err := tx.Tokens(like, d.now())
	tokens := make([]Token, len(stored))
	for i, t := range stored {
		tokens[i] = tokenOf(t)
	}
	return tokens, err
}

// revoke deletes a token by its id, if it is like the given one.
func (d *Desk) revoke(tx *store.Tx, like store.Token, id string) error {
	tokens, err := d.tokens(tx, like)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(tokens, func(t Token) bool { return t.ID == id }) {
		return store.ErrNotFound
	}
	return endToken(tx, id)
}

// endToken deletes a token, and with it the streams that it has opened.
func endToken(tx *store.Tx, id string) error {
	tx.Announce(rightsTopic)
	return tx.DeleteToken(id)
}

// revokeAll ends the tokens that are like the given one, and returns them.
func (d *Desk) revokeAll(tx *store.Tx, like store.Token) ([]Token, error) {
	tokens, err := d.tokens(tx, like)
	for _, token := range tokens {
		if err := endToken(tx, token.ID); err != nil {
			return nil, err
		}
	}
	return tokens, err
}

func apiTokensOf(actor Actor) store.Token {
	return store.Token{Kind: apiKind, Account: actor.Account.ID}
}

// AddToken makes an API token that acts as the actor until it is revoked.
func (d *Desk) AddToken(ctx context.Context, actor Actor, name string) (Token, error) {
	if err := actor.require(Guest); err != nil {
		return Token{}, err
	}
	return write(ctx, d, actor, func(tx *store.Tx) (Token, error) { return d.issueNamed(tx, apiTokensOf(actor), name, 0) })
}

// Tokens lists the actor's API tokens.
func (d *Desk) Tokens(ctx context.Context, actor Actor) ([]Token, error) {
	if err := actor.require(Guest); err != nil {
		return nil, err
	}
	return read(ctx, d, func(tx *store.Tx) ([]Token, error) { return d.tokens(tx, apiTokensOf(actor)) })
}

// RevokeToken ends one of the actor's API tokens.
func (d *Desk) RevokeToken(ctx context.Context, actor Actor, id string) error {
	if err := actor.require(Guest); err != nil {
		return err
	}
	return change(ctx, d, actor, func(tx *store.Tx) error { return d.revoke(tx, apiTokensOf(actor), id) })
}
