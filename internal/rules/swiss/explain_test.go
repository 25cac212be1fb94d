package swiss

import (
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/phrase"
)

func TestExplain(t *testing.T) {
	for _, c := range []struct {
		e         *event.Event
		who, want string
	}{
		{played(8, "A>E F<B C>G H<D"), "A", `
A has a score of 1 and pairing number 1.
Colour due: Black, strongly, after one more game with White than with Black.
Bracket: score 1, in place 1 of 4.
In the bracket's plain order A would meet C.
But then more players of the bracket would miss the colour due: 2, not 0 (C12).
A has Black against D: nobody is denied the colour due.`},
		{played(7, "A>D E=B C=F Gu", "G<A B>C D=F Eu"), "A", `
A has a score of 2 and pairing number 1.
Colour due: White, mildly. The colours are level, and the last game was with Black.
Bracket: score 2, in place 1 of 1.
There is nobody else in the bracket for A to play.
A moves down to the 2 players on 1.5.
In the bracket's plain order A would meet B.
But then more players would float down who also did so last round: 1, not 0 (C14).
Left over would then be E.
A has White against E: nobody is denied the colour due.`},
		{played(7, "A>D E=B C=F Gu", "G<A B>C D=F Eu"), "C", `
C has a score of 0.5 and pairing number 3.
Colour due: White, mildly. The colours are level, and the last game was with Black.
Bracket: score 0.5, in place 1 of 2. Moved down to it, and paired first: G.
C floats up to meet G.
In the bracket's plain order G meets C, and no rule stood in the way.
C has White against G: nobody is denied the colour due.`},
		{played(7, "A>D E=B C=F Gu", "G<A B>C D=F Eu"), "D", `
D has a score of 0.5 and pairing number 4.
Colour due: Black, mildly. The colours are level, and the last game was with White.
Floated up in round 2, against a higher score. The rules avoid repeating that.
Bracket: score 0.5, in place 2 of 2. Moved down to it, and paired first: G.
In the bracket's plain order D is left over, and no rule stood in the way.
D has the bye, which is worth 1. In an odd field it goes to the lowest score that lets everybody else be paired (C5).
D ranks lowest of those who may have it.`},
		{played(7, "A>D E<B C>F Gz"), "F", `
F has a score of 0 and pairing number 6.
Colour due: White, strongly, after one more game with Black than with White.
Bracket: score 0, in place 3 of 4. Moved down to it, and paired first: C.
In the bracket's plain order F would meet E.
But higher players are paired first, and with their pairs as they are, the bye would go to somebody with more unplayed rounds: 1, not 0 (C9).
F has the bye, which is worth 1. In an odd field it goes to the lowest score that lets everybody else be paired (C5).
G ranks lower and might have had it.
But then the bye would go to somebody with more unplayed rounds: 1, not 0 (C9).`},
		{played(3, "Ch"), "C", `
C does not take part in round 1, and so was not paired.`},
	} {
		r, err := Pair(c.e, Options{})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, sentence := range r.Explain(c.e, ids(c.who)[0]) {
			got += "\n" + locale.English.Word(sentence)
		}
		if got != c.want {
			t.Errorf("got%s\nwant%s", got, c.want)
		}
	}
}

func TestEveryPlayerIsToldTheRealPairing(t *testing.T) {
	for seed := range events(8) {
		for e, o := range positions(t, seed, 7, 30) {
			r, err := Pair(e, o)
			if err != nil {
				continue
			}
			for _, board := range r.Boards {
				said := r.Explain(e, board[white])
				if !slices.ContainsFunc(said, func(p phrase.Phrase) bool {
					if board[black] == event.Nobody {
						return p.Code == "dutch.why.bye"
					}
					return p.Code == "dutch.why.game" && p.Arg("other") == e.Entry(board[black]).Name
				}) {
					t.Fatalf("seed %d, round %d: %v does not tell of %v", seed, o.Round, said, board)
				}
				checkWords(t, said)
				if board[black] != event.Nobody {
					checkWords(t, r.Explain(e, board[black]))
				}
			}
		}
	}
}

func checkWords(t *testing.T, said []phrase.Phrase) {
	for _, l := range locale.All {
		for _, sentence := range said {
			if text := l.Word(sentence); strings.Contains(text, "dutch.") || strings.Contains(text, "<no value>") {
				t.Fatalf("%s: %s", l.Tag, text)
			}
		}
	}
}
