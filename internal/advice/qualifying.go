package advice

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/bracket"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
)

// withQualifying fills a main draw that has no byes, and gives a quarter of its lines to qualifiers.
// A field that fills a bracket by itself needs none.
func withQualifying(entries int) (Option, bool) {
	const minMainDraw = 16
	lines := knockout.Size(entries) / 2
	if lines < minMainDraw || entries == 2*lines {
		return Option{}, false
	}
	qualifiers := lines / 4
	direct := lines - qualifiers
	var rounds []int
	for left := entries - direct; left > qualifiers; left = knockout.Size(left) / 2 {
		rounds = append(rounds, left-knockout.Size(left)/2)
	}
	o := knockoutOf(lines)
	o.Name = phrase.New("advice.qualifying", "lines", lines)
	o.Plans = append([]system.Plan{o.Plan().With(bracket.Qualifiers, qualifiers).With(system.Direct, direct)}, o.Plans...)
	o.Rounds = append(rounds, o.Rounds...)
	o.Most, o.Rare = len(o.Rounds), true
	return o, true
}

// afterBracket returns what may follow a bracket. Only a qualifying draw calls for another stage.
func afterBracket(e *event.Event, stage int) []NextStage {
	qualifiers := e.Stages[stage-1].Qualifiers
	if qualifiers > 0 {
		return []NextStage{mainDraw(e, stage, qualifiers, system.Plan{System: bracket.Name})}
	}
	const semiFinalists = 4
	b, err := knockout.Read(e, stage)
	if err != nil || !b.IsFinished() || len(b.Places()) < semiFinalists {
		return nil
	}
	plan := system.Plan{System: roundrobin.Name}.With(system.Advance, semiFinalists)
	return []NextStage{{Name: phrase.New("sequel.after_bracket", "count", semiFinalists), Plan: plan}}
}

// mainDraw is the knockout in which a stage's qualifiers join those who have skipped it.
func mainDraw(e *event.Event, stage, qualifiers int, plan system.Plan) NextStage {
	direct := len(e.DirectEntries(stage))
	name := phrase.New("sequel.main_draw", "count", direct+qualifiers, "direct", direct, "qualifiers", qualifiers)
	return NextStage{Name: name, Plan: plan, Due: true}
}
