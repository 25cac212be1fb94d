package account

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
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

// maxTokens bounds an account's API tokens, and a tournament's invitations.
const maxTokens = 100

// A Token is an API token or an invitation, as its maker sees it.
type Token struct {
	ID      string
	Name    string
	Created time.Time
	Expires time.Time   // zero for never
	Secret  desk.Secret // only when it has just been made
}

func tokenOf(t store.Token) Token {
	return Token{ID: t.ID, Name: t.Label, Created: t.Created, Expires: t.Expires}
}

// issue makes a token like the given one, for good if life is 0. The secret has
// 130 random bits, so a fast hash is enough to keep it from a stolen file.
func (svc *Service) issue(tx *store.Tx, like store.Token, life time.Duration) (Token, error) {
	secret := strings.ToLower(rand.Text())
	like.Hash, like.Created = desk.Digest(secret), svc.desk.Now().UTC().Truncate(time.Millisecond)
	if life > 0 {
		like.Expires = like.Created.Add(life)
	}
	stored, err := tx.AddToken(like)
	token := tokenOf(stored)
	token.Secret = desk.Secret(secret)
	return token, err
}

// issueNamed is issue for a token that a user asks for and names.
func (svc *Service) issueNamed(tx *store.Tx, like store.Token, name string, life time.Duration) (Token, error) {
	like.Label = collapseSpaces(name)
	if err := checkName(like.Label); err != nil {
		return Token{}, err
	}
	switch others, err := svc.tokens(tx, like); {
	case err != nil:
		return Token{}, err
	case len(others) >= maxTokens:
		return Token{}, fault.New("account.too_many_tokens", "most", maxTokens)
	}
	return svc.issue(tx, like, life)
}

// redeem finds the live token of a secret, if it is of one of the kinds.
func (svc *Service) redeem(tx *store.Tx, secret desk.Secret, kinds ...string) (store.Token, error) {
	token, err := tx.Token(desk.Digest(string(secret)), svc.desk.Now())
	if err == nil && !slices.Contains(kinds, token.Kind) {
		return store.Token{}, store.ErrNotFound
	}
	return token, err
}

func (svc *Service) tokens(tx *store.Tx, like store.Token) ([]Token, error) {
	stored, err := tx.Tokens(like, svc.desk.Now())
	tokens := make([]Token, len(stored))
	for i, t := range stored {
		tokens[i] = tokenOf(t)
	}
	return tokens, err
}

// revoke deletes a token by its id, if it is like the given one.
func (svc *Service) revoke(tx *store.Tx, like store.Token, id string) error {
	tokens, err := svc.tokens(tx, like)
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
func (svc *Service) revokeAll(tx *store.Tx, like store.Token) ([]Token, error) {
	tokens, err := svc.tokens(tx, like)
	for _, token := range tokens {
		if err := endToken(tx, token.ID); err != nil {
			return nil, err
		}
	}
	return tokens, err
}

func apiTokensOf(actor desk.Actor) store.Token {
	return store.Token{Kind: apiKind, Account: actor.Account.ID}
}

// AddToken makes an API token that acts as the actor until it is revoked.
func (svc *Service) AddToken(ctx context.Context, actor desk.Actor, name string) (Token, error) {
	if err := actor.Require(desk.Guest); err != nil {
		return Token{}, err
	}
	return desk.Write(ctx, svc.desk, actor, func(tx *store.Tx) (Token, error) {
		return svc.issueNamed(tx, apiTokensOf(actor), name, 0)
	})
}

// Tokens lists the actor's API tokens.
func (svc *Service) Tokens(ctx context.Context, actor desk.Actor) ([]Token, error) {
	if err := actor.Require(desk.Guest); err != nil {
		return nil, err
	}
	return desk.Read(ctx, svc.desk, func(tx *store.Tx) ([]Token, error) { return svc.tokens(tx, apiTokensOf(actor)) })
}

// RevokeToken ends one of the actor's API tokens.
func (svc *Service) RevokeToken(ctx context.Context, actor desk.Actor, id string) error {
	if err := actor.Require(desk.Guest); err != nil {
		return err
	}
	return desk.Exec(ctx, svc.desk, actor, func(tx *store.Tx) error { return svc.revoke(tx, apiTokensOf(actor), id) })
}
