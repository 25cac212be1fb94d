package tournament

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// AddExtra adds a match that no draw has made, between two who are in the draw.
type AddExtra struct {
	Event EventID
	Kind  event.Extra // a friendly, a decider or a replay
	Sides [2]event.EntryID

	// A replay is of the last match between the two that has a result.
	Round int // if it is that of another round
	// First is the result of the first playing, with the sides in the order given, if that
	// is not entered. A knockout cannot take one that is level.
	First string
}

func (c AddExtra) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		for side, id := range c.Sides {
			if !e.Lists(id) || !e.isDrawn(id) {
				return fault.New("extra.not_drawn").At(field([...]string{"home", "away"}[side]))
			}
			if e.Entry(id).Withdrawn {
				return fault.New("extra.withdrawn", "name", e.Entry(id).Name)
			}
		}
		if c.Sides[event.Home] == c.Sides[event.Away] {
			return fault.New("extra.same_side").At(field("away"))
		}
		m := event.Match{Extra: c.Kind, Stage: len(e.Stages), Sides: c.Sides}
		switch c.Kind {
		case event.Replay:
			return c.replay(d, e)
		case event.Decider:
			if err := e.placeDecider(&m); err != nil {
				return err
			}
		case event.Friendly:
		default:
			return fault.New("extra.unknown", "text", c.Kind).At(field("kind"))
		}
		d.emit(extraNoted{Event: e.ID, Kind: c.Kind, Sides: c.Sides})
		d.putExtra(e.ID, m)
		return nil
	})
}

// placeDecider finds the last table in which the two sides have finished level on points.
func (e *Event) placeDecider(m *event.Match) error {
	for stage := len(e.Stages); stage >= 1; stage-- {
		if !e.Stages[stage-1].Traits().HasTable() {
			continue
		}
		report, err := standings.Rank(e.Event, &e.Rules.Book, standings.Options{Stage: stage})
		if err != nil {
			return err
		}
		for _, table := range report.Tables {
			rows := slices.DeleteFunc(slices.Clone(table.Rows), func(row standings.Row) bool {
				return row.Rank == 0 || !slices.Contains(m.Sides[:], row.Entry)
			})
			switch {
			case len(rows) < 2:
				continue
			case !table.Finished || stage == len(e.Stages) && pairing.IsUnderWay(e.Event, &e.Rules.Book):
				return fault.New("extra.table_open")
			case rows[0].Points != rows[1].Points:
				return fault.New("extra.not_level", "names", e.Names(m.Sides[:]))
			}
			m.Stage, m.Group = stage, table.Group
			return nil
		}
	}
	return fault.New("extra.no_table", "names", e.Names(m.Sides[:]))
}

// replay sets a match's result aside, with its time and court, and opens it again.
func (c AddExtra) replay(d *decision, e *Event) error {
	m := c.replayed(e)
	if m == nil {
		return fault.New("extra.nothing_to_replay", "names", e.Names(c.Sides[:]), "round", c.Round, "first", c.First)
	}
	first := m.Annul()
	first.Rubbers = bareRubbers(m)
	if c.First != "" && len(m.Rubbers) > 0 {
		return fault.New("tie.by_rubbers").At(field("first"))
	}
	if c.First != "" {
		result, err := e.readResult(&first, c.First)
		if err == nil && !result.IsFinal() {
			err = fault.New("extra.needs_result")
		}
		if err != nil {
			return fault.Of(err)[0].At(field("first"))
		}
		first.Result = result.From(event.Side(slices.Index(c.Sides[:], m.Sides[event.Home])))
	}
	d.Effect.Destroys(phrase.New("extra.replay_question"), phrase.New("extra.replay_yes"))
	annuls := fault.New("extra.annuls", "match", e.Label(m), "round", m.Round, "result", e.Tell(m.Sides, first.Result))
	d.Effect.Add(annuls, e.resultsAmong([]event.Match{*m}), m.Number)
	d.emit(extraNoted{Event: e.ID, Kind: event.Replay, Sides: m.Sides})
	d.putExtra(e.ID, first)
	if id := (MatchID{e.ID, m.Number}); c.First != "" && !d.Hall.Call(id).Called.IsZero() {
		d.requeue(id) // a result that is cleared does so by itself
	}
	return d.rewrite(e.ID, *m, event.Match{})
}

func (c AddExtra) replayed(e *Event) *event.Match {
	var last *event.Match
	for i := range e.Matches {
		m := &e.Matches[i]
		if !m.IsBetween(c.Sides) || c.Round != 0 && m.Round != c.Round {
			continue
		}
		if c.First != "" && m.IsOpen() {
			return m
		}
		if c.First == "" && isEntered(m) && m.Result.IsFinal() {
			last = m
		}
	}
	return last
}

// rewrite gives a match of a draw the result, the time and the court of another playing.
func (d *decision) rewrite(id EventID, m, playing event.Match) error {
	if slot := (matchScheduled{id, m.Number, playing.Date, playing.Time, playing.Court}); slot != (matchScheduled{id, m.Number, m.Date, m.Time, m.Court}) {
		d.emit(slot)
	}
	if len(m.Rubbers) > 0 {
		d.copyPlaying(id, m, playing)
	} else {
		d.setResult(id, m.Number, playing.Result)
	}
	if err := d.advance(id); err != nil {
		return err
	}
	d.noteConsequences(id, m.Stage)
	return nil
}

// putExtra records an extra match. One that has no number yet gets the next.
func (d *decision) putExtra(id EventID, m event.Match) {
	e := d.Event(id)
	if len(e.Matches)+len(e.Extras) >= MaxMatches {
		d.faults.Add(fault.Place{}, "draw.too_many_matches", "most", MaxMatches)
	}
	m.Number = cmp.Or(m.Number, len(e.revisions)+1)
	m.Place = fault.Place{Line: m.Number}
	e.giveRubbers(&m, max(m.Number, len(e.revisions))+1)
	d.emit(matchesSet{Event: id, Matches: []event.Match{m}})
}

func (e *Event) hasExtra(id event.EntryID) bool {
	return slices.ContainsFunc(e.Extras, func(m event.Match) bool { return slices.Contains(m.Sides[:], id) })
}

// RemoveExtra removes an extra match. If that is an annulled one, the replay is called off,
// and the first result counts again as far as it can: a knockout takes none that is level.
type RemoveExtra struct {
	Event EventID
	Match int
}

func (c RemoveExtra) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		if m := e.Match(c.Match); m == nil || m.Extra == "" {
			return fault.Conflict.New("conflict.no_such_match")
		}
		extra := *e.Match(c.Match)
		at := slices.IndexFunc(e.Matches, func(m event.Match) bool { return m.Replays(&extra) })
		d.Effect.Destroys(phrase.New("extra.remove_question", "match", e.label(extra.Sides, "")), phrase.New("extra.remove_yes"))
		d.noteInterruption(e, &extra, d.Hall.Call(MatchID{e.ID, extra.Number}))
		d.emit(extraNoted{e.ID, extra.Extra, extra.Sides, true})
		d.emit(matchesSet{Event: e.ID, Removed: []int{extra.Number}})
		if at >= 0 {
			return d.callOffReplay(e.ID, d.Event(e.ID).Matches[at], extra)
		}
		d.Effect.Join(d.before.Event(e.ID).lossOf([]event.Match{extra}))
		d.noteConsequences(e.ID, extra.Stage)
		return nil
	})
}

func (d *decision) callOffReplay(id EventID, m, first event.Match) error {
	e := d.Event(id)
	subject := e.resultsAmong([]event.Match{first})
	first.Result = first.Result.From(event.Side(slices.Index(first.Sides[:], m.Sides[event.Home])))
	if _, won := first.Result.Winner(); !won && e.NeedsWinner(&m) {
		first.Result = event.Result{}
	}
	d.Effect.Add(fault.New("extra.counts_again", "match", e.Label(&m), "result", e.Tell(m.Sides, first.Result)), subject)
	d.Effect.Join(e.lossOf([]event.Match{m}))
	return d.rewrite(id, m, first)
}
