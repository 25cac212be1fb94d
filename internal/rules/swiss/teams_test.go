package swiss

import (
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/teamswiss"
)

func teamChess() *rulebook.Rulebook {
	return &rulebook.Rulebook{
		Points: rulebook.Scale{Win: event.Whole(2), Draw: event.One, ForfeitWin: event.Whole(2), Bye: event.One},
		Tie:    &rulebook.TieFormat{Rubbers: make([]rulebook.Rubber, 2), Points: orUsual(rulebook.Scale{})},
	}
}

// teamEvent has teams that play two boards.
type teamEvent struct {
	*event.Event
	book *rulebook.Rulebook
}

func newTeamEvent(teams int) teamEvent {
	g := generator{RandomEvent: RandomEvent{Teams: teamChess()}}
	e := teamEvent{&event.Event{Stages: make([]event.Stage, 1)}, g.Teams}
	for n := range teams {
		e.Enter(g.entry(n+1, 0))
	}
	return e
}

// tie adds one whose boards are written for the home team: 1, =, 0, + for a forfeit win, or ? if adjourned.
func (e teamEvent) tie(round int, home, away event.EntryID, boards string) {
	m := event.Match{Stage: 1, Round: round, Sides: Board{home, away}}
	for _, mark := range boards {
		m.Rubbers = append(m.Rubbers, event.Match{Result: map[rune]event.Result{
			'1': {Kind: event.Played, Outcomes: [2]event.Outcome{event.Win, event.Loss}},
			'=': {Kind: event.Played, Outcomes: [2]event.Outcome{event.Draw, event.Draw}},
			'0': {Kind: event.Played, Outcomes: [2]event.Outcome{event.Loss, event.Win}},
			'+': {Kind: event.Forfeit, Outcomes: [2]event.Outcome{event.Win, event.Loss}},
			'?': {Kind: event.Adjourned},
		}[mark]})
	}
	m.Result = e.book.Tie.Decide(&m, false).Result
	e.Matches = append(e.Matches, m)
}

func (e teamEvent) bye(round int, id event.EntryID) {
	e.Matches = append(e.Matches, event.Match{Stage: 1, Round: round, Sides: Board{id}, Result: event.Result{Kind: event.Bye}})
}

func (e teamEvent) options() Options { return Options{Scale: e.book.Points, Teams: e.book} }

func (e teamEvent) read(t *testing.T, id event.EntryID) teamswiss.Team {
	f, err := readField(e.Event, e.options())
	if err != nil {
		t.Fatal(err)
	}
	return f.team(e.Event, f.byID[id])
}

func TestWhatATeamBringsToARound(t *testing.T) {
	e := newTeamEvent(5)
	e.tie(1, 1, 3, "1=")
	e.tie(1, 4, 2, "++")
	e.bye(1, 5)
	e.tie(2, 5, 1, "+0")
	e.tie(2, 2, 4, "1?")
	e.bye(2, 3)
	for id, want := range map[event.EntryID]struct {
		score, secondary string
		played           int
		floated, noBye   bool
	}{
		1: {"3", "2.5", 2, true, false},
		2: {"2", "1.5", 1, true, false}, // its adjourned board is a draw
		3: {"1", "1.5", 1, false, true}, // a bye makes no floater
		4: {"2", "2.5", 1, true, true},  // its forfeit win gave no colour
		5: {"2", "2", 1, true, true},    // one forfeited board leaves the match played
	} {
		got := e.read(t, id)
		if got.Score.String() != want.score || got.Secondary.String() != want.secondary ||
			len(got.Colours) != want.played || got.Floated != want.floated || got.NoBye != want.noBye {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	e.book.RankBy = rulebook.ByGamePoints
	if got := e.read(t, 1); got.Score.String() != "2.5" || got.Secondary.String() != "3" {
		t.Errorf("by game points: %+v", got)
	}
	e.book.Tie.SecondaryScore = rulebook.Unused
	if got := e.read(t, 1); got.Secondary != 0 {
		t.Errorf("with no secondary score: %+v", got)
	}
}

func TestColourNeverForbidsAPairOfTeams(t *testing.T) {
	e := newTeamEvent(4)
	e.tie(1, 1, 3, "11")
	e.tie(1, 2, 4, "11")
	e.tie(2, 1, 4, "11")
	e.tie(2, 2, 3, "1=")
	r, err := Pair(e.Event, e.options())
	if err != nil {
		t.Fatal(err)
	}
	if want := []Board{{2, 1}, {3, 4}}; !slices.Equal(r.Boards, want) { // more game points make 1 and 3 the first teams
		t.Errorf("got %v, want %v", r.Boards, want)
	}
	e.tie(3, 2, 1, "==")
	e.tie(3, 3, 4, "==")
	if _, err := Pair(e.Event, e.options()); !slices.Contains(fault.Codes(err), "dutch.impossible") {
		t.Errorf("a fourth round gives %v", err)
	}
}

func TestBakuAcceleratesTeamsByMatchPoints(t *testing.T) {
	book := teamChess()
	e, o, err := Generate(RandomEvent{Seed: 1, Players: 8, Rounds: 5, Scale: book.Points, Teams: book, Baku: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, board := range Published(e, 1, 1) {
		if board[white]-board[black] != 2 && board[black]-board[white] != 2 {
			t.Errorf("%v meet in round 1", board)
		}
	}
	for round, want := range []event.Points{event.Whole(2), event.Whole(2), event.One, 0} {
		o.Round = round + 1
		f, _ := readField(e, o)
		if got := f.team(e, f.byID[4]).Bonus; got != want {
			t.Errorf("round %d: a bonus of %v, not %v", o.Round, got, want)
		}
	}
}
