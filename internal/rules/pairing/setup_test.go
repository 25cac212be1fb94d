package pairing_test

import (
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/pairing"
)

func TestSetupRefusals(t *testing.T) {
	withRow := func(row event.Match) *event.Event {
		e := newSwiss(t, 4)
		row.Stage = 1
		e.Matches = append(e.Matches, row)
		return e
	}
	withBonus := strongestFirst(4)
	withBonus.Constraints.Bonuses = []event.Bonus{{From: 1, To: 1}}
	accelerated := prepare(t, strongestFirst(8), "swiss", pairing.Setup{Rounds: 5, Baku: true}).Event
	play(accelerated, pair(t, accelerated, 0))
	game := [2]event.EntryID{idA, idB}

	for name, test := range map[string]struct {
		event *event.Event
		setup pairing.Setup
		want  string
	}{
		"one entry":             {strongestFirst(1), threeRounds, "draw.too_few"},
		"too many rounds":       {strongestFirst(4), pairing.Setup{Rounds: pairing.MaxRounds + 1}, "pairing.most_rounds"},
		"negative rounds":       {strongestFirst(4), pairing.Setup{Rounds: -1}, "pairing.most_rounds"},
		"no such colour":        {strongestFirst(4), pairing.Setup{FirstColour: "green"}, "draw.unknown"},
		"Baku beside a bonus":   {withBonus, pairing.Setup{Rounds: 3, Baku: true}, "pairing.accelerated_twice"},
		"a late colour":         {afterOneRound(t, 4), pairing.Setup{FirstColour: event.Black}, "pairing.fixed"},
		"a late Baku":           {afterOneRound(t, 4), pairing.Setup{Baku: true}, "pairing.fixed"},
		"new rounds under Baku": {accelerated, pairing.Setup{Rounds: 7}, "pairing.baku_fixed"},
		"a group":               {withRow(event.Match{Round: 1, Group: "A", Sides: game}), threeRounds, "pairing.groups"},
		"a game with no round":  {withRow(event.Match{Sides: game}), threeRounds, "pairing.no_round"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := pairing.Prepare(test.event, book, 1, "swiss", test.setup, lot.New(1))
			wantFaults(t, err, test.want)
		})
	}
}

func TestASwissDoesNotBecomeAMcMahon(t *testing.T) {
	_, err := pairing.Prepare(afterOneRound(t, 4), book, 1, "mcmahon", pairing.Setup{}, nil)
	wantFaults(t, err, "pairing.no_swiss")
}

func TestTheNumberOfRoundsCanChangeLater(t *testing.T) {
	p := prepare(t, afterOneRound(t, 6), "swiss", pairing.Setup{Rounds: 5})
	if rounds := pairing.Announced(p.Event, book, 1); rounds != 5 {
		t.Errorf("%d rounds are announced", rounds)
	}
}

func TestAnUnsuitableNumberOfRoundsIsWarnedOf(t *testing.T) {
	for _, test := range []struct {
		entries, rounds int
		want            []string
	}{
		{4, 0, []string{"pairing.rounds_unknown"}},
		{4, 3, nil},
		{4, 4, []string{"pairing.too_many_rounds"}},
		{5, 5, nil}, // each has one bye
	} {
		p := prepare(t, strongestFirst(test.entries), "swiss", pairing.Setup{Rounds: test.rounds})
		wantFaults(t, p.Warnings.Err(), test.want...)
	}
}

func TestTheFirstColourIsDrawnAndTold(t *testing.T) {
	drawn := map[event.Colour]bool{}
	for seed := range uint64(20) {
		p, err := pairing.Prepare(strongestFirst(2), book, 1, "swiss", pairing.Setup{Rounds: 1}, lot.New(seed))
		if err != nil {
			t.Fatal(err)
		}
		colour := p.Stages[0].FirstColour
		drawn[colour] = true
		wantPhrases(t, p.Notes, "pairing.first_colour."+string(colour))
		want := map[event.Colour]string{event.White: "AB", event.Black: "BA"}[colour]
		wantBoards(t, p.Event, pair(t, p.Event, 0).Boards, want)
	}
	if len(drawn) != 2 {
		t.Errorf("twenty lots gave only %v", drawn)
	}
}

// goClub has ten players from 9 kyu to 4 dan, whose ratings say the opposite.
func goClub() *event.Event {
	e := new(event.Event)
	for i, grade := range []event.Grade{-9, -8, -5, -3, -2, -1, 1, 2, 3, 4} {
		enter(e, event.Entry{Grade: grade, Rating: 2000 - i})
	}
	return e
}

func TestAMcMahonIsNumberedByGrade(t *testing.T) {
	wantField(t, prepare(t, goClub(), "mcmahon", pairing.Setup{Rounds: 3}).Event, "JIHGFEDCBA")
	wantField(t, prepare(t, goClub(), "swiss", threeRounds).Event, "ABCDEFGHIJ")
}

func TestTheSuggestedBarHasOneMorePlayerThanThereAreRounds(t *testing.T) {
	p := prepare(t, goClub(), "mcmahon", pairing.Setup{Rounds: 3})
	wantPhrases(t, p.Notes, "mcmahon.bar_suggested")
	if bar, above := p.Stages[0].Bar, p.Notes[0].Arg("above"); bar != 1 || above != 4 {
		t.Errorf("the bar is %v, with %v players", bar, above)
	}
	scores := pairing.Scores(p.Event, book, 1, 1)
	oneKyu, oneDan, fourDan := scores[6], scores[7], scores[10]
	if fourDan != oneDan || oneDan != oneKyu+event.One {
		t.Errorf("the players start on %v", scores[1:])
	}
}

func TestAGivenBarIsKeptAndJudged(t *testing.T) {
	for bar, want := range map[event.Grade][]string{
		2:  {"mcmahon.bar_unsuited"}, // three players
		1:  nil,
		-5: nil,
		-8: {"mcmahon.bar_unsuited"}, // nine
	} {
		p := prepare(t, goClub(), "mcmahon", pairing.Setup{Rounds: 3, Bar: bar})
		wantFaults(t, p.Warnings.Err(), want...)
		if p.Stages[0].Bar != bar {
			t.Errorf("the bar %v became %v", bar, p.Stages[0].Bar)
		}
	}
}

func TestTheBarStaysAboveTheFloorAndIsFixedByTheFirstRound(t *testing.T) {
	_, err := pairing.Prepare(goClub(), book, 1, "mcmahon", pairing.Setup{Rounds: 3, Bar: 1, Floor: 1}, nil)
	wantFaults(t, err, "mcmahon.floor_above_bar")

	e := prepare(t, goClub(), "mcmahon", pairing.Setup{Rounds: 3}).Event
	play(e, pair(t, e, 0))
	_, err = pairing.Prepare(e, book, 1, "mcmahon", pairing.Setup{Bar: 2}, nil)
	wantFaults(t, err, "pairing.fixed")

	enter(e, event.Entry{Grade: 6})
	if bar := prepare(t, e, "mcmahon", pairing.Setup{}).Stages[0].Bar; bar != 1 {
		t.Errorf("a late entry moved the bar to %v", bar)
	}
}
