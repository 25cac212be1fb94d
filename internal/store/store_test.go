package store

import (
	"errors"
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/pgtest"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func same(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func openAt(t *testing.T, path string) *Store {
	s := must(Open(t.Context(), path))
	t.Cleanup(func() { s.Close() })
	return s
}

// onBoth runs a test on a new store in each kind of database.
func onBoth(t *testing.T, test func(*testing.T, *Store)) {
	pgtest.Both(t, func(t *testing.T, source string) { test(t, openAt(t, source)) })
}

// within is like onBoth for a test in one transaction.
func within(t *testing.T, test func(*testing.T, *Tx)) {
	onBoth(t, func(t *testing.T, s *Store) {
		check(s.Write(t.Context(), func(tx *Tx) error {
			test(t, tx)
			return nil
		}))
	})
}

func addAccount(tx *Tx, name string) Account {
	return must(tx.AddAccount(Account{Name: name, Login: name, Created: noon}))
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		refused := errors.New("refused")
		same(t, s.Write(t.Context(), func(tx *Tx) error {
			addAccount(tx, "a")
			return refused
		}), refused)
		check(s.Read(t.Context(), func(tx *Tx) error {
			same(t, len(must(tx.Accounts())), 0)
			return nil
		}))
		if s.Read(t.Context(), func(tx *Tx) error { return tx.DeleteReceipts(noon) }) == nil {
			t.Error("a reader wrote")
		}
	})
}

func TestJournal(t *testing.T) {
	within(t, func(t *testing.T, tx *Tx) {
		account := addAccount(tx, "before")
		cup, league := must(tx.AddTournament("Cup", noon)), must(tx.AddTournament("League", noon))
		first := Record{Seq: 1, Time: noon, Author: "elsewhere", Facts: []byte(`["ก"]`)}
		second := Record{Seq: 2, Time: noon, Account: account.ID, Facts: []byte(`[2]`)}
		same(t, must(tx.Append(cup, first)), 1)
		same(t, must(tx.Append(league, first)), 1)
		same(t, must(tx.Append(cup, second)), 2)

		account.Name, second.Author = "after", "after"
		check(tx.SetAccount(account))
		same(t, must(tx.RecordsAfter(cup, 0, Unlimited)), []Record{first, second})
		same(t, must(tx.RecordsAfter(cup, 1, Unlimited)), []Record{second})
		same(t, must(tx.RecordsBefore(cup, Unlimited, 1)), []Record{second})
		same(t, must(tx.RecordsBefore(cup, 2, 5)), []Record{first})
	})
}

func TestListsArePaged(t *testing.T) {
	within(t, func(t *testing.T, tx *Tx) {
		me := addAccount(tx, "me").ID
		for i := range 7 {
			id := must(tx.AddTournament("", noon.Add(time.Duration(i/3)*time.Hour)))
			check(tx.SetListing(id, "Cup", i != 0))
			if i < 2 {
				check(tx.SetMember(id, me, "owner"))
			}
		}
		own, next, err := tx.Own(me, Page{Size: 2})
		same(t, []any{len(own), own[0].Role, next, err}, []any{2, "owner", "", nil})

		// Deleting what was listed moves no cursor.
		var hours []int
		for page := (Page{Size: 2}); ; {
			found, next, err := tx.Published("", page)
			check(err)
			for _, l := range found {
				hours = append(hours, l.Created.Hour())
				check(tx.DeleteTournament(l.ID))
			}
			page.After = next
			if next == "" {
				break
			}
		}
		same(t, hours, []int{14, 13, 13, 13, 12, 12})
		_, _, err = tx.Published("", Page{After: "nonsense", Size: 2})
		same(t, err, ErrNotFound)
	})
}

func TestDeletingATournamentTakesAllThatHangsOnIt(t *testing.T) {
	within(t, func(t *testing.T, tx *Tx) {
		me := addAccount(tx, "me").ID
		cup, league := must(tx.AddTournament("Cup", noon)), must(tx.AddTournament("League", noon))
		for _, id := range []TournamentID{cup, league} {
			must(tx.Append(id, Record{Time: noon}))
			must(tx.AddToken(Token{Hash: string(id), Tournament: id, Created: noon}))
			check(tx.SetMember(id, me, "owner"))
			check(tx.SetPrivate(id, Private{Person: 1, Phone: "1"}))
		}
		check(tx.DeleteTournament(cup))
		for _, table := range []string{"journal", "tokens", "members", "private_details"} {
			same(t, must(all(tx, itself[TournamentID], `SELECT tournament FROM `+table)), []TournamentID{league})
		}
		same(t, tx.DeleteTournament(cup), ErrNotFound)
	})
}

func TestPrivateDetailsAreReplacedAndErased(t *testing.T) {
	within(t, func(t *testing.T, tx *Tx) {
		cup := must(tx.AddTournament("Cup", noon))
		for _, p := range []Private{{1, "1", "2001"}, {2, "2", "2002"}, {1, "", "2003"}, {2, "", ""}} {
			check(tx.SetPrivate(cup, p))
		}
		same(t, must(tx.Private(cup)), []Private{{1, "", "2003"}})
	})
}

func TestTokensExpire(t *testing.T) {
	within(t, func(t *testing.T, tx *Tx) {
		later := noon.Add(time.Hour)
		like := Token{Kind: "session", Account: addAccount(tx, "me").ID}
		lasting := must(tx.AddToken(Token{Hash: "a", Kind: like.Kind, Account: like.Account, Created: noon}))
		brief := must(tx.AddToken(Token{Hash: "b", Kind: like.Kind, Account: like.Account, Created: noon, Expires: later}))
		must(tx.AddToken(Token{Hash: "c", Kind: like.Kind, Created: noon}))

		same(t, must(tx.Token("b", noon)), brief)
		_, err := tx.Token("b", later)
		same(t, err, ErrNotFound)
		same(t, must(tx.Tokens(like, later)), []Token{lasting})
	})
}

func TestAReadSeesOneSnapshot(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		check(s.Read(t.Context(), func(tx *Tx) error {
			before := len(must(tx.Accounts()))
			check(s.Write(t.Context(), func(tx *Tx) error {
				addAccount(tx, "later")
				return nil
			}))
			same(t, len(must(tx.Accounts())), before)
			return nil
		}))
	})
}

func TestAnyBytesAndAnyNumberMayBeAskedFor(t *testing.T) {
	within(t, func(t *testing.T, tx *Tx) {
		cup := must(tx.AddTournament("a\x00b\xffก", noon))
		same(t, must(tx.Listing(cup, "\x00")).Name, "a\uFFFDb\uFFFDก")
		for _, odd := range []string{"\x00", "\xff", string(cup) + "\x00"} {
			_, err := tx.Listing(TournamentID(odd), "")
			same(t, err, ErrNotFound)
			same(t, tx.DeleteToken(odd), ErrNotFound)
			_, _, err = tx.Published("", Page{After: "1." + odd, Size: 1})
			check(err)
		}
		for _, n := range []int{math.MinInt, math.MaxInt} {
			must(tx.RecordsBefore(cup, n, math.MaxInt))
			must(tx.ScoresheetsOf(cup, n, n))
			must(tx.Taps(cup, "", n))
		}
	})
}

func TestScoresheetsAndCourtLinks(t *testing.T) {
	within(t, func(t *testing.T, tx *Tx) {
		cup := must(tx.AddTournament("Cup", noon))
		sheet := Scoresheet{ID: "s", Court: "ก", Event: 1, Match: 2, Entries: [2]int{3, 4}, Scoring: "3x21", Doubles: true, Standing: "open"}
		taps := []scoresheet.Tap{{Action: badminton.Action{Kind: scoresheet.Start}, At: noon}, {Action: badminton.Action{Kind: badminton.Rally, Side: 1}, At: noon}}
		for range batchRows {
			taps = append(taps, scoresheet.Tap{Action: taps[1].Action, At: noon.Add(time.Duration(len(taps)) * time.Second)})
		}
		check(tx.SetScoresheet(cup, sheet))
		check(tx.AddTaps(cup, sheet.ID, 0, taps))
		same(t, must(tx.Taps(cup, sheet.ID, 1)), taps[1:])
		same(t, len(must(tx.OpenScoresheets(cup, "asking", "waiting"))), 0)
		sheet.Stray, sheet.Seen, sheet.Taps = 1, noon, len(taps)
		check(tx.SetScoresheet(cup, sheet))
		same(t, must(tx.OpenScoresheets(cup, "asking", "waiting")), []Scoresheet{sheet})

		link := CourtLink{Tournament: cup, Court: "1", Secret: "secret", Seen: noon}
		check(tx.SetCourtLink(link))
		same(t, must(tx.CourtLink("secret")), link)
		for _, court := range []string{"1", "2"} { // revoked links do not collide
			check(tx.SetCourtLink(CourtLink{Tournament: cup, Court: court}))
		}
		_, err := tx.CourtLink("")
		same(t, []any{err, len(must(tx.CourtLinks(cup)))}, []any{ErrNotFound, 2})
	})
}
