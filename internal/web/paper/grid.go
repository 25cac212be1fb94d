package paper

import (
	"strconv"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
)

// The size of a scoresheet's grid.
const (
	bandWidth  = 44 // holds a game won 21-19, after the two opening columns
	blankBands = 6
)

// A band is a strip of the grid, with a row for each player and a column for
// each rally. A game begins a band, and a long one runs on to the next.
type band struct {
	columns []marks
	ending  *ending
	result  string // of the game that ends in it
}

// marks are what a column holds, by side and slot.
type marks struct {
	text    [2][2]string
	setting bool // the column is struck through
}

// An ending is written out in the row of whoever gave up or was sent off.
type ending struct {
	badminton.Player
	kind badminton.Kind
}

var letters = map[badminton.Kind]string{badminton.Yellow: "W", badminton.Red: "F", badminton.Suspend: "S"}

// A grid is the bands of a scoresheet while they are filled in.
type grid struct {
	bands   []band
	game    int  // that is being written; -1 before the first
	setting bool // has been marked in it
}

// bandsOf writes a match down as an umpire does: each new score stands in the
// row of whoever serves next.
func bandsOf(lines []scoresheet.Line) []band {
	g := grid{game: -1}
	for _, line := range lines {
		switch line.Kind {
		case badminton.Serve, badminton.Ends, badminton.Play, badminton.Let:
		default:
			g.note(line)
		}
	}
	return g.bands
}

func (g *grid) note(line scoresheet.Line) {
	if line.Game() != g.game {
		g.open(line)
	}
	player, score := badminton.Player{Side: line.Side, Slot: line.Slot}, line.Score()
	var column marks
	column.set(player, letters[line.Kind])
	if side, scored := line.Point(); scored {
		column.set(nextServer(line.Before, side, score[side]), strconv.Itoa(score[side]))
	}
	if column != (marks{}) {
		g.add(column)
	}
	bothAtGamePoint := score[0] == score[1] && (line.Before.GamePoint(0) || line.Before.GamePoint(1)) && score != line.Before.Score()
	if bothAtGamePoint && !g.setting && line.After.Format().Setting != badminton.NoSetting {
		g.setting = true
		g.add(marks{setting: true})
	}
	switch line.Kind {
	case badminton.Retire, badminton.Black, badminton.Walkover:
		g.add(marks{}) // so that the band has room for the word
		g.last().ending = &ending{player, line.Kind}
		g.last().result = score.String()
	default:
		if line.After.Cues().GameOver {
			g.last().result = score.String()
		}
	}
}

// open begins a game with its server and receiver, and the opening score.
func (g *grid) open(line scoresheet.Line) {
	g.bands, g.game, g.setting = append(g.bands, band{}), line.Game(), false
	server, receiver, score := line.Before.Server(), line.Before.Receiver(), line.Before.Score()
	var roles, opening marks
	roles.set(server, "S")
	roles.set(receiver, "R")
	opening.set(server, strconv.Itoa(score[server.Side]))
	opening.set(receiver, strconv.Itoa(score[receiver.Side]))
	g.add(roles)
	g.add(opening)
}

// nextServer holds for a game's last rally too, after which nobody does serve.
func nextServer(before badminton.Match, scorer badminton.Side, points int) badminton.Player {
	switch {
	case before.Server().Side == scorer:
		return before.Server()
	case points%2 == 0:
		return before.InCourt(scorer, badminton.Right)
	}
	return before.InCourt(scorer, badminton.Left)
}

func (g *grid) add(column marks) {
	if len(g.last().columns) == bandWidth {
		g.bands = append(g.bands, band{})
	}
	g.last().columns = append(g.last().columns, column)
}

func (g *grid) last() *band { return &g.bands[len(g.bands)-1] }

func (m *marks) set(p badminton.Player, text string) { m.text[p.Side][p.Slot] = text }
