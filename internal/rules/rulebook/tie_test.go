package rulebook_test

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	_ "github.com/drawhall/drawhall/internal/seeded"
)

func teamBook(t testing.TB, text string) *rulebook.Rulebook {
	t.Helper()
	lines, err := settings.Parse("test", strings.ReplaceAll(text, ";", "\n"))
	if err != nil {
		t.Fatal(err)
	}
	s, err := settings.Resolve(nil, lines)
	if err != nil {
		t.Fatal(err)
	}
	return &s.Book
}

func TestATieFollowsFromItsRubbers(t *testing.T) {
	book := teamBook(t, "rules = chess; boards = 4")
	for _, test := range []struct {
		boards string
		stops  bool
		want   string
		dead   int
	}{
		{"1-0,1/2-1/2,0-1,+/-", false, "2.5-1.5", 0},
		{"1-0,1-0,1-0,", false, "", 0},
		{"1-0,1-0,1-0,", true, "3-0", 1},
		{"1-0,1-0,,", true, "", 0},
		{"1-0,1-0,1-0,adjourned", true, "adjourned", 0},
		{"+/-,+/-,+/-,+/-", false, "4-0 walkover:away", 0},
		{"-/-,-/-,-/-,-/-", false, "0-0 walkover:both", 0},
	} {
		tie := event.Match{Rubbers: book.Tie.NewRubbers()}
		for i, text := range strings.Split(test.boards, ",") {
			tie.Rubbers[i].Result, _ = book.Notation.Read(text, false)
		}
		state := book.Tie.Decide(&tie, test.stops)
		dead := len(slices.DeleteFunc(state.Dead, func(dead bool) bool { return !dead }))
		if got := book.Notation.Write(state.Result); got != test.want || dead != test.dead {
			t.Errorf("%s: got %q with %d dead, want %q with %d", test.boards, got, dead, test.want, test.dead)
		}
	}
}

func TestLineUps(t *testing.T) {
	team := &event.Entry{Name: "North"}
	for i, sex := range "mmmmww" {
		team.Squad = append(team.Squad, event.Member{Person: event.Person{ID: event.PersonID(i + 1), Sex: string(sex)}})
	}
	for _, test := range []struct{ format, players, want string }{
		{"boards = 4", "1,2,4,6", ""},
		{"boards = 4", "1,2,4,", ""},
		{"boards = 4", "1,4,2,6", "order"},
		{"boards = 4", "1,1,2,6", "position"},
		{"boards = 4", "1,2,3,7", "stranger"},
		{"boards = 4", "1,2,3", "length"},
		{"tie = thomas-cup", "1,12,2,34,3", ""},
		{"tie = thomas-cup", "1,12,2,14,3", "max_doubles"},
		{"tie = thomas-cup", "1,1,2,34,3", "players"},
		{"tie = sudirman-cup", "1,5,12,56,36", ""},
		{"tie = sudirman-cup", "1,5,12,56,16", "max_rubbers"},
		{"tie = sudirman-cup", "1,5,12,56,34", "sex.mixed"},
		{"tie = four-players", "21,43,23,14,42,13", ""},
		{"tie = four-players", "12,34,13,24,13,24", "position"},
		{"tie = three-pairs", "12,34,56,21,43,65,12,34,56", ""},
		{"tie = olympic", "12,3,1,3,2", ""},
		{"tie = olympic", "12,3,1,3,1", "position"},
		{"tie = corbillon", "2,1,34,2,1", ""},
	} {
		var lineUp event.LineUp
		for digits := range strings.SplitSeq(test.players, ",") {
			var players []event.PersonID
			for _, digit := range digits {
				players = append(players, event.PersonID(digit-'0'))
			}
			lineUp = append(lineUp, players)
		}
		err := teamBook(t, "rules = bwf-21;"+test.format).Tie.CheckLineUp(team, event.Home, lineUp)
		if got := strings.TrimPrefix(strings.Join(fault.Codes(err), " "), "teams.line_up."); got != test.want {
			t.Errorf("%s, %s: got %q, want %q", test.format, test.players, got, test.want)
		}
	}
}

func TestEveryFormatAndItsTieSurviveJSON(t *testing.T) {
	type stored struct {
		Book  *rulebook.Rulebook
		Tie   event.Match
		Squad []event.Member
	}
	for _, name := range settings.TieNames() {
		want := stored{Book: teamBook(t, "rules = chess; tie = "+name)}
		want.Squad = []event.Member{{Person: event.Person{ID: 3, Name: "Anan"}, Number: 7, Reserve: true}}
		want.Tie.Rubbers = want.Book.Tie.NewRubbers()
		for i := range want.Tie.Rubbers {
			want.Tie.Rubbers[i].Players[event.Away] = []event.PersonID{3}
			want.Tie.Rubbers[i].Result, _ = want.Book.Notation.Read("1/2-1/2", false)
		}
		want.Tie.Result = want.Book.Tie.Decide(&want.Tie, false).Result
		data, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		var got stored
		err = json.Unmarshal(data, &got)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v\ngot  %+v\nwant %+v", name, err, got, want)
		}
	}
}

// A dead rubber is one that could not change the winner, and a tie reads the same from either side.
func TestADeadRubberChangesNothing(t *testing.T) {
	book := teamBook(t, "rules = chess; boards = 5")
	read := func(t *rapid.T, texts ...string) event.Result {
		result, _ := book.Notation.Read(rapid.SampledFrom(texts).Draw(t, "result"), false)
		return result
	}
	rapid.Check(t, func(t *rapid.T) {
		tie, turned := event.Match{Rubbers: book.Tie.NewRubbers()}, event.Match{Rubbers: book.Tie.NewRubbers()}
		for i := range tie.Rubbers {
			tie.Rubbers[i].Result = read(t, "1-0", "", "0-1", "1/2-1/2", "+/-", "-/-")
			turned.Rubbers[i].Result = tie.Rubbers[i].Result.From(event.Away)
		}
		state := book.Tie.Decide(&tie, true)
		if other := book.Tie.Decide(&turned, true).Result; !reflect.DeepEqual(other.From(event.Away), state.Result) {
			t.Fatalf("%+v, but from the other side %+v", state.Result, other)
		}
		for i, isDead := range state.Dead {
			if isDead {
				tie.Rubbers[i].Result = read(t, "1-0", "0-1")
			}
		}
		if played := book.Tie.Decide(&tie, false).Result; played.Outcomes != state.Result.Outcomes {
			t.Fatalf("%+v became %+v", state.Result, played)
		}
	})
}

// Any format that is accepted takes a line-up with a player of its own in each position.
func FuzzRubbers(f *testing.F) {
	f.Add("S1: A v X men, ?? v ?? mixed, BC v YZ, Last:")
	f.Add("7")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := settings.Resolve(nil, []settings.Line{{Key: "rubbers", Value: text}})
		if err != nil {
			return
		}
		team := &event.Entry{}
		for id := range event.PersonID(28) {
			team.Squad = append(team.Squad, event.Member{Person: event.Person{ID: id + 1}})
		}
		lineUp := make(event.LineUp, len(s.Book.Tie.Rubbers))
		for i, rubber := range s.Book.Tie.Rubbers {
			for j, position := range rubber.Positions[event.Home] {
				lineUp[i] = append(lineUp[i], event.PersonID(cmp.Or(position, 27+j)))
			}
		}
		if err := s.Book.Tie.CheckLineUp(team, event.Home, lineUp); err != nil {
			t.Errorf("%q: %v", text, err)
		}
	})
}
