package link

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/knockout"
)

// A sheet is the rows of a bracket that was written by hand or elsewhere. A row
// whose id gives no node is loose.
type sheet struct {
	placed  map[string]*event.Match // by the name of its node
	opening event.Part              // that the first round is in
	width   int                     // of that round
}

// placeLoose finds nodes for the loose rows. The first round stands in bracket
// order, and a later row belongs where its two sides would meet.
func placeLoose(e *event.Event, stage int, rows []event.Match) {
	options := e.Stages[stage-1]
	s := sheet{placed: map[string]*event.Match{}, opening: knockout.OpeningOf(options)}
	var loose []*event.Match
	for i := range rows {
		if row := &rows[i]; row.Node == nil {
			loose = append(loose, row)
		} else {
			s.place(row, row.Node)
		}
	}
	slices.SortStableFunc(loose, func(a, b *event.Match) int { return cmp.Compare(a.Round, b.Round) })
	isPlain := s.opening == event.MainDraw && options.Legs < 2 && options.DownTo == 0
	if !s.hasFirstRound(loose) {
		width := countFirstRound(loose)
		first, canHalve := loose[:width], bits.OnesCount(uint(width)) == 1
		if canHalve && isPlain {
			first = inBracketOrder(first, loose[width:])
		}
		for i, row := range first {
			s.place(row, knockout.NodeAt(knockout.OpeningRound(options, event.Node{Part: s.opening, Width: width}), i))
		}
		if !canHalve {
			return // knockout.Read says how many matches are missing
		}
		loose = loose[width:]
	}
	if isPlain {
		s.placeLater(loose)
	} else {
		placeByResults(e, stage, rows, loose)
	}
}

// placeByResults gives each loose row the first free match that the results so far lead its
// two sides to. Where losers play on, or sides meet twice, their lines alone do not tell.
func placeByResults(e *event.Event, stage int, rows []event.Match, loose []*event.Match) {
	pairOf := func(a, b event.EntryID) [2]event.EntryID { return [2]event.EntryID{min(a, b), max(a, b)} }
	for left := 0; len(loose) > 0 && len(loose) != left; {
		left = len(loose)
		placed := slices.DeleteFunc(slices.Clone(rows), func(m event.Match) bool { return m.Node == nil })
		b, err := knockout.Read(e.WithStage(stage, e.Stages[stage-1], placed), stage)
		if err != nil {
			return // the same is reported of the whole sheet
		}
		free := map[[2]event.EntryID]*event.Node{}
		for _, f := range slices.Backward(b.Fixtures()) {
			pair := pairOf(f.Sides[event.Home].Entry, f.Sides[event.Away].Entry)
			if f.Row == nil && pair[0] != event.Nobody {
				free[pair] = f.Node
			}
		}
		loose = slices.DeleteFunc(loose, func(row *event.Match) bool {
			pair := pairOf(row.Sides[event.Home], row.Sides[event.Away])
			row.Node = free[pair]
			delete(free, pair)
			return row.Node != nil
		})
	}
}

func (s *sheet) place(row *event.Match, node *event.Node) {
	row.Node = node
	s.placed[node.Name] = row
	if node.Part == s.opening && node.Lower() == 0 {
		s.width = max(s.width, node.Width)
	}
}

func (s *sheet) rowAt(width, index int) *event.Match {
	return s.placed[knockout.NodeName(event.MainDraw, width, index)]
}

// hasFirstRound reports whether the first round is among the placed rows: then
// no loose row brings in an entry of its own.
func (s *sheet) hasFirstRound(loose []*event.Match) bool {
	known := map[event.EntryID]bool{event.Nobody: true}
	for _, row := range s.placed {
		known[row.Sides[event.Home]] = true
		known[row.Sides[event.Away]] = true
	}
	return s.width > 0 && !slices.ContainsFunc(loose, func(row *event.Match) bool {
		return !known[row.Sides[event.Home]] || !known[row.Sides[event.Away]]
	})
}

// countFirstRound counts the leading rows, up to the next round or the first entry that plays again.
func countFirstRound(loose []*event.Match) int {
	seen := map[event.EntryID]bool{}
	for i, row := range loose {
		home, away := row.Sides[event.Home], row.Sides[event.Away]
		if row.Round != loose[0].Round || seen[home] || seen[away] || row.Feeds[event.Home].Match != "" {
			return i
		}
		seen[home] = home != event.Nobody
		seen[away] = away != event.Nobody
	}
	return len(loose)
}

// inBracketOrder returns a first round in the order that the later rows show, as
// they must for a cup's calendar that goes by date. Where they show nothing,
// neighbours meet.
func inBracketOrder(first, later []*event.Match) []*event.Match {
	sections := slices.Collect(slices.Chunk(first, 1))
	for len(sections) > 2 {
		meets := whoMeets(sections, later)
		var joined [][]*event.Match
		for a := 1; a < len(meets); a++ {
			if meets[a] == 0 {
				b := a + 1 + slices.Index(meets[a+1:], 0)
				meets[a], meets[b] = b, a
			}
			if a < meets[a] {
				joined = append(joined, slices.Concat(sections[a-1], sections[meets[a]-1]))
			}
		}
		sections = joined
	}
	return slices.Concat(sections...)
}

// whoMeets gives for each section, counted from 1, the one that it meets in a later row, or 0.
func whoMeets(sections [][]*event.Match, later []*event.Match) []int {
	sectionOf := map[event.EntryID]int{}
	for i, section := range sections {
		for _, row := range section {
			sectionOf[row.Sides[event.Home]] = i + 1
			sectionOf[row.Sides[event.Away]] = i + 1
		}
	}
	delete(sectionOf, event.Nobody)
	meets := make([]int, len(sections)+1)
	for _, row := range later {
		a, b := sectionOf[row.Sides[event.Home]], sectionOf[row.Sides[event.Away]]
		if min(a, b) > 0 && a != b && meets[a]+meets[b] == 0 {
			meets[a], meets[b] = b, a
		}
	}
	return meets
}

// placeLater puts each row where its two sides would meet. A row between beaten
// semi-finalists is for third place.
func (s *sheet) placeLater(loose []*event.Match) {
	lineOf := map[knockout.Side]int{} // of an entry, and of the winner of a match
	for i := range s.width {
		row := s.rowAt(s.width, i)
		if row == nil {
			return
		}
		for side, taker := range knockout.SidesOf(row) {
			lineOf[taker] = 2*i + side
		}
		lineOf[awaited(event.WinnerOf, row)] = 2 * i
	}
	delete(lineOf, knockout.Side{})
	for _, row := range loose {
		sides := knockout.SidesOf(row)
		home, knownHome := lineOf[sides[event.Home]]
		away, knownAway := lineOf[sides[event.Away]]
		depth := bits.Len(uint(home ^ away)) // the round in which the two lines meet
		switch {
		case s.lostSemiFinal(sides[event.Home]) && s.lostSemiFinal(sides[event.Away]):
			s.place(row, knockout.NewNode(event.ThirdPlace, 1, 0))
		case knownHome && knownAway && depth > 0:
			s.place(row, knockout.NewNode(event.MainDraw, 2*s.width>>depth, home>>depth))
			lineOf[awaited(event.WinnerOf, row)] = home
		}
	}
}

func (s *sheet) lostSemiFinal(side knockout.Side) bool {
	for i := range 2 {
		row := s.rowAt(2, i)
		if row == nil {
			continue
		}
		winner, won := row.Result.Winner()
		if won && side.Entry == row.Sides[winner.Other()] || side == awaited(event.LoserOf, row) {
			return true
		}
	}
	return false
}

func awaited(kind event.FeedKind, row *event.Match) knockout.Side {
	return knockout.Side{Feed: event.Feed{Kind: kind, Match: row.ID}}
}
