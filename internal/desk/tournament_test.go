package desk

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
)

const (
	phone = "0812345678"
	born  = "1987"
)

// club starts a chess round robin of four, one of whom has private details.
func (d *testDesk) club(owner Actor) TournamentID {
	d.t.Helper()
	rules, err := ReadRules("rules = chess\npoints = 3-1-0")
	wantCodes(d.t, err)
	list, _, err := intake.ReadEntries("list", []byte("name,phone,born\nAsh,"+phone+","+born+"\nBirch\nCedar\nElm\n"), intake.Options{})
	wantCodes(d.t, err)
	done, err := d.Create(d.t.Context(), owner, tournament.Describe{Name: "Club / day"},
		tournament.AddEvent{Name: "Open", Rules: rules}, tournament.Enter{Event: 1, Entries: list[0].Entries},
		tournament.Draw{Event: 1, Plan: system.Plan{System: "round-robin", Options: system.Options{"in-order": true}}})
	wantCodes(d.t, err)
	return done.Tournament
}

func result(match int, text string) tournament.SetResults {
	return tournament.SetResults{Event: 1, Results: []tournament.NewResult{{Match: match, Text: text}}}
}

func (d *testDesk) look(actor Actor, id TournamentID) *View {
	d.t.Helper()
	v, err := d.Tournament(d.t.Context(), actor, id)
	wantCodes(d.t, err)
	return v
}

func TestRolesInATournament(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	owner, helper := d.actor("owner", Organiser), d.actor("helper", Guest)
	id := d.club(owner)
	wantCodes(t, d.store.Write(ctx, func(tx *store.Tx) error { return tx.SetMember(id, helper.Account.ID, Helper.String()) }))

	_, err := d.Do(ctx, helper, id, result(1, "1-0"))
	wantCodes(t, err)
	_, err = d.Do(ctx, helper, id, result(2, "1-0"), tournament.Publish{Published: true})
	wantCodes(t, err, "desk.forbidden")
	_, err = d.Tournament(ctx, Actor{}, id)
	wantCodes(t, err, "desk.not_found")

	_, err = d.Do(ctx, owner, id, tournament.Publish{Published: true})
	wantCodes(t, err)
	if list, _ := d.Published(ctx, Actor{}, "", 0); len(list.Items) != 1 || list.Items[0].Name != "Club / day" || d.look(Actor{}, id).Role != Public {
		t.Errorf("the public sees %+v", list)
	}
	wantCodes(t, d.Delete(ctx, helper, id), "desk.forbidden")
	wantCodes(t, d.Delete(ctx, owner.ConfirmingAnything(), id))
	_, err = d.Tournament(ctx, owner, id)
	wantCodes(t, err, "desk.not_found")
}

func TestCommandsHappenAllOrNone(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	owner := d.actor("owner", Organiser)
	id := d.club(owner)
	_, err := d.Do(ctx, owner, id, result(1, "1-0"), result(2, "7-7"))
	if v := d.look(owner, id); err == nil || v.Version != 4 || v.Event(1).Match(1).Result.IsFinal() {
		t.Errorf("version %d after %v", v.Version, err)
	}
}

func TestEditorsAtOnce(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	owner := d.actor("owner", Organiser)
	id := d.club(owner)
	var editors sync.WaitGroup
	codes := make([]string, 12)
	for i := range codes {
		editors.Go(func() {
			_, err := d.Do(ctx, owner, id, result(1+i/2, []string{"1-0", "0-1"}[i%2]))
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
	d, ctx := newDesk(t), t.Context()
	owner := d.actor("owner", Organiser)
	id := d.club(owner)
	_, err := d.Do(ctx, owner, id, tournament.Publish{Published: true})
	wantCodes(t, err)
	for _, format := range []Format{EntriesCSV, TRF} {
		for _, private := range []bool{true, false} {
			file, err := d.Export(ctx, owner, id, 1, format, private)
			if wantCodes(t, err); bytes.Contains(file.Data, []byte(born)) != private || file.Name != "Club-day-Open."+string(format) {
				t.Errorf("%s, private %v:\n%s", file.Name, private, file.Data)
			}
		}
	}
	_, err = d.Export(ctx, d.actor("other", Organiser), id, 1, CSV, true)
	wantCodes(t, err, "desk.forbidden")
}

func tableOf(t *testing.T, e *tournament.Event) (rows []string) {
	outcome, err := stages.Rank(e.Event, &e.Rules.Book, standings.Options{})
	wantCodes(t, err)
	for _, row := range outcome.Tables[0].Rows {
		rows = append(rows, fmt.Sprint(row.Rank, e.Entry(row.Entry).Name, row.Points, row.Figures))
	}
	return rows
}

func TestAnExportedWorkbookGivesTheSameTable(t *testing.T) {
	d, ctx := newDesk(t), t.Context()
	owner, first := d.actor("owner", Organiser), event.One
	id := d.club(owner)
	_, err := d.Do(ctx, owner, id, result(1, "1/2-1/2"), result(2, "1-0"),
		tournament.Adjust{Event: 1, Adjustment: event.Adjustment{Entry: 2, Points: -event.Half, Reason: "late: twice"}},
		tournament.SupplyFacts{Event: 1, Code: "LOTS", Values: []tournament.Supplied{{Entry: 4, Value: &first}}})
	wantCodes(t, err)
	file, err := d.Export(ctx, owner, id, 1, XLSX, false)
	wantCodes(t, err)
	command, _, err := Upload{Name: file.Name, Data: file.Data, Event: "Copy"}.Read()
	wantCodes(t, err)
	_, err = d.Do(ctx, owner, id, command)
	wantCodes(t, err)
	if v := d.look(owner, id); !slices.Equal(tableOf(t, v.Event(2)), tableOf(t, v.Event(1))) || len(v.People) != 4 {
		t.Errorf("got %q, want %q", tableOf(t, v.Event(2)), tableOf(t, v.Event(1)))
	}
}

func TestATournamentMovesToAnotherDesk(t *testing.T) {
	here, there, ctx := newDesk(t), newDesk(t), t.Context()
	owner, heir := here.actor("owner", Organiser), there.actor("heir", Organiser)
	id := here.club(owner)
	_, err := here.Do(ctx, owner, id, result(1, "1-0"))
	wantCodes(t, err)
	file, err := here.Archive(ctx, owner, id)
	wantCodes(t, err)

	done, err := there.ImportArchive(ctx, heir, bytes.NewReader(file.Data))
	wantCodes(t, err)
	if got, want := there.look(heir, done.Tournament).Tournament, here.look(owner, id).Tournament; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	history, err := there.History(ctx, heir, done.Tournament, 0, 1)
	if wantCodes(t, err); history[0].Author != "owner" || locale.English.Word(history[0].What[0]) != "Open: Ash v Elm: 1-0." {
		t.Errorf("the history begins %+v", history)
	}
	if private, _ := there.Private(ctx, heir, done.Tournament); private[1].Phone != phone {
		t.Errorf("the private details are %v", private)
	}

	for want, data := range map[string][]byte{
		"upload.not_an_archive":  file.Data[:len(file.Data)/2],
		"upload.newer_archive":   bytes.Replace(file.Data, []byte(`_tournament":1`), []byte(`_tournament":2`), 1),
		"upload.damaged_archive": bytes.Replace(file.Data, []byte(`"sides":[1,4]`), []byte(`"sides":[1,9]`), 1),
	} {
		_, err := there.ImportArchive(ctx, heir, bytes.NewReader(data))
		wantCodes(t, err, want)
	}
}

func TestTypedRulesNeverOpenAFile(t *testing.T) {
	for text, want := range map[string]string{
		"rules = desk.db":                "1:rules: common.not_a_choice",
		"rules = uefa\nentries = a.csv":  "2:rules: upload.not_a_rule",
		"rules = uefa\ntiebreaks = GD,X": "2:rules: rulebook.unknown_criterion",
		"":                               "rules: settings.lacks",
	} {
		if _, err := ReadRules(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
