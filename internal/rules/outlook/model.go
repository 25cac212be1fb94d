package outlook

import (
	"cmp"
	"math"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/sport"
)

// A Model says how strong the entries are taken to be. An entry of strength a
// is expected to score a/(a+b) against one of strength b, a draw being half.
type Model string

// The models.
const (
	Equal   Model = "equal"
	Ratings Model = "ratings" // by Elo's formula
	Fitted  Model = "fitted"  // to the results so far, after Bradley and Terry
)

// strengths returns them by entry.
func (o *Outlook) strengths(model Model) ([]float64, error) {
	e := o.Report.Event
	strengths := make([]float64, len(e.Entries)+1)
	for i := range e.Entries {
		entry := &e.Entries[i]
		strengths[entry.ID] = 1
		if _, seated := o.seats[entry.ID]; model == Ratings && seated {
			rating := cmp.Or(entry.Rating, o.book.Unrated)
			if rating == 0 {
				return nil, fault.New("outlook.unrated", "name", entry.Name).At(entry.Place)
			}
			strengths[entry.ID] = math.Pow(10, float64(min(rating, 10_000))/400)
		}
	}
	switch model {
	case Fitted:
		fit(strengths, o.played())
	case Equal, Ratings:
	default:
		return nil, fault.New("common.not_a_choice", "value", model, "choices", "equal, ratings, fitted")
	}
	return strengths, nil
}

// played returns the matches that were played out, up to the stage.
func (o *Outlook) played() (matches []*event.Match) {
	for i := range o.Report.Event.Matches {
		if m := &o.Report.Event.Matches[i]; m.Stage <= o.Report.Stage && m.Result.Kind == event.Played && !m.IsBye() {
			matches = append(matches, m)
		}
	}
	return matches
}

// fit finds the likeliest strengths by Zermelo's iteration. Everyone is also
// given two draws with an entry of strength 1, so that a few results do not
// make anybody unbeatable.
func fit(strengths []float64, matches []*event.Match) {
	const rounds, imagined = 200, 2
	scores, weights := make([]float64, len(strengths)), make([]float64, len(strengths))
	for _, m := range matches {
		for side, id := range m.Sides {
			scores[id] += float64(m.Result.Outcomes[side]-event.Loss) / 2
		}
	}
	for range rounds {
		clear(weights)
		for _, m := range matches {
			weight := 1 / (strengths[m.Sides[event.Home]] + strengths[m.Sides[event.Away]])
			weights[m.Sides[event.Home]] += weight
			weights[m.Sides[event.Away]] += weight
		}
		for id, strength := range strengths {
			strengths[id] = (scores[id] + imagined/2) / (weights[id] + imagined/(strength+1))
		}
	}
}

// drawRate returns how often equals draw: as often as matches have been drawn so
// far, with ten more imagined at the sport's usual rate.
func (o *Outlook) drawRate() float64 {
	if !o.draws() {
		return 0
	}
	const imagined = 10
	matches := o.played()
	draws := imagined * o.book.Notation.Traits().DrawRate
	for _, m := range matches {
		if m.Result.Outcomes[event.Home] == event.Draw {
			draws++
		}
	}
	return draws / float64(len(matches)+imagined)
}

// A deck is results with one outcome for the home side, each as likely as the next.
type deck []event.Result

// dealt is how many results the decks hold together.
const dealt = 4096

// decks returns one for each outcome, filled by playing matches between equals.
func (o *Outlook) decks() (decks [event.Win + 1]deck) {
	for _, result := range o.Choices() {
		outcome := result.Outcomes[event.Home]
		decks[outcome] = append(decks[outcome], result)
	}
	var random lot.Stream
	play := goalPlayer(o.book.Notation.Traits())
	switch {
	case o.book.Tie != nil:
		play = o.playTie
	case o.pointsOnly || !o.book.Notation.Traits().HasScore():
		return decks
	case o.book.Notation.Traits().Sets:
		play = setPlayer(o.book.Notation.Scoring)
	}
	for range dealt {
		result := play(&random)
		outcome := result.Outcomes[event.Home]
		decks[outcome] = append(decks[outcome], result)
	}
	return decks
}

// goalPlayer returns a function that plays a match of 90 turns for each side. The
// chance of a goal in a turn comes from the sport's usual score: 1.5% in football.
func goalPlayer(traits *sport.Traits) func(*lot.Stream) event.Result {
	const turns = 2 * 90
	perMille := int(math.Round(1000 * traits.GoalsPerMatch / turns))
	return func(random *lot.Stream) event.Result {
		var score [2]int
		for turn := range turns {
			if random.Draw(1000) < perMille {
				score[turn%2]++
			}
		}
		if traits.NoDraws && score[event.Home] == score[event.Away] {
			score[random.Draw(2)]++
		}
		return event.Result{Kind: event.Played, Score: score, Outcomes: event.Outcomes(score)}
	}
}
