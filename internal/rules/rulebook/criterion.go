package rulebook

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// A Criterion is one step of an order of tie-breaks. Make one with [Parse] or
// [Plain].
type Criterion struct {
	Code    string // as it was typed, such as "bh/c1"
	Name    Name
	Figures []Criterion // what a mini-league compares, or what follows an extended direct encounter

	Score event.TeamScore // :MP, :GP: which of a team's scores it counts, if not the primary

	CutLow, CutHigh int  // /C1, /M1: how many of the least and the most significant items are dropped
	Shift           int  // /L+1: the half points by which Koya's threshold moves
	CutBye          bool // /B: a low cut takes the allocated bye, as at the Olympiad
	Forfeits        bool // /P: forfeits count as games
	Fore            bool // /F: on Fore Buchholz
	OnlyTwo         bool // /TWO: only between exactly two entries
	OnlyMany        bool // /MANY: only among three or more
	OnlyLast        bool // /LAST: only the latest match of each pair counts

	traits Trait
}

// Plain returns the criterion of a name, with no modifiers.
func Plain(name Name) Criterion {
	d, _ := name.definition()
	c := Criterion{Code: string(name), Name: name, Score: teamScores[name], traits: d.traits}
	for _, next := range chains[name] {
		step := Plain(next)
		step.traits |= Meeting
		c.Figures = append(c.Figures, step)
	}
	return c
}

// Is reports whether c has any of the given traits.
func (c *Criterion) Is(traits Trait) bool { return c.traits&traits != 0 }

// Codes returns the codes of criteria.
func Codes(criteria []Criterion) []string {
	codes := make([]string, len(criteria))
	for i := range criteria {
		codes[i] = criteria[i].Code
	}
	return codes
}

// MaxCriteria bounds a list, and the figures of a mini-league.
const MaxCriteria = 64

// Parse reads a list such as "BH/C1, SB" or "H2H(PTS,GD)/TWO, GD, LOTS". Commas
// or spaces separate, and case does not matter. "none" is the empty list.
func Parse(list string) ([]Criterion, error) {
	criteria := []Criterion{}
	if strings.EqualFold(strings.TrimSpace(list), "none") {
		return criteria, nil
	}
	depth := 0
	codes := strings.FieldsFunc(list, func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		return depth == 0 && (r == ',' || r == ';' || unicode.IsSpace(r))
	})
	if len(codes) > MaxCriteria {
		return nil, fault.New("rulebook.too_many_criteria", "most", MaxCriteria)
	}
	var faults fault.List
	for _, code := range codes {
		c, err := parseCriterion(code)
		faults.Take(fault.Place{}, err)
		criteria = append(criteria, c)
	}
	return criteria, faults.Err()
}

func parseCriterion(code string) (Criterion, error) {
	head, figures := strings.ToUpper(code), ""
	if name, rest, ok := strings.Cut(head, "("); ok {
		figures, rest, ok = strings.Cut(rest, ")")
		if !ok || Name(name) != MiniLeague || strings.Contains(figures, "(") {
			return Criterion{}, fault.New("rulebook.bad_mini_league", "code", code)
		}
		head = name + rest
	}
	head, score := cutTeamScore(head)
	// The handbook writes BH-C1 where its list of codes has BH/C1.
	parts := strings.Split(strings.NewReplacer("-C", "/C", "-M", "/M").Replace(head), "/")
	name, ok := aliases[parts[0]]
	if !ok {
		name = Name(parts[0])
	}
	d, ok := name.definition()
	if !ok {
		return Criterion{}, fault.New("rulebook.unknown_criterion", "code", code, "known", strings.Join(Known(), " "))
	}
	c := Plain(name)
	c.Code = code
	if score != "" {
		if name != Points && (d.article == "" || c.Is(NeedsTeams)) {
			return c, fault.New("rulebook.bad_modifier", "name", name, "modifier", score, "taken", d.examples())
		}
		c.Score = score
		c.traits |= NeedsTeams
	}
	for _, modifier := range parts[1:] {
		if kind, ok := c.modify(modifier); !ok || !slices.Contains(strings.Fields(d.modifiers), kind) {
			return c, fault.New("rulebook.bad_modifier", "name", name, "modifier", modifier, "taken", d.examples())
		}
	}
	if name == MiniLeague {
		return c, c.setFigures(figures)
	}
	return c, nil
}

// cutTeamScore takes ":MP" or ":GP" out of a code.
func cutTeamScore(code string) (string, event.TeamScore) {
	for _, score := range [...]event.TeamScore{event.MatchPoints, event.GamePoints} {
		if before, after, found := strings.Cut(code, ":"+string(score)); found {
			return before + after, score
		}
	}
	return code, ""
}

// modify applies a modifier and returns its kind.
func (c *Criterion) modify(modifier string) (kind string, ok bool) {
	digits := strings.TrimLeftFunc(modifier, unicode.IsLetter)
	kind = strings.TrimSuffix(modifier, digits)
	n, err := strconv.ParseInt(digits, 10, 8)
	switch kind {
	case "C":
		c.CutLow = int(n)
		return kind, err == nil && n > 0
	case "M":
		c.CutLow, c.CutHigh = int(n), int(n)
		return kind, err == nil && n > 0
	case "L":
		c.Shift = int(n)
		// FIDE's checker reads KS/L60 as a percentage. Only a small number is surely half points.
		return kind, err == nil && (n < 10 || digits[0] == '+')
	case "B":
		c.CutBye = true
	case "P":
		c.Forfeits = true
	case "F":
		c.Fore = true
		c.traits |= NeedsRounds
	case "R":
		c.traits ^= LowerFirst
	case "TWO":
		c.OnlyTwo = true
	case "MANY":
		c.OnlyMany = true
	case "LAST":
		c.OnlyLast = true
	}
	return kind, digits == ""
}

func (c *Criterion) setFigures(list string) (err error) {
	if list == "" {
		list = string(Points)
	}
	if c.Figures, err = Parse(list); err != nil {
		return err
	}
	if len(c.Figures) == 0 || slices.ContainsFunc(c.Figures, func(f Criterion) bool { return !f.Is(PerMatchSum | Ratio) }) {
		return fault.New("rulebook.bad_mini_league", "code", c.Code)
	}
	for _, figure := range c.Figures {
		c.traits |= figure.traits & (NeedsColours | NeedsScores | NeedsRallies | NeedsTeams | Ratio)
	}
	if c.OnlyLast && c.Is(NeedsScores|NeedsRallies) {
		return fault.New("rulebook.last_with_scores", "code", c.Code)
	}
	return nil
}

// examples shows the modifiers that a criterion takes.
func (d definition) examples() string {
	return strings.NewReplacer(
		"MANY", "/MANY", "LAST", "/LAST", "TWO", "/TWO", "C", "/C1 /C2", "M", "/M1 /M2", "L", "/L+1 /L-1", "P", "/P", "F", "/F", "R", "/R", "B", "/B",
	).Replace(d.modifiers)
}

// Known returns the codes of all criteria, in alphabetical order.
func Known() []string {
	var codes []string
	for _, name := range slices.Sorted(maps.Keys(definitions)) {
		codes = append(codes, string(name))
	}
	return codes
}

// MarshalText gives the criterion's code.
func (c Criterion) MarshalText() ([]byte, error) { return []byte(c.Code), nil }

// UnmarshalText reads one code.
func (c *Criterion) UnmarshalText(text []byte) (err error) {
	*c, err = parseCriterion(string(text))
	return err
}
