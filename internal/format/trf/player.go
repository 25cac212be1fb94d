package trf

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/dates"
)

// The columns of a player's record that the others are counted from.
const (
	nameStart  = 15
	nameWidth  = 33
	firstRound = 92
	roundWidth = 10
)

// A player is a 001 record.
type player struct {
	entry   event.Entry
	printed string
	turns   []turn
	absent  bool // from the coming round
}

// A turn is a player's round. The zero value is a blank one.
type turn struct {
	opponent int  // a start number
	colour   byte // 'w', 'b' or 0
	mark     byte // in capitals; 0 for a blank
}

func (p *player) turn(round int) turn {
	if round > len(p.turns) {
		return turn{}
	}
	return p.turns[round-1]
}

func (r *reader) readPlayer(rec record) {
	name, rec := cutName(rec)
	number, ok := r.number(rec, rec.field(4, 8), "number")
	if ok && number == 0 {
		r.faults.Add(rec.place, "trf.no_number")
	}
	rating, _ := r.number(rec, rec.field(48, 52), "rating")
	name, contacts := event.CutContacts(name)
	person := event.Person{Name: name, Phone: strings.Join(contacts, ", "), Title: title(rec.field(11, 14)), FideID: strings.TrimLeft(rec.field(57, 68), "0")}
	switch rec.field(9, 10) {
	case "m", "M":
		person.Sex = "m"
	case "w", "W", "f", "F":
		person.Sex = "w"
	}
	if born := rec.field(69, 79); born != "" {
		person.Born, _, _ = dates.Parse(born, dates.DayFirst)
	}
	turns, bad := readTurns(rec.text)
	switch at := firstRound + roundWidth*(bad-1); {
	case len(turns) > MaxRounds:
		r.faults.Add(rec.place, "trf.too_large", "rounds", MaxRounds, "turns", maxTurns)
	case bad > 0:
		r.faults.Add(rec.place, "trf.bad_round", "round", bad, "text", rec.field(at-2, at+9), "from", at, "to", at+7)
	}
	if number > 0 {
		entry := event.Entry{People: []event.Person{person}, Number: number, Rating: rating, Federation: event.CleanText(rec.field(53, 56)), Place: rec.place}
		r.players = append(r.players, player{entry: entry, printed: rec.field(80, 84), turns: turns})
	}
}

// cutName returns the name, and the record with blanks in its place. Programs
// pad a name to 33 characters or to 33 bytes, and some let a long one run over;
// the width is the one that leaves the points and the rounds in their columns.
func cutName(rec record) (string, record) {
	start := min(nameStart-1, len(rec.text))
	head, tail := rec.text[:start], rec.text[start:]
	characters := 0
	for range nameWidth {
		_, size := utf8.DecodeRuneInString(tail[characters:])
		characters += size
	}
	with := func(width int) record {
		if width == nameWidth {
			return rec
		}
		return record{head + strings.Repeat(" ", nameWidth) + tail[min(width, len(tail)):], rec.place}
	}
	width := characters
	if !with(width).isAligned() {
		for other := nameWidth - 4; other <= min(4*nameWidth, len(tail)); other++ {
			if candidate := with(other); candidate.isAligned() && candidate.field(83, 83) == "." {
				width = other
				break
			}
		}
	}
	return event.CleanText(strings.TrimSpace(strings.ToValidUTF8(tail[:min(width, len(tail))], ""))), with(width)
}

func (r record) isAligned() bool {
	_, isPoints := event.ParsePoints(r.field(81, 84))
	_, bad := readTurns(r.text[:min(len(r.text), firstRound+2*roundWidth-3)])
	return bad == 0 && r.field(85, 85) == "" && (isPoints && r.field(84, 84) != "" || r.field(81, 84) == "")
}

// readTurns returns the rounds of a record, or the first that is malformed.
func readTurns(line string) (turns []turn, bad int) {
	turns = make([]turn, 0, min(max(len(line)-firstRound, 0)/roundWidth+1, MaxRounds+1))
	for at := firstRound - 3; at < len(line) && len(turns) <= MaxRounds; at += roundWidth {
		cell := [roundWidth]byte([]byte("          ")) // "  1234 w 1"
		copy(cell[:], line[at:])
		t, ok := readTurn(cell)
		if !ok {
			return turns, len(turns) + 1
		}
		turns = append(turns, t)
	}
	return turns, 0
}

func readTurn(cell [roundWidth]byte) (t turn, ok bool) {
	for _, digit := range cell[1:6] {
		switch {
		case '0' <= digit && digit <= '9':
			t.opponent = 10*t.opponent + int(digit-'0')
		case digit != ' ' || t.opponent > 0:
			return t, false
		}
	}
	if colour := cell[7] | ' '; colour == 'w' || colour == 'b' {
		t.colour = colour
	} else if colour != '-' && colour != ' ' {
		return t, false
	}
	t.mark = cell[9]
	if 'a' <= t.mark && t.mark <= 'z' {
		t.mark -= 'a' - 'A'
	} else if t.mark == ' ' {
		t.mark = 0
	}
	return t, cell[6] == ' ' && cell[8] == ' ' && (t.mark == 0 || strings.IndexByte(marks, t.mark) >= 0)
}

// title also knows the one-letter titles of older files.
func title(text string) string {
	text = strings.ToUpper(event.CleanText(text))
	switch text {
	case "G", "F", "C", "WG", "WF", "WC":
		return text + "M"
	case "M", "I":
		return "IM"
	case "WM", "WI":
		return "WIM"
	}
	return text
}

// enter makes an entry of each player. Namesakes carry their start number.
func (r *reader) enter() {
	slices.SortStableFunc(r.players, func(a, b player) int { return cmp.Compare(a.entry.Number, b.entry.Number) })
	names := make(map[string]int, len(r.players))
	for _, p := range r.players {
		names[p.entry.People[0].Name]++
	}
	r.ids = make(map[int]event.EntryID, len(r.players))
	r.Printed = make(map[event.EntryID]event.Points, len(r.players))
	r.Event.Entries = make([]event.Entry, 0, len(r.players))
	for i, p := range r.players {
		if first, twice := r.ids[p.entry.Number]; twice {
			r.faults.Add(p.entry.Place, "intake.number_twice", "number", p.entry.Number, "line", r.Event.Entry(first).Place.Line)
		}
		person := &p.entry.People[0]
		person.ID, p.entry.Name = event.PersonID(i+1), person.Name
		if person.Name == "" || names[person.Name] > 1 {
			person.Tag = strconv.Itoa(p.entry.Number)
			p.entry.Name = strings.TrimSpace(person.Name + " #" + person.Tag)
		}
		id := r.Event.Enter(p.entry)
		r.ids[p.entry.Number] = id
		if points, ok := event.ParsePoints(p.printed); ok {
			r.Printed[id] = points
		}
	}
}
