package prospects

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/rules/outlook"
	"github.com/drawhall/drawhall/internal/sport"
)

// outcomes are the words that stand for a typical result.
var outcomes = map[string]event.Outcome{
	"win": event.Win, "draw": event.Draw, "loss": event.Loss,
	"wins": event.Win, "draws": event.Draw, "loses": event.Loss, "lose": event.Loss,
	"ชนะ": event.Win, "เสมอ": event.Draw, "แพ้": event.Loss,
}

// longestWhatIf is far more than two names and a result take.
const longestWhatIf = 1000

// ReadWhatIfs reads results for an outlook's matches. "Anan=win" is about that
// entry's next match that has none yet. "Anan v Boon=21-15 21-9" is about the
// next between the two or, if they have none left, the last; the result is told
// from the side that is named first. The faults have no place.
func ReadWhatIfs(o *outlook.Outlook, n sport.Notation, texts []string) ([]outlook.Supposition, error) {
	r := whatIfs{Outlook: o, notation: n.In(o.Report.Event, o.Report.Stage), open: o.Open()}
	slices.SortStableFunc(r.open, func(a, b int) int { return r.match(a).Round - r.match(b).Round })
	var faults fault.List
	for _, text := range texts {
		faults.Take(fault.Place{}, r.read(text))
	}
	return r.taken, faults.Err()
}

type whatIfs struct {
	*outlook.Outlook
	notation sport.Notation
	open     []int
	taken    []outlook.Supposition
}

func (r *whatIfs) match(i int) *event.Match { return &r.Report.Event.Matches[i] }

func (r *whatIfs) read(text string) error {
	at := strings.LastIndex(text, "=")
	if at < 0 || len(text) > longestWhatIf || strings.TrimSpace(text[:at]) == "" {
		return fault.New("outlook.bad_what_if", "text", text)
	}
	who, written := strings.TrimSpace(text[:at]), strings.TrimSpace(text[at+1:])
	sides, err := r.sides(who)
	if err != nil {
		return err
	}
	outcome, isWord := outcomes[strings.ToLower(written)]
	var result event.Result
	switch choices := r.Choices(); {
	case isWord:
		// A win is the clearest one, and so is a loss.
		if outcome == event.Loss {
			slices.Reverse(choices)
		}
		typical := slices.IndexFunc(choices, func(c event.Result) bool { return c.Outcomes[event.Home] == outcome })
		if typical < 0 {
			return fault.New("outlook.no_draws")
		}
		result = choices[typical]
	case sides[event.Away] == event.Nobody: // 1-0 could be its win, or White's
		return fault.New("outlook.bad_what_if", "text", text)
	}
	match, side, found := r.find(sides)
	if !found {
		return fault.New("outlook.no_match_for", "who", who)
	}
	if !isWord {
		if result, err = r.readResult(written); err != nil {
			return err
		}
	}
	r.taken = append(r.taken, outlook.Supposition{Match: match, Result: result.From(side)})
	return nil
}

// readResult reads the result of a match or, between teams, the total of a tie.
func (r *whatIfs) readResult(text string) (event.Result, error) {
	if r.Report.Tie == nil {
		return r.notation.Read(text, false)
	}
	result, err := r.notation.ReadTie(text)
	return result, cmp.Or(err, r.Report.Tie.CheckTotal(&result))
}

// sides returns the one or two entries that a text names.
func (r *whatIfs) sides(who string) (sides [2]event.EntryID, err error) {
	find := func(name string) (event.EntryID, error) {
		_, id, err := settings.Find([]*event.Event{r.Report.Event}, strings.TrimSpace(name))
		return id, err
	}
	sides[event.Home], err = find(who)
	if err == nil {
		return sides, nil
	}
	for at := range who {
		for _, versus := range [...]string{" v ", " vs ", " - "} {
			if !strings.HasPrefix(who[at:], versus) {
				continue
			}
			if sides[event.Home], err = find(who[:at]); err != nil {
				continue
			}
			sides[event.Away], err = find(who[at+len(versus):])
			if err == nil {
				return sides, nil
			}
		}
	}
	return sides, err
}

// find returns the match that is meant, and the side of the first entry in it.
func (r *whatIfs) find(sides [2]event.EntryID) (match int, side event.Side, found bool) {
	pools := [][]int{r.open}
	if sides[event.Away] != event.Nobody {
		var played []int
		for i, m := range slices.Backward(r.Report.Event.Matches) {
			if m.Stage == r.Report.Stage && m.Result.IsFinal() {
				played = append(played, i)
			}
		}
		pools = append(pools, played)
	}
	for _, pool := range pools {
		match = -1
		for _, i := range pool {
			at := slices.Index(r.match(i).Sides[:], sides[event.Home])
			if at < 0 || sides[event.Away] != event.Nobody && r.match(i).Sides[1-at] != sides[event.Away] {
				continue
			}
			found = true
			if slices.ContainsFunc(r.taken, func(s outlook.Supposition) bool { return s.Match == i }) {
				continue
			}
			// Of two meetings, the one with the sides as they were named is meant.
			if match < 0 || sides[event.Away] != event.Nobody && side == event.Away && at == 0 {
				match, side = i, event.Side(at)
			}
		}
		if found {
			return match, side, match >= 0
		}
	}
	return 0, 0, false
}
