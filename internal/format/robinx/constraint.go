package robinx

import (
	"strings"

	"github.com/drawhall/drawhall/internal/rules/calendar"
)

// A constraint is an element that states rules of a problem.
type constraint struct {
	*reader
	e       *element
	problem *calendar.Problem
}

func (c constraint) rules() []calendar.Rule {
	var r calendar.Rule
	everyTeam, everyRound := false, false
	switch c.e.name {
	case "CA1":
		r = c.limited(calendar.Rule{Kind: calendar.Games, Teams: c.teams("teams"), Against: c.all(), Venue: c.venue("mode"), Rounds: c.slots()})
	case "CA2":
		r = c.between(calendar.Games)
		r.Venue, r.Rounds = c.venue("mode1"), c.slots()
		everyTeam = c.word(c.e, "mode2", "GLOBAL", "EVERY") == 1
	case "CA3":
		r = c.windows()
	case "CA4":
		r = c.between(calendar.Hosted)
		if c.word(c.e, "mode1", "H", "A") == 1 {
			r.Teams, r.Against = r.Against, r.Teams
		}
		r.Rounds = c.slots()
		everyRound = c.word(c.e, "mode2", "GLOBAL", "EVERY") == 1
	case "GA1":
		r = c.limited(calendar.Rule{Kind: calendar.Meetings, Meetings: c.meetings(), Rounds: c.slots()})
	case "BR1":
		r = c.atMost(calendar.Breaks)
		c.word(c.e, "mode1", "LEQ")
		c.word(c.e, "mode2", "HA")
	case "BR2":
		r = c.atMost(calendar.AllBreaks)
		c.word(c.e, "homeMode", "HA")
		c.word(c.e, "mode2", "LEQ")
	case "FA2":
		r = c.atMost(calendar.Fairness)
		c.word(c.e, "mode", "H")
	case "SE1":
		r = calendar.Rule{Kind: calendar.Separation, Teams: c.teams("teams"), Min: c.count("min"), Max: calendar.Unlimited}
		c.word(c.e, "mode1", "SLOTS")
	default:
		c.faults.Add(c.place(c.e, ""), "robinx.unsupported", "name", c.e.name)
		return nil
	}
	r.Hard = c.word(c.e, "type", "SOFT", "HARD") == 1
	r.Penalty = c.number(c.e, "penalty", calendar.MaxPenalty)
	c.only(c.e)
	for _, a := range c.e.attributes {
		if strings.TrimSpace(a.Value) != "" {
			c.faults.Add(c.place(c.e, a.Name.Local), "robinx.unsupported", "name", a.Name.Local)
		}
	}
	return split(r, everyTeam, everyRound)
}

// split gives each opponent, or each round, a rule of its own.
func split(r calendar.Rule, everyTeam, everyRound bool) (rules []calendar.Rule) {
	switch part := r; {
	case everyTeam:
		for team := range r.Against.All() {
			part.Teams, part.Against = r.Teams&^calendar.SetOf(team), calendar.SetOf(team)
			rules = append(rules, part)
		}
	case everyRound:
		for round := range r.Rounds.All() {
			part.Rounds = calendar.SetOf(round)
			rules = append(rules, part)
		}
	default:
		rules = append(rules, r)
	}
	return rules
}

func (c constraint) windows() calendar.Rule {
	r := c.between(calendar.Windows)
	r.Venue, r.Span = c.venue("mode1"), c.count("intp")
	c.word(c.e, "mode2", "SLOTS", "GAMES") // one and the same where nobody is ever free
	if r.Span == 0 {
		c.faults.Add(c.place(c.e, "intp"), "plan.bad_number", "text", "0", "least", 1, "most", calendar.Unlimited)
	}
	if r.Against == c.all() && r.Venue != calendar.Anywhere && r.Min == 0 && r.Max == r.Span-1 {
		r.Kind = calendar.Runs
	}
	return r
}

func (c constraint) between(kind calendar.Kind) calendar.Rule {
	return c.limited(calendar.Rule{Kind: kind, Teams: c.teams("teams1"), Against: c.teams("teams2")})
}

func (c constraint) limited(r calendar.Rule) calendar.Rule {
	r.Min, r.Max = c.count("min"), c.count("max")
	return r
}

func (c constraint) atMost(kind calendar.Kind) calendar.Rule {
	return calendar.Rule{Kind: kind, Teams: c.teams("teams"), Rounds: c.slots(), Max: c.count("intp")}
}

func (c constraint) count(name string) int { return c.number(c.e, name, calendar.Unlimited) }

func (c constraint) venue(name string) calendar.Venue {
	return []calendar.Venue{calendar.Home, calendar.Away, calendar.Anywhere}[c.word(c.e, name, "H", "A", "HA")]
}

func (c constraint) all() calendar.Set              { return calendar.Below(c.problem.Teams) }
func (c constraint) teams(name string) calendar.Set { return c.set(name, c.problem.Teams) }
func (c constraint) slots() calendar.Set            { return c.set("slots", c.problem.Rounds()) }

func (c constraint) set(name string, size int) (s calendar.Set) {
	c.items(name, func(item string) {
		s |= calendar.SetOf(c.parseNumber(item, c.place(c.e, name), size-1))
	})
	return s
}

func (c constraint) meetings() (list []calendar.Meeting) {
	place, last := c.place(c.e, "meetings"), c.problem.Teams-1
	c.items("meetings", func(item string) {
		home, away, _ := strings.Cut(item, ",")
		list = append(list, calendar.Meeting{Home: c.parseNumber(home, place, last), Away: c.parseNumber(away, place, last)})
	})
	return list
}

// items reads a list with semicolons, up to its first fault.
func (c constraint) items(name string, read func(string)) {
	text, _ := c.text(c.e, name)
	before := len(c.faults)
	for item := range strings.SplitSeq(text, ";") {
		if strings.TrimSpace(item) != "" && len(c.faults) == before {
			read(item)
		}
	}
}
