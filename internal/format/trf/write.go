package trf

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

const maxPlayers = 9999

// NewReport returns the report of a chess event, which must be the only one.
func NewReport(events []*event.Event, book *rulebook.Rulebook, stated []settings.Line) (*Report, error) {
	switch {
	case !book.Notation.Traits().FIDE:
		return nil, fault.New("trf.not_chess")
	case len(events) > 1:
		return nil, fault.New("trf.one_event", "count", len(events))
	}
	report := &Report{Event: events[0], Settings: stated, Scale: book.Points, Ranks: map[event.EntryID]int{}, book: book}
	// The rulebook's own tie-breaks may differ from stage to stage, and a TRF has one list.
	if stages := events[0].Stages; len(stages) == 1 || len(stages) > 1 && report.stated("tiebreaks") != "" {
		codes := strings.Join(rulebook.Codes(book.For(stages[0].System)), ",")
		report.tieBreaks = cmp.Or(strings.ToUpper(codes), noTieBreaks)
	}
	// A TRF has one ranking. An event with several, or none, goes by points.
	ranked, err := standings.Rank(soFar(events[0]), book, standings.Options{})
	if err == nil && len(ranked.Tables) == 1 && (ranked.Stage == 1 || ranked.Traits().PairsRounds) {
		for _, row := range ranked.Tables[0].Rows {
			report.Ranks[row.Entry] = row.Rank
		}
		if ranked.Stage > 1 {
			report.rankOthers()
		}
	}
	return report, nil
}

// rankOthers puts those who did not reach the last stage after those who did, by their points.
func (r *Report) rankOthers() {
	totals, first := r.totals(), len(r.Ranks)+1
	others := slices.DeleteFunc(slices.Clone(r.Event.Entries), func(entry event.Entry) bool { return r.Ranks[entry.ID] > 0 })
	slices.SortStableFunc(others, func(a, b event.Entry) int { return cmp.Compare(totals[b.ID], totals[a.ID]) })
	for i, entry := range others {
		r.Ranks[entry.ID] = first + i
		if i > 0 && totals[entry.ID] == totals[others[i-1].ID] {
			r.Ranks[entry.ID] = r.Ranks[others[i-1].ID]
		}
	}
}

// Write writes a chess event as TRF-26, with JaVaFo's lines beside the records that
// took their place. Stages follow one another in one count of rounds.
func Write(w io.Writer, report *Report) error {
	write := individualLines
	if report.book != nil && report.book.Tie != nil {
		write = teamLines
	}
	lines, err := write(report)
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, strings.Join(report.withKept(lines), "\r\n")+"\r\n")
	return err
}

func individualLines(report *Report) ([]string, error) {
	e := report.Event
	if len(e.Entries) > maxPlayers {
		return nil, fault.New("trf.too_many_players", "most", maxPlayers)
	}
	l, err := layOut(report)
	if err != nil {
		return nil, err
	}
	lines := slices.Concat(l.headLines(), l.playerLines(), l.directionLines(), l.byeLines())
	for _, a := range e.Adjustments {
		lines = append(lines, fmt.Sprintf("299         %5s  %03d %4d", decimal(a.Points), a.Round, l.numbers[a.Entry]))
	}
	return lines, nil
}

func (l *layout) playerLines() (lines []string) {
	totals := l.totals()
	ranked := slices.Sorted(slices.Values(totals[1:]))
	order := l.order
	if len(l.Event.Constraints.Ranked) == len(order) {
		order = l.Event.Constraints.Ranked
	}
	for _, id := range order {
		atMost, _ := slices.BinarySearch(ranked, totals[id]+1)
		line := playerLine(*l.Event.Entry(id), l.numbers[id], totals[id], cmp.Or(l.Ranks[id], len(ranked)-atMost+1))
		for _, t := range l.turns[id][:l.paired] {
			line += "  " + t.String()
		}
		lines = append(lines, line)
	}
	return lines
}

// stated returns the value that a setting was last given.
func (r *Report) stated(key string) (value string) {
	for _, line := range r.Settings {
		if line.Key == key {
			value = strings.TrimSpace(line.Value)
		}
	}
	return value
}

// rounds returns how many are announced, or 0.
func (r *Report) rounds() int {
	if stages := r.Event.Stages; len(stages) == 1 && stages[0].Rounds > 0 {
		return stages[0].Rounds
	}
	rounds, _ := strconv.Atoi(r.stated("rounds"))
	return rounds
}

func (l *layout) headLines() (lines []string) {
	e := l.Event
	add := func(kind, text string) {
		if strings.TrimSpace(text) != "" {
			lines = append(lines, kind+" "+text)
		}
	}
	d := e.Details
	add("012", event.CleanText(cmp.Or(d.Title, e.Name, "Tournament")))
	add("022", event.CleanText(d.City))
	add("032", event.CleanText(d.Federation))
	add("042", slashed(d.Start))
	add("052", slashed(d.End))
	add("062", fmt.Sprint(len(e.Entries)))
	add("072", fmt.Sprint(len(slices.DeleteFunc(slices.Clone(e.Entries), func(entry event.Entry) bool { return entry.Rating == 0 }))))
	types := l.types()
	add("092", types[0])
	add("102", event.CleanText(d.Arbiter))
	for _, deputy := range d.Deputies {
		add("112", event.CleanText(deputy))
	}
	add("122", event.CleanText(d.TimeControl))
	dates := strings.Repeat(" ", firstRound-7)
	for _, day := range l.days {
		dates += fmt.Sprintf("  %8s", slashed(day)[min(2, len(slashed(day))):])
	}
	add("132", dates)
	add("182", "Drawhall")
	add("192", types[1])
	if codes := cmp.Or(l.tieBreaks, l.stated("tiebreaks")); codes == noTieBreaks {
		add("212", "PTS")
	} else {
		add("202", codes)
	}
	add("222", encodeTimeControl(event.CleanText(d.TimeControl)))
	return slices.Concat(lines, roundsLines(l.rounds()), scaleLines(l.Scale))
}

// scaleLines states the points that differ from TRF-26's defaults, and no others:
// bbpPairings 6 refuses the letter A.
func scaleLines(scale rulebook.Scale) (lines []string) {
	var values []string
	state := func(letter string, points, otherwise event.Points) {
		if points != otherwise {
			values = append(values, fmt.Sprintf("%s%4s", letter, decimal(points)))
		}
	}
	state("W", scale.Win, usual.Win)
	state("D", scale.Draw, usual.Draw)
	state("L", scale.Loss, usual.Loss)
	state("A", scale.ForfeitLoss, usual.ForfeitLoss)
	state("P", scale.Bye, scale.Win)
	if values != nil {
		lines = append(lines, "162  "+strings.Join(values, "    "))
	}
	if scale.ForfeitWin != scale.Win {
		lines = append(lines, "XXS FW="+decimal(scale.ForfeitWin))
	}
	return lines
}

func playerLine(entry event.Entry, number int, points event.Points, rank int) string {
	p, rating := personOf(entry), ""
	if 0 < entry.Rating && entry.Rating <= 9999 {
		rating = fmt.Sprint(entry.Rating)
	}
	// A field that is not a code of its width would shift the columns.
	code := func(text string, width int) string {
		if len(text) > width || strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }) {
			return ""
		}
		return text
	}
	return fmt.Sprintf("001 %4d %1s%3s %-33.33s %4s %3s %11s %-10s %4.4s %4d", number, p.Sex, code(p.Title, 3), event.CleanText(p.Name),
		rating, code(entry.Federation, 3), code(p.FideID, 11), slashed(p.Born), decimal(points), rank)
}

func slashed(d event.Date) string { return strings.ReplaceAll(d.String(), "-", "/") }

// decimal gives points with at least one decimal: "4.0".
func decimal(p event.Points) string {
	if p%event.One == 0 {
		return p.String() + ".0"
	}
	return p.String()
}

// types returns the type of tournament in words, for record 092, and coded, for 192.
// A system that was only guessed is not named.
func (l *layout) types() [2]string {
	const roundRobin = "Individual: Round-Robin"
	stages, berger := l.Event.Stages, bergerType(l.Event, l.numbers)
	switch {
	case berger != "":
		return [2]string{roundRobin, berger}
	case len(stages) != 1 || !stages[0].IsStated():
	case stages[0].Traits().AllPlayAll:
		return [2]string{roundRobin, "CUSTOM_ROUNDROBIN"}
	case stages[0].Traits().Graded:
		return [2]string{"Individual: McMahon", "CUSTOM_SWISS"}
	case stages[0].Traits().PairsRounds:
		return [2]string{"Individual: Swiss-System", "FIDE_DUTCH"}
	}
	return [2]string{}
}
