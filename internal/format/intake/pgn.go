package intake

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/pgn"
)

func openPGN(name, text string, limits Limits) (*File, error) {
	var r report
	list := &fixtures{file: name, lacksByes: true}
	players := pgnPlayers{report: &r, byKey: map[string]*event.Entry{}}
	var sides [][2]*event.Entry
	for game := range pgn.Games(text) {
		place := fault.Place{File: name, Line: game.Line}
		tag := func(name string) string { return event.CleanText(game.Tags[name]) }
		switch {
		case len(list.rows) == limits.OrMax().Rows:
			return nil, fault.New("intake.too_many_games", "most", len(list.rows)).At(place)
		case tag("white") == "" || tag("black") == "":
			r.warnings.Add(place, "intake.game_without_players")
			continue
		case len(list.rows) == 0:
			list.details = event.Details{Title: tag("event"), City: tag("site")}
		}
		f := fixture{place: place, resultPlace: place, event: strings.TrimSpace(tag("event") + " " + tag("section")),
			round: tag("round"), result: tag("result")}
		if date := cmp.Or(tag("date"), tag("utcdate")); !strings.Contains(date, "?") {
			f.date = date
		}
		if isOneOf(tag("termination"), "forfeit unplayed default walkover noshow") && slices.Contains([]string{"1-0", "0-1", "0-0"}, f.result) {
			f.result += " ff"
		}
		list.rows = append(list.rows, f)
		sides = append(sides, [2]*event.Entry{players.meet("white", tag, place), players.meet("black", tag, place)})
	}
	entries := players.entries()
	for i := range list.rows {
		list.rows[i].sides = [2]string{sides[i][event.Home].Name, sides[i][event.Away].Name}
	}
	if slices.ContainsFunc(list.rows, func(f fixture) bool { return f.event != list.rows[0].event }) {
		list.details.Title = ""
	}
	if !areSections(list.rows) {
		mergeEvents(list.rows, &r)
	}
	for _, rows := range groupBy(list.rows, func(f *fixture) string { return f.event }) {
		settleRounds(rows, &r)
	}
	return &File{source: list, entries: []*event.Event{entries}, report: r}, nil
}

// pgnPlayers tells players apart by their FIDE id where there is one, since one
// file may write both "Duda,J" and "Duda, Jan-Krzysztof".
type pgnPlayers struct {
	*report
	list  []*event.Entry
	byKey map[string]*event.Entry // by name and by id
}

func (p *pgnPlayers) meet(colour string, tag func(string) string, place fault.Place) *event.Entry {
	name, contacts := p.cutFromName(tag(colour), place)
	id := ""
	if n, ok := count(tag(colour + "fideid")); ok && n > 0 {
		id = tag(colour + "fideid")
	}
	entry := p.byKey["\x00"+id]
	if named := p.byKey[name]; entry == nil && named != nil && (id == "" || named.People[0].FideID == "") {
		entry = named
	}
	if entry == nil {
		entry = &event.Entry{People: make([]event.Person, 1)}
		p.list = append(p.list, entry)
	}
	person := &entry.People[0]
	p.byKey[name] = entry
	if id != "" {
		p.byKey["\x00"+id], person.FideID = entry, id
	}
	if len(name) > len(person.Name) {
		person.Name = name
	}
	if rating, ok := count(tag(colour + "elo")); ok {
		entry.Rating = cmp.Or(entry.Rating, rating)
	}
	person.Title, entry.Club = cmp.Or(person.Title, tag(colour+"title")), cmp.Or(entry.Club, tag(colour+"team"))
	giveContacts(entry.People, contacts)
	p.cutFromDetails(entry, person, place)
	return entry
}

// entries names the players. Namesakes carry their FIDE id.
func (p *pgnPlayers) entries() *event.Event {
	names := map[string]int{}
	for _, entry := range p.list {
		names[entry.People[0].Name]++
	}
	e := &event.Event{}
	for _, entry := range p.list {
		if person := &entry.People[0]; names[person.Name] > 1 {
			person.Tag = person.FideID
		}
		entry.Name = entry.People[0].Tagged()
		e.Enter(*entry)
	}
	return e
}

// areSections reports whether the Event tags name events. As often they name the
// round or the game. Events have players of their own or, as in a week's games or
// with tie-breaks, count rounds that a player has already played in another.
func areSections(rows []fixture) bool {
	games, eventOf, eventIn := map[string]int{}, map[string]string{}, map[[2]string]string{}
	shared, clash := false, false
	for _, f := range rows {
		games[f.event]++
		round := mainRound(f.round)
		for _, name := range f.sides {
			if !event.IsNobody(name) {
				shared = shared || cmp.Or(eventOf[name], f.event) != f.event
				clash = clash || f.round != "" && cmp.Or(eventIn[[2]string{name, round}], f.event) != f.event
				eventOf[name], eventIn[[2]string{name, round}] = f.event, f.event
			}
		}
	}
	return games[""] == 0 && len(games) > 1 && len(rows) > len(games) && (!shared || clash && lastingEvent(rows) != "")
}

// lastingEvent returns the first Event tag that has games in two rounds.
func lastingEvent(rows []fixture) string {
	rounds := map[string]string{}
	for _, f := range rows {
		round := mainRound(f.round)
		if f.event != "" && cmp.Or(rounds[f.event], round) != round {
			return f.event
		}
		rounds[f.event] = round
	}
	return ""
}

// mergeEvents counts all games as one event. If a tag does look like an event's
// name, it warns of the first game that has another.
func mergeEvents(rows []fixture, r *report) {
	name := lastingEvent(rows)
	if at := slices.IndexFunc(rows, func(f fixture) bool { return f.event != "" && f.event != name }); name != "" && at >= 0 {
		r.warnings.Add(rows[at].place, "intake.events_merged", "name", excerpt(rows[at].event), "other", excerpt(name))
	}
	for i := range rows {
		rows[i].event = ""
	}
}

// settleRounds deals with a player who has two games in a round. In a knockout
// "2.1" and "2.2" are the games of one match, and so rounds of their own. Else
// the rounds are left out, since nobody would mend a PGN by hand.
func settleRounds(games []*fixture, r *report) {
	rows := make([]fixture, len(games))
	for i, f := range games {
		rows[i] = *f
	}
	f, name := firstClash(rows, mainRound)
	if name == "" {
		return
	}
	if _, again := firstClash(rows, func(label string) string { return label }); again != "" {
		r.warnings.Add(f.place, "intake.rounds_left_out", "name", name, "round", f.round)
		for _, f := range games {
			f.round = ""
		}
		return
	}
	var labels []string
	for _, f := range rows {
		labels = append(labels, f.round)
	}
	slices.SortFunc(labels, compareRounds)
	labels = slices.Compact(labels)
	for _, f := range games {
		if at, _ := slices.BinarySearchFunc(labels, f.round, compareRounds); f.round != "" {
			f.notes = []event.Note{{Header: "pgn_round", Text: f.round}}
			f.round = strconv.Itoa(at + 1)
		}
	}
}

// warnOfByes names a player of a Swiss who has no game in some round, which may have been
// worth points. In what may be a knockout, only a round before a player's last counts.
func warnOfByes(e *event.Event, losersPlayOn bool, r *report) {
	groups := e.Groups(1)
	if len(groups) != 1 || groups[0].IsAllPlayAll() {
		return
	}
	played := make([][]int, len(e.Entries)+1)
	for _, m := range groups[0].Matches {
		for _, id := range append(entriesOf(&m), event.Nobody) {
			played[id] = append(played[id], m.Round)
		}
	}
	rounds := slices.Compact(slices.Sorted(slices.Values(played[event.Nobody])))
	if rounds[0] == 0 {
		return
	}
	for _, id := range groups[0].Entries {
		slices.Sort(played[id])
		own, at := played[id], 0
		for at < min(len(own), len(rounds)) && own[at] == rounds[at] {
			at++
		}
		if at < len(rounds) && (at < len(own) || losersPlayOn) {
			r.warnings.Add(e.Entry(id).Place, "intake.byes_unknown", "name", e.Entry(id).Name, "round", rounds[at])
			return
		}
	}
}

// compareRounds puts "2.9" before "2.10".
func compareRounds(a, b string) int {
	return slices.CompareFunc(strings.Split(a, "."), strings.Split(b, "."), compareNumerals)
}
