package sport

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

//go:embed sets/*.toml goals/*.toml
var files embed.FS

// builtInSports panics on a malformed file: they are embedded, and tested.
func builtInSports() []Sport {
	var sports []Sport
	for _, folder := range [...]string{"sets", "goals"} {
		listed, _ := files.ReadDir(folder)
		for _, file := range listed {
			name := folder + "/" + file.Name()
			data, _ := files.ReadFile(name)
			sport, err := parseSport(name, data)
			if err != nil {
				panic(err)
			}
			sports = append(sports, sport)
		}
	}
	return sports
}

// parseSport reads a sport's file. The file is named after the sport, and its
// folder says how a match is scored.
func parseSport(file string, data []byte) (Sport, error) {
	folder, name, _ := strings.Cut(file, "/")
	inSets := folder == "sets"
	traits := Traits{Name: strings.TrimSuffix(name, ".toml"), Sets: inSets, Goals: !inSets, Point: "point"}
	err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(&traits)
	traits.HallMinutes = cmp.Or(traits.HallMinutes, traits.Minutes)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", file, err)
	case traits.Court == "" || traits.Minutes <= 0:
		return nil, fmt.Errorf("%s: court and minutes must be given", file)
	case inSets && traits.Set == "":
		return nil, fmt.Errorf("%s: set must be given", file)
	case inSets:
		return &setSport{traits}, nil
	case traits.WalkoverGoals <= 0 || traits.GoalsPerMatch < 1:
		return nil, fmt.Errorf("%s: walkover_goals and goals_per_match must be given", file)
	}
	return &goals{traits}, nil
}
