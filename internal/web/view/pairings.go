package view

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// byParameter says that pairings are listed by name.
const byParameter = "by"

// A PairingList is a round of a Swiss as it hangs on the wall.
type PairingList struct {
	Round  int
	Title  phrase.Phrase
	Boards []Board // the games, and then those who have none
	Seats  []Seat  // by name
}

// A Board is a row of a round.
type Board struct {
	Number int // 0 if there is no opponent
	*event.Match
	Scores [2]event.Points // before the round
}

// A Seat is one side of a board.
type Seat struct {
	Board
	Side event.Side
}

// Reasons explain an entry's pairing in a round. Nil offers none.
type Reasons func(round int, id event.EntryID) []phrase.Phrase

// HasPairings reports whether the stage is a Swiss with a round paired.
func (s *Stage) HasPairings() bool {
	return s.Traits().PairsRounds && s.LatestRound() > 0
}

// LatestRound returns the last round that has a game.
func (s *Stage) LatestRound() int {
	for _, round := range slices.Backward(s.Rounds) {
		if slices.ContainsFunc(round.Matches, func(m event.Match) bool { return !m.IsBye() }) {
			return round.Number
		}
	}
	return 0
}

// PairingList returns a round, which must be from 1 to the latest.
func (s *Stage) PairingList(round int) *PairingList {
	type key struct{ round int }
	list, _ := keep(s, key{round}, func() (*PairingList, error) {
		e, book := s.event.Event, &s.event.Rules.Book
		list, scores := &PairingList{Round: round, Title: pairing.Title(e, book, s.Number, round)}, pairing.Scores(e, book, s.Number, round)
		for i, m := range pairing.RowsOf(e, s.Number, round) {
			b := Board{i + 1, m, [2]event.Points{scores[m.Sides[event.Home]], scores[m.Sides[event.Away]]}}
			if m.IsBye() {
				b.Number = 0
			}
			list.Boards = append(list.Boards, b)
		}
		list.Seats = s.seats(list.Boards)
		return list, nil
	})
	return list
}

func (s *Stage) seats(boards []Board) (seats []Seat) {
	for _, b := range boards {
		for side, id := range b.Sides {
			if id != event.Nobody {
				seats = append(seats, Seat{b, event.Side(side)})
			}
		}
	}
	collator := collate.New(language.Thai, collate.Numeric, collate.IgnoreCase)
	slices.SortFunc(seats, func(a, b Seat) int {
		return collator.CompareString(s.event.Entry(a.Sides[a.Side]).Name, s.event.Entry(b.Sides[b.Side]).Name)
	})
	return seats
}

// BoardOf returns the number of the board on which a game of a Swiss is played, or 0.
func (e *Event) BoardOf(m *event.Match) int {
	if s := e.Stages[m.Stage-1]; s.HasPairings() && m.Round > 0 && m.Extra == "" {
		for _, b := range s.PairingList(m.Round).Boards {
			if b.Sides == m.Sides {
				return b.Number
			}
		}
	}
	return 0
}

// WhyPaired is the query that opens an entry's pairing in a round.
func WhyPaired(stage, round int, id event.EntryID) string {
	return RoundQuery(stage, round) + "&" + whyParameter + "=" + strconv.Itoa(int(id)) + "#" + seatAnchor(id)
}

// RoundQuery is the query that opens a round's pairings.
func RoundQuery(stage, round int) string {
	return "?stage=" + strconv.Itoa(stage) + "&" + roundParameter + "=" + strconv.Itoa(round)
}

func seatAnchor(id event.EntryID) string { return "seat-" + strconv.Itoa(int(id)) }

// chosenRound returns the round that the address names, or the latest.
func (s *Stage) chosenRound(ctx context.Context) int {
	if round := chosenNumber(ctx, roundParameter); round >= 1 && round <= s.LatestRound() {
		return round
	}
	return s.LatestRound()
}

func (s *Stage) roundLinks(ctx context.Context, current int) (links []ui.Link) {
	for _, round := range s.Rounds {
		if number := strconv.Itoa(round.Number); round.Number <= s.LatestRound() {
			links = append(links, ui.Link{Text: number, Href: Choose(ctx, roundParameter, number), Current: round.Number == current})
		}
	}
	return links
}

func orderLinks(ctx context.Context) []ui.Link {
	byName := chosen(ctx, byParameter) == "name"
	return []ui.Link{
		{Text: ui.Say(ctx, "pairings.by_board"), Href: Choose(ctx, byParameter, ""), Current: !byName},
		{Text: ui.Say(ctx, "pairings.by_name"), Href: Choose(ctx, byParameter, "name"), Current: byName},
	}
}

// opened returns the entry of some whose reasons the address asks for, if any.
func (why Reasons) opened(ctx context.Context, ids ...event.EntryID) event.EntryID {
	if why == nil {
		return event.Nobody
	}
	if id := event.EntryID(chosenNumber(ctx, whyParameter)); slices.Contains(ids, id) {
		return id
	}
	return event.Nobody
}

// toggle is the address that opens an entry's reasons, or closes them.
func (why Reasons) toggle(ctx context.Context, round int, id event.EntryID) string {
	entry := strconv.Itoa(int(id))
	if why.opened(ctx, id) == id {
		entry = ""
	}
	return Choose(ctx, roundParameter, strconv.Itoa(round), whyParameter, entry) + "#" + seatAnchor(id)
}

// SideTitle heads the column of a side.
func (s *Stage) SideTitle(ctx context.Context, side event.Side) string {
	if s.event.Sport().Traits().Colours {
		return ui.Say(ctx, "pairing.column."+string(event.Colours[side]))
	}
	return ui.Say(ctx, "pairing.column."+[...]string{"home", "away"}[side])
}

// takings gives what some sides of a board took from it, or nothing before its result.
func (s *Stage) takings(b Board, sides ...event.Side) string {
	if !b.Result.IsFinal() || b.IsBye() {
		return ""
	}
	texts := make([]string, len(sides))
	for i, side := range sides {
		texts[i] = strconv.Itoa(b.Result.Score[side])
		if b.Result.OfTie || !s.event.Sport().Traits().HasScore() {
			texts[i] = s.event.Figures(&b.Result, side)[0].Text
		}
	}
	return strings.Join(texts, "\u2009:\u2009")
}

// ownTakings is a board's result for one side. In chess its point says all.
func (s *Stage) ownTakings(seat Seat) string {
	if !s.event.Sport().Traits().HasScore() {
		return s.takings(seat.Board, seat.Side)
	}
	return s.takings(seat.Board, seat.Side, seat.Side.Other())
}

// Strength gives what stands beside a name: the grade in a McMahon, else the rating.
func (s *Stage) Strength(id event.EntryID) string {
	switch entry := s.event.Entry(id); {
	case s.Traits().Graded:
		return entry.Grade.String()
	case entry.Rating > 0:
		return strconv.Itoa(entry.Rating)
	}
	return ""
}
