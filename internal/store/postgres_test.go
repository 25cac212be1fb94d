package store

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/panics"
	"github.com/drawhall/drawhall/internal/pgtest"
)

func announce(s *Store, t *testing.T, topics ...string) error {
	return s.Write(t.Context(), func(tx *Tx) error {
		for _, topic := range topics {
			tx.Announce(topic)
		}
		return nil
	})
}

// ear returns a function that waits for the next topic that s hears.
func ear(t *testing.T, s *Store) func() string {
	heard := make(chan string, 100)
	s.Listen(func(topic string) { heard <- topic })
	return func() string {
		t.Helper()
		select {
		case topic := <-heard:
			return topic
		case <-time.After(time.Minute):
			t.Fatal("nothing was heard")
			return ""
		}
	}
}

func era(t *testing.T, s *Store) (era string) {
	check(s.Read(t.Context(), func(tx *Tx) error {
		era = tx.Era()
		return nil
	}))
	return era
}

func TestServersStartAtOnceAndWriteInTurn(t *testing.T) {
	t.Parallel()
	url := pgtest.Database(t)
	pgtest.Exec(t, url, setDefault(`default_transaction_isolation = ''serializable''`))
	const servers, writes = 4, 10
	var all sync.WaitGroup
	for range servers {
		all.Go(func() {
			s := openAt(t, url)
			for range writes {
				check(s.Write(t.Context(), func(tx *Tx) error {
					addAccount(tx, fmt.Sprint(len(must(tx.Accounts())))) // a name that is taken, if a write is unseen
					return nil
				}))
			}
		})
	}
	all.Wait()
	check(openAt(t, url).Read(t.Context(), func(tx *Tx) error {
		same(t, len(must(tx.Accounts())), servers*writes)
		same(t, must(tx.Servers()), servers+1)
		return nil
	}))
}

func setDefault(setting string) string {
	return `DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET ` + setting + `', current_database()); END $$`
}

func TestEveryServerHearsOfACommitOnce(t *testing.T) {
	t.Parallel()
	url := pgtest.Database(t)
	one, other := openAt(t, url), openAt(t, url)
	nextOfOne, nextOfOther := ear(t, one), ear(t, other)
	_ = one.Write(t.Context(), func(tx *Tx) error {
		tx.Announce("refused")
		return errors.New("refused")
	})
	check(announce(one, t, "a", "b"))
	same(t, []string{nextOfOne(), nextOfOne(), nextOfOther(), nextOfOther()}, []string{"a", "b", "a", "b"})
	long := strings.Repeat("x", 9000)
	check(announce(other, t, long))
	same(t, []string{nextOfOne(), nextOfOther()}, []string{Everything, long})
}

func TestARestartOfTheDatabaseHeals(t *testing.T) {
	t.Parallel()
	cluster := pgtest.NewCluster(t)
	one, other := openAt(t, cluster.URL), openAt(t, cluster.URL)
	next, before := ear(t, other), era(t, other)
	cluster.Stop()
	for range 2 { // on a connection that was open, and on none
		for _, err := range []error{announce(one, t, "lost"), other.Ping(t.Context())} {
			same(t, fault.Codes(err), []string{"store.unreachable"})
			same(t, strings.Contains(err.Error(), cluster.Password), false)
		}
	}
	cluster.Start()
	same(t, next(), Everything)
	check(announce(one, t, "back"))
	same(t, next(), "back")
	same(t, era(t, other) == before, false)
}

func TestNoRequestFailsForAConnectionThatDiedInThePool(t *testing.T) {
	t.Parallel()
	url := pgtest.Database(t)
	s := openAt(t, url)
	var nest func(depth int) error
	nest = func(depth int) error {
		if depth == 0 {
			return announce(s, t)
		}
		return s.Read(t.Context(), func(*Tx) error { return nest(depth - 1) })
	}
	for range 3 {
		check(nest(postgresReaders - 1))
		pgtest.Exec(t, url, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid();
			SELECT pg_sleep(0.1)`)
	}
}

func TestAFrozenServerLosesItsTurn(t *testing.T) {
	t.Parallel()
	url := pgtest.Database(t)
	frozen, other := openAt(t, url), openAt(t, url)
	err := frozen.Write(t.Context(), func(tx *Tx) error {
		same(t, must(one(tx, itself[string], `SHOW idle_in_transaction_session_timeout`)), "10s")
		addAccount(tx, "frozen")
		check(tx.exec(`SET idle_in_transaction_session_timeout = '50ms'`))
		return other.Write(t.Context(), func(tx *Tx) error {
			same(t, len(must(tx.Accounts())), 0)
			return nil
		})
	})
	same(t, fault.Codes(err), []string{"store.unreachable"})
	check(announce(frozen, t))
}

func TestACommitWaitsForTheDiskWhateverTheDefault(t *testing.T) {
	t.Parallel()
	url := pgtest.Database(t)
	for set, want := range map[string]string{"off": "on", "remote_apply": "remote_apply"} {
		pgtest.Exec(t, url, setDefault(`synchronous_commit = `+set))
		check(openAt(t, url).Write(t.Context(), func(tx *Tx) error {
			same(t, must(one(tx, itself[string], `SHOW synchronous_commit`)), want)
			return nil
		}))
	}
}

func TestADatabaseThatIsNotOursIsRefused(t *testing.T) {
	t.Parallel()
	refused := func(url, code string) {
		t.Helper()
		_, err := Open(t.Context(), url)
		same(t, fault.Codes(err), []string{code})
	}
	url := pgtest.Database(t)
	pgtest.Exec(t, url, `CREATE TABLE recipes (name TEXT)`)
	refused(url, "store.foreign")

	pgtest.Exec(t, url, setDefault(`search_path = desk`))
	refused(url, "store.refused") // there is no such schema yet
	pgtest.Exec(t, url, `CREATE SCHEMA desk`)
	s := openAt(t, url)

	pgtest.Exec(t, url, `UPDATE drawhall SET version = version + 1`)
	refused(url, "store.newer")
	same(t, fault.Codes(s.Ping(t.Context())), []string{"store.newer"})
	same(t, fault.Codes(announce(s, t)), []string{"store.newer"})

	refused(pgtest.Database(t, "TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'"), "store.encoding")
}

func TestTextIsOrderedByItsBytesInAnyLocale(t *testing.T) {
	t.Parallel()
	s := openAt(t, pgtest.Database(t, "TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'th'"))
	check(s.Write(t.Context(), func(tx *Tx) error {
		names := []string{"B", "a", "ขา", "เก"}
		for _, name := range names {
			addAccount(tx, name)
		}
		for i, account := range must(tx.Accounts()) {
			same(t, account.Name, names[i])
		}
		return nil
	}))
}

func TestJobsThatRunAloneTakeTurns(t *testing.T) {
	t.Parallel()
	url := pgtest.Database(t)
	first, other := openAt(t, url), openAt(t, url)
	isFree := func() (free bool) {
		check(other.Write(t.Context(), func(tx *Tx) (err error) {
			free, err = one(tx, itself[bool], `SELECT pg_try_advisory_xact_lock(`+aloneLock+`)`)
			return err
		}))
		return free
	}
	check(first.Alone(t.Context(), func() error {
		same(t, isFree(), false)
		return announce(first, t)
	}))
	same(t, isFree(), true)
}

func TestNoPasswordIsShown(t *testing.T) {
	t.Chdir(t.TempDir()) // where one that is taken for a path would be made
	for _, path := range []string{`C:\me@home\desk.db`, "C:me@home.db", "/cups:2027/me@home.db", "me@home:2027.db"} {
		same(t, Name(path), path)
	}
	const bad = "postgres://…"
	for source, want := range map[string]string{
		"postgres://me:secret@127.0.0.1:1/desk":                               "postgres://127.0.0.1:1/desk",
		"postgresql://me:a%40secret@127.0.0.1:1/desk":                         "postgres://127.0.0.1:1/desk",
		"postgres://127.0.0.1:1/desk?password=secret&sslpassword=secret":      "postgres://127.0.0.1:1/desk",
		"postgres://me:a@secret@127.0.0.1:1/desk":                             bad,
		"postgres://me:1/secret@127.0.0.1:1/desk":                             bad,
		"postgres://me:%secret@127.0.0.1:1/desk":                              bad,
		"postgres://127.0.0.1:1/desk?password=a@secret":                       bad,
		"postgres://127.0.0.1:1/desk?password=a&secret":                       bad,
		"postgres://127.0.0.1:1/desk&password=secret":                         bad,
		"postgres://me%3Asecret@127.0.0.1:1/desk":                             bad,
		"me:secret@127.0.0.1:1/desk":                                          bad,
		"postgres://me:secret@127.0.0.1:port/desk":                            bad,
		"postgres://me:secret@127.0.0.1:1/desk?sslrootcert=/no/such/file.pem": bad,
		"postgres:/me:secret@127.0.0.1:1/desk":                                bad,
		"mysql://me:secret@127.0.0.1:1/desk":                                  bad,
		"host=127.0.0.1 password=secret":                                      bad,
	} {
		same(t, Name(source), want)
		if _, err := Open(t.Context(), source); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func TestTheListenerGoesOnAfterAPanic(t *testing.T) {
	url := pgtest.Database(t)
	one, other := openAt(t, url), openAt(t, url)
	reported, heard := make(chan any, 1), make(chan string, 1)
	other.OnPanic(func(caught *panics.Error) { reported <- caught.Value })
	other.Listen(func(topic string) {
		if topic == "poison" {
			panic("a bug")
		}
		heard <- topic
	})
	announce := func(topic string) {
		check(one.Write(t.Context(), func(tx *Tx) error { tx.Announce(topic); return nil }))
	}
	announce("poison")
	same(t, <-reported, any("a bug"))
	same(t, <-heard, Everything)
	announce("next")
	same(t, <-heard, "next")
}
