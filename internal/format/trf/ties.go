package trf

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// A teamRound is one round of one team.
type teamRound struct {
	round int
	team  event.EntryID
}

// A meeting is what the records say of one tie. The team with the lower id is first.
type meeting struct {
	round   int
	teams   [2]event.EntryID
	boards  []event.Match      // the games, told from the side of teams
	orders  [2][]event.EntryID // from 300 records: the player on each board
	forfeit *event.Match       // from a 330 record
	first   event.Side         // the team that its first record names first
	place   fault.Place
}

// A teamPairing gathers the meetings and the byes of all rounds.
type teamPairing struct {
	*teamReader
	meetings []*meeting
	of       map[teamRound]*meeting
	byes     map[teamRound]byte // the mark of a round without an opponent
}

// pairTeams rebuilds the ties from the players' games.
func (t *teamReader) pairTeams() {
	p := &teamPairing{teamReader: t, of: map[teamRound]*meeting{}, byes: map[teamRound]byte{}}
	p.readGames()
	for _, rec := range t.records["330"] {
		p.readForfeit(rec)
	}
	for _, rec := range t.records["300"] {
		p.readBoardOrder(rec)
	}
	p.readLonePlayers()
	for _, rec := range t.records["240"] {
		p.readGrantedByes(rec)
	}
	p.readAllocatedByes()
	p.readBoards()
	if len(t.faults) > 0 {
		return
	}
	slices.SortStableFunc(p.meetings, func(a, b *meeting) int { return cmp.Or(a.round-b.round, int(a.teams[0]-b.teams[0])) })
	t.Event.Matches = make([]event.Match, 0, len(p.meetings)+len(p.byes))
	for _, m := range p.meetings {
		p.addTie(m)
		t.paired = m.round
	}
	p.addByes()
	slices.SortStableFunc(t.Event.Matches, func(a, b event.Match) int { return a.Round - b.Round })
}

// meet returns the meeting of two teams, and the side of the first. It is nil if either has another opponent.
func (p *teamPairing) meet(round int, team, other event.EntryID, place fault.Place) (*meeting, event.Side) {
	teams := [2]event.EntryID{min(team, other), max(team, other)}
	m := cmp.Or(p.of[teamRound{round, team}], p.of[teamRound{round, other}])
	switch {
	case team == other:
		p.faults.Add(place, "intake.meets_itself", "name", p.Event.Entry(team).Name)
		return nil, 0
	case m == nil:
		m = &meeting{round: round, teams: teams, first: event.Side(slices.Index(teams[:], team)), place: place}
		p.meetings = append(p.meetings, m)
		p.of[teamRound{round, team}], p.of[teamRound{round, other}] = m, m
	case m.teams != teams:
		if !slices.Contains(m.teams[:], team) {
			team = other
		}
		p.faults.Add(place, "intake.twice_in_round", "name", p.Event.Entry(team).Name, "round", round, "line", m.place.Line)
		return nil, 0
	}
	return m, event.Side(slices.Index(teams[:], team))
}

func (p *teamPairing) readGames() {
	for i := range p.people.Event.Matches {
		game := &p.people.Event.Matches[i]
		if game.IsBye() {
			continue
		}
		stranger := slices.IndexFunc(game.Sides[:], func(id event.EntryID) bool { return p.teamOf[id] == event.Nobody })
		if stranger >= 0 {
			player := p.people.Event.Entry(game.Sides[stranger])
			p.faults.Add(player.Place, "trf.in_no_team", "name", player.Name, "round", game.Round)
			continue
		}
		m, white := p.meet(game.Round, p.teamOf[game.Sides[event.Home]], p.teamOf[game.Sides[event.Away]], game.Place)
		if m != nil {
			board := event.Match{Result: game.Result.From(white), NoColours: game.NoColours, Reversed: white == event.Away}
			board.Players[white] = []event.PersonID{event.PersonID(game.Sides[event.Home])}
			board.Players[white.Other()] = []event.PersonID{event.PersonID(game.Sides[event.Away])}
			m.boards = append(m.boards, board)
		}
	}
}

// roundAndTeams reads the three numbers that records 300 and 330 have, from a column on.
func (p *teamPairing) roundAndTeams(rec record, from int, example string) (*meeting, event.Side) {
	known := len(p.faults)
	round, _ := p.number(rec, rec.field(from, from+2), "round")
	teams := p.listed(record{rec.field(from+3, from+10), rec.place}, 1)
	if len(p.faults) > known {
		return nil, 0
	}
	if round < 1 || round > MaxRounds || len(teams) != 2 {
		p.faults.Add(rec.place, "trf.bad_record", "example", example)
		return nil, 0
	}
	return p.meet(round, teams[0], teams[1], rec.place)
}

func (p *teamPairing) readForfeit(rec record) {
	const example = "330 +- 003  12   7"
	signs := rec.field(5, 6)
	if !slices.Contains([]string{"+-", "-+", "--"}, signs) {
		p.faults.Add(rec.place, "trf.bad_record", "example", example)
		return
	}
	m, white := p.roundAndTeams(rec, 8, example)
	if m != nil {
		result, _ := gameResult(signs[0], signs[1])
		m.forfeit = &event.Match{Result: result.From(white), Reversed: white == event.Away}
	}
}

func (p *teamPairing) readBoardOrder(rec record) {
	m, side := p.roundAndTeams(rec, 5, "300 003  12   7   45   44   46 0000")
	if m == nil {
		return
	}
	m.orders[side] = nil
	for at := 16; at <= len(rec.text) && len(m.orders[side]) <= rulebook.MaxRubbers; at += 5 {
		id := cmp.Or(p.listedPlayers(record{rec.field(at, at+4), rec.place}, 1)...)
		if id != event.Nobody && p.teamOf[id] != m.teams[side] {
			p.faults.Add(rec.place, "trf.in_other_team", "name", p.people.Event.Entry(id).Name, "team", p.Event.Entry(m.teams[side]).Name)
		}
		m.orders[side] = append(m.orders[side], id)
	}
}

// readLonePlayers reads the turns without an opponent. In a tie, a "+" faced an empty
// board. Outside one, the players' marks are their team's, unless a record says otherwise.
func (p *teamPairing) readLonePlayers() {
	for i := range p.people.players {
		id := event.EntryID(i + 1)
		for round, t := range p.people.players[i].turns {
			at := teamRound{round + 1, p.teamOf[id]}
			m := p.of[at]
			switch {
			case t.opponent != 0 || at.team == event.Nobody || !isAmong(t.mark, "+1WUFH=D"):
			case m == nil && (p.byes[at] == 0 || t.mark == 'U'):
				p.byes[at] = t.mark
			case m != nil && outcome(t.mark) == event.Win:
				side := event.Side(slices.Index(m.teams[:], at.team))
				result, _ := gameResult('+', '-')
				board := event.Match{Result: result.From(side), NoColours: true}
				board.Players[side] = []event.PersonID{event.PersonID(id)}
				m.boards = append(m.boards, board)
			}
		}
	}
}

func (p *teamPairing) readGrantedByes(rec record) {
	mark, round := p.grantedBye(rec)
	if mark == 0 {
		return
	}
	for _, id := range p.listed(rec, 10) {
		p.byes[teamRound{round, id}] = mark
	}
}

// readAllocatedByes reads record 320.
func (p *teamPairing) readAllocatedByes() {
	rec, text := p.last("320")
	if text == "" {
		return
	}
	for _, setting := range [][2]string{{"bye", rec.field(4, 8)}, {"bye-game-points", rec.field(9, 13)}} {
		if setting[1] != "" {
			p.state(rec, setting[0], setting[1])
		}
	}
	for round, at := 1, 14; at <= len(rec.text) && round <= MaxRounds; round, at = round+1, at+4 {
		for _, id := range p.listed(record{rec.field(at, at+3), rec.place}, 1) {
			p.byes[teamRound{round, id}] = 'U'
		}
	}
}

// readBoards settles how many boards there are, and their colours: as record 352 says, or
// as many as the largest tie has.
func (p *teamPairing) readBoards() {
	rec, colours := p.last("352")
	count := 0
	for _, m := range p.meetings {
		if colours != "" && len(m.boards) > len(colours) {
			p.faults.Add(m.place, "trf.too_many_boards", "names", p.Event.Names(m.teams[:]), "round", m.round, "boards", len(colours))
		}
		count = max(count, len(m.boards))
	}
	smallest := slices.MinFunc(p.Event.Entries, func(a, b event.Entry) int { return len(a.Squad) - len(b.Squad) })
	count = cmp.Or(len(colours), count, len(smallest.Squad), 1)
	if count > rulebook.MaxRubbers {
		p.faults.Add(cmp.Or(rec.place, smallest.Place), "teams.too_many_rubbers", "most", rulebook.MaxRubbers)
		return
	}
	if len(p.meetings)*count > maxTurns/2 {
		p.faults.Add(smallest.Place, "trf.too_large", "rounds", MaxRounds, "turns", maxTurns)
	}
	p.state(record{place: cmp.Or(rec.place, smallest.Place)}, "boards", strconv.Itoa(count))
	alternating := strings.Repeat("WB", count)[:count]
	colours = cmp.Or(colours, alternating)
	if colours != alternating {
		p.state(rec, "colours", colours)
	}
	for i := range count {
		p.rules.Tie.Rubbers = append(p.rules.Tie.Rubbers, rulebook.Rubber{Name: strconv.Itoa(i + 1), Reversed: colours[i] == 'B'})
	}
	for _, team := range p.Event.Entries {
		for i := range team.Squad {
			team.Squad[i].Reserve = i >= count
		}
	}
}

// seat returns a meeting's game on each board, or nil: as a 300 record says, or else
// in the order of the team that has more players seated.
func (p *teamPairing) seat(m *meeting) []*event.Match {
	seated := make([]*event.Match, len(p.rules.Tie.Rubbers))
	var rest []*event.Match
	var present [2]int
	for i := range m.boards {
		game, at := &m.boards[i], -1
		for side, players := range game.Players {
			present[side] += len(players)
			if at < 0 && players != nil {
				at = slices.Index(m.orders[side], event.EntryID(players[0]))
			}
		}
		if at >= 0 && at < len(seated) && seated[at] == nil {
			seated[at] = game
		} else {
			rest = append(rest, game)
		}
	}
	side := event.Home
	if present[event.Away] > present[event.Home] {
		side = event.Away
	}
	position := func(game *event.Match) int {
		if game.Players[side] == nil {
			return len(p.teamOf)
		}
		return p.Event.Entry(m.teams[side]).SquadIndex(game.Players[side][0])
	}
	slices.SortStableFunc(rest, func(a, b *event.Match) int { return position(a) - position(b) })
	for _, game := range rest {
		seated[slices.Index(seated, nil)] = game
	}
	return seated
}

// addTie writes a meeting with the team that has White at home.
func (p *teamPairing) addTie(m *meeting) {
	if len(m.boards) == 0 && m.forfeit == nil {
		p.addFixture(m)
		return
	}
	format, games := p.rules.Tie, p.seat(m)
	home := event.Home
	coloured := slices.IndexFunc(games, func(game *event.Match) bool { return game != nil && !game.NoColours })
	if m.forfeit != nil && m.forfeit.Reversed || m.forfeit == nil && coloured >= 0 && games[coloured].Reversed != format.Rubbers[coloured].Reversed {
		home = event.Away
	}
	tie := p.add(m.round, [2]event.EntryID{m.teams[home], m.teams[home.Other()]}, event.Result{})
	tie.NoColours, tie.Place = m.forfeit == nil && coloured < 0, m.place
	tie.Rubbers = format.NewRubbers()
	for i, game := range games {
		board := &tie.Rubbers[i]
		board.Result, _ = gameResult('-', '-')
		if game != nil {
			board.Result = game.Result.From(home)
			board.Players = [2][]event.PersonID{game.Players[home], game.Players[home.Other()]}
		}
		if game != nil && !game.NoColours {
			board.Reversed = game.Reversed != (home == event.Away)
		}
		if m.forfeit != nil && board.Result.Kind != event.Played {
			board.Result = m.forfeit.Result.From(home)
		}
	}
	tie.Result = format.Decide(tie, false).Result
}

// addFixture writes a meeting that only 300 records tell of: it is still to be played.
func (p *teamPairing) addFixture(m *meeting) {
	tie := p.add(m.round, [2]event.EntryID{m.teams[m.first], m.teams[m.first.Other()]}, event.Result{})
	tie.Rubbers, tie.Place = p.rules.Tie.NewRubbers(), m.place
	for side, order := range [...][]event.EntryID{m.orders[m.first], m.orders[m.first.Other()]} {
		for i, id := range order[:min(len(order), len(tie.Rubbers))] {
			if id != event.Nobody {
				tie.Rubbers[i].Players[side] = []event.PersonID{event.PersonID(id)}
			}
		}
	}
}

// addByes gives a row to each team without a tie: in every round that is paired, and
// later where a bye is spelled out.
func (p *teamPairing) addByes() {
	for round := 1; round <= p.paired && p.paired*len(p.Event.Entries) <= maxTurns; round++ {
		for _, team := range p.Event.Entries {
			at := teamRound{round, team.ID}
			p.byes[at] = cmp.Or(p.byes[at], 'Z')
		}
	}
	maps.DeleteFunc(p.byes, func(at teamRound, _ byte) bool { return p.of[at] != nil })
	inOrder := func(a, b teamRound) int { return cmp.Or(a.round-b.round, int(a.team-b.team)) }
	for _, at := range slices.SortedFunc(maps.Keys(p.byes), inOrder) {
		p.add(at.round, [2]event.EntryID{at.team}, byeResult(p.byes[at]))
	}
}
