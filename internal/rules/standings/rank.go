package standings

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// Rank returns the standings of one stage of an event.
func Rank(e *event.Event, book *rulebook.Rulebook, opts Options) (*Report, error) {
	e, err := WithSplit(e, book.Split)
	if err != nil {
		return nil, err
	}
	stage := StageOf(e, opts)
	switch {
	case len(e.Matches) == 0:
		return nil, fault.New("standings.no_matches")
	case stage < 0 || stage > len(e.Stages):
		return nil, fault.New("standings.no_such_stage", "stage", stage, "count", len(e.Stages))
	case opts.AfterRound > 0:
		if e, err = e.AfterRound(stage, opts.AfterRound); err != nil {
			return nil, err
		}
	}
	return rankStage(e, book, stage, opts)
}

// A ranking is the making of one report.
type ranking struct {
	*Report
	book *rulebook.Rulebook
	opts Options
}

func rankStage(e *event.Event, book *rulebook.Rulebook, stage int, opts Options) (*Report, error) {
	if rounds := e.Stages[stage-1].Rounds; rounds > 0 {
		announced := *book
		announced.Rounds, book = rounds, &announced
	}
	k := &ranking{Report: &Report{Event: e, Stage: stage, Tie: book.Tie}, book: book, opts: opts}
	k.System = e.Stages[stage-1].System
	k.Inferred = e.Stages[stage-1].Basis == event.Guessed
	k.TieBreaks = book.For(k.System)
	if opts.Across > 0 {
		k.TieBreaks = book.Across()
	}
	for _, c := range slices.Concat(k.TieBreaks, opts.Show) {
		if !slices.ContainsFunc(k.Columns, func(other rulebook.Criterion) bool { return other.Code == c.Code }) {
			k.Columns = append(k.Columns, c)
		}
	}
	if err := k.check(); err != nil {
		return nil, err
	}
	switch {
	case opts.Across > 0:
		return k.Report, k.rankAcross()
	case k.Traits().CarriesTable && stage > 1:
		return k.Report, k.rankSplit()
	}
	for _, group := range e.Groups(stage) {
		k.Tables = append(k.Tables, k.rankGroup(group))
	}
	k.suggestSplit()
	return k.Report, nil
}

func (k *ranking) rankGroup(group event.Group) Table {
	staying, struck := strike(group, k.book.Unfinished)
	r := k.ranker(staying)
	table := k.table(r, r.order, 1, group)
	for _, s := range struck {
		table.Rows = append(table.Rows, Row{Entry: s.entry, Group: group.Name, Figures: slices.Repeat([]event.Points{None}, len(k.Columns))})
		table.Notes = append(table.Notes, s.note(k.Event))
	}
	return table
}

// ranker returns a tallied ranker, with the adjustments that count.
func (k *ranking) ranker(group event.Group) *Ranker {
	r := newRanker(k.Event, k.book, k.System, group)
	r.criteria = withLots(k.TieBreaks)
	r.supply(k.TieBreakValues())
	for _, a := range k.Event.AdjustmentsIn(k.Stage) {
		switch p := r.player(a.Entry); {
		case p == nil:
		case r.isOther(a.Of):
			p.twin.bonus += a.Points
		default:
			p.bonus += a.Points
		}
	}
	r.tally()
	return r
}

// TieBreakValues returns the outside facts that count in the report's stage.
func (r *Report) TieBreakValues() []event.TieBreakValue {
	return slices.DeleteFunc(slices.Clone(r.Event.TieBreakValues), func(f event.TieBreakValue) bool {
		carriedOn := f.Stage == 0 && r.Traits().CarriesTable
		return rulebook.Name(f.Code).IsStaged() && max(f.Stage, 1) != r.Stage && !carriedOn
	})
}

// table ranks some of a ranker's players, from the rank first on.
func (k *ranking) table(r *Ranker, players []*player, first int, group event.Group) Table {
	k.placeShownMeetings(r, players, first)
	r.record = &history{explain: k.opts.Explain}
	r.rank(players, first)
	k.applyPlayOffs(r, players)

	table := Table{Group: group.Name, Matches: group.Matches, Finished: finished(group.Matches), Ties: r.record.ties}
	table.origin = k.originOf(r, first)
	table.Rows = make([]Row, 0, len(group.Entries))
	for _, p := range players {
		table.Rows = append(table.Rows, k.row(r, p, group.Name))
	}
	for level := range ties(players) {
		at := level[0].rank - first
		for i := range level {
			table.Rows[at+i].Shared = true
			table.Rows[at+i].Awaits = level[i].reasons.awaits
		}
	}
	table.Notes = k.notes(r, players, table.Finished)
	return table
}

// placeShownMeetings gives a meeting that is only shown the places that it
// would give among entries level on points.
func (k *ranking) placeShownMeetings(r *Ranker, players []*player, first int) {
	tieBreaks := r.criteria
	for _, c := range k.Columns {
		if c.Is(rulebook.Meeting) && !slices.Contains(rulebook.Codes(k.TieBreaks), c.Code) {
			r.criteria, r.record = []rulebook.Criterion{c}, &history{}
			r.rank(players, first)
		}
	}
	r.criteria = tieBreaks
	for _, p := range players {
		p.reasons.decidedBy = rulebook.Criterion{}
	}
}

func (k *ranking) row(r *Ranker, p *player, group string) Row {
	row := Row{Entry: p.ID, Group: group, Rank: p.rank, Points: r.shown(p, p.points()), SortKey: r.shown(p, r.sortKey(p)), Record: p.record(), DecidedBy: p.reasons.decidedBy}
	if p.twin != nil {
		row.Secondary = r.shown(p, p.twin.points())
	}
	if k.opts.Explain {
		row.Tally = k.tally(r, p)
	}
	row.Figures = make([]event.Points, len(k.Columns))
	for i := range k.Columns {
		switch c := &k.Columns[i]; {
		case c.Is(rulebook.Meeting):
			row.Figures[i] = event.Whole(p.reasons.places[c.Code])
		case c.Is(rulebook.NeedsRatings) && r.unrated > 0:
			row.Figures[i] = None
		case c.Is(rulebook.Mean | rulebook.Outside | rulebook.Ratio):
			row.Figures[i] = r.figure(p, c)
		default:
			row.Figures[i] = r.shown(p, r.figure(p, c))
		}
	}
	return row
}

// shown returns a sum as a table prints it: per match, if so compared.
func (r *Ranker) shown(p *player, sum event.Points) event.Points {
	if r.perMatch && p.finished > 0 {
		return divide(sum, p.finished, event.Hundredth)
	}
	return sum
}

func (p *player) record() Record {
	var record Record
	outcomes := [...]*int{event.Loss: &record.Lost, event.Draw: &record.Drawn, event.Win: &record.Won}
	for _, g := range p.card {
		if !g.final || g.opponent == nil {
			continue
		}
		record.Played++
		*outcomes[g.outcome]++
		for i, side := range [...]event.Side{g.side, g.side.Other()} {
			record.GamePoints[i] += g.Result.GamePoints[side]
			record.Score[i] += g.Result.Score[side]
			record.Rallies[i] += g.Result.Rallies[side]
		}
	}
	return record
}

func finished(matches []event.Match) bool {
	return !slices.ContainsFunc(matches, func(m event.Match) bool { return m.IsOpen() })
}

func ids(players []*player) []event.EntryID {
	ids := make([]event.EntryID, len(players))
	for i, p := range players {
		ids[i] = p.ID
	}
	return ids
}

func names(players []*player) []string {
	names := make([]string, len(players))
	for i, p := range players {
		names[i] = p.Name
	}
	return names
}

func joinCodes(criteria []rulebook.Criterion) string {
	return strings.Join(rulebook.Codes(criteria), ", ")
}
