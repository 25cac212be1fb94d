package desk

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/pgtest"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

// everything is all that a running desk has stored: the bytes of a file and of
// its log, or every row of a database.
func (d *testDesk) everything() []byte {
	d.t.Helper()
	if !store.IsURL(d.path) {
		file, err := os.ReadFile(d.path)
		wantCodes(d.t, err)
		log, err := os.ReadFile(d.path + "-wal")
		wantCodes(d.t, err)
		return append(file, log...)
	}
	conn, err := pgx.Connect(d.t.Context(), d.path)
	wantCodes(d.t, err)
	defer conn.Close(d.t.Context())
	var rows []byte
	wantCodes(d.t, conn.QueryRow(d.t.Context(), `SELECT schema_to_xml(current_schema(), true, false, '')::text`).Scan(&rows))
	return rows
}

// erases fails unless each text is stored before, and nowhere after.
func (d *testDesk) erases(do func(), texts ...string) {
	d.t.Helper()
	before := d.everything()
	do()
	after := d.everything()
	for _, text := range texts {
		if was, is := bytes.Contains(before, []byte(text)), bytes.Contains(after, []byte(text)); !was || is {
			d.t.Errorf("%q: stored before %v, and after %v", text, was, is)
		}
	}
}

func TestWhatIsDeletedIsGoneWhileTheDeskRuns(t *testing.T) {
	pgtest.Both(t, func(t *testing.T, source string) {
		ctx, h := t.Context(), &padHall{testDesk: &testDesk{t: t, path: source, clock: time.Date(2027, 3, 6, 9, 0, 0, 0, time.UTC)}}
		var err error
		h.Desk, err = Open(ctx, source, func() time.Time { return h.clock })
		wantCodes(t, err)
		defer h.Close()
		h.owner = h.actor("owner", Organiser)
		keyed := func(key string) Actor { return Actor{Account: h.owner.Account, Once: NewOnce(key)} } // which leaves receipts
		entry := func(name, phone string) event.Entry {
			return event.Entry{People: []event.Person{{Name: name, Phone: phone, Born: event.Date{Year: 1900 + len(name), Month: 2, Day: 3}}}}
		}
		rules, _ := ReadRules("rules = bwf-21")
		done, err := h.Create(ctx, keyed("a"), tournament.Describe{Name: "Hidden Cup"},
			tournament.AddEvent{Name: "Hidden Singles", Rules: rules}, tournament.AddEvent{Name: "Other", Rules: rules},
			tournament.Enter{Event: 1, Entries: []event.Entry{entry("Ash", "081-111"), entry("Birch", "081-222"), entry("Cypress", "081-333")}},
			tournament.Enter{Event: 2, Entries: []event.Entry{entry("Hawthorn", "081-444"), entry("Cypress", "")}},
			tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"Hidden Court"}}})
		wantCodes(t, err)
		h.id = done.Tournament

		h.erases(func() { h.give(tournament.ChangePerson{Person: event.Person{ID: 1, Name: "Ash"}}) }, "081-111", "1903-02-03")
		h.erases(func() { h.give(tournament.Substitute{Event: 1, Entry: 2, Out: 2, In: event.Person{Name: "Sycamore"}}) }, "081-222", "1905-02-03")
		h.erases(func() { h.give(tournament.RemoveEvent{Event: 2}) }, "081-444", "1908-02-03")

		h.give(tournament.Draw{Event: 1, Plan: system.Plan{System: "round-robin"}})
		p := h.pad(1)
		p.tap("start h").send("scoring")
		invitation, err := h.Invite(ctx, keyed("b"), h.id, "Hidden Helper")
		if wantCodes(t, err); invitation.Name != "Hidden Helper" {
			t.Errorf("the invitation is for %q", invitation.Name)
		}
		h.erases(func() { wantCodes(t, h.Delete(ctx, keyed("c").ConfirmingAnything(), h.id)) }, "Hidden", "Sycamore", "081-333", "1907-02-03", p.Sheet, string(p.secret))
		if h.open.Len() > 0 || h.sheets.Len() > 0 {
			t.Errorf("%d tournaments and %d scoresheets stay in memory", h.open.Len(), h.sheets.Len())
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
		command, _, err := Upload{Name: name, Data: []byte(file), Settings: "rules = chess"}.Read()
		wantCodes(t, err)
		decision, err := (&tournament.Tournament{Name: "Cup"}).Decide(command)
		wantCodes(t, err)
		facts, _ := json.Marshal(decision.Facts)
		if bytes.Contains(facts, []byte("081-")) || bytes.Contains(facts, []byte("1987")) || !bytes.Contains(facts, []byte("Kept")) {
			t.Errorf("%s gives %s", name, facts)
		}
	}
}
