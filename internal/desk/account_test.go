package desk

import (
	"bytes"
	"fmt"
	"net/netip"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
)

const password = "น้ำ correct horse"

var laptop = netip.MustParseAddr("127.0.0.1")

func (d *testDesk) setUp(name string) (Actor, Secret) {
	d.t.Helper()
	link, err := d.Start(d.t.Context())
	wantCodes(d.t, err)
	_, session, err := d.Accept(d.t.Context(), Actor{}, link, Credentials{Name: name, Password: password})
	wantCodes(d.t, err)
	return Actor{Account: session.Account}, session.Secret
}

func (d *testDesk) wantAccount(secret Secret, name string) {
	d.t.Helper()
	if actor, err := d.Authenticate(d.t.Context(), secret); actor.Account.Name != name || (err == nil) != (name != "") {
		d.t.Errorf("the secret stands for %q (%v), want %q", actor.Account.Name, err, name)
	}
}

func TestOnlyTheLatestLinkSetsTheDeskUpAndOnlyOnce(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	earlier, _ := d.Start(ctx)
	link, _ := d.Start(ctx)
	c := Credentials{Name: "Admin", Password: password}
	for _, dead := range []Secret{earlier, "", "guess"} {
		_, _, err := d.Accept(ctx, Actor{}, dead, c)
		wantCodes(t, err, "desk.link_ended")
	}
	d.wantAccount(link, "")
	_, _, err := d.Accept(ctx, Actor{}, link, Credentials{Name: " \u200b ", Password: "short"})
	wantCodes(t, err, "account.name_length", "account.password_length")
	_, _, err = d.Accept(ctx, Actor{}, link, Credentials{Name: "a\u202eb", Password: password})
	wantCodes(t, err, "account.name_characters")

	outcomes := make(chan error)
	for i := range 2 {
		go func() {
			_, _, err := d.Accept(ctx, Actor{}, link, Credentials{Name: fmt.Sprint("Racer ", i), Password: password})
			outcomes <- err
		}()
	}
	wantCodes(t, append(fault.Of(<-outcomes), fault.Of(<-outcomes)...), "desk.link_ended")
	if again, err := d.Start(ctx); again != "" || err != nil {
		t.Errorf("a desk that is set up offers %q, %v", again, err)
	}
}

func TestSessions(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	admin, first := d.setUp("  Club   Admin ")
	for _, c := range []Credentials{{"Club Admin", "wrong horse", laptop}, {"Nobody", password, laptop}, {}} {
		_, err := d.SignIn(ctx, c)
		wantCodes(t, err, "account.wrong_password")
	}
	second, err := d.SignIn(ctx, Credentials{"club admin", strings.Replace(password, "ำ", "ํา", 1), laptop})
	wantCodes(t, err)
	wantCodes(t, d.SignOut(ctx, second.Secret))
	d.wantAccount(second.Secret, "")
	d.wantAccount(first, "Club Admin")

	_, _, err = d.ChangePassword(ctx, admin, PasswordChange{Current: "wrong horse", New: "another horse", From: laptop})
	wantCodes(t, err, "account.wrong_current")
	third, _, err := d.ChangePassword(ctx, admin, PasswordChange{Current: password, New: "another horse", From: laptop})
	wantCodes(t, err)
	d.wantAccount(first, "")
	d.wantAccount(third.Secret, "Club Admin")

	ask := func(Account) (string, error) { return "a third horse", nil }
	_, err = d.ResetPassword(ctx, "somebody", false, ask)
	wantCodes(t, err, "account.unknown")
	_, err = d.ResetPassword(ctx, "CLUB ADMIN", false, ask)
	wantCodes(t, err)
	d.wantAccount(third.Secret, "")
	fourth, err := d.SignIn(ctx, Credentials{"Club Admin", "a third horse", laptop})
	wantCodes(t, err)
	d.clock = d.clock.Add(SessionLife)
	d.wantAccount(fourth.Secret, "")
}

func TestANewPasswordEndsTokensAndSignInsUnlessTheyAreKept(t *testing.T) {
	for _, test := range []struct {
		reset, keep bool
		want        Ended
	}{
		{want: Ended{1, []string{"board"}}},
		{reset: true, want: Ended{2, []string{"board"}}},
		{keep: true},
		{reset: true, keep: true},
	} {
		d, ctx := newDesk(t), t.Context()
		_, own := d.setUp("Admin")
		admin, err := d.Authenticate(ctx, own)
		wantCodes(t, err)
		other, err := d.SignIn(ctx, Credentials{"Admin", password, laptop})
		wantCodes(t, err)
		token, err := d.AddToken(ctx, admin, "board")
		wantCodes(t, err)
		bystanders, err := d.AddToken(ctx, d.actor("Bystander", Guest), "board")
		wantCodes(t, err)

		var ended Ended
		if test.reset {
			ended, err = d.ResetPassword(ctx, "Admin", test.keep, func(Account) (string, error) { return "another horse", nil })
		} else {
			_, ended, err = d.ChangePassword(ctx, admin, PasswordChange{password, "another horse", laptop, test.keep})
			d.wantAccount(own, "")
		}
		if err != nil || !reflect.DeepEqual(ended, test.want) {
			t.Errorf("%+v ends %+v, %v", test, ended, err)
		}
		kept := map[bool]string{true: "Admin"}[test.keep]
		d.wantAccount(token.Secret, kept)
		d.wantAccount(other.Secret, kept)
		d.wantAccount(bystanders.Secret, "Bystander")
	}
}

func TestAChangeOfPasswordUndoesNoResetThatOvertakesIt(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	admin, _ := d.setUp("Admin")
	reset, err := d.hash(ctx, newRecipe(), "a reset horse")
	wantCodes(t, err)

	changed := make(chan error)
	wantCodes(t, d.store.Write(ctx, func(tx *store.Tx) error {
		d.hashing = make(chan struct{}) // so that each hash is handed its turn, and hands it back
		go func() {
			_, _, err := d.ChangePassword(ctx, admin, PasswordChange{Current: password, New: "a stolen horse", From: laptop})
			changed <- err
		}()
		for range 2 { // the old password and the new
			d.hashing <- <-d.hashing
		}
		_, err := d.setPassword(tx, admin.Account.ID, reset, false)
		return err
	}))
	wantCodes(t, <-changed, "account.wrong_current")
	account, err := read(ctx, d.Desk, func(tx *store.Tx) (store.Account, error) { return tx.Account(admin.Account.ID) })
	if wantCodes(t, err); account.Password != reset {
		t.Error("the reset is lost")
	}
}

func TestAPITokens(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	me, other := d.actor("me", Guest), d.actor("other", Admin)
	token, err := d.AddToken(ctx, me, "scoreboard")
	wantCodes(t, err)
	d.clock = d.clock.Add(10 * SessionLife)
	wantCodes(t, d.RevokeToken(ctx, other, token.ID), "desk.not_found")
	d.wantAccount(token.Secret, "me")
	if listed, _ := d.Tokens(ctx, me); len(listed) != 1 || listed[0].Secret != "" {
		t.Errorf("listed %+v", listed)
	}
	wantCodes(t, d.RevokeToken(ctx, me, token.ID))
	d.wantAccount(token.Secret, "")
}

func TestNoSecretReachesTheFile(t *testing.T) {
	d := newFileDesk(t)
	admin, session := d.setUp("Admin")
	admin.Once = NewOnce("the client's key")
	token, err := d.AddToken(t.Context(), admin, "scoreboard")
	wantCodes(t, err)
	wantCodes(t, d.Close())
	file, _ := os.ReadFile(d.path)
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
	d, ctx := newDesk(t), t.Context()
	setUp, _ := d.Start(ctx)
	demo, link, err := d.StartDemo(ctx)
	wantCodes(t, err)
	for range 2 {
		_, session, err := d.Accept(ctx, Actor{}, link, Credentials{})
		wantCodes(t, err)
		d.wantAccount(session.Secret, "Demo")
	}
	_, err = d.ResetPassword(ctx, "Demo", false, nil)
	wantCodes(t, err, "account.none_yet")
	_, session, err := d.Accept(ctx, demo, setUp, Credentials{Name: "Admin", Password: password})
	if err != nil || session.Account.ID == demo.Account.ID {
		t.Errorf("the demo's account set the desk up: %v", err)
	}

	_, _ = d.Start(ctx)
	_, err = d.Offer(ctx, link)
	wantCodes(t, err, "desk.link_ended")
	if again, _, _ := d.StartDemo(ctx); again != demo {
		t.Errorf("a second demo account: %v", again)
	}
}

func TestGuessingIsSlowedButShutsNobodyOut(t *testing.T) {
	var g guesses
	now := time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC)
	phone := func(n int) netip.Addr { return netip.AddrFrom4([4]byte{192, 0, 2, byte(n)}) }
	try := func(from netip.Addr, login string, isRight bool, codes ...string) {
		t.Helper()
		right, err := g.take(guesser{from, login}, now)
		if wantCodes(t, err, codes...); isRight && err == nil {
			right()
		}
	}
	const slowed = "desk.too_many_tries"

	for range 3 * freeGuesses {
		try(phone(1), "owner", true)
	}
	for i := range freeGuesses {
		try(phone(2), "own account", true)
		try(phone(2), fmt.Sprint("name ", i), false)
		try(phone(10+i), "owner", false)
	}
	try(phone(2), "another name", false, slowed)
	try(phone(3), "owner", true, slowed)
	try(phone(1), "owner", true)
	try(laptop, "owner", true)

	now = now.Add(guessPace)
	try(phone(3), "owner", false)
	try(phone(3), "owner", false, slowed)

	now = now.Add(-24 * time.Hour)
	try(phone(3), "owner", true, slowed)
	now = now.Add(guessPace)
	try(phone(3), "owner", true)
}

func TestSignInCountsItsGuesses(t *testing.T) {
	d := newDesk(t)
	d.setUp("Admin")
	for range freeGuesses - 1 {
		_, _ = d.guesses.take(guesser{laptop, "admin"}, d.clock)
	}
	_, err := d.SignIn(t.Context(), Credentials{"Admin", "wrong horse", laptop})
	wantCodes(t, err, "account.wrong_password")
	_, err = d.SignIn(t.Context(), Credentials{"Admin", password, laptop})
	wantCodes(t, err, "desk.too_many_tries")
}
