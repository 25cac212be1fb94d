package api

import (
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/lan"
)

func accountRoutes() []route {
	return []route{
		{"POST /session", "signIn", anyone, "Sign in. The secret is a token for 30 days.", answers(signIn)},
		{"DELETE /session", "signOut", signedIn, "Sign out. An API token is not a session: revoke it instead.", performs(signOut).keyless()},
		{"GET /account", "getAccount", signedIn, "Read your account", answers(getAccount)},
		{"PUT /account/password", "setPassword", signedIn, "Change your password. Unless you keep them, your API tokens and " +
			"sessions end. You get a new session.", answers(setPassword).keyless()},
		{"GET /account/tokens", "listTokens", signedIn, "List your API tokens", answers(listTokens)},
		{"POST /account/tokens", "addToken", signedIn, "Make an API token. It acts as you until it is revoked.", answers(addToken)},
		{"DELETE /account/tokens/{token}", "revokeToken", signedIn, "Revoke an API token", performs(revokeToken)},
		{"GET /accounts", "listAccounts", admin, "List the desk's accounts", answers(listAccounts)},
		{"PUT /accounts/{account}/rank", "setRank", admin, "Say whether an account may start tournaments", answers(setRank)},
		{"GET /hall", "getHall", signedIn, "Read whether the hall's network can reach the desk, and where", answers(getHall)},
		{"PUT /hall", "setHall", admin, "Open the desk to the hall, or close it", answers(setHall).keyless()},
		{"GET /backups", "getBackups", admin, "Read how the automatic backups stand", answers(getBackups)},
		{"POST /backups", "downloadBackup", admin, "Download a backup of the whole desk. " +
			"It holds every account's tournaments, so it takes your password too.", sendsBackup().keyless()},
	}
}

type accountView struct {
	ID   desk.AccountID `json:"id"`
	Name string         `json:"name"`
	Rank string         `json:"rank" doc:"A guest only helps, an organiser starts tournaments, and the admin set the desk up."`
}

func accountOf(a desk.Account) accountView { return accountView{a.ID, a.Name, a.Rank.String()} }

type credentials struct {
	Name     string `json:"name"`
	Password string `json:"password"`
}

// A Session is one signing in.
type Session struct {
	Account accountView `json:"account"`
	Secret  string      `json:"secret,omitzero" doc:"The token to send. None if the one that you sent still serves."`
	Expires time.Time   `json:"expires,omitzero"`
}

func sessionOf(s account.Session, err error) (Session, error) {
	return Session{accountOf(s.Account), string(s.Secret), s.Expires}, err
}

func signIn(c *call, in *struct{ Body credentials }) (Session, error) {
	return sessionOf(c.accounts.SignIn(c.ctx, account.Credentials{Name: in.Body.Name, Password: in.Body.Password, From: lan.Visitor(c.r)}))
}

func signOut(c *call, _ *struct{}) error { return c.accounts.SignOut(c.ctx, c.token()) }

func getAccount(c *call, _ *struct{}) (accountView, error) { return accountOf(c.actor.Account), nil }

type newPassword struct {
	Current    string `json:"current"`
	Password   string `json:"password"`
	KeepAccess bool   `json:"keep_access,omitzero" doc:"Let your API tokens and your other sessions go on."`
}

type changedPassword struct {
	Session
	EndedSessions int      `json:"ended_sessions" doc:"How many other sessions were ended."`
	EndedTokens   []string `json:"ended_tokens" doc:"The names of the API tokens that were ended."`
}

func setPassword(c *call, in *struct{ Body newPassword }) (changedPassword, error) {
	change := account.PasswordChange{Current: in.Body.Current, New: in.Body.Password, From: lan.Visitor(c.r), KeepAccess: in.Body.KeepAccess}
	started, ended, err := c.accounts.ChangePassword(c.ctx, c.actor, change)
	session, err := sessionOf(started, err)
	return changedPassword{session, ended.Sessions, append([]string{}, ended.Tokens...)}, err
}

// A token is an API token or an invitation.
type token struct {
	ID      string    `json:"id"`
	Name    string    `json:"name"`
	Created time.Time `json:"created"`
	Expires time.Time `json:"expires,omitzero"`
	Secret  string    `json:"secret,omitzero" doc:"Only in the first answer to the write that made it."`
}

type newToken struct {
	Name string `json:"name" doc:"A reminder of what, or whom, it is for."`
}

func tokenOf(t account.Token) token {
	return token{t.ID, t.Name, t.Created, t.Expires, string(t.Secret)}
}

func (p Paging) tokens(all []account.Token, err error) (page[token], error) {
	if err != nil {
		return page[token]{}, err
	}
	return pageOf(all, p, func(t account.Token) string { return numbered(t.Created.UnixMilli()) + t.ID }, tokenOf)
}

func listTokens(c *call, in *Paging) (page[token], error) {
	return in.tokens(c.accounts.Tokens(c.ctx, c.actor))
}

func addToken(c *call, in *struct{ Body newToken }) (token, error) {
	made, err := c.accounts.AddToken(c.ctx, c.actor, in.Body.Name)
	return tokenOf(made), err
}

func revokeToken(c *call, in *struct {
	Token string `path:"token" doc:"Its id, not its secret."`
}) error {
	return c.accounts.RevokeToken(c.ctx, c.actor, in.Token)
}

func listAccounts(c *call, in *Paging) (page[accountView], error) {
	accounts, err := c.accounts.List(c.ctx, c.actor)
	if err != nil {
		return page[accountView]{}, err
	}
	return pageOf(accounts, *in, func(a desk.Account) string { return a.Name + " " + string(a.ID) }, accountOf)
}

type newRank struct {
	Rank string `json:"rank" enum:"guest,organiser"`
}

func setRank(c *call, in *struct {
	Account desk.AccountID `path:"account"`
	Body    newRank
}) (accountView, error) {
	changed, err := c.accounts.SetOrganiser(c.ctx, c.actor, in.Account, in.Body.Rank == desk.Organiser.String())
	return accountOf(changed), err
}

type hallView struct {
	Open      bool     `json:"open"`
	Fixed     bool     `json:"fixed" doc:"The server was told its address, and has no switch."`
	Addresses []string `json:"addresses" doc:"For the hall, the likeliest first."`
}

type hallSwitch struct {
	Open bool `json:"open"`
}

func hallOf(s lan.State, err error) (hallView, error) {
	return hallView{s.Open, s.Fixed, append([]string{}, s.Hall...)}, err
}

func getHall(c *call, _ *struct{}) (hallView, error) { return hallOf(c.desk.Hall(c.actor)) }

func setHall(c *call, in *struct{ Body hallSwitch }) (hallView, error) {
	return hallOf(c.desk.SetHall(c.actor, in.Body.Open))
}
