package sport

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/sport/laws"
)

//go:embed sets/*.toml
var setFiles embed.FS

// A setSport is any sport played in sets in which every rally wins a point.
// Package badminton checks the sets, since its formats fit them all.
type setSport struct{ traits Traits }

// builtInSetSports panics on a malformed file: they are embedded, and tested.
func builtInSetSports() []Sport {
	var sports []Sport
	files, _ := setFiles.ReadDir("sets")
	for _, file := range files {
		data, _ := setFiles.ReadFile("sets/" + file.Name())
		sport, err := parseSetSport(file.Name(), data)
		if err != nil {
			panic(err)
		}
		sports = append(sports, sport)
	}
	return sports
}

// parseSetSport reads the file of a sport in sets, which is named after it.
func parseSetSport(file string, data []byte) (Sport, error) {
	traits := Traits{Name: strings.TrimSuffix(file, ".toml"), Sets: true}
	err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&traits)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if traits.Court == "" || traits.Set == "" || traits.Minutes <= 0 {
		return nil, fmt.Errorf("%s: court, set and minutes must be given", file)
	}
	return &setSport{traits}, nil
}

func (s *setSport) Traits() *Traits { return &s.traits }

func (*setSport) shorthand(text string) string { return pairNumbers(text) }

func (*setSport) read(s statement, format badminton.Format) (event.Result, error) {
	sets, ok := readSets(s.score)
	if s.disqualified && len(sets) > 0 {
		s.kind = event.Retired
	}
	unplayed := s.kind == event.Forfeit || s.kind == event.Withdrawal
	both := s.losers == [2]bool{true, true}
	if !ok || unplayed && len(sets) > 0 || !s.gaveUp() && len(sets) == 0 || both && !unplayed {
		return event.Result{}, errUnreadable
	}
	r := s.givenUp()
	if both {
		return r, nil
	}
	check, counted := format.Check, sets
	if s.gaveUp() {
		winner, _ := r.Winner()
		check = format.CheckUnfinished
		counted = format.Concede(sets, badminton.Side(winner.Other()))
	}
	if err := check(sets); err != nil {
		return event.Result{}, laws.Fault(err)
	}
	for _, set := range sets {
		r.Games = append(r.Games, set)
	}
	for _, set := range counted {
		for side, outcome := range event.Outcomes(set) {
			r.Rallies[side] += set[side]
			if outcome == event.Win {
				r.Score[side]++
			}
		}
	}
	if !s.gaveUp() {
		r.Outcomes = event.Outcomes(r.Score)
	}
	return r, nil
}

// readSets reads "21-18 19-21", also with commas, semicolons or slashes
// between the sets, and with the sets won in front: "2-0 (21-18, 21-9)".
func readSets(text string) (sets []badminton.Score, ok bool) {
	summary, rest, summarised := strings.Cut(text, " (")
	if summarised {
		text = rest
	}
	var won badminton.Score
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" ,;/()", r) }) {
		set, ok := readSet(word)
		if !ok {
			return nil, false
		}
		sets = append(sets, set)
		if set[badminton.Home] > set[badminton.Away] {
			won[badminton.Home]++
		} else {
			won[badminton.Away]++
		}
	}
	return sets, !summarised || summary == won.String()
}

// readSet allows points below zero, which a handicap that is owed can leave.
func readSet(word string) (badminton.Score, bool) {
	word, homeOwes := strings.CutPrefix(word, "-")
	set, ok := readScore(strings.Replace(word, "--", "-", 1))
	if homeOwes {
		set[badminton.Home] *= -1
	}
	if strings.Contains(word, "--") {
		set[badminton.Away] *= -1
	}
	return set, ok
}

func (*setSport) write(r event.Result) string { return WriteSets(r) }

// WriteSets writes the final result of a match in any sport in sets.
func WriteSets(r event.Result) string {
	scores := make([]string, len(r.Games))
	for i, set := range r.Games {
		scores[i] = writeScore(set)
	}
	return withRemarks(r, scores...)
}

func (*setSport) Figures(r *event.Result, side event.Side) []Figure {
	list := figures(r, side, r.Games...)
	if len(r.Games) > 0 && r.Kind == event.Retired && r.Outcomes[side] == event.Loss {
		list[len(r.Games)-1] = Figure{Text: list[len(r.Games)-1].Text} // a lead at a retirement wins nothing
	}
	return list
}

// example has the home side win in the fewest sets.
func (*setSport) example(format badminton.Format) string {
	sets := make([]string, format.Games/2+1)
	if format.PlayAll {
		sets = make([]string, format.Games)
	}
	for i := range sets {
		target := format.Target
		if i == format.Games-1 {
			target = cmp.Or(format.Decider.Target, target)
		}
		margin := 3 + 3*(i%2)
		sets[i] = writeScore([2]int{target, max(target-margin, format.Start[badminton.Away], 0)})
	}
	return strings.Join(sets, " ")
}
