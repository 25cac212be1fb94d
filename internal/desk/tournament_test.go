package desk_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

func TestRolesInATournament(t *testing.T) {
	d, ctx := desktest.New(t), t.Context()
	owner, helper := d.Actor("owner", desk.Organiser), d.Actor("helper", desk.Guest)
	id := d.Club(owner)
	desktest.WantCodes(t, d.Store.Write(ctx, func(tx *store.Tx) error { return tx.SetMember(id, helper.Account.ID, desk.Helper.String()) }))

	_, err := d.Do(ctx, helper, id, desktest.Result(1, "1-0"))
	desktest.WantCodes(t, err)
	_, err = d.Do(ctx, helper, id, desktest.Result(2, "1-0"), tournament.Publish{Published: true})
	desktest.WantCodes(t, err, "desk.forbidden")
	_, err = d.Tournament(ctx, desk.Actor{}, id)
	desktest.WantCodes(t, err, "desk.not_found")

	_, err = d.Do(ctx, owner, id, tournament.Publish{Published: true})
	desktest.WantCodes(t, err)
	if list, _ := d.Published(ctx, desk.Actor{}, "", 0); len(list.Items) != 1 || list.Items[0].Name != "Club / day" || d.Look(desk.Actor{}, id).Role != desk.Public {
		t.Errorf("the public sees %+v", list)
	}
	desktest.WantCodes(t, d.Delete(ctx, helper, id), "desk.forbidden")
	desktest.WantCodes(t, d.Delete(ctx, owner.ConfirmingAnything(), id))
	_, err = d.Tournament(ctx, owner, id)
	desktest.WantCodes(t, err, "desk.not_found")
}

func TestCommandsHappenAllOrNone(t *testing.T) {
	d, ctx := desktest.New(t), t.Context()
	owner := d.Actor("owner", desk.Organiser)
	id := d.Club(owner)
	_, err := d.Do(ctx, owner, id, desktest.Result(1, "1-0"), desktest.Result(2, "7-7"))
	if v := d.Look(owner, id); err == nil || v.Version != 4 || v.Event(1).Match(1).Result.IsFinal() {
		t.Errorf("version %d after %v", v.Version, err)
	}
}

func TestEditorsAtOnce(t *testing.T) {
	d, ctx := desktest.New(t), t.Context()
	owner := d.Actor("owner", desk.Organiser)
	id := d.Club(owner)
	var editors sync.WaitGroup
	codes := make([]string, 12)
	for i := range codes {
		editors.Go(func() {
			_, err := d.Do(ctx, owner, id, desktest.Result(1+i/2, []string{"1-0", "0-1"}[i%2]))
			codes[i] = strings.Join(fault.Codes(err), "")
		})
	}
	editors.Wait()
	for pair := range slices.Chunk(codes, 2) {
		if pair[0]+pair[1] != "conflict.result" {
			t.Errorf("each match should have one conflict: %q", codes)
		}
	}
}

func TestPrivateDetailsAreExportedOnlyOnTheOwnersRequest(t *testing.T) {
	d, ctx := desktest.New(t), t.Context()
	owner := d.Actor("owner", desk.Organiser)
	id := d.Club(owner)
	_, err := d.Do(ctx, owner, id, tournament.Publish{Published: true})
	desktest.WantCodes(t, err)
	for _, format := range []desk.Format{desk.EntriesCSV, desk.TRF} {
		for _, private := range []bool{true, false} {
			file, err := d.Export(ctx, owner, id, 1, format, private)
			desktest.WantCodes(t, err)
			if bytes.Contains(file.Data, []byte(desktest.Born)) != private || file.Name != "Club-day-Open."+string(format) {
				t.Errorf("%s, private %v:\n%s", file.Name, private, file.Data)
			}
		}
	}
	_, err = d.Export(ctx, d.Actor("other", desk.Organiser), id, 1, desk.CSV, true)
	desktest.WantCodes(t, err, "desk.forbidden")
}

func tableOf(t *testing.T, e *tournament.Event) (rows []string) {
	outcome, err := stages.Rank(e.Event, &e.Rules.Book, standings.Options{})
	desktest.WantCodes(t, err)
	for _, row := range outcome.Tables[0].Rows {
		rows = append(rows, fmt.Sprint(row.Rank, e.Entry(row.Entry).Name, row.Points, row.Figures))
	}
	return rows
}

func TestAnExportedWorkbookGivesTheSameTable(t *testing.T) {
	d, ctx := desktest.New(t), t.Context()
	owner, first := d.Actor("owner", desk.Organiser), event.One
	id := d.Club(owner)
	_, err := d.Do(ctx, owner, id, desktest.Result(1, "1/2-1/2"), desktest.Result(2, "1-0"),
		tournament.Adjust{Event: 1, Adjustment: event.Adjustment{Entry: 2, Points: -event.Half, Reason: "late: twice"}},
		tournament.SupplyFacts{Event: 1, Code: "LOTS", Values: []tournament.Supplied{{Entry: 4, Value: &first}}})
	desktest.WantCodes(t, err)
	file, err := d.Export(ctx, owner, id, 1, desk.XLSX, false)
	desktest.WantCodes(t, err)
	command, _, err := desk.Upload{Name: file.Name, Data: file.Data, Event: "Copy"}.Read()
	desktest.WantCodes(t, err)
	_, err = d.Do(ctx, owner, id, command)
	desktest.WantCodes(t, err)
	if v := d.Look(owner, id); !slices.Equal(tableOf(t, v.Event(2)), tableOf(t, v.Event(1))) || len(v.People) != 4 {
		t.Errorf("got %q, want %q", tableOf(t, v.Event(2)), tableOf(t, v.Event(1)))
	}
}

func TestTypedRulesNeverOpenAFile(t *testing.T) {
	for text, want := range map[string]string{
		"rules = desk.db":                "1:rules: common.not_a_choice",
		"rules = uefa\nentries = a.csv":  "2:rules: upload.not_a_rule",
		"rules = uefa\ntiebreaks = GD,X": "2:rules: rulebook.unknown_criterion",
		"":                               "rules: settings.lacks",
	} {
		if _, err := desk.ReadRules(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
