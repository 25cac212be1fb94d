package swiss

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// The limits of an event.
const (
	MaxPlayers = 10_000
	maxTurns   = 1_000_000 // players times rounds
)

// A field is the players of a stage before a round.
type field struct {
	Options           // with the round, stage and scale filled in
	all     []player  // by pairing number
	byID    []*player // nil for entries that are not in the stage
	present []*player // by rank
}

func (o *Options) field(e *event.Event) []event.EntryID {
	if o.Field != nil {
		return o.Field
	}
	ids := make([]event.EntryID, len(e.Entries))
	for i := range ids {
		ids[i] = event.EntryID(i + 1)
	}
	// Less one and unsigned, a missing number comes last.
	slices.SortStableFunc(ids, func(a, b event.EntryID) int { return cmp.Compare(uint(e.Entry(a).Number-1), uint(e.Entry(b).Number-1)) })
	return ids
}

func readField(e *event.Event, o Options) (*field, error) {
	o.Stage, o.Scale, o.Field = max(o.Stage, 1), orUsual(o.Scale), o.field(e)
	latest := 0
	for i := range e.Matches {
		if m := &e.Matches[i]; m.Stage == o.Stage && isPaired(m) {
			latest = max(latest, m.Round)
		}
	}
	if o.Round < 1 {
		o.Round = latest + 1
	}
	n := len(o.Field)
	switch {
	case o.Rounds > 0 && o.Round > o.Rounds:
		return nil, fault.New("dutch.past_last_round", "round", o.Round, "count", o.Rounds)
	case o.Round > latest+1:
		return nil, fault.New("dutch.round_skipped", "round", o.Round, "next", latest+1)
	case n > MaxPlayers || o.Round > maxTurns/max(n, 1):
		return nil, fault.New("dutch.too_large", "players", MaxPlayers, "turns", maxTurns)
	}
	f := &field{Options: o, all: make([]player, n), byID: make([]*player, len(e.Entries)+1)}
	words, past := (n+63)/64, o.Round-1
	bits, turns, colours := make([]uint64, n*words), make([]turn, n*o.Round), make([]event.Side, n*past)
	for i, id := range o.Field {
		f.all[i] = player{
			id: id, number: i, absent: e.Entry(id).Withdrawn,
			avoids: bits[i*words:][:words], turns: turns[i*o.Round:][:o.Round], colours: colours[i*past:][:0:past],
		}
		f.byID[id] = &f.all[i]
	}
	if err := f.readMatches(e); err != nil {
		return nil, err
	}
	for _, x := range f.among(o.Absent) {
		x.absent = true
	}
	f.keepApart()
	f.readTurns(latest >= o.Round)
	f.readScores(e)
	return f, nil
}

// among returns those of some entries who are in the field.
func (f *field) among(ids []event.EntryID) []*player {
	players := make([]*player, 0, len(ids))
	for _, id := range ids {
		if id > 0 && int(id) < len(f.byID) && f.byID[id] != nil {
			players = append(players, f.byID[id])
		}
	}
	return players
}
