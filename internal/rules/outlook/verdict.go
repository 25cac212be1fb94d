package outlook

import (
	"cmp"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
)

// A Verdict is what is decided for an entry. The zero value is nothing yet.
type Verdict string

// The verdicts. An entry gets the one that says most.
const (
	Champion    Verdict = "champion"
	GroupWinner Verdict = "group_winner"
	Through     Verdict = "through"
	Out         Verdict = "out"
	Upper       Verdict = "upper"
	Lower       Verdict = "lower"
	Promoted    Verdict = "promoted"
	Relegated   Verdict = "relegated"
	Safe        Verdict = "safe"
)

// Phrase words the verdict, for a table's margin.
func (v Verdict) Phrase() phrase.Phrase {
	if v == "" {
		return phrase.Phrase{}
	}
	return phrase.New("outlook.verdict." + string(v))
}

// readLines returns the lines of the stage: those of a bracket that waits for its
// tables, or else those of the rulebook and the draw.
func (o *Outlook) readLines() event.Lines {
	e, stage := o.Report.Event, o.Report.Stage
	l := o.book.LinesOf(e, stage)
	if o.followed() { // the next stage may have been drawn otherwise than was planned
		l = o.book.Lines
	}
	var read event.Lines
	for i := range e.Matches {
		if m := &e.Matches[i]; m.Stage == stage+1 && !knockout.InConsolation(*m) {
			for _, feed := range m.Feeds {
				switch feed.Kind {
				case event.PlaceIn:
					read.Advance = max(read.Advance, feed.Place)
				case event.BestOf:
					read.Best = max(read.Best, feed.Rank)
				}
			}
		}
	}
	if read.Advance > 0 {
		l.Advance, l.Best = read.Advance, read.Best
	}
	return l
}

// decide gives a prospect the verdict that its bounds prove.
func (o *Outlook) decide(p *Prospect, thirds *thirds) {
	best, worst, lines := p.Best.Bound, p.Worst.Bound, o.lines
	safe := o.foot(o.seats[p.Entry].race.last()) - lines.Relegated
	inGroups := len(o.races) > 1 && !o.Report.Traits().CarriesTable
	if !inGroups {
		lines.Advance, lines.Best = lines.Advance+lines.Best, 0
	}
	vacant := o.seats[p.Entry].race.withdrawn()
	isLeague := lines.Promoted > 0 || lines.Relegated > 0
	switch {
	case !o.Final:
	case o.upper > 0 && worst <= o.upper:
		p.Verdict = Upper
	case o.upper > 0 && best > o.upper:
		p.Verdict = Lower
	case o.upper > 0:
	case worst == 1 && inGroups:
		p.Verdict = GroupWinner
	case worst == 1 && (lines.Advance == 0 || isLeague) && !o.followed(): // a league, not a qualifier
		p.Verdict = Champion
	case worst <= lines.Promoted:
		p.Verdict = Promoted
	case worst <= lines.Advance && o.Report.Event.Entry(p.Entry).Withdrawn: // it takes no place in the next stage
	case worst <= lines.Advance:
		p.Verdict = Through
	case best > safe:
		p.Verdict = Relegated
	case lines.Relegated > 0 && worst <= safe:
		p.Verdict = Safe
	case lines.Advance == 0 || isLeague: // "out" would sound like relegated
	case best > lines.Advance+min(lines.Best, 1)+vacant:
		p.Verdict = Out
	case lines.Best > 0 && vacant == 0:
		p.Verdict = thirds.verdict(p)
	}
}

// withdrawn counts those who have left, and still have a place that they may pass down.
func (r *race) withdrawn() (count int) {
	for _, row := range r.rows {
		if r.Report.Event.Entry(row.Entry).Withdrawn {
			count++
		}
	}
	return count
}

// followed reports whether a later stage, other than a play-off, is on the sheet.
func (o *Outlook) followed() bool {
	for _, stage := range o.Report.Event.Stages[o.Report.Stage:] {
		if !stage.Traits().SettlesTie {
			return true
		}
	}
	return false
}

// Top returns the place that an entry is taken to be playing for.
func (o *Outlook) Top(entry event.EntryID) int {
	r, _, err := o.find(entry)
	if err != nil {
		return 1
	}
	drawn := o.Report.Event.DrawnLines(o.Report.Stage)
	return max(cmp.Or(o.upper, o.lines.Advance, o.lines.Promoted, drawn.Advance), r.first)
}

// NearestLine is like [Outlook.Top] for a table with several lines, such as promotion
// and relegation. It returns the last place above the one that the entry is nearest to.
func (o *Outlook) NearestLine(entry event.EntryID) int {
	nearest := o.Top(entry)
	r, seat, err := o.find(entry)
	if err != nil || o.upper > 0 {
		return nearest
	}
	// In half places, since a line runs between two.
	distance := func(line int) int {
		gap := 2*line + 1 - 2*r.rows[seat].Rank
		return max(gap, -gap)
	}
	for _, line := range []int{o.lines.Promoted, o.foot(r.last()) - o.lines.Relegated} {
		if line >= r.first && line < r.last() && distance(line) < distance(nearest) {
			nearest = line
		}
	}
	return nearest
}

// A Band is the places from one to another, both included.
type Band struct{ From, To int }

// Phrase words the band, for the head of a column.
func (b Band) Phrase() phrase.Phrase {
	if b.From == b.To {
		return phrase.New("outlook.column.place", "place", b.From)
	}
	return phrase.New("outlook.column.places", "from", b.From, "to", b.To)
}

// Bands returns the places of a table that something follows from: the first,
// those that go on, and those that go down.
func (o *Outlook) Bands(t Table) []Band {
	bands := []Band{{t.First, t.First}}
	if o.lines.Promoted > t.First && o.lines.Promoted != o.lines.Advance && o.upper == 0 {
		bands = append(bands, Band{t.First, min(o.lines.Promoted, t.Last())})
	}
	if top := cmp.Or(o.upper, o.lines.Advance); top > t.First {
		bands = append(bands, Band{t.First, min(top, t.Last())})
	}
	if safe := o.foot(t.Last()) - o.lines.Relegated; safe < t.Last() && o.upper == 0 {
		bands = append(bands, Band{max(safe+1, t.First), t.Last()})
	}
	return bands
}

// foot returns the place from which relegation is counted, given a table's last.
func (o *Outlook) foot(last int) int {
	if o.Report.Traits().CarriesTable {
		return o.races[len(o.races)-1].last()
	}
	return last
}
