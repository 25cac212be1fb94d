// Package calendar finds the calendar of a league that best keeps a list of
// rules. They are the nine kinds of the International Timetabling Competition
// 2021, which the comments name by their RobinX codes.
//
// Teams and rounds are numbered from 0.
package calendar

import (
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/roundrobin"
)

// The limits of a problem. A [Set] decides the first.
const (
	MaxRounds  = 64
	MaxRules   = 20_000
	MaxPenalty = 1_000_000
)

// A Format says how often two teams meet, and when they meet again.
type Format string

// The formats. In all but the first, two teams meet once at each one's home.
const (
	Single   Format = "single"
	Mirrored Format = "mirrored" // the second half repeats the first, in order
	Phased   Format = "phased"   // every pair meets once in each half
	Free     Format = "free"
)

// Formats lists them all.
func Formats() []Format { return []Format{Single, Mirrored, Phased, Free} }

// Cycles returns how often two teams meet.
func (f Format) Cycles() int {
	if f == Single {
		return 1
	}
	return 2
}

// MaxTeams returns the largest field whose rounds are few enough.
func (f Format) MaxTeams() int { return MaxRounds / f.Cycles() }

// A Problem is a league in which every team plays in every round, except that
// in an odd field one is free.
type Problem struct {
	Teams  int
	Format Format
	Rules  []Rule

	Start    []Game // a round robin to set out from; without it, the Berger table
	Fixed    []Game // those of Start that must stay
	Near     bool   // the soft rules reward staying close to Start, so the search must not melt it
	Renumber bool   // the teams may only take each other's places in Start
}

// A Meeting is a game without its round.
type Meeting struct{ Home, Away int }

// A Game is one line of a calendar. Free rounds have none.
type Game struct{ Home, Away, Round int }

// seats is the number of teams, rounded up to even. In an odd field, to meet
// the last is to be free.
func (p *Problem) seats() int { return p.Teams + p.Teams%2 }

// Half returns the number of rounds in which every pair can meet once.
func (p *Problem) Half() int { return p.seats() - 1 }

// Rounds returns the number of rounds.
func (p *Problem) Rounds() int { return p.Half() * p.Format.Cycles() }

// Check refuses a problem that is past the limits.
func (p *Problem) Check() error {
	switch most := p.Format.MaxTeams(); {
	case p.Teams < 2 || p.Teams > most:
		return fault.New("calendar.teams", "count", p.Teams, "most", most)
	case len(p.Rules) > MaxRules || p.size() > maxSize:
		return fault.New("calendar.too_many_rules")
	}
	return nil
}

// Table returns the games of a printed table, in which team t has number t+1.
func (p *Problem) Table(variant roundrobin.Variant) (games []Game) {
	table, _ := roundrobin.New(p.Teams, p.Format.Cycles(), variant) // Check has the narrower limits
	for pairing := range table.All() {
		if pairing.Away > 0 {
			games = append(games, Game{pairing.Home - 1, pairing.Away - 1, pairing.Round - 1})
		}
	}
	return games
}

func (p *Problem) start() []Game {
	if p.Start == nil {
		return p.Table(roundrobin.Plain)
	}
	return p.Start
}

// A Venue is where a team plays.
type Venue uint8

// The venues.
const (
	Home Venue = 1 << iota
	Away
	Anywhere = Home | Away
)

// A Kind is what a rule counts. A break is a team's second game running at
// home, or away; a free round between the two does not part them.
type Kind uint8

// The kinds, and the fields of [Rule] that each reads.
const (
	Games      Kind = iota // CA1, CA2: for each of Teams, its games at Venue with Against in Rounds
	Windows                // CA3: the same, in every Span successive rounds
	Runs                   // CA3: for each of Teams, its games at Venue that follow Max or more such games
	Hosted                 // CA4: the home games of all Teams with Against in Rounds
	Meetings               // GA1: those of Meetings that fall in Rounds
	Breaks                 // BR1: for each of Teams, its breaks in Rounds
	AllBreaks              // BR2: the breaks of all Teams in Rounds
	Fairness               // FA2: for each two of Teams, the widest gap in home games so far after any of Rounds
	Separation             // SE1: for each two of Teams, the rounds between their games
)

// Unlimited is the Max of a rule that has only a Min.
const Unlimited = 1 << 14

// A Rule holds counts between Min and Max. Each step outside costs its Penalty.
type Rule struct {
	Kind           Kind
	Hard           bool
	Penalty        int
	Min, Max       int
	Teams, Against Set
	Rounds         Set
	Venue          Venue
	Span           int
	Meetings       []Meeting
}

// Concerns returns the teams whose games the rule counts.
func (r *Rule) Concerns() Set {
	teams := r.Teams
	for _, m := range r.Meetings {
		teams |= SetOf(m.Home, m.Away)
	}
	return teams
}

func (r *Rule) outside(count int) int { return max(0, count-r.Max) + max(0, r.Min-count) }

// A Cost sums the penalties of the hard rules and of the soft ones.
type Cost struct{ Hard, Soft int }

// Less reports whether c is the better: no soft cost makes up for a hard one.
func (c Cost) Less(d Cost) bool { return c.Hard < d.Hard || c.Hard == d.Hard && c.Soft < d.Soft }
