package locale

import (
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/phrase"
)

func TestFind(t *testing.T) {
	for name, want := range map[string]*Language{
		"th": Thai, "th_TH.UTF-8": Thai, "TH-th": Thai, "en_GB": English, "C": nil, "": nil, "thx": nil,
	} {
		if got, _ := Find(name); got != want {
			t.Errorf("Find(%q) = %v, want %v", name, got, want)
		}
	}
}

func TestAnArgumentThatIsFalseLeavesItsWordsOut(t *testing.T) {
	if got := English.Say("confirm.take_back", "name", "Open", "stage", 1, "later", false); got != "Take back the draw of Open?" {
		t.Error(got)
	}
	if got := English.Say("undo.history", "version", 3, "results", 0); got != "Undid change 3" {
		t.Error(got)
	}
}

func TestWording(t *testing.T) {
	for _, test := range []struct{ got, want string }{
		{English.Say("common.more_faults", "count", 1), "and 1 more"},
		{English.Say("common.unexpected", "cause", []string{"A", "B", "C"}), "A, B and C"},
		{Thai.Say("common.unexpected", "cause", []string{"A", "B"}), "A และ B"},
		{English.Say("common.unexpected", "cause", phrase.New("cli.seed", "seed", 7)), English.Say("cli.seed", "seed", 7)},
		{English.Say("common.unexpected", "cause", "{{.cause}} <b>"), "{{.cause}} <b>"},
		{English.Say("no.such", "a", 1), "no.such a=1"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}

func TestAHallOfTablesRewordsMessagesAndNotTheirValues(t *testing.T) {
	tables := English.PlayedOn("table")
	got := tables.Say("conflict.on_court", "name", "Margaret Court", "court", "Centre court")
	if want := "Margaret Court is on table Centre court, and nobody can be on two tables"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := tables.Say("plan.needs_courts"); !strings.Contains(got, "how many tables") || !strings.Contains(got, "--courts 6") {
		t.Errorf("got %q", got)
	}
	if English.PlayedOn("court") != English {
		t.Error("a hall of courts has other words")
	}
}
