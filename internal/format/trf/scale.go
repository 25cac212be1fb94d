package trf

import (
	"fmt"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/settings"
)

// A Scale is what results are worth. A granted bye is worth a win, a draw or a
// forfeit's loss.
type Scale struct {
	Win, Draw, Loss         event.Points
	Bye                     event.Points // the allocated one
	ForfeitWin, ForfeitLoss event.Points
}

// NewScale returns the scale in which a bye and a forfeit count as a game does.
func NewScale(win, draw, loss event.Points) Scale { return Scale{win, draw, loss, win, win, 0} }

// Usual is 1, ½ and 0.
var Usual = Scale{Win: event.One, Draw: event.Half, Bye: event.One, ForfeitWin: event.One}

// String gives the points of a game as the setting "points" does: "3-1-0".
func (s Scale) String() string { return fmt.Sprintf("%v-%v-%v", s.Win, s.Draw, s.Loss) }

// Totals returns each entry's points from its matches, indexed by its id.
func (s Scale) Totals(e *event.Event) []event.Points {
	totals := make([]event.Points, len(e.Entries)+1)
	for i := range e.Matches {
		m := &e.Matches[i]
		for side, id := range m.Sides {
			totals[id] += s.worth(&m.Result, event.Side(side))
		}
	}
	return totals
}

func (s Scale) worth(r *event.Result, side event.Side) event.Points {
	unplayed := r.Kind == event.Forfeit || r.Kind == event.Withdrawal
	switch outcome := r.Outcomes[side]; {
	case outcome == 0:
		return 0
	case r.Kind == event.Bye:
		return s.Bye
	case outcome == event.Draw:
		return s.Draw
	case outcome == event.Win && unplayed:
		return s.ForfeitWin
	case outcome == event.Win:
		return s.Win
	case unplayed || r.Kind == event.GrantedBye:
		return s.ForfeitLoss
	}
	return s.Loss
}

// values are the points that a file states, under JaVaFo's keys.
type values map[string]value

type value struct {
	points event.Points
	record record
}

// keysOf gives JaVaFo's keys for a letter of record 162, for a shorthand of XXS
// and for a line of bbpPairings.
func keysOf(kind, key string) string {
	if kind != "162" && kind != "XXS" {
		key = kind
	}
	switch key {
	case "W", "BBW":
		return "WW BW FW FPB"
	case "D", "BBD":
		return "WD BD HPB"
	case "L", "BBL":
		return "WL BL"
	case "A", "Z":
		return "ZPB FL"
	case "P", "BBU":
		return "PAB"
	case "BBZ":
		return "ZPB"
	case "BBF":
		return "FL"
	case "WW", "BW", "WD", "BD", "WL", "BL", "ZPB", "HPB", "FPB", "PAB", "FW", "FL", "X":
		return key
	}
	return ""
}

func (r *reader) readValues(rec record, kind, text string) {
	words := strings.Fields(strings.ToUpper(strings.ReplaceAll(text, "=", " ")))
	if kind != "162" && kind != "XXS" {
		words = append([]string{""}, words...)
	}
	for len(words) > 0 {
		if kind == "162" && len(words[0]) > 1 { // "W10.0" leaves no room for a space
			words = append([]string{words[0][:1], words[0][1:]}, words[1:]...)
		}
		keys := keysOf(kind, words[0])
		points, ok := event.ParsePoints(strings.Join(words[1:min(2, len(words))], ""))
		if !ok || keys == "" || points < 0 {
			r.faults.Add(rec.place, "trf.bad_record", "example", "162  W 3.0    D 1.0    L 0.0")
			return
		}
		for key := range strings.FieldsSeq(keys) {
			r.values[key] = value{points, rec}
		}
		words = words[2:]
	}
}

// settleScale turns the stated values into settings. It refuses a value that no
// setting can express, unless no game of the file is touched by it.
func (r *reader) settleScale() {
	r.Scale = Usual
	var last record
	get := func(key string, otherwise event.Points) event.Points {
		v, ok := r.values[key]
		if !ok {
			return otherwise
		}
		last = v.record
		return v.points
	}
	if len(r.values) == 0 {
		return
	}
	s := &r.Scale
	s.Win, s.Draw, s.Loss = get("WW", event.One), get("WD", event.Half), get("WL", 0)
	s.Bye, s.ForfeitWin, s.ForfeitLoss = get("PAB", s.Win), get("FW", s.Win), get("FL", 0)
	r.state(last, "points", s.String())
	r.state(last, "bye", s.Bye.String())
	r.state(last, "forfeit", fmt.Sprintf("%v-%v", s.ForfeitWin, s.ForfeitLoss))

	refused := map[string]bool{}
	for _, m := range r.Event.Matches {
		key, side := "", event.Home
		switch m.Result.Kind {
		case event.Played:
			key, side = [...]string{"", "BL", "BD", "BW"}[m.Result.Outcomes[event.Away]], event.Away
		case event.GrantedBye:
			key = [...]string{"", "ZPB", "HPB", "FPB"}[m.Result.Outcomes[event.Home]]
		}
		if v, ok := r.values[key]; ok && !refused[key] && v.points != s.worth(&m.Result, side) {
			refused[key] = true
			r.faults.Add(v.record.place, "trf.value_unsupported", "key", key, "points", v.points, "usual", s.worth(&m.Result, side))
		}
	}
}

// scaleOf reads back the settings that [reader.settleScale] makes.
func scaleOf(stated []settings.Line) Scale {
	read := func(key string, fields ...*event.Points) {
		for _, line := range stated {
			if words := strings.Split(line.Value, "-"); line.Key == key && len(words) == len(fields) {
				for i, word := range words {
					*fields[i], _ = event.ParsePoints(strings.TrimSpace(word))
				}
			}
		}
	}
	s := Usual
	read("points", &s.Win, &s.Draw, &s.Loss)
	s = NewScale(s.Win, s.Draw, s.Loss)
	read("bye", &s.Bye)
	read("forfeit", &s.ForfeitWin, &s.ForfeitLoss)
	return s
}

// adjust reads a 299 record. With no kind, its points are a bonus or a penalty.
// With one, they are what that result is worth instead, and so add the difference.
func (r *reader) adjust(rec record) {
	points, ok := event.ParsePoints(rec.field(13, 18))
	round, _ := r.number(rec, rec.field(19, 22), "round")
	kind, ids := strings.ToUpper(rec.field(5, 5)), r.listed(rec, 23)
	if !ok || kind == "" && len(ids) == 0 || kind != "" && !isAmong(kind[0], "WDL+-FHZ") {
		r.faults.Add(rec.place, "trf.bad_record", "example", "299          -1.0    3   12")
		return
	}
	add := func(id event.EntryID, points event.Points, round int) {
		if points != 0 {
			r.Event.Adjustments = append(r.Event.Adjustments, event.Adjustment{Entry: id, Points: points, Round: round})
		}
	}
	if kind == "" {
		for _, id := range ids {
			add(id, points, round)
		}
		return
	}
	named := map[event.EntryID]bool{}
	for _, id := range ids {
		named[id] = true
	}
	for i := range r.Event.Matches {
		m := &r.Event.Matches[i]
		for side, id := range m.Sides {
			result := m.Result
			result.Unrated = true // which writes a game as W, D or L
			if id != event.Nobody && (round == 0 || round == m.Round) && (len(ids) == 0 || named[id]) && markOf(&result, event.Side(side)) == kind[0] {
				add(id, points-r.Scale.worth(&result, event.Side(side)), m.Round)
			}
		}
	}
}
