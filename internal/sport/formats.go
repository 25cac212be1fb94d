package sport

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/sport/laws"
)

// A ScopedFormat is the format of some of an event's matches.
type ScopedFormat struct {
	Scope  event.Scope
	Format badminton.Format
}

// String gives what [Notation.AddFormat] reads.
func (f ScopedFormat) String() string { return f.Scope.String() + ": " + f.Format.String() }

const (
	knockoutPrefix = "knockout: "
	maxFormats     = 30
)

// Others returns the formats that some matches have in place of Scoring, the widest
// scope first. They are not to be changed.
func (n Notation) Others() []ScopedFormat {
	if n.others == nil {
		return nil
	}
	return *n.others
}

// AddFormat reads "from quarter-finals: bwf-15". It replaces any format for the same matches.
func (n *Notation) AddFormat(text string) error {
	at := strings.IndexAny(text, ":=")
	if at < 0 {
		return fault.New("notation.format_for_what", "text", text)
	}
	scope, err := event.ParseScope(text[:at])
	if err != nil {
		return err
	}
	format, err := badminton.ParseFormat(strings.TrimSpace(text[at+1:]))
	if err != nil {
		return laws.Fault(err)
	}
	others := slices.DeleteFunc(slices.Clone(n.Others()), func(f ScopedFormat) bool { return f.Scope == scope })
	if len(others) == maxFormats {
		return fault.New("notation.too_many_formats", "most", maxFormats)
	}
	others = append(others, ScopedFormat{scope, format})
	slices.SortFunc(others, func(a, b ScopedFormat) int {
		return cmp.Or(a.Scope.Compare(b.Scope), cmp.Compare(a.Scope.String(), b.Scope.String()))
	})
	n.others = &others
	return nil
}

// Each returns a notation for each of the formats, Scoring first.
func (n Notation) Each() []Notation {
	all := []Notation{n.with(n.Scoring)}
	for _, other := range n.Others() {
		all = append(all, n.with(other.Format))
	}
	return all
}

// with returns a notation of one format. Such notations can be compared.
func (n Notation) with(format badminton.Format) Notation {
	return Notation{Sport: n.Sport, Scoring: format}
}

// For returns the notation of one of an event's matches, by the narrowest scope that has it.
// A decider that could end level in its table's format is played as the knockout is.
func (n Notation) For(e *event.Event, m *event.Match) Notation {
	if m.Extra == event.Annulled {
		if at := slices.IndexFunc(e.Matches, func(again event.Match) bool { return again.Replays(m) }); at >= 0 {
			m = &e.Matches[at]
		}
	}
	if n.others == nil { // as in every sport that has legs
		return n.ForLeg(m.Leg())
	}
	own, knockout := n.with(n.Scoring), n.with(n.Scoring)
	for _, other := range n.Others() {
		if other.Scope.Has(e, m) {
			own = n.with(other.Format)
		}
		if other.Scope == (event.Scope{Knockout: true}) {
			knockout = n.with(other.Format)
		}
	}
	if m.Extra == event.Decider && own.CanDraw() {
		return knockout
	}
	return own
}

// In returns the notation of a stage: that of all its matches, unless it is a bracket.
func (n Notation) In(e *event.Event, stage int) Notation {
	return n.For(e, &event.Match{Stage: stage})
}

// Length returns how long a match lasts, as a multiple of one in the format of Scoring.
func (n Notation) Length(e *event.Event, m *event.Match) float64 {
	if n.others == nil {
		return 1
	}
	return rallies(n.For(e, m).Scoring) / rallies(n.Scoring)
}

// rallies estimates the points of a match's games, to compare formats by. Of the games that
// may not be needed, two in five are taken to be played.
func rallies(f badminton.Format) float64 {
	sure := f.Games/2 + 1
	if f.PlayAll {
		sure = f.Games
	}
	return (float64(sure) + 0.4*float64(f.Games-sure)) * float64(f.Target)
}

// ForLeg returns the notation of a leg of a tie, or with 0 of a match that stands alone. Whether
// a second leg needs its decider depends on the first, so the bracket checks that.
func (n Notation) ForLeg(leg int) Notation {
	n.secondLeg = leg == 2
	return n
}
