package badminton

import (
	"fmt"
	"strings"
	"time"
)

// A rule is one clause of a format's statement.
type rule struct {
	pattern string // see match
	topic   topic
	set     func(f *Format, value Score) Reason
}

func grammar() []rule {
	count := func(pattern string, t topic, set func(f *Format, n int)) rule {
		return rule{pattern, t, func(f *Format, value Score) Reason { set(f, value[0]); return "" }}
	}
	return []rule{
		count("best of N", topicGames, func(f *Format, n int) { f.Games, f.PlayAll = n, false }),
		count("all N games", topicGames, func(f *Format, n int) { f.Games, f.PlayAll = n, true }),
		{"N game", topicGames, setGames},
		{"N games", topicGames, setGames},
		count("to N", topicTarget, func(f *Format, n int) { f.Target = n }),
		count("cap N", topicSetting, func(f *Format, n int) { f.Setting, f.Cap = TwoClear, n }),
		count("no cap", topicSetting, func(f *Format, _ int) { f.Setting, f.Cap = TwoClear, 0 }),
		count("set to N", topicSetting, func(f *Format, n int) { f.Setting, f.Cap = ToCap, n }),
		count("no setting", topicSetting, func(f *Format, _ int) { f.Setting, f.Cap = NoSetting, 0 }),
		count("interval N", topicInterval, func(f *Format, n int) { f.Interval = n }),
		count("no interval", topicInterval, func(f *Format, _ int) { f.Interval = 0 }),
		count("ends N", topicEnds, func(f *Format, n int) { f.Decider.ChangeEnds = n }),
		count("no ends", topicEnds, func(f *Format, _ int) { f.Decider.ChangeEnds = 0 }),
		count("decider to N", topicDeciderTarget, func(f *Format, n int) { f.Decider.Target = n }),
		count("decider cap N", topicDeciderCap, func(f *Format, n int) { f.Decider.Cap = n }),
		count("decider interval N", topicDeciderInterval, func(f *Format, n int) { f.Decider.Interval = n }),
		{"start S", topicStart, func(f *Format, start Score) Reason { f.Start = start; return "" }},
		count("interval rest T", topicIntervalRest, func(f *Format, n int) { f.IntervalRest = time.Duration(n) * time.Second }),
		count("game rest T", topicGameRest, func(f *Format, n int) { f.GameRest = time.Duration(n) * time.Second }),
	}
}

// setGames takes a bare number of games only where "best of" and "all" come to the same.
func setGames(f *Format, value Score) Reason {
	if value[0] > 2 {
		return ErrAmbiguous
	}
	f.Games, f.PlayAll = value[0], false
	return ""
}

// String returns the format's name, or else a statement of it. [ParseFormat]
// reads either back to the same value, if the format is valid.
func (f Format) String() string {
	scratch := f
	scratch.Start = Score{}
	for _, n := range catalogue() {
		if n.format == scratch {
			return n.name + f.startClause()
		}
	}
	return strings.Join(f.clauses(), ", ") + f.startClause()
}

func (f Format) startClause() string {
	if f.Start == (Score{}) {
		return ""
	}
	return ", start " + f.Start.String()
}

func (f Format) clauses() []string {
	var clauses []string
	say := func(when bool, format string, args ...any) {
		if when {
			clauses = append(clauses, fmt.Sprintf(format, args...))
		}
	}
	say(f.PlayAll, "all %d games to %d", f.Games, f.Target)
	say(!f.PlayAll && f.Games == 1, "1 game to %d", f.Target)
	say(!f.PlayAll && f.Games == 2, "2 games to %d", f.Target)
	say(!f.PlayAll && f.Games != 1 && f.Games != 2, "best of %d to %d", f.Games, f.Target)
	say(f.Setting == NoSetting, "no setting")
	say(f.Setting == TwoClear && f.Cap == 0, "no cap")
	say(f.Setting == TwoClear && f.Cap != 0, "cap %d", f.Cap)
	say(f.Setting == ToCap, "set to %d", f.Cap)
	say(f.Interval == 0, "no interval")
	say(f.Interval != 0, "interval %d", f.Interval)

	// With its own target a decider would not inherit a cap or an interval, so a zero is spelt out.
	d := f.Decider
	say(d.Target != 0, "decider to %d", d.Target)
	say(d.Cap != 0 || d.Target != 0 && f.Cap != 0, "decider cap %d", d.Cap)
	say(d.Interval != 0 || d.Target != 0 && f.Interval != 0, "decider interval %d", d.Interval)
	say(d.ChangeEnds == 0 && f.Games%2 == 1, "no ends")
	say(d.ChangeEnds != 0, "ends %d", d.ChangeEnds)
	say(f.IntervalRest != time.Minute, "interval rest %ds", f.IntervalRest/time.Second)
	say(f.GameRest != 2*time.Minute, "game rest %ds", f.GameRest/time.Second)
	return clauses
}
