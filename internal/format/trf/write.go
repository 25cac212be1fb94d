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
	report := &Report{Event: events[0], Settings: stated, Scale: book.Points, Ranks: map[event.EntryID]int{}}
	// A TRF has one ranking. An event with several, or none, goes by points.
	ranked, err := standings.Rank(events[0], book, standings.Options{})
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

// Write writes a chess event as TRF-16, with the records of TRF-26 where the
// event or its settings need them. Stages follow one another in one count of
// rounds.
func Write(w io.Writer, report *Report) error {
	e := report.Event
	if len(e.Entries) > maxPlayers {
		return fault.New("trf.too_many_players", "most", maxPlayers)
	}
	numbers := startNumbers(e)
	turns, days, err := layOut(e, numbers)
	if err != nil {
		return err
	}
	excuseWithdrawn(turns, report)
	lines := append(headLines(report, days), directionLines(e, numbers, report)...)
	totals := report.totals()
	ranked := slices.Sorted(slices.Values(totals[1:]))
	entries := slices.Clone(e.Entries)
	slices.SortFunc(entries, func(a, b event.Entry) int { return cmp.Compare(numbers[a.ID], numbers[b.ID]) })
	if ranked := e.Constraints.Ranked; len(ranked) == len(entries) {
		for i, id := range ranked {
			entries[i] = *e.Entry(id)
		}
	}
	for _, entry := range entries {
		atMost, _ := slices.BinarySearch(ranked, totals[entry.ID]+1)
		line := playerLine(entry, numbers[entry.ID], totals[entry.ID], cmp.Or(report.Ranks[entry.ID], len(ranked)-atMost+1))
		for _, t := range turns[entry.ID] {
			line += "  " + t.String()
		}
		lines = append(lines, line)
	}
	for _, a := range e.Adjustments {
		lines = append(lines, fmt.Sprintf("299         %5s  %03d %4d", decimal(a.Points), a.Round, numbers[a.Entry]))
	}
	_, err = io.WriteString(w, strings.Join(lines, "\r\n")+"\r\n")
	return err
}

// totals returns the points that a file prints, by id. They include the byes
// that are granted for coming rounds.
func (r *Report) totals() []event.Points {
	totals, paired := r.Scale.Totals(r.Event), r.Event.RoundsPaired(1)
	for _, a := range r.Event.Adjustments {
		totals[a.Entry] += a.Points
	}
	for _, a := range r.Event.Constraints.Absences {
		if row := a.Row(); a.Round > paired && !r.Event.Entry(a.Entry).Withdrawn {
			totals[a.Entry] += r.Scale.Of(&row.Result, event.Home)
		}
	}
	return totals
}

// startNumbers returns the entries' own numbers, by id, or new ones if any is
// missing or stands twice, as in groups that each count from 1.
func startNumbers(e *event.Event) []int {
	numbers, taken := make([]int, len(e.Entries)+1), map[int]bool{}
	for _, entry := range e.Entries {
		numbers[entry.ID] = entry.Number
		if 0 < entry.Number && entry.Number <= maxPlayers {
			taken[entry.Number] = true
		}
	}
	if len(taken) < len(e.Entries) {
		for id := range numbers {
			numbers[id] = id
		}
	}
	return numbers
}

// layOut returns each entry's turns, by id, and the day of each round.
func layOut(e *event.Event, numbers []int) (turns [][]turn, days []event.Date, err error) {
	lengths := map[int]int{}
	for _, m := range e.Matches {
		if m.Round == 0 {
			return nil, nil, fault.New("trf.needs_rounds").At(m.Place)
		}
		lengths[m.Stage] = max(lengths[m.Stage], m.Round)
	}
	before, rounds := map[int]int{}, 0
	for stage := 1; stage <= max(len(e.Stages), 1); stage++ {
		before[stage], rounds = rounds, rounds+lengths[stage]
	}
	if rounds > MaxRounds || rounds*len(e.Entries) > maxTurns {
		return nil, nil, fault.New("trf.too_large", "rounds", MaxRounds, "turns", maxTurns)
	}
	turns, days = make([][]turn, len(numbers)), make([]event.Date, rounds)
	for id := range turns {
		turns[id] = make([]turn, rounds)
	}
	for _, m := range e.Matches {
		at := before[m.Stage] + m.Round - 1
		days[at] = cmp.Or(days[at], m.Date)
		if m.Sides[event.Home] == event.Nobody || m.Sides[event.Away] == event.Nobody && !m.IsBye() {
			continue // not paired yet
		}
		for side, id := range m.Sides {
			t := turn{opponent: numbers[m.Sides[1-side]], mark: markOf(&m.Result, event.Side(side))}
			if m.IsBye() {
				t.mark = cmp.Or(t.mark, 'Z')
			} else if !m.NoColours {
				t.colour = "wb"[side]
			}
			turns[id][at] = t
		}
	}
	return turns, days, nil
}

func markOf(r *event.Result, side event.Side) byte {
	marks := "\x000=1"
	switch {
	case r.Kind == event.Adjourned:
		return '?'
	case r.Kind == event.Bye:
		return 'U'
	case r.Kind == event.GrantedBye:
		marks = "\x00ZHF"
	case r.Kind == event.Forfeit || r.Kind == event.Withdrawal:
		marks = "\x00--+"
	case r.Unrated || r.Kind == event.Awarded:
		marks = "\x00LDW"
	}
	return marks[r.Outcomes[side]]
}

// String gives a turn's eight columns.
func (t turn) String() string {
	switch {
	case t == turn{}:
		return "        "
	case t.opponent == 0:
		return fmt.Sprintf("0000 - %c", cmp.Or(t.mark, ' '))
	}
	return fmt.Sprintf("%4d %c %c", t.opponent, cmp.Or(t.colour, '-'), cmp.Or(t.mark, ' '))
}

// stated returns the value that a setting was last given, without its spaces.
func (r *Report) stated(key string) (value string) {
	for _, line := range r.Settings {
		if line.Key == key {
			value = strings.Join(strings.Fields(line.Value), "")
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

func headLines(report *Report, days []event.Date) (lines []string) {
	e := report.Event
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
	var types [2]string
	if len(e.Stages) == 1 && e.Stages[0].IsStated() {
		types = typesOf(e.Stages[0].Traits())
	}
	add("092", types[0])
	add("102", event.CleanText(d.Arbiter))
	for _, deputy := range d.Deputies {
		add("112", event.CleanText(deputy))
	}
	add("122", event.CleanText(d.TimeControl))
	dates := strings.Repeat(" ", firstRound-7)
	for _, day := range days {
		dates += fmt.Sprintf("  %8s", slashed(day)[min(2, len(slashed(day))):])
	}
	add("132", dates)
	add("192", types[1])
	lines = append(lines, scaleLines(report.Scale)...)
	add("202", report.stated("tiebreaks"))
	if rounds := report.rounds(); rounds > 0 {
		add("XXR", strconv.Itoa(rounds))
	}
	return lines
}

// scaleLines states points that are not the usual ones.
func scaleLines(scale rulebook.Scale) (lines []string) {
	if scale != usual {
		lines = append(lines, fmt.Sprintf("162  W%4s    D%4s    L%4s    A%4s    P%4s",
			decimal(scale.Win), decimal(scale.Draw), decimal(scale.Loss), decimal(scale.ForfeitLoss), decimal(scale.Bye)))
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

// typesOf returns the type of tournament in words, for record 092, and coded, for 192.
func typesOf(t event.Traits) [2]string {
	switch {
	case t.AllPlayAll:
		return [2]string{"Individual: Round-Robin", "CUSTOM_ROUNDROBIN"}
	case t.Graded:
		return [2]string{"Individual: McMahon", "CUSTOM_SWISS"}
	case t.PairsRounds:
		return [2]string{"Individual: Swiss-System", "FIDE_DUTCH"}
	}
	return [2]string{}
}
