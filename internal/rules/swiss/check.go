package swiss

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
)

// Check returns the absolute rules that a pairing of the round breaks, such as one
// that was changed by hand. The error is for what makes it no pairing at all, or
// for the rounds before it.
func Check(e *event.Event, o Options, boards []Board) (fault.List, error) {
	f, err := fieldOf(e, o, boards)
	if err != nil {
		return nil, err
	}
	return f.check(e, boards), nil
}

// fieldOf reads the field, and refuses boards with somebody who is not in it.
func fieldOf(e *event.Event, o Options, boards []Board) (*field, error) {
	f, err := readField(e, o)
	if err != nil {
		return nil, err
	}
	for _, board := range boards {
		for side, id := range board {
			switch {
			case id == event.Nobody && event.Side(side) == black:
			case id < 1 || int(id) > len(e.Entries):
				return nil, fault.New("dutch.no_player")
			case f.byID[id] == nil:
				return nil, fault.New("dutch.outsider", "name", e.Entry(id).Name)
			}
		}
	}
	return f, nil
}

func (f *field) check(e *event.Event, boards []Board) (broken fault.List) {
	note := func(p phrase.Phrase) {
		if !p.IsZero() {
			broken = append(broken, fault.Fault{Phrase: p})
		}
	}
	seats, byes := make([]int, len(f.all)), 0
	for _, board := range boards {
		x, y := f.byID[board[white]], f.byID[board[black]]
		seats[x.number]++
		if y == nil {
			byes++
			note(barred(e, x))
			continue
		}
		seats[y.number]++
		if ban := ban(e, x, y); !ban.IsZero() {
			note(ban)
		} else if !x.topscorer && !y.topscorer {
			note(wrongColour(e, x, white))
			note(wrongColour(e, y, black))
		}
	}
	if byes > 1 {
		note(phrase.New("dutch.broken.byes", "count", byes))
	}
	for i, count := range seats {
		switch x, name := &f.all[i], e.Entry(f.all[i].id).Name; {
		case count > 1:
			note(phrase.New("dutch.twice", "name", name, "round", f.Round))
		case count == 1 && x.absent:
			note(phrase.New("dutch.broken.absent", "name", name, "round", f.Round))
		case count == 0 && !x.absent:
			note(phrase.New("dutch.broken.left_out", "name", name))
		}
	}
	return broken
}

// ban says why two players may not meet, if they may not.
func ban(e *event.Event, x, y *player) phrase.Phrase {
	name, other := e.Entry(x.id).Name, e.Entry(y.id).Name
	switch round := x.metIn(y); {
	case x == y:
		return phrase.Phrase{}
	case round > 0:
		return phrase.New("dutch.broken.rematch", "name", name, "other", other, "round", round)
	case x.clashes(y):
		return phrase.New("dutch.broken.clash", "name", name, "other", other, "colour", colourName(x.preference.colour()))
	case !x.mayMeet(y):
		return phrase.New("dutch.broken.apart", "name", name, "other", other)
	}
	return phrase.Phrase{}
}

// barred says why a player may not have the bye, if so.
func barred(e *event.Event, x *player) phrase.Phrase {
	switch name := e.Entry(x.id).Name; {
	case x.barredIn == 0:
		return phrase.Phrase{}
	case x.turns[x.barredIn-1].bye:
		return phrase.New("dutch.broken.second_bye", "name", name, "round", x.barredIn)
	default:
		return phrase.New("dutch.broken.free_win", "name", name, "round", x.barredIn)
	}
}

// wrongColour objects to a colour that goes against an absolute preference.
func wrongColour(e *event.Event, x *player, colour event.Side) phrase.Phrase {
	switch name := e.Entry(x.id).Name; {
	case x.preference.strength != absolute || x.preference.colour() == colour:
		return phrase.Phrase{}
	case x.hadTwice(colour):
		return phrase.New("dutch.broken.third_running", "name", name, "colour", colourName(colour))
	default:
		return phrase.New("dutch.broken.difference", "name", name, "colour", colourName(colour), "more", abs(x.differenceWith(colour)))
	}
}

func colourName(colour event.Side) phrase.Phrase {
	return phrase.New("dutch.colour." + [...]string{"white", "black"}[colour])
}
