package swiss

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// played returns an event of the players A, B, C and so on. A round is written as
// "A>B C=D E<F": White first. "+" and "-" are a forfeit won and lost by White, "?" is
// adjourned, and "*" has no result. "Au" is the allocated bye; "Af", "Ah" and "Az"
// are byes that were asked for.
func played(players int, rounds ...string) *event.Event {
	e := &event.Event{Stages: make([]event.Stage, 1)}
	for i := range players {
		e.Enter(event.Entry{Name: string(rune('A' + i)), Number: i + 1})
	}
	result := func(kind event.Kind, home, away event.Outcome) event.Result {
		return event.Result{Kind: kind, Outcomes: [2]event.Outcome{home, away}}
	}
	results := map[byte]event.Result{
		'>': result(event.Played, event.Win, event.Loss), '<': result(event.Played, event.Loss, event.Win),
		'=': result(event.Played, event.Draw, event.Draw), '?': {Kind: event.Adjourned},
		'+': result(event.Forfeit, event.Win, event.Loss), '-': result(event.Forfeit, event.Loss, event.Win),
		'u': result(event.Bye, event.Win, 0), 'f': result(event.GrantedBye, event.Win, 0),
		'h': result(event.GrantedBye, event.Draw, 0), 'z': result(event.GrantedBye, event.Loss, 0),
	}
	for i, round := range rounds {
		for word := range strings.FieldsSeq(round) {
			e.Matches = append(e.Matches, event.Match{Stage: 1, Round: i + 1, Sides: boardsOf(word[:1] + word[2:])[0], Result: results[word[1]]})
		}
	}
	return e
}

// boardsOf reads "AB CD E".
func boardsOf(text string) (boards []Board) {
	for word := range strings.FieldsSeq(text) {
		var board Board
		copy(board[:], ids(word))
		boards = append(boards, board)
	}
	return boards
}

func ids(letters string) (list []event.EntryID) {
	for _, letter := range letters {
		list = append(list, event.EntryID(letter-'A'+1))
	}
	return list
}

func worded(err error) string {
	var lines []string
	for _, f := range fault.Of(err) {
		lines = append(lines, locale.English.Fault(f))
	}
	return strings.Join(lines, "\n")
}

func changed(e *event.Event, change func(*event.Event)) *event.Event {
	change(e)
	return e
}

func TestPairReadsTheEvent(t *testing.T) {
	baku, _ := Baku(ids("ABCDEFGH"), event.Nobody, 5, rulebook.Scale{})
	halfBye := rulebook.Scale{Win: event.One, Draw: event.Half, ForfeitWin: event.One, Bye: event.Half}
	for name, c := range map[string]struct {
		e    *event.Event
		o    Options
		want string
	}{
		"first round":               {played(7), Options{}, "AD EB CF G"},
		"Black drawn":               {played(4), Options{Initial: black}, "CA BD"},
		"own pairing numbers":       {played(5), Options{Field: ids("DCBA")}, "DB AC"},
		"absent from the start":     {played(5), Options{Absent: ids("A")}, "BD EC"},
		"bye asked for":             {played(5, "Bh"), Options{}, "AD EC"},
		"kept apart":                {played(4), Options{Apart: []Apart{{Entries: ids("AC")}}}, "AD CB"},
		"kept apart later":          {played(4), Options{Apart: []Apart{{From: 2, To: 3, Entries: ids("AC")}}}, "AC DB"},
		"accelerated":               {played(8), Options{Bonuses: baku}, "AC DB EG HF"},
		"adjourned is a draw":       {played(6, "A?D E>B C=F"), Options{}, "DE FA BC"},
		"forfeit may be made again": {played(2, "A+B"), Options{}, "AB"},
		"late entry":                {played(6, "A>C D<B"), Options{}, "BA CE FD"},
		"no bye after a free win":   {played(3, "A>B Cf", "C<A Bu"), Options{}, "BC A"},
		"bye worth a win":           {played(5, "A>C D<B Eu"), Options{}, "EA BC D"},
		"bye worth a draw":          {played(5, "A>C D<B Eu"), Options{Scale: halfBye}, "BA CE D"},
		"old round":                 {played(5, "A>C D<B", "B=A C*D Eu"), Options{Round: 1}, "AC DB"},
		"withdrawn":                 {changed(played(4, "A>C D<B"), func(e *event.Event) { e.Entry(3).Withdrawn = true }), Options{}, "BA D"},
		"withdrawn since":           {changed(played(4, "A>C D<B"), func(e *event.Event) { e.Entry(3).Withdrawn = true }), Options{Round: 1}, "AC DB"},
		"penalty": {
			changed(played(4, "A>C D<B"), func(e *event.Event) { e.Adjustments = []event.Adjustment{{Entry: 1, Points: -2 * event.One}} }),
			Options{}, "BC AD",
		},
	} {
		if r, err := Pair(c.e, c.o); err != nil || !slices.Equal(r.Boards, boardsOf(c.want)) {
			t.Errorf("%s: got %v (%v), want %v", name, cmp.Or(r, &Round{}).Boards, err, boardsOf(c.want))
		}
	}
}

func TestPairRefuses(t *testing.T) {
	apart := func(groups ...string) (o Options) {
		for _, group := range groups {
			o.Apart = append(o.Apart, Apart{Entries: ids(group)})
		}
		return o
	}
	for _, c := range []struct {
		e    *event.Event
		o    Options
		want string
	}{
		{played(4, "A>C D*B"), Options{}, "the game D - B of round 1 has no result"},
		{played(4, "A>C D>A"), Options{}, "A stands twice in round 1"},
		{played(4, "A>C D>B"), Options{Rounds: 1}, "there is no round 2"},
		{played(4), Options{Round: 3}, "round 3 cannot be paired before round 1"},
		{played(4, "A>C D>B"), Options{Field: ids("ABC")}, "D is not among the players"},
		{played(2), Options{Absent: ids("A")}, "fewer than two players"},
		{played(MaxPlayers + 1), Options{}, "at most 10000 players"},
		{changed(played(2, "A>B"), func(e *event.Event) { e.Matches[0].Round = 0 }), Options{}, "has no round"},
		{changed(played(2, "A>B"), func(e *event.Event) { e.Matches[0].Round = 1 << 40 }), Options{}, "players times rounds"},
		{changed(played(2, "A>B"), func(e *event.Event) { e.Matches[0].NoColours = true }), Options{}, "who had White"},

		{played(2, "A>B"), Options{}, "A and B cannot all have an opponent"},
		{played(6), apart("AB", "AC", "AD", "AE", "AF"), "leave A no opponent. The chief"},
		{played(5, "Af B=C D=E"), apart("AB", "AC", "AD", "AE"), "leave A no opponent. An earlier bye"},
		{played(6), apart("ABCD"), "A, B, C and D cannot all have an opponent. Earlier games, colours and bans leave them too few among themselves, and besides those only E and F. The chief"},
		{played(5), apart("ABCD"), "only E. The one bye is not enough."},
		{played(3, "A+B Cu", "A-B Cz"), Options{}, "A, B and C have each had it"},
		{played(26), apart("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), "S, T and 6 others cannot all"},
	} {
		if _, err := Pair(c.e, c.o); !strings.Contains(worded(err), c.want) {
			t.Errorf("got %q, want %q", worded(err), c.want)
		}
	}
}

func TestCheckNamesTheRule(t *testing.T) {
	e := played(7, "A>D B>E C-F Gu", "A>E B>F D>G Cz")
	for _, c := range []struct {
		boards string
		o      Options
		want   []string
	}{
		{"FA GB ED C", Options{}, nil},
		{"DA GB FC E", Options{}, []string{"D and A have already played each other, in round 1 (C1)"}},
		{"FA CB ED G", Options{}, []string{"G had the bye in round 1"}},
		{"GA CB ED F", Options{}, []string{"F won round 1 without playing"}},
		{"AB GF ED C", Options{}, []string{"A and B must both have Black (C3)"}},
		{"AB GF ED C", Options{Rounds: 3}, nil},
		{"AF GB ED C", Options{}, []string{"A would have White a third time running"}},
		{"FA GB ED C", Options{Apart: []Apart{{Entries: ids("AFC")}}}, []string{"keeps F and A apart"}},
		{"FA GB E D C", Options{}, []string{"3 players have the allocated bye"}},
		{"FA GB EC C", Options{Absent: ids("G")}, []string{"C stands twice", "D has neither", "G is paired, but does not take part"}},
	} {
		broken, err := Check(e, c.o, boardsOf(c.boards))
		if err != nil || !slices.EqualFunc(broken, c.want, func(f fault.Fault, want string) bool { return strings.Contains(worded(f), want) }) {
			t.Errorf("%s: got %q (%v), want %q", c.boards, worded(broken.Err()), err, c.want)
		}
	}
	broken, _ := Check(played(6, "A>B", "A>C", "D>A", "A>E"), Options{Absent: ids("BCDE")}, boardsOf("AF"))
	if !strings.Contains(worded(broken.Err()), "White 3 times more") {
		t.Errorf("a colour difference of 3 gave %v", broken)
	}
	if _, err := Check(e, Options{}, boardsOf("AZ")); err == nil {
		t.Error("a stranger was let in")
	}
}

func TestColours(t *testing.T) {
	for name, c := range map[string]struct {
		e    *event.Event
		want string
	}{
		"both granted":        {played(4, "A=C D=B"), "BA"},
		"one has no claim":    {played(4, "D=B"), "BA"},
		"stronger wins":       {played(5, "C=A B=D", "A=D"), "AB"},
		"wider difference":    {played(8, "C=A B=D", "A=D B=C", "A=E"), "AB"},
		"last that differed":  {played(8, "C=A B=D", "A=D C=B", "A=E B=F", "F=A E=B"), "BA"},
		"higher rank decides": {played(4, "A=C B>D"), "AB"},
	} {
		f, err := readField(c.e, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := f.seat(f.byID[1], f.byID[2]); got != boardsOf(c.want)[0] {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}

func TestInitialIsReadFromRoundOne(t *testing.T) {
	for round, want := range map[string]event.Side{"A>C D>B": white, "Az D>B C>E": black, "Au D>B C>E": white} {
		if got, ok := Initial(played(5, round), Options{}); !ok || got != want {
			t.Errorf("%s: got %v, %v", round, got, ok)
		}
	}
	if _, ok := Initial(played(5, "Ah"), Options{}); ok {
		t.Error("found a colour before round 1")
	}
}

func TestOrderPutsPointsFirstAndTheByeLast(t *testing.T) {
	got, err := Order(played(7, "A<D B=E C<F Gu"), Options{}, boardsOf("A BC DE GF"))
	if want := boardsOf("GF DE BC A"); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
}

func TestBaku(t *testing.T) {
	field := (&Options{}).field(played(161))
	for _, c := range []struct {
		last   event.EntryID
		rounds int
		want   string
	}{{event.Nobody, 9, "1-3 82 1, 4-5 82 0.5, "}, {83, 11, "1-3 83 1, 4-6 83 0.5, "}, {event.Nobody, 2, "1-1 82 1, "}} {
		bonuses, _ := Baku(field, c.last, c.rounds, rulebook.Scale{})
		got := ""
		for _, b := range bonuses {
			got += fmt.Sprintf("%d-%d %d %v, ", b.From, b.To, len(b.Entries), b.Points)
		}
		if got != c.want {
			t.Errorf("%d rounds: got %q, want %q", c.rounds, got, c.want)
		}
	}
	if _, err := Baku(field, event.Nobody, 9, rulebook.Scale{Win: 3 * event.One, Draw: event.One}); err == nil {
		t.Error("accelerated 3-1-0")
	}
}

func TestSeededGoesByRatingTitleAndName(t *testing.T) {
	e := played(5)
	e.Entry(5).Rating = 2000
	e.Entry(3).People, e.Entry(4).People = []event.Person{{Title: "FM"}}, []event.Person{{Title: "WGM"}}
	if got := Seeded(e, ids("BACDE")); !slices.Equal(got, ids("EDCAB")) {
		t.Errorf("got %v", got)
	}
}

func TestGeneratedEventsRepeatAndPairAgain(t *testing.T) {
	spec := RandomEvent{Seed: 7, Players: 41, Rounds: 7, Baku: true, Draws: 30, Forfeits: 10, Byes: 10, Withdrawals: 10, Late: 10}
	e, o, err := Generate(spec)
	if again, _, _ := Generate(spec); err != nil || !reflect.DeepEqual(e, again) {
		t.Fatalf("one recipe gave two events (%v)", err)
	}
	for o.Round = 1; o.Round <= spec.Rounds; o.Round++ {
		if r, err := Pair(e, o); err != nil || !slices.Equal(r.Boards, Published(e, 1, o.Round)) {
			t.Errorf("round %d differs (%v)", o.Round, err)
		}
	}
	if e, _, err := Generate(RandomEvent{Players: 4, Rounds: 9}); err != nil || len(e.Matches) != 6 {
		t.Errorf("four players should stop after six games: %v", err)
	}
}
