package stages

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
)

// Systems returns all that a plan may ask for. The last two follow a table.
func Systems() []event.System {
	return []event.System{event.RoundRobin, Groups, event.Knockout, event.Swiss, event.McMahon, event.Series, MatchTournament, event.Scheveningen, event.Silli, event.Split, event.PlayOff}
}

// SystemsWith returns the systems that read an option of a plan, such as
// "third-place". For a word that is no such option it returns none.
func SystemsWith(option string) (systems []event.System) {
	for _, scope := range []struct{ options, systems string }{
		{"varma", "round-robin match-tournament"},
		{"groups group-size", "groups"},
		{"cycles", "round-robin match-tournament groups scheveningen split play-off"},
		{"variant no-exchange", "round-robin match-tournament groups split"},
		{"advance best", "knockout round-robin match-tournament groups match scheveningen silli"},
		{"after-round", "split knockout"},
		{"in-order", "round-robin match-tournament knockout match scheveningen silli play-off swiss mcmahon"},
		{"rounds", "swiss mcmahon"},
		{"first-colour baku", "swiss"},
		{"bar floor no-handicap", "mcmahon"},
		{"separate-clubs third-place consolation ahead", "knockout"},
		{"lower-by-table", "split"},
		{"games", "match silli play-off"},
		{"until-decided", "match"},
		{"places group mixed", "play-off"},
	} {
		if slices.Contains(strings.Fields(scope.options), option) {
			for system := range strings.FieldsSeq(scope.systems) {
				systems = append(systems, event.System(system))
			}
		}
	}
	return systems
}
