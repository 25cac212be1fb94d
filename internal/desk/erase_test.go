package desk_test

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/pgtest"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

// everything is all that a running desk has stored: the bytes of a file and of
// its log, or every row of a database.
func everything(d *desktest.Env) []byte {
	d.T.Helper()
	if !store.IsURL(d.Path) {
		file, err := os.ReadFile(d.Path)
		desktest.WantCodes(d.T, err)
		log, err := os.ReadFile(d.Path + "-wal")
		desktest.WantCodes(d.T, err)
		return append(file, log...)
	}
	conn, err := pgx.Connect(d.T.Context(), d.Path)
	desktest.WantCodes(d.T, err)
	defer conn.Close(d.T.Context())
	var rows []byte
	desktest.WantCodes(d.T, conn.QueryRow(d.T.Context(), `SELECT schema_to_xml(current_schema(), true, false, '')::text`).Scan(&rows))
	return rows
}

// erases fails unless each text is stored before, and nowhere after.
func erases(d *desktest.Env, do func(), texts ...string) {
	d.T.Helper()
	before := everything(d)
	do()
	after := everything(d)
	for _, text := range texts {
		if was, is := bytes.Contains(before, []byte(text)), bytes.Contains(after, []byte(text)); !was || is {
			d.T.Errorf("%q: stored before %v, and after %v", text, was, is)
		}
	}
}

func TestWhatIsDeletedIsGoneWhileTheDeskRuns(t *testing.T) {
	pgtest.Both(t, func(t *testing.T, source string) {
		ctx, h := t.Context(), &desktest.PadHall{Env: desktest.OpenAt(t, source)}
		h.Owner = h.Actor("owner", desk.Organiser)
		keyed := func(key string) desk.Actor {
			return desk.Actor{Account: h.Owner.Account, IdempotencyKey: desk.NewIdempotencyKey(key)}
		} // which leaves receipts
		entry := func(name, phone string) event.Entry {
			return event.Entry{People: []event.Person{{Name: name, Phone: phone, Born: event.Date{Year: 1900 + len(name), Month: 2, Day: 3}}}}
		}
		rules, _ := desk.ReadRules("rules = bwf-21")
		done, err := h.Create(ctx, keyed("a"), tournament.Describe{Name: "Hidden Cup"},
			tournament.AddEvent{Name: "Hidden Singles", Rules: rules}, tournament.AddEvent{Name: "Other", Rules: rules},
			tournament.Enter{Event: 1, Entries: []event.Entry{entry("Ash", "081-111"), entry("Birch", "081-222"), entry("Cypress", "081-333")}},
			tournament.Enter{Event: 2, Entries: []event.Entry{entry("Hawthorn", "081-444"), entry("Cypress", "081 333, 081-555")}},
			tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"Hidden Court"}}})
		desktest.WantCodes(t, err)
		h.ID = done.Tournament
		if private, _ := h.Private(ctx, h.Owner, h.ID); private[3].Phone != "081-333, 081-555" {
			t.Errorf("a second list has left the contacts %q", private[3].Phone)
		}

		erases(h.Env, func() { h.Give(tournament.ChangePerson{Person: event.Person{ID: 1, Name: "Ash"}}) }, "081-111", "1903-02-03")
		erases(h.Env, func() { h.Give(tournament.Substitute{Event: 1, Entry: 2, Out: 2, In: event.Person{Name: "Sycamore"}}) }, "081-222", "1905-02-03")
		erases(h.Env, func() { h.Give(tournament.RemoveEvent{Event: 2}) }, "081-444", "1908-02-03")

		h.Give(tournament.Draw{Event: 1, Plan: system.Plan{System: "round-robin"}})
		p := h.OpenPad(1)
		p.Tap("start h").Send("scoring")
		invitation, err := h.Accounts.Invite(ctx, keyed("b"), h.ID, "Hidden Helper")
		desktest.WantCodes(t, err)
		if invitation.Name != "Hidden Helper" {
			t.Errorf("the invitation is for %q", invitation.Name)
		}
		erases(h.Env, func() { desktest.WantCodes(t, h.Delete(ctx, keyed("c").ConfirmingAnything(), h.ID)) }, "Hidden", "Sycamore", "081-333", "1907-02-03", p.Sheet, string(p.Secret))
		if len(h.InMemory()) > 0 {
			t.Errorf("%v stay in memory", h.InMemory())
		}
	})
}

func TestNoImportBringsPrivateDetailsIntoTheJournal(t *testing.T) {
	for name, file := range map[string]string{
		"sheet.csv": "round,home,away,result,Home phone,วันเกิด,White date of birth,tel,tel,referee\n" +
			"1,Ash,Birch,1-0,081-111,1987-02-03,1987-02-04,081-222,081-333,Kept\n",
		"games.pgn": "[White \"Kept\"]\n[Black \"Birch\"]\n[Round \"1\"]\n[WhiteBirthday \"1987.02.03\"]\n[Result \"1-0\"]\n\n1-0\n",
		"event.trf": "012 Kept\n" +
			"001    1 m    Ash                               2000 THA           0 1987/02/03  1.0    1     2 w 1\n" +
			"001    2 m    Birch                             1900 THA           0 1987/02/04  0.0    2     1 b 0\n",
	} {
		command, _, err := desk.Upload{Name: name, Data: []byte(file), Settings: "rules = chess"}.Read()
		desktest.WantCodes(t, err)
		decision, err := (&tournament.Tournament{Name: "Cup"}).Decide(command)
		desktest.WantCodes(t, err)
		facts, _ := json.Marshal(decision.Facts)
		if bytes.Contains(facts, []byte("081-")) || bytes.Contains(facts, []byte("1987")) || !bytes.Contains(facts, []byte("Kept")) {
			t.Errorf("%s gives %s", name, facts)
		}
	}
}
