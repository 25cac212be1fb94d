package trf

import (
	"fmt"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// usual is what a file means that states no points.
var usual = rulebook.Scale{Win: event.One, Draw: event.Half, Bye: event.One, ForfeitWin: event.One}

// Unusual is the reason of an adjustment that comes from a 299 record.
const Unusual = "TRF 299"

// valueKinds are the records that state points.
var valueKinds = []string{"162", "XXS", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU"}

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
	r.Scale = usual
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
	r.state(last, "points", fmt.Sprintf("%v-%v-%v", s.Win, s.Draw, s.Loss))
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
		if v, ok := r.values[key]; ok && !refused[key] && v.points != s.Of(&m.Result, side) {
			refused[key] = true
			r.faults.Add(v.record.place, "trf.value_unsupported", "key", key, "points", v.points, "usual", s.Of(&m.Result, side))
		}
	}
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
			r.Event.Adjustments = append(r.Event.Adjustments, event.Adjustment{Entry: id, Points: points, Round: round, Reason: Unusual})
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
				add(id, points-r.Scale.Of(&result, event.Side(side)), m.Round)
			}
		}
	}
}
