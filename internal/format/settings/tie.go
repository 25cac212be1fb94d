package settings

import (
	"embed"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// teamFiles holds the formats of ties, and what each family of rulebooks changes for teams.
//
//go:embed ties teams
var teamFiles embed.FS

// TieNames returns the names of the built-in formats of a tie.
func TieNames() []string {
	return []string{
		"olympiad", "thomas-cup", "uber-cup", "sudirman-cup", "three-pairs", "four-players", "corbillon", "swaythling", "olympic",
	}
}

// HasTie reports whether some lines make an event one of teams.
func HasTie(lines []Line) bool {
	return slices.ContainsFunc(lines, func(l Line) bool { return slices.Contains([]string{"tie", "boards", "rubbers"}, fold(l.Key)) })
}

// withTeams lays two more layers over the built-in rulebook, the first of the stack: what it
// changes for teams, and the format that is named last. That format replaces the rubbers of the layers beneath its name.
func withTeams(stack [][]Line) [][]Line {
	family, format := "", ""
	replaced := func(l Line) bool { return slices.Contains([]string{"boards", "rubbers", "colours"}, fold(l.Key)) }
	for at, layer := range stack {
		for _, line := range layer {
			key, value := fold(line.Key), fold(line.Value)
			if key == "rules" && slices.Contains(Names(), value) {
				family = Family(value)
			}
			if key != "tie" {
				continue
			}
			format = value
			for below := range at {
				stack[below] = slices.DeleteFunc(slices.Clone(stack[below]), replaced)
			}
		}
	}
	forTeams := teamFile("teams/" + strings.TrimSuffix(family, "-7"))
	if family != "" && forTeams == nil {
		forTeams = teamFile("teams/other")
	}
	return slices.Insert(stack, 1, forTeams, teamFile("ties/"+format))
}

// teamFile returns the lines of a built-in file, or nil if there is none.
func teamFile(name string) []Line {
	data, _ := teamFiles.ReadFile(name + ".rules")
	lines, _ := Parse(name, string(data))
	return lines
}

// tie returns the format that the keys of a tie change.
func (s *Settings) tie() *rulebook.TieFormat {
	if s.Book.Tie == nil {
		s.Book.Tie = &rulebook.TieFormat{
			Order: rulebook.FreeOrder, Stop: rulebook.StopNever,
			Points: rulebook.Scale{Win: event.One, Draw: event.Half, ForfeitWin: event.One},
		}
	}
	return s.Book.Tie
}

func tieKeys() []Key {
	const most = rulebook.MaxRubbers
	return []Key{
		{Name: "tie", Choices: TieNames(), set: setTie},
		{Name: "boards", set: setBoards},
		{Name: "rubbers", set: setRubbers},
		{Name: "colours", set: setColours},
		number("max-singles", most, func(s *Settings) *int { return &s.tie().MaxSingles }),
		number("max-doubles", most, func(s *Settings) *int { return &s.tie().MaxDoubles }),
		number("max-rubbers", most, func(s *Settings) *int { return &s.tie().MaxRubbers }),
		word("line-up", func(s *Settings) *rulebook.Order { return &s.tie().Order }, rulebook.FreeOrder, rulebook.SquadOrder),
		word("stop", func(s *Settings) *rulebook.Stop { return &s.tie().Stop }, rulebook.StopNever, rulebook.StopInKnockouts, rulebook.StopAlways),
		number("at-once", most, func(s *Settings) *int { return &s.tie().AtOnce }),
		pointsKey("game-points", "1-0.5-0", func(s *Settings, p []event.Points) {
			s.tie().Points = rulebook.Scale{Win: p[0], Draw: p[1], Loss: p[2], ForfeitWin: p[0]}
		}),
		pointsKey("bye-game-points", "2", func(s *Settings, p []event.Points) { s.tie().Bye = &p[0] }),
		pointsKey("per-game-point", "1", func(s *Settings, p []event.Points) { s.tie().PerGamePoint = p[0] }),
	}
}

func setTie(s *Settings, l Line) error {
	s.tie().Name = fold(l.Value)
	return oneOf(l, TieNames())
}

// setBoards makes a tie of singles in the squad's order.
func setBoards(s *Settings, l Line) error {
	count, err := rubberCount(l)
	tie := s.tie()
	tie.Order, tie.Rubbers = rulebook.SquadOrder, s.numberedRubbers(count)
	for i := range tie.Rubbers {
		tie.Rubbers[i].Positions = [2][]int{{i + 1}, {i + 1}}
	}
	return err
}

func rubberCount(l Line) (int, error) {
	count, err := strconv.Atoi(l.Value)
	if err != nil || count < 1 || count > rulebook.MaxRubbers {
		return 0, fault.New("settings.bad_number", "value", l.Value, "most", rulebook.MaxRubbers)
	}
	return count, nil
}

// numberedRubbers returns rubbers 1, 2, ..., in which any colours alternate.
func (s *Settings) numberedRubbers(count int) []rulebook.Rubber {
	rubbers := make([]rulebook.Rubber, count)
	for i := range rubbers {
		rubbers[i].Name = strconv.Itoa(i + 1)
		rubbers[i].Reversed = i%2 == 1 && s.Book.Notation.Traits().Colours
	}
	return rubbers
}

// setRubbers reads a count, or a list such as "A v X, D: ?? v ?? mixed".
func setRubbers(s *Settings, l Line) error {
	if strings.Trim(l.Value, "0123456789") == "" {
		count, err := rubberCount(l)
		s.tie().Rubbers = s.numberedRubbers(count)
		return err
	}
	texts := strings.Split(l.Value, ",")
	if len(texts) > rulebook.MaxRubbers {
		return fault.New("teams.too_many_rubbers", "most", rulebook.MaxRubbers)
	}
	rubbers := s.numberedRubbers(len(texts))
	for i, text := range texts {
		if !readRubber(&rubbers[i], text) {
			return fault.New("teams.bad_rubber", "text", strings.TrimSpace(text))
		}
		name := rubbers[i].Name
		if slices.ContainsFunc(rubbers[:i], func(r rulebook.Rubber) bool { return strings.EqualFold(r.Name, name) }) {
			return fault.New("teams.rubber_named_twice", "rubber", name)
		}
	}
	s.tie().Rubbers = rubbers
	return nil
}

// readRubber reads "[NAME:] HOME v AWAY [men|women|mixed]", or "NAME:" for a rubber that anybody may play.
func readRubber(rubber *rulebook.Rubber, text string) bool {
	if name, rest, isNamed := strings.Cut(text, ":"); isNamed {
		rubber.Name, text = event.CleanText(strings.TrimSpace(name)), rest
		if strings.TrimSpace(rest) == "" {
			return rubber.Name != ""
		}
	}
	words := strings.Fields(strings.ToLower(text))
	if len(words) == 4 {
		rubber.Sex, words = rulebook.Sex(words[3]), words[:3]
	}
	if len(words) != 3 || words[1] != "v" || rubber.Name == "" {
		return false
	}
	home, away := readPositions(words[0]), readPositions(words[2])
	rubber.Positions = [2][]int{home, away}
	fitsSex := slices.Contains([]rulebook.Sex{"", rulebook.Men, rulebook.Women}, rubber.Sex) || rubber.Sex == rulebook.Mixed && len(home) == 2
	return len(home) > 0 && len(home) == len(away) && fitsSex
}

// readPositions reads one or two players, each a letter or "?". It returns nil for anything else.
func readPositions(word string) []int {
	var positions []int
	for _, letter := range word {
		position := int(letter-'a') + 1
		switch {
		case len(positions) == 2:
			return nil
		case letter == '?':
			position = rulebook.Anybody
		case letter < 'a' || letter > 'z' || slices.Contains(positions, position):
			return nil
		}
		positions = append(positions, position)
	}
	slices.Sort(positions)
	return positions
}

// setColours reads the home team's colour on each board, such as "WBBW".
func setColours(s *Settings, l Line) error {
	rubbers := s.tie().Rubbers
	letters := strings.ToUpper(strings.ReplaceAll(l.Value, " ", ""))
	if len(letters) != len(rubbers) || strings.Trim(letters, "WB") != "" {
		return fault.New("teams.bad_colours", "value", l.Value, "boards", len(rubbers))
	}
	for i := range rubbers {
		rubbers[i].Reversed = letters[i] == 'B'
	}
	return nil
}
