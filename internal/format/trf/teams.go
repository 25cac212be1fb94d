package trf

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/system/swiss"
)

// teamKinds are the records that an event of teams holds, and so writes afresh.
var teamKinds = []string{"013", "082", "202", "212", "240", "260", "299", "300", "310", "320", "330", "352", "362", "801", "802"}

// A teamReader makes the event of a file's teams from that of its players. Its own
// reader has the teams for entries, so the records that list numbers read alike.
type teamReader struct {
	*reader
	people  *reader
	records map[string][]record // by kind
	teamOf  []event.EntryID     // by a player's id
	rules   rulebook.Rulebook   // what the file's records say
}

// ReadTeams is like [Read], for the teams of a file: they are the entries, and their
// players' games are the boards of their ties.
func ReadTeams(name, text string) (*Report, error) {
	people := read(name, text)
	if len(people.faults) > 0 {
		return nil, people.faults
	}
	e := &event.Event{Details: people.Event.Details, Stages: []event.Stage{{System: people.Event.Stages[0].System}}}
	t := &teamReader{
		reader: &reader{Report: Report{Event: e}, ids: map[int]event.EntryID{}, roundDates: people.roundDates, ofTeams: true},
		people: people, records: map[string][]record{}, teamOf: make([]event.EntryID, len(people.Event.Entries)+1),
	}
	t.sortRecords(name, text)
	t.enterTeams(name)
	if len(t.faults) == 0 {
		t.readRules(name)
		t.pairTeams()
	}
	if len(t.faults) == 0 {
		t.adjustTeams()
		t.directTeams()
	}
	t.Kept = slices.DeleteFunc(people.Kept, func(line string) bool { return slices.Contains(teamKinds, line[:3]) })
	slices.SortStableFunc(t.faults, func(a, b fault.Fault) int { return cmp.Compare(a.Place.Line, b.Place.Line) })
	return &t.Report, t.faults.Err()
}

func (t *teamReader) sortRecords(name, text string) {
	place := fault.Place{File: name}
	for line := range strings.Lines(text) {
		place.Line++
		rec := record{strings.TrimRight(line, " \t\n"), place}
		kind := rec.field(1, 3)
		isPlayers := kind == "001" || !t.people.teams && slices.Contains(listsEither, kind)
		if !isPlayers {
			t.records[kind] = append(t.records[kind], rec)
		}
	}
}

// last returns the last record of some kinds, and its text in capitals.
func (t *teamReader) last(kinds ...string) (rec record, text string) {
	for _, kind := range kinds {
		for _, other := range t.records[kind] {
			if other.place.Line > rec.place.Line {
				rec = other
			}
		}
	}
	return rec, strings.ToUpper(rec.rest(4))
}

// enterTeams reads the 310 records or, if there are none, the 013 records of TRF-16.
func (t *teamReader) enterTeams(file string) {
	var teams []event.Entry
	for _, rec := range t.records["310"] {
		name, rec := cutTeamName(rec, 9, 74)
		number, ok := t.number(rec, rec.field(4, 7), "number")
		if ok && number == 0 {
			t.faults.Add(rec.place, "trf.bad_record", "example", "310   1 Sample team")
		}
		strength, _ := strconv.Atoi(rec.field(48, 53))
		teams = append(teams, event.Entry{Name: name, Number: number, Rating: max(strength, 0), Squad: t.squad(rec, 73), Place: rec.place})
	}
	for i, rec := range t.records["013"] {
		if !t.people.teams {
			name, rec := cutTeamName(rec, 5, 37)
			teams = append(teams, event.Entry{Name: name, Number: i + 1, Squad: t.squad(rec, 37), Place: rec.place})
		}
	}
	if len(teams) == 0 {
		t.faults.Add(fault.Place{File: file}, "trf.no_teams")
	}
	slices.SortStableFunc(teams, func(a, b event.Entry) int { return cmp.Compare(a.Number, b.Number) })
	names := map[string]int{}
	for _, team := range teams {
		names[team.Name]++
	}
	for _, team := range teams {
		t.enterTeam(team, team.Name == "" || names[team.Name] > 1)
	}
}

func (t *teamReader) enterTeam(team event.Entry, hasNamesake bool) {
	if first, twice := t.ids[team.Number]; twice {
		t.faults.Add(team.Place, "intake.number_twice", "number", team.Number, "line", t.Event.Entry(first).Place.Line)
	}
	person := event.Person{ID: event.PersonID(len(t.teamOf) + len(t.Event.Entries)), Name: team.Name}
	if hasNamesake {
		person.Tag = strconv.Itoa(team.Number)
	}
	team.People, team.Name = []event.Person{person}, strings.TrimSpace(person.Tagged())
	id := t.Event.Enter(team)
	t.ids[team.Number] = id
	for _, member := range team.Squad {
		if other := t.teamOf[member.ID]; other != event.Nobody {
			t.faults.Add(team.Place, "trf.in_two_teams", "name", member.Tagged(), "line", t.Event.Entry(other).Place.Line)
		}
		t.teamOf[member.ID] = id
	}
}

// squad returns the players that a record lists. Each has the id of its own entry.
func (t *teamReader) squad(rec record, from int) (squad []event.Member) {
	for _, id := range t.listedPlayers(rec, from) {
		p := t.people.Event.Entry(id)
		squad = append(squad, event.Member{Person: p.People[0], Number: p.Number, Rating: p.Rating, Federation: p.Federation})
	}
	return squad
}

func (t *teamReader) listedPlayers(rec record, from int) []event.EntryID {
	ids := t.people.listed(rec, from)
	t.faults, t.people.faults = append(t.faults, t.people.faults...), nil
	return ids
}

// cutTeamName returns a team's name, and its record with a byte for each column. As
// with players, programs count the name's width in characters or in bytes.
func cutTeamName(rec record, from, firstPlayer int) (string, record) {
	const width = 32
	name := rec.field(from, from+width-1)
	runes := []rune(rec.text)
	byCharacter := strings.TrimSpace(string(runes[min(from-1, len(runes)):min(from+width-1, len(runes))]))
	endsWithNumber := func(length int) bool { return length > firstPlayer && (length-firstPlayer)%5 == 3 }
	inBytes := endsWithNumber(len(rec.text)) && (!endsWithNumber(len(runes)) || strings.Contains(byCharacter, "  "))
	if !inBytes {
		name = byCharacter
		rec.text = strings.Map(func(r rune) rune { return min(r, utf8.RuneSelf-1) }, rec.text)
	}
	return event.CleanText(strings.ToValidUTF8(name, "")), rec
}

// readRules turns the records about points and tie-breaks into settings.
func (t *teamReader) readRules(file string) {
	nowhere := record{place: fault.Place{File: file}}
	for _, line := range t.people.Settings {
		if line.Key == "rules" || line.Key == "rounds" {
			t.Settings = append(t.Settings, line)
		}
	}
	games := t.people.Scale
	t.rules.Tie = &rulebook.TieFormat{Points: games}
	if games != usual {
		t.state(nowhere, "game-points", fmt.Sprintf("%v-%v-%v", games.Win, games.Draw, games.Loss))
	}
	t.readMatchPoints()

	typeRecord, code := t.last("192")
	if stage := &t.Event.Stages[0]; stage.System == event.Unstated && strings.HasPrefix(code, "FIDE_TEAM") {
		stage.System = swiss.Name
	}
	rec, list := t.last("202", "212")
	codes := strings.FieldsFunc(rec.rest(4), func(r rune) bool { return r == ',' || r == ' ' })
	gamePointsFirst := rec.field(1, 3) == "212" && strings.HasPrefix(list, "GPTS")
	for _, word := range slices.Backward(strings.Split(code, "_")) {
		if word == "MP" || word == "GP" {
			gamePointsFirst = word == "GP"
		}
	}
	if gamePointsFirst {
		t.state(cmp.Or(typeRecord, rec), "rank-by", string(rulebook.ByGamePoints))
	}
	if len(codes) > 0 && (t.people.teams || teamTieBreak().MatchString(list)) {
		primary := map[bool]string{false: "MPTS", true: "GPTS"}[gamePointsFirst]
		if strings.EqualFold(codes[0], "PTS") || strings.EqualFold(codes[0], primary) {
			codes = codes[1:]
		}
		t.state(rec, "tiebreaks", cmp.Or(strings.Join(codes, ","), noTieBreaks))
	}
}

// readMatchPoints reads record 362.
func (t *teamReader) readMatchPoints() {
	values := map[string]event.Points{"TW": 2 * event.One, "TD": event.One, "TL": 0}
	rec, text := t.last("362")
	words := strings.Fields(strings.NewReplacer("TW", " TW ", "TD", " TD ", "TL", " TL ").Replace(text))
	for pair := range slices.Chunk(words, 2) {
		_, known := values[pair[0]]
		points, ok := event.ParsePoints(pair[len(pair)-1])
		if !known || !ok || points < 0 {
			t.faults.Add(rec.place, "trf.bad_record", "example", "362 TW 2.0   TD 1.0   TL 0.0")
			return
		}
		values[pair[0]] = points
	}
	t.rules.Points = rulebook.Scale{Win: values["TW"], Draw: values["TD"], Loss: values["TL"], ForfeitWin: values["TW"]}
	if len(words) > 0 {
		t.state(rec, "points", fmt.Sprintf("%v-%v-%v", values["TW"], values["TD"], values["TL"]))
	}
}

// adjustTeams reads the 299 records, as [reader.adjust] does for players.
func (t *teamReader) adjustTeams() {
	for _, rec := range t.records["299"] {
		matchPoints, okMatch := event.ParsePoints(cmp.Or(rec.field(7, 11), "0"))
		gamePoints, okGame := event.ParsePoints(cmp.Or(rec.field(13, 18), "0"))
		round, _ := t.number(rec, rec.field(19, 22), "round")
		kind, ids := strings.ToUpper(rec.field(5, 5)), t.listed(rec, 23)
		switch {
		case !okMatch || !okGame || kind == "" && len(ids) == 0 || kind != "" && !isAmong(kind[0], "WDL+-FHZ"):
			t.faults.Add(rec.place, "trf.bad_record", "example", "299    -2.0  -1.5  003    4")
		case len(t.records["299"]) > maxUnusual:
			t.faults.Add(rec.place, "trf.too_many_unusual", "most", maxUnusual)
			return
		case kind == "":
			for _, id := range ids {
				t.adjustTeam(id, round, matchPoints, gamePoints)
			}
		default:
			t.revalue(kind[0], round, ids, matchPoints, gamePoints)
		}
	}
}

// revalue gives a kind of result other points. The game points of a played tie stay its boards'.
func (t *teamReader) revalue(mark byte, round int, ids []event.EntryID, matchPoints, gamePoints event.Points) {
	for i := range t.Event.Matches {
		m := &t.Event.Matches[i]
		result := m.Result
		result.Unrated = true // which writes a tie as W, D or L
		for _, side := range []event.Side{event.Home, event.Away} {
			id := m.Sides[side]
			if id == event.Nobody || round != 0 && round != m.Round || markOf(&result, side) != mark || ids != nil && !slices.Contains(ids, id) {
				continue
			}
			moreGamePoints := gamePoints - t.rules.Tie.GamePoints(&result, side)
			if result.Kind == event.Played {
				moreGamePoints = 0
			}
			t.adjustTeam(id, m.Round, matchPoints-t.rules.MatchPoints(&result, side), moreGamePoints)
		}
	}
}

func (t *teamReader) adjustTeam(id event.EntryID, round int, matchPoints, gamePoints event.Points) {
	for _, a := range []event.Adjustment{{Points: matchPoints, Of: event.MatchPoints}, {Points: gamePoints, Of: event.GamePoints}} {
		a.Entry, a.Round, a.Reason = id, round, Unusual
		if a.Points != 0 {
			t.Event.Adjustments = append(t.Event.Adjustments, a)
		}
	}
}

// directTeams reads the directions for pairing. As for players, what is wrong with them stops only a pairing.
func (t *teamReader) directTeams() {
	for _, kind := range []string{"152", "XXC"} {
		for _, rec := range t.records[kind] {
			t.readColour(rec, kind)
		}
	}
	for _, rec := range t.records["260"] {
		t.readSeparation(rec, "260")
	}
	for _, rec := range t.records["250"] {
		t.faults.Add(rec.place, "trf.unsupported", "text", "250")
	}
	t.Event.Constraints.Refused, t.faults = t.faults, nil
}
