package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// AskAndWithdraw is a [Withdraw] whose effect tells all that it does to a draw, and so must
// be confirmed. That of a plain one tells only of results that cease to count.
type AskAndWithdraw struct {
	Event EventID
	Entry event.EntryID
}

func (c AskAndWithdraw) decide(d *decision) error {
	err := Withdraw{Event: c.Event, Entry: c.Entry}.decide(d)
	if err != nil || len(d.faults) > 0 || len(d.Facts) == 0 {
		return err
	}
	before, after := d.before.Event(c.Event), d.Event(c.Event)
	if !before.isDrawn(c.Entry) {
		return nil
	}
	name := before.Entry(c.Entry).Name
	d.Effect.Destroys(phrase.New("confirm.withdraw", "name", name), phrase.New("confirm.withdraw_yes"))
	opponents := before.opponents(c.Entry, (*event.Match).IsOpen)
	switch {
	case len(opponents) == 0:
	case after.isStruck(c.Entry):
		d.Effect.Add(fault.New("tournament.calls_off", "opponents", before.Names(opponents)), opponents)
	default:
		d.Effect.Add(fault.New("tournament.gives_walkovers", "opponents", before.Names(opponents)), opponents)
	}
	if before.Stages[len(before.Stages)-1].Traits().Bracket {
		d.Effect.Add(fault.New("tournament.keeps_line", "name", name), c.Entry)
	} else {
		d.Effect.Add(fault.New("tournament.plays_no_more", "name", name), c.Entry)
	}
	return nil
}

// noteStrike adds to the effect the results that an entry's withdrawal strikes out.
func (d *decision) noteStrike(id EventID, entry event.EntryID) {
	before, after := d.before.Event(id), d.Event(id)
	if len(d.faults) > 0 || !after.isStruck(entry) || before.isStruck(entry) {
		return
	}
	opponents := before.opponents(entry, func(m *event.Match) bool { return m.Stage == len(before.Stages) && isEntered(m) })
	if len(opponents) > 0 {
		d.Effect.Add(fault.New("tournament.strikes_results", "name", before.Entry(entry).Name, "opponents", before.Names(opponents)), entry, opponents)
	}
}

func (e *Event) isStruck(id event.EntryID) bool { return slices.Contains(e.struck(), id) }

// struck returns the entries whose results do not count in the table of the last stage.
func (e *Event) struck() []event.EntryID {
	stage := len(e.Stages)
	if stage == 0 || !e.Stages[stage-1].Traits().HasTable() {
		return nil
	}
	return standings.Struck(e.Event, &e.Rules.Book, stage)
}

// A NoShow is an entry that has given up a match, and still has others to play.
type NoShow struct {
	Entry  event.EntryID
	Struck bool // so none of them will count
}

// NoShows returns the entries with open matches that are struck out, or whose
// latest result is a walkover which they gave.
func (e *Event) NoShows() (found []NoShow) {
	latest := make([]*event.Match, len(e.Entries)+1)
	due := make([]bool, len(e.Entries)+1)
	for i := range e.Matches {
		m := &e.Matches[i]
		for _, id := range m.Sides {
			due[id] = due[id] || m.IsOpen()
			if !m.IsBye() && isEntered(m) && (latest[id] == nil || e.Revision(latest[id].Number).Result <= e.Revision(m.Number).Result) {
				latest[id] = m
			}
		}
	}
	struck := e.struck()
	for i := range e.Entries {
		id := e.Entries[i].ID
		m := latest[id]
		if m == nil || !due[id] || e.Entries[i].Withdrawn {
			continue
		}
		stayedAway := m.Result.Kind == event.Forfeit && m.Result.Outcomes[slices.Index(m.Sides[:], id)] == event.Loss
		if isStruck := slices.Contains(struck, id); isStruck || stayedAway {
			found = append(found, NoShow{id, isStruck})
		}
	}
	return found
}

// WalkoverStrikes reports whether a side's results would cease to count if it gave a walkover in a match.
func (e *Event) WalkoverStrikes(number int, absent event.Side) bool {
	walkover := event.Result{Kind: event.Forfeit, Outcomes: [2]event.Outcome{event.Win, event.Win}}
	walkover.Outcomes[absent] = event.Loss
	return len(e.StruckBy(number, walkover)) > 0
}

// StruckBy returns the sides that give a match up by a result, and whose results then do not count.
func (e *Event) StruckBy(number int, result event.Result) (struck []event.EntryID) {
	if e.Match(number) == nil || !slices.Contains([]event.Kind{event.Retired, event.Forfeit, event.Withdrawal}, result.Kind) {
		return nil
	}
	after := *e
	after.Event = e.Clone()
	m := after.Match(number)
	m.Result = result
	for side, id := range m.Sides {
		if m.Stage == len(e.Stages) && result.Outcomes[side] == event.Loss && after.isStruck(id) {
			struck = append(struck, id)
		}
	}
	return struck
}
