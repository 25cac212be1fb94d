package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	dutch "github.com/drawhall/drawhall/internal/rules/swiss"
	"github.com/drawhall/drawhall/internal/system/swiss"
)

// generatorShares are the flags that say how often something happens in a random event.
var generatorShares = []string{"draws", "forfeits", "byes", "withdrawals", "late"}

func generatorFlags(cmd *cobra.Command) *dutch.RandomEvent {
	r := &dutch.RandomEvent{Draws: 25, Forfeits: 2, Byes: 2, Withdrawals: 1, Late: 2}
	numberFlag(cmd, &r.Players, "generate", 2, 9999)
	for i, share := range []*int{&r.Draws, &r.Forfeits, &r.Byes, &r.Withdrawals, &r.Late} {
		numberFlag(cmd, share, generatorShares[i], 0, 100)
	}
	return r
}

// generate writes a random event, as a TRF unless another format is asked for.
func (p *pairer) generate(spec dutch.RandomEvent, source *source) error {
	resolved, err := source.resolve([]settings.Line{{Key: "rules", Value: "chess"}})
	if err != nil {
		return err
	}
	if p.out.format() == asPairs {
		return usage("draw.either", "flag", "--generate", "other", "--format "+asPairs)
	}
	spec.Seed, spec.Scale, spec.Baku = p.lots.take(), resolved.Book.Points, p.setup.Baku
	if resolved.Book.Tie != nil {
		spec.Teams = &resolved.Book
	}
	spec.Rounds = cmp.Or(p.setup.Rounds, resolved.Book.Rounds, pairing.UsualRounds(spec.Players))
	e, options, err := dutch.Generate(spec)
	if err != nil {
		return err
	}
	e.Stages = []event.Stage{{System: swiss.Name, Rounds: spec.Rounds, FirstColour: event.Colours[options.Initial]}}
	if spec.Baku {
		group := options.Bonuses[0].Entries
		e.Stages[0].Accelerated = e.Entry(group[len(group)-1]).Number
	}
	if paired := e.RoundsPaired(1); paired < spec.Rounds {
		p.warn(fault.List{fault.New("pair.generated_short", "round", paired+1)})
	}
	if events := []*event.Event{e}; p.out.format() == asCSV || p.out.format() == asJSON {
		return p.out.printSheet(events, resolved.Book.Notation, nil, nil)
	}
	p.out.named = asTRF
	return p.out.writeTRF([]*event.Event{e}, &resolved.Book, source.lines)
}
