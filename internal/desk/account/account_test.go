package account_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/live"
	"github.com/drawhall/drawhall/internal/store"
)

var laptop = netip.MustParseAddr("127.0.0.1")

func wantAccount(d *desktest.Env, secret desk.Secret, name string) {
	d.T.Helper()
	if actor, err := d.Accounts.Authenticate(d.T.Context(), secret); actor.Account.Name != name || (err == nil) != (name != "") {
		d.T.Errorf("the secret stands for %q (%v), want %q", actor.Account.Name, err, name)
	}
}

func TestOnlyTheLatestLinkSetsTheDeskUpAndOnlyOnce(t *testing.T) {
	d, ctx := desktest.New(t), t.Context()
	earlier, _ := d.Accounts.Start(ctx)
	link, _ := d.Accounts.Start(ctx)
	c := account.Credentials{Name: "Admin", Password: desktest.Password}
	for _, dead := range []desk.Secret{earlier, "", "guess"} {
		_, _, err := d.Accounts.Accept(ctx, desk.Actor{}, dead, c)
		desktest.WantCodes(t, err, "desk.link_ended")
	}
	wantAccount(d, link, "")
	_, _, err := d.Accounts.Accept(ctx, desk.Actor{}, link, account.Credentials{Name: " \u200b ", Password: "short"})
	desktest.WantCodes(t, err, "account.name_length", "account.password_length")
	_, _, err = d.Accounts.Accept(ctx, desk.Actor{}, link, account.Credentials{Name: "a\u202eb", Password: desktest.Password})
	desktest.WantCodes(t, err, "account.name_characters")

	outcomes := make(chan error)
	for i := range 2 {
		go func() {
			_, _, err := d.Accounts.Accept(ctx, desk.Actor{}, link, account.Credentials{Name: fmt.Sprint("Racer ", i), Password: desktest.Password})
			outcomes <- err
		}()
	}
	desktest.WantCodes(t, append(fault.Of(<-outcomes), fault.Of(<-outcomes)...), "desk.link_ended")
	if again, err := d.Accounts.Start(ctx); again != "" || err != nil {
		t.Errorf("a desk that is set up offers %q, %v", again, err)
	}
}

func TestSessions(t *testing.T) {
	d, ctx := desktest.New(t), t.Context()
	admin, first := d.SetUp("  Club   Admin ")
	for _, c := range []account.Credentials{{Name: "Club Admin", Password: "wrong horse", From: laptop}, {Name: "Nobody", Password: desktest.Password, From: laptop}, {}} {
		_, err := d.Accounts.SignIn(ctx, c)
		desktest.WantCodes(t, err, "account.wrong_password")
	}
	second, err := d.Accounts.SignIn(ctx, account.Credentials{Name: "club admin", Password: strings.Replace(desktest.Password, "ำ", "ํา", 1), From: laptop})
	desktest.WantCodes(t, err)
	desktest.WantCodes(t, d.Accounts.SignOut(ctx, second.Secret))
	wantAccount(d, second.Secret, "")
	wantAccount(d, first, "Club Admin")

	_, _, err = d.Accounts.ChangePassword(ctx, admin, account.PasswordChange{Current: "wrong horse", New: "another horse", From: laptop})
	desktest.WantCodes(t, err, "account.wrong_current")
	third, _, err := d.Accounts.ChangePassword(ctx, admin, account.PasswordChange{Current: desktest.Password, New: "another horse", From: laptop})
	desktest.WantCodes(t, err)
	wantAccount(d, first, "")
	wantAccount(d, third.Secret, "Club Admin")

	ask := func(desk.Account) (string, error) { return "a third horse", nil }
	_, err = d.Accounts.ResetPassword(ctx, "somebody", false, ask)
	desktest.WantCodes(t, err, "account.unknown")
	_, err = d.Accounts.ResetPassword(ctx, "CLUB ADMIN", false, ask)
	desktest.WantCodes(t, err)
	wantAccount(d, third.Secret, "")
	fourth, err := d.Accounts.SignIn(ctx, account.Credentials{Name: "Club Admin", Password: "a third horse", From: laptop})
	desktest.WantCodes(t, err)
	d.Time = d.Time.Add(account.SessionLife)
	wantAccount(d, fourth.Secret, "")
}

func TestANewPasswordEndsTokensAndSignInsUnlessTheyAreKept(t *testing.T) {
	for _, test := range []struct {
		reset, keep bool
		want        account.Ended
	}{
		{want: account.Ended{Sessions: 1, Tokens: []string{"board"}}},
		{reset: true, want: account.Ended{Sessions: 2, Tokens: []string{"board"}}},
		{keep: true},
		{reset: true, keep: true},
	} {
		d, ctx := desktest.New(t), t.Context()
		_, own := d.SetUp("Admin")
		admin, err := d.Accounts.Authenticate(ctx, own)
		desktest.WantCodes(t, err)
		other, err := d.Accounts.SignIn(ctx, account.Credentials{Name: "Admin", Password: desktest.Password, From: laptop})
		desktest.WantCodes(t, err)
		token, err := d.Accounts.AddToken(ctx, admin, "board")
		desktest.WantCodes(t, err)
		bystanders, err := d.Accounts.AddToken(ctx, d.Actor("Bystander", desk.Guest), "board")
		desktest.WantCodes(t, err)

		var ended account.Ended
		if test.reset {
			ended, err = d.Accounts.ResetPassword(ctx, "Admin", test.keep, func(desk.Account) (string, error) { return "another horse", nil })
		} else {
			_, ended, err = d.Accounts.ChangePassword(ctx, admin, account.PasswordChange{Current: desktest.Password, New: "another horse", From: laptop, KeepAccess: test.keep})
			wantAccount(d, own, "")
		}
		if err != nil || !reflect.DeepEqual(ended, test.want) {
			t.Errorf("%+v ends %+v, %v", test, ended, err)
		}
		kept := map[bool]string{true: "Admin"}[test.keep]
		wantAccount(d, token.Secret, kept)
		wantAccount(d, other.Secret, kept)
		wantAccount(d, bystanders.Secret, "Bystander")
	}
}

func TestAChangeOfPasswordUndoesNoResetThatOvertakesIt(t *testing.T) {
	d, ctx := desktest.New(t), t.Context()
	admin, _ := d.SetUp("Admin")
	reset, err := d.Accounts.Hash(ctx, "a reset horse")
	desktest.WantCodes(t, err)

	changed := make(chan error)
	desktest.WantCodes(t, d.Store.Write(ctx, func(tx *store.Tx) error {
		turns := d.Accounts.StepHashes() // so that each hash is handed its turn, and hands it back
		go func() {
			_, _, err := d.Accounts.ChangePassword(ctx, admin, account.PasswordChange{Current: desktest.Password, New: "a stolen horse", From: laptop})
			changed <- err
		}()
		for range 2 { // the old password and the new
			turns <- <-turns
		}
		_, err := d.Accounts.SetPassword(tx, admin.Account.ID, reset, false)
		return err
	}))
	desktest.WantCodes(t, <-changed, "account.wrong_current")
	stored, err := desk.Read(ctx, d.Desk, func(tx *store.Tx) (store.Account, error) { return tx.Account(admin.Account.ID) })
	desktest.WantCodes(t, err)
	if stored.Password != reset {
		t.Error("the reset is lost")
	}
}

func TestAPITokens(t *testing.T) {
	d, ctx := desktest.New(t), t.Context()
	me, other := d.Actor("me", desk.Guest), d.Actor("other", desk.Admin)
	token, err := d.Accounts.AddToken(ctx, me, "scoreboard")
	desktest.WantCodes(t, err)
	d.Time = d.Time.Add(10 * account.SessionLife)
	desktest.WantCodes(t, d.Accounts.RevokeToken(ctx, other, token.ID), "desk.not_found")
	wantAccount(d, token.Secret, "me")
	if listed, _ := d.Accounts.Tokens(ctx, me); len(listed) != 1 || listed[0].Secret != "" {
		t.Errorf("listed %+v", listed)
	}
	desktest.WantCodes(t, d.Accounts.RevokeToken(ctx, me, token.ID))
	wantAccount(d, token.Secret, "")
}

func TestNoSecretReachesTheFile(t *testing.T) {
	d := desktest.NewOnFile(t)
	admin, session := d.SetUp("Admin")
	admin.IdempotencyKey = desk.NewIdempotencyKey("the client's key")
	token, err := d.Accounts.AddToken(t.Context(), admin, "scoreboard")
	desktest.WantCodes(t, err)
	desktest.WantCodes(t, d.Close())
	file, _ := os.ReadFile(d.Path)
	for text, want := range map[string]bool{
		"$argon2id$v=19$m=19456,t=2,p=1$": true, token.ID: true,
		"correct horse": false, string(session): false, string(token.Secret): false, "the client's key": false,
	} {
		if bytes.Contains(file, []byte(text)) != want {
			t.Errorf("%q in the file: %v", text, !want)
		}
	}
}

func TestTheDemoHasNoPasswordAndItsLinkEndsWithTheNextStart(t *testing.T) {
	d, ctx := desktest.New(t), t.Context()
	setUp, _ := d.Accounts.Start(ctx)
	demo, link, err := d.Accounts.StartDemo(ctx)
	desktest.WantCodes(t, err)
	for range 2 {
		_, session, err := d.Accounts.Accept(ctx, desk.Actor{}, link, account.Credentials{})
		desktest.WantCodes(t, err)
		wantAccount(d, session.Secret, "Demo")
	}
	_, err = d.Accounts.ResetPassword(ctx, "Demo", false, nil)
	desktest.WantCodes(t, err, "account.none_yet")
	_, session, err := d.Accounts.Accept(ctx, demo, setUp, account.Credentials{Name: "Admin", Password: desktest.Password})
	if err != nil || session.Account.ID == demo.Account.ID {
		t.Errorf("the demo's account set the desk up: %v", err)
	}

	_, _ = d.Accounts.Start(ctx)
	_, err = d.Accounts.Offer(ctx, link)
	desktest.WantCodes(t, err, "desk.link_ended")
	if again, _, _ := d.Accounts.StartDemo(ctx); again != demo {
		t.Errorf("a second demo account: %v", again)
	}
}

func TestSignInCountsItsGuesses(t *testing.T) {
	d := desktest.New(t)
	d.SetUp("Admin")
	for range account.FreeTries - 1 {
		d.Accounts.CountWrongTry(laptop, "admin")
	}
	_, err := d.Accounts.SignIn(t.Context(), account.Credentials{Name: "Admin", Password: "wrong horse", From: laptop})
	desktest.WantCodes(t, err, "account.wrong_password")
	_, err = d.Accounts.SignIn(t.Context(), account.Credentials{Name: "Admin", Password: desktest.Password, From: laptop})
	desktest.WantCodes(t, err, "desk.too_many_tries")
}

func TestEitherServersLinkSetsTheDeskUpButNotBoth(t *testing.T) {
	one, other := desktest.TwoServers(t)
	ctx := t.Context()
	first, _ := one.Accounts.Start(ctx)
	_, demo, _ := one.Accounts.StartDemo(ctx)
	second, _ := other.Accounts.Start(ctx)
	for _, link := range []desk.Secret{first, second, demo} {
		_, err := other.Accounts.Offer(ctx, link)
		desktest.WantCodes(t, err)
	}
	_, _, err := other.Accounts.Accept(ctx, desk.Actor{}, first, account.Credentials{Name: "Admin", Password: desktest.Password})
	desktest.WantCodes(t, err)
	_, _, err = one.Accounts.Accept(ctx, desk.Actor{}, second, account.Credentials{Name: "Second", Password: desktest.Password})
	desktest.WantCodes(t, err, "desk.link_ended")
}

func TestARightLostOnOneServerEndsAStreamOnAnother(t *testing.T) {
	one, other := desktest.TwoServers(t)
	ctx := t.Context()
	owner, session := one.SetUp("Admin")
	v := other.Look(owner, one.Club(owner))
	reading, ended := make(chan struct{}, 1), make(chan error, 1)
	feed := other.Accounts.Feed(v, desk.Owner, session, "test", func(context.Context, desk.Actor) ([]live.Event, error) {
		select {
		case reading <- struct{}{}:
		default:
		}
		return nil, nil
	})
	go func() {
		ended <- other.Live().Serve(openRecorder{httptest.NewRecorder()}, httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil), netip.Addr{}, feed)
	}()
	<-reading
	desktest.WantCodes(t, one.Accounts.SignOut(ctx, session))
	select {
	case <-ended:
	case <-time.After(live.Heartbeat / 2):
		t.Error("the stream waits for its heartbeat")
	}
}

// An openRecorder can carry a stream, which ends if no deadline can be set.
type openRecorder struct{ *httptest.ResponseRecorder }

func (openRecorder) SetWriteDeadline(time.Time) error { return nil }
