// Package sport holds all that differs from sport to sport. A [Notation] reads
// results as people type them, and writes them in one form that reads back the
// same. [Traits] say what a sport can do, so that nobody asks which sport it is.
package sport

import (
	"slices"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// A Sport is a family of results. Its unexported methods handle the score alone;
// a [Notation] adds the remarks, such as "awarded", that all sports share.
type Sport interface {
	// Traits returns what the sport can do. The caller must not change them.
	Traits() *Traits

	// Figures returns what a side has to show for a result, in the order played.
	Figures(r *event.Result, side event.Side) []Figure

	// read checks a score. The error is errUnreadable or a [fault.Fault].
	read(s statement, format badminton.Format) (event.Result, error)
	write(r event.Result) string
	// spellOut rewrites the sport's own signs, which [tidy] would lose.
	spellOut(text string, format badminton.Format) string
	shorthand(text string, format badminton.Format) string
	example(format badminton.Format) string
}

// all is the list of sports. Most are the files in sets/ and goals/.
var all = sync.OnceValue(func() []Sport {
	return append([]Sport{Chess, Goals}, builtInSports()...)
})

// Names returns the names of all sports.
func Names() []string {
	var names []string
	for _, s := range all() {
		names = append(names, s.Traits().Name)
	}
	return names
}

// Named returns the sport with a name, or a [fault.Fault] that lists the names.
func Named(name string) (Sport, error) {
	at := slices.Index(Names(), name)
	if at < 0 {
		return nil, fault.New("common.not_a_choice", "value", name, "choices", strings.Join(Names(), ", "))
	}
	return all()[at], nil
}

// Traits are a sport's words and what it can do. A field with a TOML key can be
// stated in a sport's file.
type Traits struct {
	Name  string `toml:"-"`     // stored in journals and settings, so it never changes
	Court string `toml:"court"` // the word for where a match is played: court, board, pitch or table
	Set   string `toml:"set"`   // the word for a set: set or game
	Point string `toml:"point"` // the word for what a score counts: goal, point or, in a set of tennis, game

	Goals bool `toml:"-"` // a result is one count for each side, of any size
	Sets  bool `toml:"-"` // a result is the rallies of each set, checked against a format

	ShortForm    bool `toml:"short_form"`    // a set may be written as its loser's points: 9 -8 5
	TieBreaks    bool `toml:"tie_breaks"`    // a tie-break ends a level set, and may replace the deciding one
	StraightSets bool `toml:"straight_sets"` // a match given up counts as lost in straight sets, with no games

	NoDraws       bool    `toml:"no_draws"`        // a match of goals goes on until one side leads
	WalkoverGoals int     `toml:"walkover_goals"`  // what a match that is given up counts as
	GoalsPerMatch float64 `toml:"goals_per_match"` // of both sides together, as usual

	Colours     bool `toml:"-"`             // the sides are White and Black
	HomeAndAway bool `toml:"home_and_away"` // the first side plays at its own ground
	Teams       bool `toml:"teams"`         // an entry is a team, and not its players
	Pairs       bool `toml:"pairs"`         // an entry may be two players

	Pad         bool `toml:"pad"`          // the umpire pad and the paper scoresheet can score it
	SmallGroups bool `toml:"small_groups"` // a field is split into small groups, which do not keep to rounds
	Swiss       bool `toml:"-"`            // a large field usually plays a Swiss
	ByePoints   bool `toml:"-"`            // a round sat out is written as its points, which count in any system
	Rated       bool `toml:"-"`            // players have ratings and start numbers, and a game may be unrated
	FIDE        bool `toml:"-"`            // tie-breaks go by FIDE's codes and articles, and a TRF can hold an event

	Laws badminton.Laws `toml:"laws"` // by which its pad scores

	Choices     []string `toml:"-"`            // the usual results, if they are few enough to pick from
	Minutes     int      `toml:"minutes"`      // how long a match takes in a calendar
	HallMinutes int      `toml:"hall_minutes"` // and in a day's plan, if that differs
	DrawRate    float64  `toml:"draw_rate"`    // how often equals draw, where a match can end level
}

// LowScore returns what the loser of an ordinary match of goals has at least.
func (t *Traits) LowScore() int { return max(int(t.GoalsPerMatch/2)-1, 0) }

// Court is the word for where a match is played, if no sport gives another.
const Court = "court"

// IsBWF reports whether it is played by the BWF Laws, and so has their calls and their scoresheet.
func (t *Traits) IsBWF() bool { return t.Pad && t.Laws == badminton.Laws{} }

// HasScore reports whether a result says more than who won.
func (t *Traits) HasScore() bool { return t.Goals || t.Sets }

// A Message is something that each sport says in its own words.
type Message string

// The messages of a sport.
const (
	Title          Message = "title"
	ResultForms    Message = "forms"       // follows a result that cannot be read
	HowToType      Message = "how_to_type" // stands above the form for results
	ExampleEntries Message = "entries"
)

// Code returns the code of one of the sport's messages.
func (t *Traits) Code(m Message) string { return "sport." + t.Name + "." + string(m) }

// A Figure is one number of a side's score: a set's rallies, its goals, or its
// share of a game of chess.
type Figure struct {
	Text     string
	Higher   bool   // than the other side's
	TieBreak string // its points in the set's tie-break, unless it won that
}
