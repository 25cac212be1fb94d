package tournament

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/settings"
)

func teamRules(t failer, text string) Rules {
	lines, _ := settings.Parse("", text)
	resolved, err := settings.Resolve(nil, lines)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return Rules{Settings: text, Book: resolved.Book}
}

// withSquads gives team A the players A1 to A4.
func withSquads(teams []event.Entry) []event.Entry {
	for i := range teams {
		for n := range 4 {
			teams[i].Squad = append(teams[i].Squad, event.Member{Person: event.Person{Name: fmt.Sprint(teams[i].People[0].Name, n+1)}})
		}
	}
	return teams
}

const threeBoards = "rules = chess\nboards = 3\nstop = knockout"

func openTeams(t failer, names ...string) *table {
	x := open(t, "chess", names...)
	x.do(ChangeEvent{1, "Open", teamRules(t, threeBoards)})
	for i, team := range withSquads(entries(names...)) {
		x.do(SetSquad{1, event.EntryID(i + 1), team.Squad})
	}
	return x
}

// lineUp names a team's players by their positions in its squad.
func lineUp(e *Event, tie *event.Match, side event.Side, positions ...int) SetLineUp {
	command := SetLineUp{Event: e.ID, Match: tie.Number, Team: tie.Sides[side]}
	for _, at := range positions {
		command.LineUp = append(command.LineUp, []event.PersonID{e.Entry(command.Team).Squad[at-1].ID})
	}
	return command
}

// card types the first rubbers of a tie.
func card(e *Event, number int, texts ...string) SetResults {
	command := SetResults{Event: e.ID}
	for i, text := range texts {
		rubber := e.Match(number).Rubbers[i].Number
		command.Results = append(command.Results, NewResult{rubber, text, e.Revision(rubber).Result})
	}
	return command
}

func (x *table) wholeTie(number int, text string) SetResults {
	return SetResults{Event: 1, Results: []NewResult{{number, text, x.e().Revision(number).Result}}}
}

func (x *table) hasResult(number int, want string) {
	x.Helper()
	m := x.e().Match(number)
	if got := x.e().Notation(m).Write(m.Result); got != want {
		x.Fatalf("match %d has %q, want %q", number, got, want)
	}
}

func (x *table) everyKindOfTie() {
	x.do(AddEvent{Name: "Teams", Rules: teamRules(x, threeBoards)})
	id := x.last.Added
	x.do(Enter{Event: id, Entries: withSquads(entries("Rooks", "Pawns"))})
	x.do(Draw{Event: id, Plan: roundRobin})
	x.do(SetSquad{id, 1, append(slices.Clone(x.Event(id).Entry(1).Squad), event.Member{Person: event.Person{Name: "Spare"}, Reserve: true})})
	x.do(lineUp(x.Event(id), x.Event(id).Match(1), event.Home, 1, 2, 3))
	x.do(lineUp(x.Event(id), x.Event(id).Match(1), event.Away, 1, 2, 4))
	x.do(card(x.Event(id), 1, "1-0"))
	x.do(card(x.Event(id), 1, "1-0", "1/2", "0-1"))
}

func TestALineUpIsSealedUntilBothAreIn(t *testing.T) {
	x := openTeams(t, "A", "B")
	x.draw(roundRobin)
	tie := func() *event.Match { return x.e().Match(1) }
	home := fmt.Sprint(tie().Sides[event.Home])
	if err := x.try(lineUp(x.e(), tie(), event.Home, 2, 1, 3)); err == nil || !strings.Contains(err.Error(), "teams.line_up.order") {
		t.Fatalf("team %s may play out of order: %v", home, err)
	}
	given := lineUp(x.e(), tie(), event.Home, 1, 2, 4)
	x.do(given)
	if namesAnybody(tie().LineUp(event.Home)) || !sameLineUp(x.e().GivenLineUp(tie(), event.Home), given.LineUp) {
		t.Fatalf("the first line-up is not sealed: %+v", tie().Rubbers)
	}
	team := x.e().Entry(given.Team)
	x.refuses(SetSquad{1, team.ID, team.Squad[:3]}, "tie.in_line_up")
	x.refuses(ChangeEvent{1, "Open", teamRules(t, "rules = chess\nboards = 4")}, "tie tie.format_in_use")
	x.do(lineUp(x.e(), tie(), event.Away, 1, 2, 3))
	if !sameLineUp(tie().LineUp(event.Home), given.LineUp) || !namesAnybody(tie().LineUp(event.Away)) {
		t.Fatalf("both are in, and the rubbers have %+v", tie().Rubbers)
	}
	x.confirm(x.undo(x.Version))
	if namesAnybody(tie().LineUp(event.Home)) {
		t.Fatal("the first line-up is not sealed again")
	}
}

func TestRubbersDecideATieAndACorrectionFlowsForward(t *testing.T) {
	x := openTeams(t, "A", "B", "C", "D")
	x.draw(cup)
	x.refuses(x.wholeTie(1, "1-0"), "1:result tie.by_rubbers")
	x.do(card(x.e(), 1, "1-0"))
	x.hasResult(1, "")
	x.do(card(x.e(), 1, "1-0", "1-0"))
	x.hasResult(1, "2-0")
	if dead := x.e().StateOf(x.e().Match(1)).Dead; !slices.Equal(dead, []bool{false, false, true}) {
		t.Fatalf("dead rubbers: %v", dead)
	}
	x.do(card(x.e(), 2, "1-0", "0-1", "1/2"))
	x.hasResult(2, "")
	x.do(x.wholeTie(2, "won:away"))
	x.hasResult(2, "1.5-1.5 won:away")

	final := x.e().Matches[len(x.e().Matches)-1].Number
	x.do(card(x.e(), final, "1-0"))
	before := visible(x.Tournament)
	correction := card(x.e(), 1, "0-1", "0-1")
	decision, _ := x.Decide(correction)
	if asked := inWords(decision.Effect.Changes); !strings.Contains(asked, "1-0 so far") {
		t.Fatalf("the final's first board is not asked about: %s", asked)
	}
	x.confirm(correction)
	if m := x.e().Match(final); isEntered(m) || !slices.Contains(m.Sides[:], x.e().Match(1).Sides[event.Away]) {
		t.Fatalf("the final is %+v", m)
	}
	x.confirm(x.undo(x.Version))
	x.shows(before)
}

func TestATeamThatLeavesAndComesBackKeepsWhatItPlayed(t *testing.T) {
	x := openTeams(t, "A", "B")
	x.draw(roundRobin)
	x.do(card(x.e(), 1, "1-0"))
	before, home := visible(x.Tournament), x.e().Match(1).Sides[event.Home]
	x.confirm(Withdraw{Event: 1, Entry: home})
	x.hasResult(1, "1-2")
	x.confirm(Withdraw{Event: 1, Entry: home, Undo: true})
	x.shows(before)
	x.do(x.wholeTie(1, "walkover:away"))
	x.hasResult(1, "3-0")
}

func TestAnImportKeepsSquadsAndLineUps(t *testing.T) {
	x := openTeams(t, "A", "B")
	x.draw(roundRobin)
	x.do(lineUp(x.e(), x.e().Match(1), event.Home, 1, 2, 4))
	x.do(card(x.e(), 1, "1-0", "1-0", "0-1"))
	y := open(t, "chess", "Somebody", "Else") // so that the people get other ids
	file := x.e().Fielded()
	file.Name = "Copy"
	y.do(Import{Events: []*event.Event{file}, Rules: x.e().Rules})
	tie := y.Event(2).Match(1)
	got, want := y.Person(tie.Rubbers[2].Players[event.Home][0]).Name, y.Event(2).Entry(tie.Sides[event.Home]).Name+"4"
	if got != want || tie.Result.GamePoints != [2]event.Points{2 * event.One, event.One} {
		t.Fatalf("board 3 has %s, want %s, in %+v", got, want, tie)
	}
}

func TestANamesakeInAnotherTeamIsSomebodyElse(t *testing.T) {
	x := openTeams(t, "A", "B")
	for range 2 {
		x.do(SetSquad{1, 2, []event.Member{{Person: event.Person{Name: "A1"}}}})
		if got := x.e().Entry(2).Squad[0]; got.Tagged() != "A1 #2" || got.ID == x.e().Entry(1).Squad[0].ID {
			t.Fatalf("B has %+v", got)
		}
	}
}

// cardOf fills a tie's card, or changes one rubber of a tie that is over.
func (m *muddle) cardOf(tie *event.Match) []NewResult {
	if m.e().StateOf(tie).NeedsDecider {
		return m.wholeTie(tie.Number, "won:home").Results
	}
	if m.urn.Draw(8) == 0 {
		return m.wholeTie(tie.Number, oneOf(m, "", "walkover:away", "postponed")).Results
	}
	var texts []string
	for range oneOf(m, 1, 3, 3, 3, 3) {
		texts = append(texts, oneOf(m, "1-0", "0-1", "2-1", "0-3", "1-1"))
	}
	return card(m.e(), tie.Number, texts...).Results
}

func (m *muddle) nextLineUp() Command {
	if len(m.e().Matches) == 0 {
		return nil
	}
	tie, side := oneOf(m, m.e().AllMatches()...), oneOf(m, event.Home, event.Away)
	if tie.Sides[side] == event.Nobody {
		return nil
	}
	if team := m.e().Entry(tie.Sides[side]); len(team.Squad) < 4 {
		return SetSquad{1, team.ID, withSquads(entries(team.Name))[0].Squad}
	} else if m.urn.Draw(5) == 0 {
		return SetSquad{1, team.ID, team.Squad[:3]}
	}
	return lineUp(m.e(), &tie, side, 1, 2, oneOf(m, 3, 4))
}

// checkTies fails if a tie lacks its rubbers, shares one, or has a result that does not follow from them.
func (m *muddle) checkTies() {
	e, seen := m.e(), map[int]bool{}
	for _, tie := range e.AllMatches() {
		if tie.IsBye() || !e.IsOfTeams() {
			continue
		}
		if len(tie.Rubbers) != 3 || !sameJSON(tie.Result, e.StateOf(&tie).Result) {
			m.Fatalf("the tie does not follow from its rubbers: %+v", tie)
		}
		for _, rubber := range tie.Rubbers {
			if seen[rubber.Number] {
				m.Fatalf("two rubbers have the number %d", rubber.Number)
			}
			seen[rubber.Number] = true
		}
	}
}
