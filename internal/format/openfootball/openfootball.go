// Package openfootball reads Football.TXT, the plain text in which openfootball
// keeps its seasons:
//
//	= Sample League 2025/26
//	» Matchday 1
//	  Sat Aug/16 2025
//	    15.00  North  v South   2-1 (1-0)
//	           East   0-0  West
package openfootball

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/format/grid"
)

type shapes struct{ between, versus, day, clock, year, periods, status, aside, round, stray *regexp.Regexp }

var shape = sync.OnceValue(func() shapes {
	const (
		score   = `\d+-\d+(?: ?pen\.? \d+-\d+)?(?: ?a\.?e\.?t\.?(?: \d+-\d+)?)?(?: *\([\d, -]*\))?(?:,? \d+-\d+ ?pen\.?)?`
		weekday = `(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*[.,]? +)?`
		month   = `(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b\.?`
		day     = `\d\d?(?:st|nd|rd|th|\.)?`
		year    = `(?:18[7-9]|19\d|20\d)\d`
		inWords = `(` + month + `[/ ]` + day + `|` + day + `[/ ]` + month + `)(?:,? +(` + year + `)\]?$|,? (` + year + `))?`
		figures = `(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./](?:\d{4}|\d\d)?)`
	)
	return shapes{
		between: regexp.MustCompile(`^(\S.*?) +(` + score + `|-) +(\S.*)$`),
		versus:  regexp.MustCompile(`^(\S.*?) +vs?\.? +(\S.*?)(?: +(` + score + `))?$`),
		day:     regexp.MustCompile(`^\[?` + weekday + `(?:` + inWords + `|` + figures + `)(?:\] *|,? +|$)`),
		clock:   regexp.MustCompile(`^(\d\d?[.:]\d\d)(?: UTC\S*)? +`),
		year:    regexp.MustCompile(`\b(?:19|20)\d\d\b`),
		periods: regexp.MustCompile(`(\d+-\d+)( ?pen)?`),
		aside:   regexp.MustCompile(`^\pL[\pL .'-]*: |\d'[ ,;()\]]|\d'$`),
		round:   regexp.MustCompile(`(?i)^group.*play.?off|third.place|(?:\bround|finals?|play.?offs?|replays?)(?: *[,(:].*)?$`),
		stray:   regexp.MustCompile(`\b\d\d?-\d\d?\b|^\d\d?[.:/]\d|^\S*\d.*  `),
		status:  regexp.MustCompile(` *\[([a-z]+)\]`),
	}
})

// Is reports whether text opens with the "=" of a title, after any comments.
func Is(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' {
			return strings.HasPrefix(line, "= ")
		}
	}
	return false
}

type reader struct {
	title, round, group, date, clock string
	year, month                      int
	aside                            bool // the line before was one that goes on
}

// Read returns the matches of the named file as a sheet, and its title.
func Read(name, text string, limits grid.Limits) (g *grid.Grid, title string, err error) {
	g = &grid.Grid{File: name, Limits: limits,
		Rows: []grid.Row{{Line: 1, Cells: []string{"group", "round", "date", "time", "venue", "home", "away", "result"}}}}
	var r reader
	var faults fault.List
	number := 0
	for line := range strings.Lines(strings.NewReplacer("\u00a0", " ", "\t", " ").Replace(text)) { // as copied from a web page
		number++
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(line)
		if len(line) > 1000 || r.isAside(line) || r.heading(line) {
			continue
		}
		cells, ok := r.match(line)
		if !ok && (cells != nil || shape().periods.MatchString(line)) {
			faults.Add(fault.Place{File: name, Line: number}, "openfootball.bad_line", "text", line)
		}
		if err := g.Add(number, cells); err != nil {
			return nil, "", err
		}
	}
	return g, r.title, faults.Err()
}

// isAside recognises scorers, by their minutes, and line-ups, which open with
// "North:" and part their players with dashes as a fixture does its teams.
func (r *reader) isAside(line string) bool {
	s := shape()
	aside := (r.aside || s.aside.MatchString(line)) && !s.periods.MatchString(line) && !s.day.MatchString(line) && !s.clock.MatchString(line)
	r.aside = aside && strings.TrimRight(line, ",;-–") != line
	return aside
}

// heading takes in a line that is not a match, and reports whether it was one.
func (r *reader) heading(line string) bool {
	label := strings.TrimLeft(line, "»▪ ")
	name, _, _ := strings.Cut(label, "|")
	name = strings.TrimSpace(name)
	isRound := shape().round.MatchString(name) && !shape().versus.MatchString(name) && !shape().periods.MatchString(name)
	switch word, _, _ := strings.Cut(label, " "); {
	case strings.HasPrefix(line, "="):
		r.title = cmp.Or(r.title, strings.Trim(line, "= "))
		r.year, _ = strconv.Atoi(shape().year.FindString(r.title))
	case strings.Contains(line, "|") && (word == "Group" || word == "Matchday"): // the list of a group's teams, or of a round's days
	case word == "Group" && !isRound:
		group, round, _ := strings.Cut(strings.TrimSuffix(label, ":"), ",")
		if round != "" || !strings.Contains(r.round, "Matchday") {
			r.round = strings.TrimSpace(round)
		}
		r.group = group
	case label != line || word == "Matchday" || word == "Round" || isRound:
		r.round = name
		if !strings.Contains(name, "Matchday") {
			r.group = ""
		}
	default:
		return line == ""
	}
	return true
}

func (r *reader) match(line string) (cells []string, ok bool) {
	s := shape()
	if number, rest, ok := strings.Cut(line, ")"); ok && strings.Trim(number, "(0123456789") == "" {
		line = strings.TrimSpace(rest)
	}
	if m := s.day.FindStringSubmatch(line); m != nil {
		r.setDate(m[1]+m[4], m[2]+m[3])
		line = line[len(m[0]):]
	}
	if m := s.clock.FindStringSubmatch(line); m != nil {
		r.clock, line = m[1], line[len(m[0]):]
	}
	status := ""
	if m := s.status.FindStringSubmatch(line); m != nil {
		status, line = m[1], strings.Replace(line, m[0], "", 1)
	}
	line, venue, _ := strings.Cut(line, " @ ")
	line = strings.TrimSpace(line)
	var home, away, score string
	if m := s.versus.FindStringSubmatch(line); m != nil {
		home, away, score = m[1], m[2], m[3]
	} else if m := s.between.FindStringSubmatch(line); m != nil {
		home, score, away = m[1], m[2], m[3]
	} else {
		return nil, false
	}
	hasStray := s.stray.MatchString(home) || s.stray.MatchString(away) // a date or a score in some other form
	return []string{r.group, r.round, r.date, r.clock, venue, home, away, result(score, status)}, !hasStray
}

// setDate works out the year, which is written only where it changes, if at all.
func (r *reader) setDate(day, year string) {
	numbers, named := dates.Parts(day)
	switch whole, _, ok := dates.Parse(day, dates.DayFirst); {
	case named:
	case len(numbers) == 2:
		slices.Reverse(numbers)
	case ok:
		numbers, year = []int{whole.Month, whole.Day}, strconv.Itoa(whole.Year)
	}
	if len(numbers) != 2 {
		r.date, r.clock = day, ""
		return
	}
	month := numbers[0]
	switch stated, err := strconv.Atoi(year); {
	case err == nil:
		r.year = stated
	case r.month > 0 && month < r.month-6:
		r.year++
	case r.month > 0 && month > r.month+6: // back from a postponed match
		r.year--
	}
	r.month, r.date, r.clock = month, "", ""
	if r.year > 1 {
		r.date = fmt.Sprintf("%d-%02d-%02d", r.year, month, numbers[1])
	}
}

// result reads "4-2 pen. 3-3 a.e.t. (2-2, 2-0)": the first score that is not of
// the penalties is the last of the match.
func result(score, status string) string {
	var goals, penalties string
	for _, m := range shape().periods.FindAllStringSubmatch(score, -1) {
		if m[2] != "" {
			penalties = m[1]
		} else {
			goals = cmp.Or(goals, m[1])
		}
	}
	switch home, away, _ := strings.Cut(goals, "-"); {
	case status == "postponed":
		return status
	case status == "awarded":
		return goals + " awarded"
	case status != "" && status != "replay":
		return ""
	case penalties != "" && home == away:
		return goals + " (" + penalties + " pens)"
	}
	return goals
}
