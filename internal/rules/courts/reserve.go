package courts

import (
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// A Reservation keeps courts for some matches, which are then played on no other.
//
// A court that is reserved for an event or a sport takes no other match. One that
// is reserved for a round takes others too, while they cannot hold that round up.
type Reservation struct {
	Of     string   `json:"of,omitzero"`    // the name of an event or a sport; empty for all
	Round  string   `json:"round,omitzero"` // one of [RoundsOf]; empty for all
	Courts []string `json:"courts"`
}

// String gives "Mixed doubles final=1,2".
func (r Reservation) String() string {
	return strings.TrimSpace(r.Of+" "+r.Round) + "=" + strings.Join(r.Courts, ",")
}

// Check refuses a reservation for nothing, or of a court that a hall lacks.
func (r Reservation) Check(hall []string) error {
	if r.Of == "" && r.Round == "" || len(r.Courts) == 0 {
		return fault.New("courts.bad_reservation", "text", r.String())
	}
	for _, court := range r.Courts {
		if !slices.Contains(hall, court) {
			return fault.New("courts.no_such_court", "court", court)
		}
	}
	return nil
}

// The names of rounds, beside those of [NumberedRound] and [RoundOf].
const (
	Final         = "final"
	SemiFinals    = "semi-finals"
	QuarterFinals = "quarter-finals"
	ThirdPlace    = "third place"
	Knockout      = "knockout" // all rounds of a bracket
)

// NumberedRound names a round outside a bracket.
func NumberedRound(number int) string { return "round " + strconv.Itoa(number) }

// RoundOf names the round of a bracket that has so many lines.
func RoundOf(lines int) string {
	switch lines {
	case 2:
		return Final
	case 4:
		return SemiFinals
	case 8:
		return QuarterFinals
	}
	return "round of " + strconv.Itoa(lines)
}

// RoundsOf returns the names by which a reservation may ask for a match's round.
func RoundsOf(m *event.Match) []string {
	if m.Node == nil {
		return []string{NumberedRound(m.Round)}
	}
	switch width, isMain := m.Node.MainWidth(); {
	case isMain:
		return []string{Knockout, RoundOf(2 * width)}
	case m.Node.Part == event.ThirdPlace && m.Lower() == 0:
		return []string{Knockout, ThirdPlace}
	}
	return []string{Knockout}
}

// reservations say where each match may be played.
type reservations struct {
	allowed [][]bool // by job and court
	keptFor [][]int  // by court, the jobs of the rounds that it is reserved for
}

// reserve works out the reservations. A closed court counts for no round, which then goes elsewhere.
func (p *planner) reserve() {
	if len(p.Reserved) == 0 {
		return
	}
	q := p.before
	p.reserved = &reservations{make([][]bool, len(q.jobs)), make([][]int, len(p.Courts))}
	type kind struct {
		event  int
		rounds string
	}
	type courtsOfKind struct{ allowed, kept []bool }
	known := map[kind]courtsOfKind{}
	for j, job := range q.jobs {
		rounds := RoundsOf(q.match(j))
		key := kind{job.ref.Event, strings.Join(rounds, ",")}
		own, ok := known[key]
		if !ok {
			own.allowed, own.kept = p.courtsOf(job.ref.Event, rounds)
			known[key] = own
		}
		p.reserved.allowed[j] = own.allowed
		for court, isKept := range own.kept {
			if isKept && p.tail[j] > 0 {
				p.reserved.keptFor[court] = append(p.reserved.keptFor[court], j)
			}
		}
	}
}

// courtsOf returns where a round of an event may be played, and which courts are kept for it.
// Each kind of reservation narrows the choice, unless it would leave none: so a final
// of volleyball stays on its own court, wherever the other finals are.
func (p *planner) courtsOf(at int, rounds []string) (allowed, kept []bool) {
	isForEvent := func(r Reservation) bool { return r.Of != "" && strings.EqualFold(r.Of, p.before.events[at].Name) }
	isForSport := func(r Reservation) bool { return r.Of != "" && at < len(p.Sports) && r.Of == p.Sports[at] }
	allowed = p.named(func(r Reservation) bool { return r.Round == "" && isForEvent(r) })
	allowed = narrow(allowed, p.named(func(r Reservation) bool { return r.Round == "" && isForSport(r) }))

	for _, round := range slices.Backward(rounds) { // the final before the knockout
		ofRound := p.named(func(r Reservation) bool { return r.Round == round && (r.Of == "" || isForEvent(r) || isForSport(r)) })
		for court := range ofRound {
			ofRound[court] = ofRound[court] && p.free[court] != never && (allowed == nil || allowed[court])
		}
		if slices.Contains(ofRound, true) {
			return ofRound, ofRound
		}
	}
	if allowed != nil {
		return allowed, nil
	}
	taken := p.named(func(r Reservation) bool { return r.Round == "" && p.isInUse(r) })
	allowed = make([]bool, len(p.Courts))
	for court := range allowed {
		allowed[court] = taken == nil || !taken[court]
	}
	return allowed, nil
}

// named marks the courts of some reservations. It returns nil if there are none such.
func (p *planner) named(wanted func(Reservation) bool) (marks []bool) {
	for _, r := range p.Reserved {
		if !wanted(r) {
			continue
		}
		if marks == nil {
			marks = make([]bool, len(p.Courts))
		}
		for _, name := range r.Courts {
			if court := slices.Index(p.Courts, name); court >= 0 {
				marks[court] = true
			}
		}
	}
	return marks
}

// narrow returns the courts that both choices have or, if there are none, those of the first that is made.
func narrow(first, second []bool) []bool {
	if first == nil {
		return second
	}
	both := make([]bool, len(first))
	for court := range second {
		both[court] = first[court] && second[court]
	}
	if slices.Contains(both, true) {
		return both
	}
	return first
}

// isInUse reports whether a reservation names one of the events or their sports. One
// whose event has been removed keeps no court empty.
func (p *planner) isInUse(r Reservation) bool {
	isNamed := func(e *event.Event) bool { return strings.EqualFold(e.Name, r.Of) }
	return slices.Contains(p.Sports, r.Of) || slices.ContainsFunc(p.before.events, isNamed)
}

// mayTake reports whether the reservations let a match have a court from now on.
func (p *planner) mayTake(q *Queue, j, court int, now Time) bool {
	if p.reserved == nil {
		return true
	}
	if !p.reserved.allowed[j][court] {
		return false
	}
	kept := p.reserved.keptFor[court]
	if slices.Contains(kept, j) {
		return true
	}
	return !slices.ContainsFunc(kept, func(other int) bool {
		s := &q.states[other]
		return !s.booked && s.unbooked == 0 && q.Wait(q.jobs[other].ref, now).Until < now+p.minutes[j]
	})
}

// hasNoCourt reports whether the reservations leave a match no open court.
func (p *planner) hasNoCourt(j int) bool {
	if p.reserved == nil {
		return false
	}
	for court, isAllowed := range p.reserved.allowed[j] {
		if isAllowed && p.free[court] != never {
			return false
		}
	}
	return true
}
