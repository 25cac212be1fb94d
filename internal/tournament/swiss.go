package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// SetRounds changes how many rounds a Swiss is to have.
type SetRounds struct {
	Event  EventID
	Rounds int
}

func (c SetRounds) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		switch least := max(e.LastPaired(), 1); {
		case !e.IsSwiss():
			return errNoSwiss
		case c.Rounds < least || c.Rounds > pairing.MaxRounds:
			return fault.New("tournament.rounds_between", "least", least, "most", pairing.MaxRounds).At(field("rounds"))
		case e.Stages[len(e.Stages)-1].Accelerated > 0 && c.Rounds != e.AnnouncedRounds():
			return fault.New("pairing.baku_fixed").At(field("rounds"))
		}
		after := e.Clone()
		after.Stages[len(e.Stages)-1].Rounds = c.Rounds
		d.setSwiss(e.ID, after)
		return nil
	})
}

// setSwiss records the options and the start numbers that a Swiss has after a step.
func (d *decision) setSwiss(id EventID, after *event.Event) {
	e := d.Event(id)
	stage := len(e.Stages)
	fact := swissSet{Event: id, Stage: after.Stages[stage-1], NewRounds: pairing.Announced(after, &e.Rules.Book, stage) != e.AnnouncedRounds()}
	if !slices.EqualFunc(e.Entries, after.Entries, func(a, b event.Entry) bool { return a.NumberIn(stage) == b.NumberIn(stage) }) {
		fact.StartList = pairing.Field(after, stage)
	}
	if fact.StartList != nil || !fact.Stage.Equal(e.Stages[stage-1]) {
		d.emit(fact)
	}
}

// admitToSwiss numbers late entries. They are paired from the next round on.
func (d *decision) admitToSwiss(e *Event) error {
	if err := e.checkUnderWay(); err != nil {
		return err
	}
	admitted, err := pairing.Admit(e.Event)
	if err == nil {
		d.setSwiss(e.ID, admitted.Event)
	}
	return err
}

func (e *Event) checkUnderWay() error {
	if !pairing.IsUnderWay(e.Event, &e.Rules.Book) {
		return fault.New("late.too_late")
	}
	return nil
}

// settleSwiss brings a file's Swiss to the form that the desk keeps: with its
// boards in order, and a bye for a coming round as a request, not yet a row.
func settleSwiss(e *event.Event, book *rulebook.Rulebook) {
	stage := len(e.Stages)
	paired := e.RoundsPaired(stage)
	e.Matches = slices.DeleteFunc(e.Matches, func(m event.Match) bool {
		isComing := m.Stage == stage && m.Round > paired && m.Result.Kind == event.GrantedBye
		a := event.Absence{Entry: m.Sides[event.Home], Stage: stage, Round: m.Round, Worth: m.Result.Outcomes[event.Home]}
		if isComing && absenceAt(e.Constraints.Absences, a) < 0 {
			e.Constraints.Absences = append(e.Constraints.Absences, a)
		}
		return isComing
	})
	pairing.SortBoards(e, book)
}

// importSwiss brings along a file's directions, and notes its rounds as paired.
func (d *decision) importSwiss(id EventID, given *event.Event) {
	if len(given.Stages) == 0 || !given.Stages[given.LastSwiss()-1].Traits().PairsRounds && len(given.Matches) > 0 {
		return
	}
	if fact := (constraintsImported{id, given.Constraints, len(given.Constraints.Refused) > 0}); !sameJSON(fact, constraintsImported{Event: id}) {
		d.emit(fact)
	}
	for i, stage := range given.Stages {
		if round := given.RoundsPaired(i + 1); round > 0 && stage.Traits().PairsRounds {
			d.emit(roundPaired{Event: id, Stage: i + 1, Round: round})
		}
	}
}

type swissSet struct {
	Event     EventID         `json:"event"`
	Stage     event.Stage     `json:"stage"`
	NewRounds bool            `json:"new_rounds,omitzero"` // their number is what has changed
	StartList []event.EntryID `json:"start_list,omitzero"` // the entries by start number, if that has changed
}

func (f swissSet) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		stage := len(e.Stages)
		_, err := event.ParseStage(f.Stage.String())
		if err != nil || !e.IsSwiss() || f.Stage.System != e.Stages[stage-1].System || !e.hasEntries(f.StartList) {
			return errStray
		}
		e.Stages[stage-1] = f.Stage
		if f.StartList != nil && stage == 1 {
			e.Constraints.Ranked = nil
		}
		e.SetStartList(stage, f.StartList)
		return nil
	})
}

func (f swissSet) describe(t *Tournament) phrase.Phrase {
	if !f.NewRounds {
		return phrase.Phrase{}
	}
	return t.about(f.Event, func(*Event) phrase.Phrase { return phrase.New("history.rounds_set", "rounds", f.Stage.Rounds) })
}
