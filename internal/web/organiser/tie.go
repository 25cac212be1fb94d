package organiser

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// A tieCard is the page on which a tie's line-ups and results are typed. Like the page
// of results it sends on only what was changed, so two people can work on one card.
type tieCard struct {
	*view.Event
	stored *tournament.Event
	tie    *event.Match
}

func tiePath(req *site.Request, number int, below ...string) string {
	return req.EventPath(append([]string{"results", "ties", strconv.Itoa(number)}, below...)...)
}

// withCard runs a handler on the tie that the address names. Any other match has no card.
func (s *pages) withCard(handle func(*site.Request, tieCard) error) site.Handler {
	return func(req *site.Request) error {
		number, err := req.Number("match")
		tie := req.Event.Match(number)
		switch {
		case err != nil || tie == nil:
			return site.ErrNotFound
		case len(tie.Rubbers) == 0 || slices.Contains(tie.Sides[:], event.Nobody):
			return req.Done(req.EventPath("results"), phrase.New("tie_page.no_card"))
		}
		return handle(req, tieCard{s.Shown(req.Tournament, req.Event), req.Event, tie})
	}
}

func showCard(req *site.Request, c tieCard) error { return req.Show(tiePage(req, c)) }

func (s *pages) saveCard(req *site.Request, c tieCard) error {
	f := req.Form
	if f.Text("sides") != fmt.Sprint(c.tie.Sides) {
		return fault.Conflict.New("conflict.sides", "match", c.stored.Label(c.tie))
	}
	var commands []tournament.Command
	for side := range event.Side(2) {
		if lineUp := c.typedLineUp(f, side); fmt.Sprint(lineUp) != f.Text(lineUpField(side)) {
			commands = append(commands, tournament.SetLineUp{Event: c.stored.ID, Match: c.tie.Number, Team: c.tie.Sides[side], LineUp: lineUp})
		}
	}
	commands = append(commands, c.typedResults(f))
	if _, err := s.Do(req, commands...); err != nil {
		c.acceptConflicts(f, err)
		return req.Refuse(site.MoveFaults(err, c.place), s.withCard(showCard))
	}
	return req.Done(tiePath(req, c.tie.Number), phrase.New("organise.saved"))
}

// settleTie takes what is said of the whole tie.
func (s *pages) settleTie(req *site.Request, c tieCard) error {
	result := tournament.NewResult{Match: c.tie.Number, Text: req.Form.Text("whole"), Seen: req.Form.Int("seen")}
	if _, err := s.Do(req, tournament.SetResults{Event: c.stored.ID, Results: []tournament.NewResult{result}}); err != nil {
		return req.Refuse(site.MoveFaults(err, site.WithoutLine), s.withCard(showCard))
	}
	return req.Done(tiePath(req, c.tie.Number), phrase.New("organise.saved"))
}

func (c tieCard) typedLineUp(f *ui.Form, side event.Side) event.LineUp {
	lineUp := make(event.LineUp, len(c.tie.Rubbers))
	for i := range lineUp {
		for slot := range c.slots(i, side) {
			if id := f.Int(playerField(side, i, slot)); id != 0 {
				lineUp[i] = append(lineUp[i], event.PersonID(id))
			}
		}
	}
	return lineUp
}

func (c tieCard) typedResults(f *ui.Form) tournament.SetResults {
	command := tournament.SetResults{Event: c.stored.ID}
	for _, row := range postedRows(f, resultFields) {
		if !row.isChanged() {
			continue
		}
		text, err := c.stored.Notation(c.tie).Join(row.text("result"), sport.Ending(row.text("ending")))
		f.Faults.Take(fault.Place{Line: row.number, Field: "result"}, err)
		command.Results = append(command.Results, tournament.NewResult{Match: row.number, Text: text, Seen: row.seen()})
	}
	return command
}

// acceptConflicts lets a second save go through, once the card has told of somebody else's result.
func (c tieCard) acceptConflicts(f *ui.Form, err error) {
	for _, problem := range fault.Of(err) {
		if tie, _ := c.stored.FindRubber(problem.Place.Line); problem.Phrase.Code == "conflict.result" && tie != nil {
			f.Values.Set(ui.Row("seen", problem.Place.Line), strconv.Itoa(c.stored.Revision(problem.Place.Line).Result))
		}
	}
}

// place moves a fault of a line-up, which names a team and a rubber, to that rubber's first player.
func (c tieCard) place(p fault.Place) fault.Place {
	side := slices.Index(c.tie.Sides[:], event.EntryID(p.Line))
	index := c.Rules.Book.Tie.Index(p.Field)
	if side < 0 || index < 0 {
		return p
	}
	return fault.Place{Field: playerField(event.Side(side), index, 0)}
}

func lineUpField(side event.Side) string { return "line-up-" + sideNames[side] }

func playerField(side event.Side, rubber, slot int) string {
	return fmt.Sprintf("%s-%d-%d", sideNames[side], rubber+1, slot+1)
}

// slots is how many players a side names for a rubber. Where the format does not say, a pair may play.
func (c tieCard) slots(rubber int, side event.Side) int {
	positions := c.Rules.Book.Tie.Rubbers[rubber].Positions[side]
	switch {
	case len(positions) > 0:
		return len(positions)
	case c.Sport().Traits().Pairs:
		return 2
	}
	return 1
}

// values are the fields of the line-ups, as they are stored.
func (c tieCard) values() []string {
	values := []string{"sides", fmt.Sprint(c.tie.Sides)}
	for side := range event.Side(2) {
		lineUp := make(event.LineUp, len(c.tie.Rubbers))
		copy(lineUp, c.stored.GivenLineUp(c.tie, side))
		values = append(values, lineUpField(side), fmt.Sprint(lineUp))
		for i, players := range lineUp {
			for slot, id := range players {
				values = append(values, playerField(side, i, slot), strconv.Itoa(int(id)))
			}
		}
	}
	return values
}

func (c tieCard) team(side event.Side) *event.Entry { return c.stored.Entry(c.tie.Sides[side]) }

// isSealed reports whether a side's line-up is in, and hidden from all but the desk.
func (c tieCard) isSealed(side event.Side) bool {
	return c.stored.GivenLineUp(c.tie, side) != nil && len(slices.Concat(c.tie.LineUp(side)...)) == 0
}

func (c tieCard) playerOptions(side event.Side) []ui.Option {
	options := []ui.Option{{Label: "–"}}
	for i, member := range c.team(side).Squad {
		options = append(options, ui.Option{Value: strconv.Itoa(int(member.ID)), Label: strconv.Itoa(i+1) + ". " + member.Tagged()})
	}
	return options
}

func (c tieCard) playerLabel(ctx context.Context, side event.Side, rubber, slot int) string {
	label := view.Join(c.RubberName(ctx, c.tie.Rubbers[rubber].Name), c.team(side).Name)
	if slot > 0 {
		return view.Join(label, fieldLabel(ctx, "partner"))
	}
	return label
}

func (c tieCard) describe(ctx context.Context, endings []sport.Ending) (options []ui.Option) {
	names := [2]string(c.Names(c.tie.Sides[:]))
	for _, ending := range endings {
		options = append(options, ui.Option{Value: string(ending), Label: ui.Sentence(ctx, ending.Describe(names))})
	}
	return options
}

// endings are those of a rubber, with the one that it holds.
func (c tieCard) endings(ctx context.Context, held string) []ui.Option {
	endings := c.stored.Notation(c.tie).ForLeg(0).Endings(false)
	if held != "" && !slices.Contains(endings, sport.Ending(held)) && strings.Contains(held, ":") {
		endings = append(endings, sport.Ending(held))
	}
	return append([]ui.Option{{Label: ui.Say(ctx, "results.other_ending")}}, c.describe(ctx, endings)...)
}

// wholeEndings are what can be said of the tie as it stands.
func (c tieCard) wholeEndings(ctx context.Context) []ui.Option {
	reopen := ui.Option{Label: ui.Say(ctx, "tie_page.clear")}
	switch {
	case c.stored.StateOf(c.tie).NeedsDecider:
		return c.describe(ctx, []sport.Ending{"won:home", "won:away"})
	case c.tie.Result.Decider != [2]event.Outcome{}:
		return append(c.describe(ctx, []sport.Ending{"won:home", "won:away"}), reopen)
	case c.tie.Result.IsFinal():
		return []ui.Option{reopen}
	case c.tie.Result.Kind != event.Pending:
		return []ui.Option{{Label: ui.Say(ctx, "tie_page.resume")}}
	}
	return c.describe(ctx, []sport.Ending{"walkover:home", "walkover:away", "walkover:both", "postponed"})
}
