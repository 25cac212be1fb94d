package browser

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/sport/laws"
	"github.com/drawhall/drawhall/internal/web/pad"
)

//go:embed testdata/script/twin.js
var twin string

// A vector is a match's taps, possible or not, and what the Go laws make of each.
type vector struct {
	Format   laws.Scoring       `json:"format"`
	Players  [2][]string        `json:"players"`
	Court    string             `json:"court"`
	Language string             `json:"language"`
	Taps     []badminton.Action `json:"taps"`

	states []string
}

func TestThePadsLawsEqualGos(t *testing.T) {
	t.Parallel()
	needChromium(t)
	b := (&hall{t: t}).open(locale.English, phone) // no server is needed
	lot, met := rand.New(rand.NewPCG(1, 1)), map[string]bool{}
	var vectors []vector
	formats := twinFormats(t, lot)
	for i, format := range formats {
		vectors = append(vectors, newVector(t, format, badminton.Laws{}, locale.All[i%2], lot, met))
	}
	for i, format := range formats[len(formats)-200:] {
		vectors = append(vectors, newVector(t, format, anyLaws(i, lot), locale.English, lot, met))
	}
	words := map[string]any{}
	for _, l := range locale.All {
		words[l.Tag] = pad.Words(l)
	}
	args, err := json.Marshal([]any{words, vectors})
	must(t, err)
	states, err := chromedp.Run(b.ctx, chromedp.Evaluate[[][]string](fmt.Sprintf("%s; twin(...%s)", twin, args)))
	must(t, err)

	taps := 0
	for i, v := range vectors {
		taps += len(v.Taps)
		for n, want := range v.states {
			if got := states[i][n]; got != want {
				t.Fatalf("%+v after %v\ntwin: %s\n  Go: %s", v.Format, v.Taps[:n], got, want)
			}
		}
	}
	t.Logf("%d matches, %d taps", len(vectors), taps)

	needed := []string{"action", "over", "begun", "suspended", "serving_side", "warned", "closed", "nothing_to_undo", "not_over"}
	for code := range locale.English.Templates("call.") {
		needed = append(needed, code)
	}
	for _, code := range needed {
		if !met[code] {
			t.Errorf("no vector comes to %s", code)
		}
	}
}

// twinFormats gives every named format several times, and many short ones of every sort.
func twinFormats(t *testing.T, lot *rand.Rand) (formats []badminton.Format) {
	for _, name := range badminton.FormatNames() {
		format, err := badminton.ParseFormat(name)
		must(t, err)
		formats = append(formats, slices.Repeat([]badminton.Format{format}, 6)...)
	}
	for len(formats) < 400 {
		n := lot.IntN
		format := badminton.Format{
			Games: 1 + n(7), PlayAll: n(4) == 0, Target: 1 + n(7), Setting: badminton.Setting(n(3)), Cap: n(2) * n(11), Interval: n(5),
			IntervalRest: time.Duration(n(4)) * 20 * time.Second, GameRest: time.Duration(n(3)) * time.Minute,
		}
		if format.Games%2 == 1 {
			format.Decider = badminton.Decider{Target: n(2) * n(8), Cap: n(2) * n(11), Interval: n(3), ChangeEnds: n(4)}
		}
		if n(3) == 0 {
			format.Start = badminton.Score{n(7) - 3, n(7) - 3}
		}
		if format.Validate() == nil {
			formats = append(formats, format)
		}
	}
	return formats
}

func anyLaws(i int, lot *rand.Rand) badminton.Laws {
	n := lot.IntN
	services := []badminton.Service{badminton.ToWinner, badminton.InTurns, badminton.InTurns, badminton.ByGames, badminton.NoService}
	l := badminton.Laws{Service: services[i%len(services)], Receiver: n(2) == 0, Halfway: n(4), EndsEvery: [2]int{n(4), n(3)}, Penalty: n(2) == 0}
	if l.Service == badminton.InTurns {
		l.Turn = 1 + n(3)
	}
	return l
}

// newVector taps at random until the sheet is closed, and notes the calls and refusals that it meets.
func newVector(t *testing.T, format badminton.Format, sportsLaws badminton.Laws, language *locale.Language, lot *rand.Rand, met map[string]bool) vector {
	players := 1 + lot.IntN(2)
	umpire := laws.Umpire{Players: [2][]string{[]string{"Anan", "บุญ"}[:players], []string{"{{.name}} $&", "Dao"}[:players]}, Court: []string{"", "3"}[lot.IntN(2)]}
	opening, err := badminton.Open(format, sportsLaws, players == 2)
	must(t, err)
	sheet := scoresheet.New(opening)
	v := vector{Format: laws.ScoringOf(opening.Format()), Players: umpire.Players, Court: umpire.Court, Language: language.Tag}
	v.Format.Laws = sportsLaws
	v.states = append(v.states, stateOf(sheet, umpire, language, met))
	for closed := false; !closed; {
		closed = sheet.Confirmed() || sheet.Left()
		tap := anyTap(sheet.Match(), players, lot)
		v.Taps = append(v.Taps, tap)
		if sheet, err = sheet.Apply(scoresheet.Tap{Action: tap}); err != nil {
			_, reason, _ := strings.Cut(fault.Codes(err)[0], ".")
			v.states, met[reason] = append(v.states, reason), true
		} else {
			v.states = append(v.states, stateOf(sheet, umpire, language, met))
		}
	}
	return v
}

// anyTap is mostly a rally, and more often for the side that is behind, so that games go to their setting.
func anyTap(m badminton.Match, players int, lot *rand.Rand) badminton.Action {
	tap := badminton.Action{Kind: badminton.Rally, Side: badminton.Side(lot.IntN(2)), Slot: lot.IntN(players), Receiver: lot.IntN(players)}
	one := func(kinds ...badminton.Kind) badminton.Kind { return kinds[lot.IntN(len(kinds))] }
	switch n := lot.IntN(200); {
	case n < 1 || m.Last().Kind == "" && n < 20:
		tap.Kind = one(badminton.Black, badminton.Retire, badminton.Walkover, scoresheet.Leave, "smash")
	case n < 3:
		tap.Side, tap.Slot, tap.Receiver = badminton.Side(lot.IntN(3)), lot.IntN(3), lot.IntN(3)-1
	case n < 9:
		tap.Kind = one(badminton.Expedite, badminton.Deduct, badminton.Deduct, badminton.Finish)
	case n < 60 || m.Over() || m.Last().Kind == badminton.Suspend:
		tap.Kind = one(badminton.Let, badminton.Serve, badminton.Serve, badminton.Ends, badminton.Suspend, badminton.Play, badminton.Play, badminton.Play,
			badminton.Yellow, badminton.Red, scoresheet.Start, scoresheet.Shuttle, scoresheet.Undo, scoresheet.Undo, scoresheet.Confirm)
	case n < 120 && m.Score()[tap.Side] > m.Score()[tap.Side.Other()]:
		tap.Side = tap.Side.Other()
	}
	return tap
}

// stateOf writes all that can be known of a sheet, as frontend/src/laws/twin.ts does.
func stateOf(sheet scoresheet.Sheet, umpire laws.Umpire, language *locale.Language, met map[string]bool) string {
	type list = []any
	m, cues := sheet.Match(), sheet.Match().Cues()
	player := func(p badminton.Player) list { return list{p.Side, p.Slot} }
	side := func(s badminton.Side) list {
		return list{player(m.InCourt(s, badminton.Right)), player(m.InCourt(s, badminton.Left)), m.GamePoint(s), m.MatchPoint(s)}
	}
	winner, won := m.Winner()
	if !won {
		winner = -1
	}
	points, _ := laws.Points(m)
	calls := list{}
	for _, call := range umpire.Calls(m) {
		calls = append(calls, list{call.After.Seconds(), language.Word(call.Phrase)})
		meet(call.Phrase, met)
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(list{
		list{m.Score(), m.GamesWon(), append([]badminton.Score{}, m.Games()...), m.Points(), m.IsTieBreak(), points},
		list{player(m.Server()), player(m.Receiver()), m.ServiceCourt(), m.OnLeft()},
		list{side(badminton.Home), side(badminton.Away)},
		list{cues.Point, cues.ServiceOver, cues.Interval, cues.ChangeEnds, cues.GameOver, cues.TennisGame, cues.GamePoint},
		list{m.Ending(), winner},
		list{sheet.Taps(), sheet.Shuttles(), sheet.Confirmed(), sheet.Left()},
		calls,
	})
	return strings.TrimSpace(text.String())
}

func meet(p phrase.Phrase, met map[string]bool) {
	met[p.Code] = true
	for _, arg := range p.Args {
		if inner, ok := arg.Value.(phrase.Phrase); ok {
			meet(inner, met)
		}
	}
}
