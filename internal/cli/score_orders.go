package cli

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/terminal"
)

// A scoreOrder is what one line tells the scorer to do.
type scoreOrder struct {
	word   string           // its English keyword; "rally" for a bare name
	action badminton.Action // if it is one for the scoresheet
}

// A keyword begins a line that names so many players.
type keyword struct {
	word    string
	kind    badminton.Kind
	players int
}

var keywords = []keyword{
	{"rally", badminton.Rally, 1},
	{"undo", scoresheet.Undo, 0},
	{"serve", badminton.Serve, 2},
	{"left", badminton.Ends, 1},
	{"let", badminton.Let, 0},
	{"yellow", badminton.Yellow, 1},
	{"red", badminton.Red, 1},
	{"black", badminton.Black, 1},
	{"suspend", badminton.Suspend, 0},
	{"play", badminton.Play, 0},
	{"retire", badminton.Retire, 1},
	{"walkover", badminton.Walkover, 1},
	{"help", "", 0},
	{"0", "", 0},
}

// A vocabulary lists every line that means something. There are few enough,
// and so names may hold spaces or look like keywords without any parsing.
type vocabulary struct {
	lines map[string]meaning
	forms [][2]string // each keyword's spelling, and how its line is written
}

// A meaning of a line gives way to a surer one.
type meaning struct {
	order     scoreOrder
	doubt     int // see alias
	ambiguous bool
}

// An alias is a way to name a player. Its doubt is 0 for a label such as P3,
// 1 for the name, and 2 for the name's first word.
type alias struct {
	player badminton.Player
	text   string
	doubt  int
}

func label(p badminton.Player) string { return fmt.Sprintf("P%d", 2*int(p.Side)+p.Slot+1) }

func (s *scorer) aliases() []alias {
	var all []alias
	for side, names := range s.umpire.Players {
		for slot, name := range names {
			p := badminton.Player{Side: badminton.Side(side), Slot: slot}
			all = append(all, alias{p, label(p), 0}, alias{p, name, 1}, alias{p, strings.Fields(name)[0], 2})
		}
	}
	return all
}

// vocabulary takes the keywords in English and in the user's language, so that
// Thai names and orders can be typed on one keyboard layout.
func (s *scorer) vocabulary() vocabulary {
	v, aliases := vocabulary{lines: map[string]meaning{}}, s.aliases()
	for _, k := range keywords {
		for _, word := range []string{k.word, s.say("score.word." + k.word)} {
			v.learn(k, word, aliases, s.singles)
			v.forms = append(v.forms, [2]string{spelling(word), s.form(k, word)})
		}
	}
	v.learn(keywords[0], "", aliases, s.singles)

	for _, a := range aliases {
		order, err := v.read(a.text)
		if a.doubt == 1 && (err != nil || order.action != badminton.Action{Kind: badminton.Rally, Side: a.player.Side}) {
			s.warn(fault.List{fault.New("score.name_is_taken", "name", a.text, "label", label(a.player))})
		}
	}
	return v
}

// learn adds every line that begins with word.
func (v vocabulary) learn(k keyword, word string, aliases []alias, singles bool) {
	add := func(line string, doubt int, action badminton.Action) {
		action.Kind = k.kind
		order := scoreOrder{k.word, action}
		switch old, known := v.lines[spelling(line)]; {
		case !known || doubt < old.doubt:
			v.lines[spelling(line)] = meaning{order: order, doubt: doubt}
		case doubt == old.doubt && order != old.order:
			v.lines[spelling(line)] = meaning{doubt: doubt, ambiguous: true}
		}
	}
	if k.players == 0 {
		add(word, 0, badminton.Action{})
		return
	}
	for _, a := range aliases {
		action := badminton.Action{Side: a.player.Side, Slot: a.player.Slot}
		if k.kind == badminton.Rally {
			action.Slot = 0 // a rally is won by a side
		}
		if k.players == 1 || singles {
			add(word+a.text, a.doubt, action)
		}
		for _, b := range aliases {
			action.Receiver = b.player.Slot
			if k.players == 2 && b.player.Side != a.player.Side {
				add(word+a.text+b.text, max(a.doubt, b.doubt), action)
			}
		}
	}
}

func (v vocabulary) read(line string) (scoreOrder, error) {
	typed := spelling(line)
	m, known := v.lines[typed]
	if known && !m.ambiguous {
		return m.order, nil
	}
	line = fmt.Sprintf("%.60s", strings.TrimSpace(line))
	if known {
		return scoreOrder{}, fault.New("score.ambiguous", "line", line)
	}
	if i := slices.IndexFunc(v.forms, func(f [2]string) bool { return f[0] == spelling(firstWord(line)) }); i >= 0 {
		return scoreOrder{}, fault.New("score.malformed", "line", line, "form", v.forms[i][1])
	}
	return scoreOrder{}, fault.New("score.unknown_line", "line", line)
}

func firstWord(line string) string {
	word, _, _ := strings.Cut(line, " ")
	return word
}

// spelling drops what does not tell one line from another: case, spaces, a
// byte-order mark, and the ways in which one letter can be encoded.
func spelling(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(text))
}

// form shows how a keyword's line is written.
func (s *scorer) form(k keyword, word string) string {
	if k.kind == badminton.Rally {
		word = ""
	}
	return strings.TrimSpace(word + " " + []string{"", s.say("score.player"), s.say("score.server_receiver")}[k.players])
}

// explain lists the lines that can be typed.
func (s *scorer) explain(page *terminal.Page) {
	grid := terminal.Grid{Indent: 2, Columns: make([]terminal.Column, 2)}
	for _, k := range keywords {
		forms := slices.Compact([]string{s.form(k, k.word), s.form(k, s.say("score.word."+k.word))})
		grid.Add(strings.Join(forms, " | "), s.say("score.means."+k.word))
	}
	page.Grid(grid)
	page.Line(terminal.Plain, s.say("score.players", "players", s.roster()))
}

// roster lists the players, each with the label that can be typed for the name.
func (s *scorer) roster() []string {
	var players []string
	for _, a := range s.aliases() {
		if a.doubt == 1 {
			players = append(players, strings.Join(slices.Compact([]string{label(a.player), a.text}), " "))
		}
	}
	return players
}
