// Package trf reads and writes FIDE's Tournament Report File, TRF-16 and TRF-26,
// with the additions of JaVaFo and bbpPairings.
//
// Columns are counted from 1 and include both ends, as in the specification.
package trf

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
	"github.com/drawhall/drawhall/internal/system/swiss"
)

// The limits of a file.
const (
	MaxRounds  = 999
	maxUnusual = 1_000     // 299 records
	maxTurns   = 2_000_000 // players times rounds
)

// A Report is what a file says.
type Report struct {
	Event    *event.Event // its entries stand in the order of their start numbers
	Settings []settings.Line
	Scale    rulebook.Scale
	Printed  map[event.EntryID]event.Points // read only: the totals, where the file gives them
	Ranks    map[event.EntryID]int          // written only; where one is missing, points decide
	Kept     []string                       // the records that say more than the event can hold
	Warnings fault.List                     // read only

	book      *rulebook.Rulebook // written only
	tieBreaks string             // those of the rulebook
}

// Is reports whether text has a player's record near its start, or opens as a TRF does.
func Is(text string) bool {
	text = text[:min(len(text), 1<<18)]
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "001 ") && len(line) > 15 && !strings.ContainsAny(line[:14], "\t,;") {
			if _, err := strconv.Atoi(strings.TrimSpace(line[4:8])); err == nil {
				return true
			}
		}
	}
	return strings.HasPrefix(text, "012 ") && strings.Contains(text, "\n0") && strings.Contains(text, "\n092")
}

// A record is one line of the file.
type record struct {
	text  string
	place fault.Place
}

// field returns the columns from and to, which a short line has as blanks.
func (r record) field(from, to int) string {
	return strings.TrimSpace(r.text[min(from-1, len(r.text)):min(to, len(r.text))])
}

// rest returns the columns from one onward.
func (r record) rest(from int) string { return r.field(from, len(r.text)) }

type reader struct {
	Report
	faults     fault.List
	players    []player
	ids        map[int]event.EntryID // by start number
	values     values
	roundDates []event.Date
	byes       []record // 240
	unusual    []record // 299

	paired     int // the last round with a game
	directions []record
	bonuses    map[[2]int]event.Points // by entry and round
	teams      bool                    // the file has 310 records
	ofTeams    bool                    // the entries are the teams
	named      int                     // how many players the directions have named
}

// Read reads the text of the named file, whose lines end in "\n". The error is a
// [fault.List] of all that is wrong.
func Read(name, text string) (*Report, error) {
	r := read(name, text)
	return &r.Report, r.faults.Err()
}

func read(name, text string) *reader {
	r := &reader{Report: Report{Event: &event.Event{Stages: make([]event.Stage, 1)}}, values: values{}}
	r.teams = strings.HasPrefix(text, "310 ") || strings.Contains(text, "\n310 ")
	place := fault.Place{File: name}
	r.state(record{place: place}, "rules", "chess")
	for line := range strings.Lines(text) {
		place.Line++
		r.record(record{strings.TrimRight(line, " \t\n"), place})
	}
	if len(r.players) == 0 && len(r.faults) == 0 {
		r.faults.Add(fault.Place{File: name}, "trf.no_players")
	}
	r.enter()
	for _, rec := range r.byes {
		r.grantByes(rec)
	}
	if rounds := r.rounds(); rounds*len(r.players) > maxTurns {
		r.faults.Add(fault.Place{File: name}, "trf.too_large", "rounds", MaxRounds, "turns", maxTurns)
	} else if len(r.faults) == 0 && !r.isCutOff() {
		r.pair(rounds)
	}
	r.settleScale()
	r.direct()
	for _, rec := range r.unusual[:min(len(r.unusual), maxUnusual)] {
		r.adjust(rec)
	}
	slices.SortStableFunc(r.faults, func(a, b fault.Fault) int { return cmp.Compare(a.Place.Line, b.Place.Line) })
	return r
}

// listsEither are the records whose numbers are the teams' in a file with 310 records.
var listsEither = []string{"240", "250", "260", "299"}

// record takes in one line. Kinds that bear on no result, ranking or pairing,
// such as national ratings, are only kept.
func (r *reader) record(rec record) {
	kind, d := rec.field(1, 3), &r.Event.Details
	if kind == "001" {
		r.readPlayer(rec)
		return
	}
	if r.teams && slices.Contains(listsEither, kind) {
		r.keep(rec)
		return
	}
	switch text := event.CleanText(rec.rest(4)); kind {
	case "012":
		d.Title = text
	case "022":
		d.City = text
	case "032":
		d.Federation = text
	case "042":
		d.Start, _, _ = dates.Parse(text, dates.DayFirst)
	case "052":
		d.End, _, _ = dates.Parse(text, dates.DayFirst)
	case "062", "072": // counted again
	case "102":
		d.Arbiter = text
	case "112":
		if text != "" {
			d.Deputies = append(d.Deputies, text)
		}
	case "122":
		d.TimeControl = text
	case "132":
		r.readRoundDates(rec)
	case "142", "XXR":
		if n, ok := r.number(rec, text, "rounds"); ok && n > 0 {
			r.state(rec, "rounds", strconv.Itoa(n))
		}
	case "192":
		r.Event.Stages[0].System = system(strings.ToUpper(text))
		r.directions = append(r.directions, rec)
		r.keep(rec)
	case "202", "212":
		r.readTieBreaks(rec, text)
	case "240":
		r.byes = append(r.byes, rec)
	case "299":
		r.unusual = append(r.unusual, rec)
		if len(r.unusual) == maxUnusual+1 {
			r.faults.Add(rec.place, "trf.too_many_unusual", "most", maxUnusual)
		}
	default:
		switch {
		case slices.Contains(valueKinds, kind):
			r.readValues(rec, kind, text)
		case isDirection(kind):
			r.directions = append(r.directions, rec)
		default:
			r.keep(rec)
		}
	}
}

// noTieBreaks is how the settings say that only points count.
const noTieBreaks = "none"

// teamTieBreak matches the codes of C.07 art. 11 to 13, and any that names a team's score.
var teamTieBreak = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(?:BC|TBR|BBE|MPvGP|E(?:[MG]{2})?SB|EDE[BT]{0,2}|SSSC|[MG]P(?:TS)?)\b`)
})

func (r *reader) readTieBreaks(rec record, text string) {
	codes := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
	switch {
	case len(codes) == 0:
	case teamTieBreak().MatchString(text):
		r.Warnings.Add(rec.place, "trf.team_tiebreaks", "text", text)
		r.keep(rec)
	case codes[0] == "PTS":
		r.state(rec, "tiebreaks", cmp.Or(strings.Join(codes[1:], ","), noTieBreaks))
	default:
		r.state(rec, "tiebreaks", strings.Join(codes, ","))
	}
}

// state adds a setting, in the place of an earlier one of that key.
func (r *reader) state(rec record, key, value string) {
	r.Settings = slices.DeleteFunc(r.Settings, func(l settings.Line) bool { return l.Key == key })
	r.Settings = append(r.Settings, settings.Line{Key: key, Value: value, Place: rec.place})
}

// number reads a field in which a blank is 0.
func (r *reader) number(rec record, text, what string) (int, bool) {
	if text == "" {
		return 0, true
	}
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		r.faults.Add(rec.place, "trf.not_a_number", "text", text, "what", phrase.New("trf.field."+what))
		return 0, false
	}
	return int(n), true
}

// system knows the coded types whose rows need no particular order.
func system(code string) event.System {
	for _, word := range []string{"DUTCH", "DUBOV", "BURSTEIN", "SWISS"} {
		if strings.Contains(code, word) {
			return swiss.Name
		}
	}
	if strings.Contains(code, "ROUNDROBIN") {
		return roundrobin.Name
	}
	return event.Unstated
}

// readRoundDates reads YY/MM/DD. Some programs write DD.MM.YY, with dots.
func (r *reader) readRoundDates(rec record) {
	r.roundDates = nil
	for at := firstRound; at <= len(rec.text) && len(r.roundDates) < MaxRounds; at += roundWidth {
		text := rec.field(at-1, at+8)
		if len(text) == len("YY/MM/DD") && text[2] == '/' {
			text = text[6:] + "/" + text[3:5] + "/" + text[:2]
		}
		date, _, _ := dates.Parse(text, dates.DayFirst)
		r.roundDates = append(r.roundDates, date)
	}
}

// listed returns the players whose start numbers a record has from a column on.
func (r *reader) listed(rec record, from int) []event.EntryID {
	var ids []event.EntryID
	for word := range strings.FieldsSeq(rec.rest(from)) {
		if n, ok := r.number(rec, word, "number"); ok && r.ids[n] != event.Nobody {
			ids = append(ids, r.ids[n])
		} else if ok && n > 0 && r.ofTeams {
			r.faults.Add(rec.place, "trf.no_such_team", "number", n)
		} else if ok && n > 0 {
			r.faults.Add(rec.place, "trf.no_such_player", "number", n)
		}
	}
	return ids
}

// Size counts the players of a file and their games, without building either. A
// bye counts as half a game.
func Size(text string) (players, games int) {
	turns := 0
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "001") {
			rounds := line[min(firstRound, len(line)):]
			players++
			turns += strings.Count(rounds, " w ") + strings.Count(rounds, " b ") + strings.Count(rounds, "0 - ")
		}
	}
	return players, turns / 2
}
