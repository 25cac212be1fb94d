package standings

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/sport"
)

// A Referee lets [Ranker.Place] work with matches whose outcomes are set and
// whose tallies, of goals or of rallies, are left at zero. Wherever a
// tie-break compares such tallies, the referee says whether the lead is to be
// below, at or above zero: -1, 0 or 1. The lead is valid only during the call.
type Referee func(*Lead) int

// A Lead is by how much one entry's figure exceeds a rival's: what is known,
// plus what the open matches will add.
type Lead struct {
	Rival  event.EntryID
	Figure rulebook.Name
	Among  []event.EntryID // if only the matches among these count
	Known  int
	Swings []Swing

	// Between ratios, the lead is -1, 0 or 1. Known is then 0, and Ratios are the
	// entry's and the rival's without the open matches.
	IsRatio bool
	Ratios  [2]Ratio
}

// A Swing is what an open match adds to a [Lead]: each side's tally, times its weight.
type Swing struct {
	Match   int    // as for [Ranker.Set]
	Weights [2]int // between ratios: 1 for the entry's side, -1 for the rival's, else 0
}

// Tallies returns the trait of the criteria that a [Referee] is asked about.
func Tallies(traits *sport.Traits) rulebook.Trait {
	if traits.Sets {
		return rulebook.NeedsRallies
	}
	return rulebook.NeedsScores
}

func (f *focus) appoint(referee Referee, book *rulebook.Rulebook) {
	f.referee = referee
	if referee != nil {
		f.unknown = Tallies(book.Notation.Traits())
	}
}

func (f *focus) refers(c *rulebook.Criterion) bool { return c.Is(f.unknown) }

// refer returns a key that puts p above, beside or below the focus, as the
// referee says. How the others stand to each other is nothing to its place.
// In a mini-league of the tie among, p has a key for each figure before c.
func (r *Ranker) refer(p *player, c *rulebook.Criterion, among tie) event.Points {
	f := &r.focus
	if p == f.player || among != nil && !slices.Equal(p.keys, f.keys[:len(p.keys)]) {
		return 0
	}
	f.lead = Lead{Rival: p.ID, Figure: c.Name, Among: f.lead.Among[:0], Swings: f.lead.Swings[:0]}
	for _, member := range among {
		f.lead.Among = append(f.lead.Among, member.ID)
	}
	if c.Is(rulebook.Ratio) {
		f.lead.IsRatio = true
		f.lead.Ratios = [2]Ratio{r.ratio(f.player, c, among != nil), r.ratio(p, c, among != nil)}
	}
	r.addToLead(f.player, 1)
	r.addToLead(p, -1)
	return key(c, event.Points(-f.referee(&f.lead)))
}

// addToLead adds p's figure, times a sign. It finds the weights of an open match
// by asking what a single goal would be worth.
func (r *Ranker) addToLead(p *player, sign int) {
	lead, probe := &r.focus.lead, &r.focus.probe
	for i := range p.card {
		g := &p.card[i]
		if !r.counts(g) || len(lead.Among) > 0 && (!r.met(g, true) || g.opponent.rank != p.rank) {
			continue
		}
		if !lead.IsRatio {
			lead.Known += sign * int(r.worth(g, lead.Figure)/event.One)
		}
		if !g.open {
			continue
		}
		at := slices.IndexFunc(lead.Swings, func(s Swing) bool { return s.Match == int(g.row) })
		if at < 0 {
			at, lead.Swings = len(lead.Swings), append(lead.Swings, Swing{Match: int(g.row)})
		}
		if lead.IsRatio {
			lead.Swings[at].Weights[g.side] = sign
			continue
		}
		for side, single := range [...][2]int{{1, 0}, {0, 1}} {
			probe.Result.Score, probe.Result.Rallies = single, single
			lead.Swings[at].Weights[side] += sign * int(r.worth(&game{Match: probe, side: g.side}, lead.Figure)/event.One)
		}
	}
}
