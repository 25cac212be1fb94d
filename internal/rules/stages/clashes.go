package stages

import (
	"maps"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// lateRounds is how many rounds at the end a Varma draw protects.
const lateRounds = 3

// Clashes reports the clubmates whom a new stage was meant to keep apart, and
// does not; or the rules that a round of a Swiss breaks once it is changed by hand.
func (d *Draw) Clashes(e *event.Event) (faults fault.List) {
	switch nowhere := (fault.Place{}); {
	case d.Round != nil:
		return d.Round.Breaches()
	case d.Step != Drawn:
	case d.Plan.System == Groups:
		for _, list := range d.Lists {
			clubs := byAffiliation(e, list.Entries)
			for _, club := range slices.Sorted(maps.Keys(clubs)) {
				if club != "" && len(clubs[club]) > 1 {
					faults.Add(nowhere, "draw.clubmates_in_group", "club", club, "group", list.Name, "names", e.Names(clubs[club]))
				}
			}
		}
	case d.Stage.System == event.RoundRobin && d.Plan.Varma:
		last := lastRound(d.Matches)
		for _, m := range d.Matches {
			if club := sharedClub(e, &m); club != "" && m.Round > last-lateRounds {
				faults.Add(nowhere, "draw.clubmates_late", "club", club, "names", e.Names(m.Sides[:]), "round", m.Round)
			}
		}
	case d.Stage.System == event.Knockout && d.Plan.SeparateClubs:
		for _, m := range d.Matches {
			if club := sharedClub(e, &m); club != "" {
				faults.Add(nowhere, "draw.clubmates_meet", "club", club, "names", e.Names(m.Sides[:]), "match", m.ID)
			}
		}
	}
	return faults
}

func sharedClub(e *event.Event, m *event.Match) string {
	if slices.Contains(m.Sides[:], event.Nobody) {
		return ""
	}
	if club := e.Entry(m.Sides[event.Home]).Affiliation(); club == e.Entry(m.Sides[event.Away]).Affiliation() {
		return club
	}
	return ""
}

func byAffiliation(e *event.Event, ids []event.EntryID) map[string][]event.EntryID {
	clubs := map[string][]event.EntryID{}
	for _, id := range ids {
		club := e.Entry(id).Affiliation()
		clubs[club] = append(clubs[club], id)
	}
	return clubs
}
