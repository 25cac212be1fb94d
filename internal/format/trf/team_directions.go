package trf

import (
	"regexp"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

const teamSwiss = "FIDE_TEAM"

// teamSwissCode matches record 192 of a team Swiss: its colour wishes, its scores and its acceleration.
var teamSwissCode = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^` + teamSwiss + `(_TYPEA|_TYPEB)?(_MP_GP|_GP_MP|_MP|_GP)?(_BAKU)?$`)
})

// IsTeamSwiss reports whether a file has 310 records, and says that FIDE's rules pair its teams.
func IsTeamSwiss(text string) bool {
	var hasTeams, hasCode bool
	for line := range strings.Lines(text) {
		hasTeams = hasTeams || strings.HasPrefix(line, "310 ")
		if code, ok := strings.CutPrefix(line, "192 "); ok {
			hasCode = strings.HasPrefix(strings.ToUpper(strings.TrimSpace(code)), teamSwiss)
		}
	}
	return hasTeams && hasCode
}

// directTeams reads the directions for pairing. As for players, what is wrong with them stops only a pairing.
func (t *teamReader) directTeams() {
	t.readTeamType()
	for _, rec := range t.people.directions {
		switch kind := rec.field(1, 3); kind {
		case "152", "XXC":
			t.readColour(rec, kind)
		case "192", "250", "260", "310": // read below, or already
		default: // such as XXZ, whose numbers are players'
			t.faults.Add(rec.place, "trf.unsupported", "text", kind)
		}
	}
	for _, rec := range t.records["260"] {
		t.readSeparation(rec, "260")
	}
	for _, rec := range t.records["250"] {
		t.readAcceleration(rec)
		t.Event.Stages[0].Accelerated = 0 // the file spells its acceleration out
	}
	t.Event.Constraints.Refused, t.faults = t.faults, nil
}

// readTeamType reads how record 192 wants the teams paired, and refuses any system but C.04.6.
func (t *teamReader) readTeamType() {
	rec, code := t.last("192")
	if code == "" {
		return
	}
	parts := teamSwissCode().FindStringSubmatch(code)
	if parts == nil {
		t.faults.Add(rec.place, "trf.other_team_system", "text", rec.rest(4))
		return
	}
	wishes, scores, baku := parts[1], parts[2], parts[3]
	if wishes == "_TYPEB" {
		t.state(rec, "colour-wishes", string(rulebook.TypeB))
	} else if wishes == "" && scores != "" { // the bare code means type A
		t.state(rec, "colour-wishes", string(rulebook.NoWishes))
	}
	if scores == "_MP" || scores == "_GP" {
		t.state(rec, "secondary-score", string(rulebook.Unused))
	}
	if baku != "" {
		t.accelerate()
	}
}

// teamType returns the code of a team Swiss for record 192.
func teamType(book *rulebook.Rulebook, stage event.Stage) string {
	code := teamSwiss + map[rulebook.ColourWishes]string{"": "_TYPEA", rulebook.TypeA: "_TYPEA", rulebook.TypeB: "_TYPEB"}[book.Tie.ColourWishes]
	primary, secondary := "_MP", "_GP"
	if book.RankBy == rulebook.ByGamePoints {
		primary, secondary = secondary, primary
	}
	code += primary
	if book.Tie.SecondaryScore != rulebook.Unused {
		code += secondary
	}
	if stage.Accelerated > 0 {
		code += "_BAKU"
	}
	return code
}
