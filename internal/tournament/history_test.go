package tournament

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

// A muddle is an organiser who does anything, in any order.
type muddle struct {
	*table
	urn    *lot.Urn
	plan   system.Plan      // of the first stage
	kept   bool             // something has been kept as played, or a draw has been left as it was
	byHand bool             // it also draws in public, and adds extra matches
	later  []system.Options // of which most later stages take one, if there are any
}

func oneOf[T any](m *muddle, choices ...T) T { return choices[m.urn.Draw(len(choices))] }

func (m *muddle) entry() event.EntryID { return event.EntryID(1 + m.urn.Draw(len(m.e().Entries))) }

func (m *muddle) result(open bool) Command {
	matches := slices.DeleteFunc(slices.Clone(m.e().AllMatches()), func(match event.Match) bool {
		return slices.Contains(match.Sides[:], event.Nobody) || match.IsOpen() != open
	})
	if len(matches) == 0 {
		return nil
	}
	command := SetResults{Event: 1}
	if !open {
		matches = []event.Match{oneOf(m, matches...)}
	}
	for _, match := range matches[:1+max(m.urn.Draw(len(matches)+1)-1, (len(matches)-1)*m.urn.Draw(2))] {
		if len(match.Rubbers) > 0 {
			command.Results = append(command.Results, m.cardOf(&match)...)
			continue
		}
		text := fmt.Sprint(m.urn.Draw(9), "-", m.urn.Draw(9))
		match.Result, _ = m.e().Notation(&match).Read(text, false)
		tie := knockout.TieOf(m.e().Event, &match)
		if tie != nil && tie.IsLevel || match.Leg() == 0 && text[0] == text[2] && m.e().NeedsWinner(&match) {
			text += " won:home"
		}
		if !open {
			text = oneOf(m, text, text, text, "", "walkover:away")
		}
		command.Results = append(command.Results, NewResult{match.Number, text, m.e().Revision(match.Number).Result})
	}
	return command
}

func (m *muddle) nextDraw() Command {
	plan := m.plan
	if len(m.e().Stages) > 0 {
		plan = system.Plan{System: oneOf(m, append(stages.Names(), "knockout", "knockout", "knockout")...), Options: system.Options{
			"advance": oneOf(m, 1, 2, 2, 4), "best": oneOf(m, 0, 0, 1), "groups": 2, "games": 2, "split": 3, "rounds": 2,
			"places": [2]int{1}, "third-place": oneOf(m, true, false), "consolation": oneOf(m, "", "", "groups", "first-round"),
			"legs": oneOf(m, 0, 0, 2), "down-to": oneOf(m, 0, 0, 8),
		}}
		if m.later != nil && m.urn.Draw(4) > 0 {
			plan = system.Plan{System: oneOf[event.System](m, "knockout", "knockout", "round-robin"), Options: oneOf(m, m.later...)}
		}
	}
	seed := m.urn.Draw(100)
	if m.byHand && seed%3 == 0 {
		return BeginPublicDraw{1, plan}
	}
	return Draw{Event: 1, Plan: plan, Seed: uint64(seed)}
}

func (m *muddle) command() Command {
	if m.Event(1) == nil {
		return m.undo(m.Version)
	}
	if m.e().PublicDraw != nil && m.urn.Draw(5) > 0 {
		return m.nextLot()
	}
	if m.byHand && m.urn.Draw(5) == 0 {
		return m.nextExtra()
	}
	if m.e().IsOfTeams() && m.urn.Draw(5) == 0 {
		return m.nextLineUp()
	}
	switch m.urn.Draw(26) {
	case 0, 1, 2, 3, 4, 5:
		return m.result(true)
	case 6, 7, 8, 9:
		return m.result(false)
	case 10, 11, 12, 13:
		return m.nextDraw()
	case 14:
		return PairRound{Event: 1}
	case 15:
		return Withdraw{Event: 1, Entry: m.entry(), Undo: m.urn.Draw(3) > 0}
	case 16:
		name := fmt.Sprint("Late", m.Version)
		return Enter{Event: 1, Entries: []event.Entry{{People: []event.Person{{Name: name}}, Club: "North", Grade: 1}}}
	case 17:
		entry := m.e().Entry(m.entry())
		return Substitute{Event: 1, Entry: entry.ID, Out: entry.People[0].ID, In: event.Person{Name: fmt.Sprint("Sub", m.Version)}}
	case 18:
		return Adjust{Event: 1, Adjustment: event.Adjustment{Entry: m.entry(), Points: -3 * event.One, Reason: "late"}}
	case 19:
		return oneOf[Command](m, TakeBack{1, len(m.e().Stages)}, TakeBackRound{1, m.e().LastPaired()}, CarryThrough{1})
	case 20:
		return RemoveEntry{Event: 1, Entry: m.entry()}
	case 21:
		return MoveEntry{Event: 1, Entry: m.entry(), Group: oneOf(m, "A", "B")}
	case 22, 23:
		return m.undo(max(m.Version-m.urn.Draw(3), 4))
	}
	return m.undo(4 + m.urn.Draw(m.Version-3))
}

func (m *muddle) step() {
	command := m.command()
	if command == nil {
		return
	}
	decision, err := m.DecideAt(command, m.now)
	if err != nil {
		_ = m.try(command) // which checks that the refusal has its words
		return
	}
	if !decision.Effect.Keep.IsZero() && m.urn.Draw(4) == 0 {
		command, m.kept = Keeping{command}, true
	}
	if withdraw, ok := command.(Withdraw); ok && withdraw.Undo {
		m.kept = true // whoever took its place stays
	}
	before := m.Tournament
	m.confirm(command)
	m.checkLosses(before.Event(1), command, decision.Effect)
	m.checkStages()
	m.checkField()
	m.checkTies()
}

// checkLosses fails if a result is gone that was neither typed over nor named in the question.
func (m *muddle) checkLosses(before *Event, command Command, effect Effect) {
	if keeping, ok := command.(Keeping); ok {
		command = keeping.Command
	}
	typed, _ := command.(SetResults)
	named := strings.Join(effect.subjects, "\n")
	matches := before.AllMatches()
	for i := range matches {
		old := &matches[i]
		isTyped := slices.ContainsFunc(typed.Results, func(r NewResult) bool {
			tie, _ := before.FindRubber(r.Match)
			return r.Match == old.Number || tie != nil && tie.Number == old.Number
		})
		if isEntered(old) && !isTyped && !m.Event(1).stillHas(old) && !strings.Contains(named, before.resultsAmong([]event.Match{*old})[0]) {
			m.Fatalf("%T has lost the result of %+v, and asked only %s", command, *old, inWords(effect.Changes))
		}
	}
}

// checkStages fails unless every stage can be ranked, and follows from those before it or says that it does not.
func (m *muddle) checkStages() {
	e := m.e()
	for stage := 1; stage <= len(e.Stages); stage++ {
		if _, err := stages.Rank(e.Event, &e.Rules.Book, standings.Options{Stage: stage}); err != nil {
			m.Fatalf("stage %d: %v", stage, err)
		}
		codes := fault.Codes(stages.ReviewStage(e.Event, &e.Rules.Book, stage).Err())
		if !m.kept && slices.ContainsFunc(codes, func(code string) bool { return code != "draw.seats_open" }) {
			m.Fatalf("stage %d was not carried through: %v", stage, codes)
		}
		if len(codes) == 0 && e.Seats[stage] != nil {
			m.checkQualifiers(stage)
		}
	}
}

// checkField fails if a deleted entry has a match, or those who play in a group do not meet equally often.
func (m *muddle) checkField() {
	e := m.e()
	for i := range e.Entries {
		if e.Entries[i].Removed && e.IsFielded(e.Entries[i].ID) {
			m.Fatalf("%s is deleted, and has a match", e.Entries[i].Name)
		}
	}
	if len(e.Stages) == 0 || !e.Stages[0].Traits().AllPlayAll {
		return
	}
	for _, group := range e.Groups(1) {
		if _, equal := group.Meetings(); !equal {
			m.Fatalf("in group %q, some meet more often than others", group.Name)
		}
	}
}

// checkQualifiers looks at the tables itself: in each, nobody who is out stands above somebody who is in.
func (m *muddle) checkQualifiers(stage int) {
	e := m.e()
	source, err := system.SourceOf(e.Event, &e.Rules.Book, stage, 0)
	if err != nil {
		m.Fatalf("%v", err)
	}
	isIn := func(id event.EntryID) bool {
		return slices.ContainsFunc(e.MatchesOf(stage), func(match event.Match) bool { return slices.Contains(match.Sides[:], id) })
	}
	for _, table := range source.Tables {
		out := slices.IndexFunc(table.Rows, func(row standings.Row) bool { return !isIn(row.Entry) && !e.Entry(row.Entry).Withdrawn })
		for _, row := range table.Rows {
			if out >= 0 && row.Rank > table.Rows[out].Rank && isIn(row.Entry) {
				m.Fatalf("%s is in stage %d, and %s is not", e.Entry(row.Entry).Name, stage, e.Entry(table.Rows[out].Entry).Name)
			}
		}
	}
}

var histories = flag.Int("histories", 12, "how many random histories to play on each system")

func TestLongRandomHistories(t *testing.T) {
	const steps = 70
	// Longer runs have found a fault with each of these.
	hard := map[event.System][]int{
		"round-robin": {19, 102}, "match-tournament": {21, 35}, "mcmahon": {79}, "swiss": {64}, "knockout": {137}, "groups": {18, 45, 69},
		"teams-knockout": {18}, "teams-two-legs": {20},
	}
	plans := map[event.System]system.Plan{
		"one-final":  {System: "double-elimination", Options: system.Options{"final": "once"}},
		"all-places": {System: "knockout", Options: system.Options{"down-to": system.AllPlaces}},
		"two-legs":   {System: "knockout", Options: system.Options{"legs": 2, "away-goals": true}},
		"qualifying": {System: "knockout", Options: system.Options{"qualifiers": 2, "direct": 2, "third-place": false}},
		"direct":     {System: "groups", Options: system.Options{"direct": 2, "groups": 2}},
		"brackets":   {System: "groups"},
	}
	later := map[event.System][]system.Options{
		"qualifying": {nil, nil, {"qualifiers": 1, "direct": 1}, {"advance": 2}},
		"direct":     {{"advance": 1}, {"advance": 2, "qualifiers": 2, "direct": 2}, nil},
		"brackets": {
			{"advance": 2, "brackets": 2, "third-place": true}, {"advance": 1, "brackets": 3},
			{"advance": 1, "best": 1, "brackets": 2, "advance-lower": 2},
		},
	}
	for _, declared := range stages.Systems() {
		if !declared.LaterOnly {
			plans[declared.Name] = system.Plan{System: declared.Name}
		}
	}
	for _, name := range []event.System{"round-robin", "groups", "knockout", "two-legs"} {
		plans["teams-"+name] = plans[name]
	}
	for name, plan := range plans {
		seeds := hard[name]
		for seed := range *histories {
			if !slices.Contains(seeds, seed) {
				seeds = append(seeds, seed)
			}
		}
		for _, seed := range seeds {
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) {
				t.Parallel()
				m := newMuddle(t, plan, seed)
				if strings.HasPrefix(string(name), "teams-") {
					m.do(ChangeEvent{1, "Open", teamRules(t, "rules = uefa\nboards = 3\nstop = knockout")})
				}
				m.byHand = seed%2 == 1 && !slices.Contains(hard[name], seed)
				m.later = later[name]
				for range steps {
					m.step()
				}
				restarted, err := replay(bytes.Join(m.journal, []byte("\n")))
				if err != nil || !reflect.DeepEqual(snapshot(restarted), snapshot(m.Tournament)) {
					t.Fatalf("after a restart there is another state: %v", err)
				}
			})
		}
	}
}

func newMuddle(t *testing.T, plan system.Plan, seed int) *muddle {
	m := &muddle{table: &table{failer: t, Tournament: new(Tournament)}, urn: lot.New(uint64(seed))}
	m.plan = system.Plan{System: plan.System, Options: system.Options{"groups": 2 + seed%2, "games": 2 + seed%2*2, "rounds": 3, "until-decided": true, "third-place": true}}
	maps.Copy(m.plan.Options, plan.Options)
	m.do(Describe{Name: "Sample"})
	m.do(AddEvent{Name: "Open", Rules: rules("uefa")})
	field := entries(strings.Fields("A B C D E F G H I J")[:6+seed%3*2]...)
	for i := range field {
		field[i].Club, field[i].Grade = []string{"North", "South"}[i%2], event.Grade(1+i%3)
	}
	for size := len(field); size >= 2; size-- { // a match takes only two
		added, _ := m.Decide(Enter{Event: 1, Entries: field[:size]})
		if _, err := added.After.Preview(Draw{Event: 1, Plan: m.plan}); err == nil {
			m.do(Enter{Event: 1, Entries: field[:size]})
			m.do(Draw{Event: 1, Plan: m.plan})
			return m
		}
	}
	t.Fatalf("%s cannot be drawn", plan.System)
	return nil
}
