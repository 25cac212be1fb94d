package event

import (
	"fmt"
	"strconv"
	"strings"
)

// A Grade is a Go player's strength: 3 is 3 dan, and -4 is 4 kyu. The zero value
// is unknown.
type Grade int

// The ends of the scale.
const (
	LowestGrade  Grade = -50
	HighestGrade Grade = 9
)

// ParseGrade reads "3d", "3 dan", "4k" or "4 kyu". A professional counts as 9 dan.
func ParseGrade(text string) (Grade, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	unit := strings.TrimLeft(text, "0123456789")
	n, err := strconv.ParseInt(strings.TrimSuffix(text, unit), 10, 8)
	grade := Grade(n)
	switch strings.Trim(unit, " -.") {
	case "d", "dan", "ดั้ง":
	case "k", "kyu", "คิว":
		grade = -grade
	case "p", "pro":
		grade = max(grade, HighestGrade)
	default:
		return 0, false
	}
	if err != nil || n == 0 || grade < LowestGrade || grade > HighestGrade {
		return 0, false
	}
	return grade, true
}

// Steps returns how many grades g lies above 1 dan: -1 for 1 kyu.
func (g Grade) Steps() int {
	if g > 0 {
		return int(g) - 1
	}
	return int(g)
}

// String gives "3d" or "4k", or nothing if g is unknown.
func (g Grade) String() string {
	switch {
	case g > 0:
		return strconv.Itoa(int(g)) + "d"
	case g < 0:
		return strconv.Itoa(int(-g)) + "k"
	}
	return ""
}

// MarshalText is [Grade.String].
func (g Grade) MarshalText() ([]byte, error) { return []byte(g.String()), nil }

// UnmarshalText reads what [Grade.String] writes.
func (g *Grade) UnmarshalText(text []byte) error {
	var ok bool
	*g, ok = ParseGrade(string(text))
	if !ok && len(text) > 0 {
		return fmt.Errorf("%q is not a grade such as 3d or 4k", text)
	}
	return nil
}
