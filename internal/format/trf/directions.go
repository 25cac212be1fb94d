package trf

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// maxListed bounds the players that all directions together name.
const maxListed = 1_000_000

// direct reads the directions for pairing, once the players and their games are
// known. What is wrong with them is kept from those who only rank the event.
func (r *reader) direct() {
	others := r.faults
	r.faults = nil
	for _, rec := range r.directions {
		kind, known := rec.field(1, 3), len(r.faults)
		switch kind {
		case "152", "XXC":
			r.readColour(rec, kind)
		case "192":
			r.readType(rec)
		case "250":
			r.readAcceleration(rec)
		case "XXA":
			r.readBonuses(rec)
		case "260", "XXP":
			r.readSeparation(rec, kind)
		case "XXZ":
			r.readAbsences(rec)
		case "310":
			r.faults.Add(rec.place, "trf.has_teams")
		default:
			r.faults.Add(rec.place, "trf.unsupported", "text", kind)
		}
		if len(r.faults) > known && kind != "192" {
			r.keep(rec)
		}
	}
	r.dropRepeatedSeparations()
	if d := &r.Event.Constraints; len(d.Bonuses) > 0 {
		r.Event.Stages[0].Accelerated = 0 // the file spells its acceleration out
	}
	if v, ok := r.values["X"]; ok && v.points != r.Scale.Draw {
		r.faults.Add(v.record.place, "trf.value_unsupported", "key", "X", "points", v.points, "usual", r.Scale.Draw)
	}
	r.Event.Constraints.Refused, r.faults = r.faults, others
}

// isDirection knows the records that bear on a pairing. A line of JaVaFo's or
// bbpPairings' kind does, even if it is unknown; and so does a team.
func isDirection(kind string) bool {
	return slices.Contains([]string{"152", "250", "260", "310"}, kind) || strings.HasPrefix(kind, "XX") || strings.HasPrefix(kind, "BB")
}

func (r *reader) readColour(rec record, kind string) {
	stage := &r.Event.Stages[0]
	for word := range strings.FieldsSeq(strings.ToLower(rec.rest(4))) {
		colour := map[string]event.Colour{"152w": event.White, "152b": event.Black, "XXCwhite1": event.White, "XXCblack1": event.Black}[kind+word]
		switch {
		case kind+word == "XXCrank":
			r.rankAsWritten()
		case colour == "":
			r.faults.Add(rec.place, "trf.unsupported", "text", kind+" "+word)
		case cmp.Or(stage.FirstColour, colour) != colour:
			r.faults.Add(rec.place, "trf.two_colours")
		default:
			stage.FirstColour = colour
		}
	}
}

func (r *reader) rankAsWritten() {
	e := r.Event
	if e.Constraints.Ranked == nil {
		for _, entry := range e.Entries {
			e.Constraints.Ranked = append(e.Constraints.Ranked, entry.ID)
		}
		slices.SortFunc(e.Constraints.Ranked, func(a, b event.EntryID) int { return e.Entry(a).Place.Line - e.Entry(b).Place.Line })
	}
}

// readType refuses any system but the Dutch of today, which one program calls
// that of 2025.
func (r *reader) readType(rec record) {
	code, baku := strings.CutSuffix(strings.ToUpper(rec.rest(4)), "_BAKU")
	if !slices.Contains([]string{"", "FIDE_DUTCH", "FIDE_DUTCH_2025", "FIDE_DUTCH_2026"}, code) {
		r.faults.Add(rec.place, "trf.other_system", "text", rec.rest(4))
	} else if baku {
		r.accelerate()
	}
}

// accelerate makes the upper half of the entries Baku's group A.
func (r *reader) accelerate() {
	entries := r.Event.Entries
	if len(entries) > 0 {
		r.Event.Stages[0].Accelerated = entries[min((len(entries)+3)/4*2, len(entries))-1].Number
	}
}

// span reads two columns of numbers, of which the second may be left blank.
func (r *reader) span(rec record, from, width int, what string) (first, last int) {
	first, _ = r.number(rec, rec.field(from, from+width-1), what)
	last, _ = r.number(rec, rec.field(from+width, from+2*width), what)
	return first, cmp.Or(last, first)
}

// readAcceleration reads a 250 record. Of teams, only the primary score is accelerated.
func (r *reader) readAcceleration(rec record) {
	var b event.Bonus
	var ok bool
	paired, other, example := rec.field(9, 13), rec.field(4, 8), "250       1.0   1   3    1   82"
	if r.ofTeams && r.stated("rank-by") != string(rulebook.ByGamePoints) {
		paired, other, example = other, paired, "250  2.0        1   3    1   82"
	}
	b.Points, ok = event.ParsePoints(paired)
	b.From, b.To = r.span(rec, 14, 4, "round")
	first, last := r.span(rec, 22, 5, "number")
	otherPoints, _ := event.ParsePoints(other)
	if !ok || otherPoints != 0 && !r.ofTeams || b.Points < 0 ||
		b.From < 1 || b.To < b.From || b.To > MaxRounds || first < 1 || last < first {
		r.faults.Add(rec.place, "trf.bad_record", "example", example)
		return
	}
	for _, entry := range r.Event.Entries {
		if first <= entry.Number && entry.Number <= last {
			b.Entries = append(b.Entries, entry.ID)
		}
	}
	r.addBonus(rec, b)
}

// readBonuses reads an XXA record, in which a round may be blank.
func (r *reader) readBonuses(rec record) {
	ids := r.listed(record{rec.text[:min(len(rec.text), 8)], rec.place}, 4)
	for round, at := 1, 9; at <= len(rec.text); round, at = round+1, at+5 {
		points, ok := event.ParsePoints(cmp.Or(rec.field(at, at+4), "0"))
		if !ok || points < 0 || len(ids) != 1 || round > MaxRounds || rec.field(at, at) != "" {
			r.faults.Add(rec.place, "trf.bad_record", "example", "XXA   12  1.0  1.0  0.5")
			return
		}
		if points > 0 {
			r.addBonus(rec, event.Bonus{From: round, To: round, Entries: ids, Points: points})
		}
	}
}

// addBonus lets a file give a round's bonus in both forms, if they agree.
func (r *reader) addBonus(rec record, b event.Bonus) {
	if r.bonuses == nil {
		r.bonuses = map[[2]int]event.Points{}
	}
	if !r.hasRoom(rec, len(b.Entries)*(b.To-b.From+1)) {
		return
	}
	for round := b.From; round <= b.To; round++ {
		fresh := event.Bonus{From: round, To: round, Points: b.Points}
		for _, id := range b.Entries {
			switch stated, ok := r.bonuses[[2]int{int(id), round}]; {
			case !ok:
				r.bonuses[[2]int{int(id), round}], fresh.Entries = b.Points, append(fresh.Entries, id)
			case stated != b.Points:
				r.faults.Add(rec.place, "trf.two_bonuses", "name", r.Event.Entry(id).Name, "round", round)
				return
			}
		}
		if fresh.Entries != nil {
			r.Event.Constraints.Bonuses = append(r.Event.Constraints.Bonuses, fresh)
		}
	}
}

func (r *reader) hasRoom(rec record, more int) bool {
	if r.named <= maxListed && r.named+more > maxListed {
		r.faults.Add(rec.place, "trf.too_many_directions", "most", maxListed)
	}
	r.named += more
	return r.named <= maxListed
}

func (r *reader) readSeparation(rec record, kind string) {
	s, from, example := event.Separation{}, 4, "XXP 13 68"
	if kind == "260" {
		s.From, s.To = r.span(rec, 4, 4, "round")
		from, example = 13, "260   1   9   13   68"
	}
	known := len(r.faults)
	s.Entries = r.listed(rec, from)
	if len(r.faults) == known && (len(s.Entries) < 2 || s.To < s.From) {
		r.faults.Add(rec.place, "trf.bad_record", "example", example)
	} else if r.hasRoom(rec, len(s.Entries)) {
		r.Event.Constraints.Apart = append(r.Event.Constraints.Apart, s)
	}
}

// dropRepeatedSeparations leaves out a 260 record whose players an XXP line keeps apart anyway.
func (r *reader) dropRepeatedSeparations() {
	d := &r.Event.Constraints
	always := map[string]bool{}
	for _, s := range d.Apart {
		if s.To == 0 {
			always[fmt.Sprint(s.Entries)] = true
		}
	}
	d.Apart = slices.DeleteFunc(d.Apart, func(s event.Separation) bool { return s.To > 0 && always[fmt.Sprint(s.Entries)] })
}

func (r *reader) readAbsences(rec record) {
	for _, id := range r.listed(rec, 4) {
		p := &r.players[id-1]
		hasBye := isAmong(p.turn(r.paired+1).mark, "FHZ") // which says more
		if !p.absent && !hasBye {
			p.absent = true
			r.Event.Constraints.Absences = append(r.Event.Constraints.Absences, event.Absence{Entry: id, Stage: 1, Round: r.paired + 1, Worth: event.Loss})
		}
	}
}
