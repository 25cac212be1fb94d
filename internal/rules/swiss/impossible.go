package swiss

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/matching"
)

// impossible names the players who keep a round from being paired.
//
// An obstacle has at least two more groups than gates, so it still holds without
// one group. That with the bye, or else a largest one, is the rest of the field.
func (f *field) impossible(e *event.Event, obstacle *matching.Obstacle) error {
	bye, groups := len(f.present), obstacle.Groups
	if bye%2 == 1 && !slices.ContainsFunc(f.present, func(x *player) bool { return x.barredIn == 0 }) {
		return fault.New("dutch.impossible_bye", "round", f.Round, "names", names(e, f.present))
	}
	slices.SortStableFunc(groups, func(a, b []int) int { return len(b) - len(a) })
	rest := slices.IndexFunc(groups, func(group []int) bool { return slices.Contains(group, bye) })
	rest = max(rest, 0)
	if len(groups[rest]) > 1 || groups[rest][0] == bye {
		groups = slices.Delete(groups, rest, rest+1)
	}
	players := func(places []int) (list []*player) {
		for _, v := range slices.Sorted(slices.Values(places)) {
			if v != bye {
				list = append(list, f.present[v])
			}
		}
		return list
	}
	stuck, gates := players(slices.Concat(groups...)), players(obstacle.Gates)
	outside := phrase.New("dutch.outside.nobody")
	if len(gates) > 0 {
		outside = phrase.New("dutch.outside.only", "names", names(e, gates))
	}
	var byeNote phrase.Phrase
	if slices.Contains(obstacle.Gates, bye) {
		byeNote = phrase.New("dutch.outside.one_bye")
	} else if bye%2 == 1 {
		byeNote = phrase.New("dutch.outside.no_bye")
	}
	limits := phrase.New("dutch.limits.players")
	if f.Teams != nil {
		limits = phrase.New("dutch.limits.teams")
	}
	if len(stuck) == 1 {
		return fault.New("dutch.impossible_alone", "round", f.Round, "name", e.Entry(stuck[0].id).Name, "limits", limits, "bye", byeNote)
	}
	return fault.New("dutch.impossible", "round", f.Round, "names", names(e, stuck), "limits", limits, "outside", outside, "bye", byeNote)
}

// names lists players, and only counts those that would make the list too long to read.
func names(e *event.Event, players []*player) []phrase.Phrase {
	const most = 20
	var list []phrase.Phrase
	for i, x := range players {
		if i == most && len(players) > most+1 {
			return append(list, phrase.New("dutch.others", "more", len(players)-most))
		}
		list = append(list, phrase.New("dutch.name", "name", e.Entry(x.id).Name))
	}
	return list
}
