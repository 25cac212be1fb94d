package sport_test

import (
	"reflect"
	"testing"

	"github.com/drawhall/drawhall/internal/sport"
)

func FuzzReadTie(f *testing.F) {
	for _, text := range []string{"2½-1½", "2,5 : 1,5", "2-2 won:away", "walkover:home", "1/2-3.5", "postponed", "+/-"} {
		f.Add(text)
	}
	n := sport.Notation{Sport: sport.Chess}
	f.Fuzz(func(t *testing.T, text string) {
		result, err := n.ReadTie(text)
		if err != nil || !result.IsFinal() {
			return
		}
		again, err := n.ReadTie(n.Write(result))
		if err != nil || !reflect.DeepEqual(again, result) {
			t.Errorf("%q is written %q, which reads as %+v, %v", text, n.Write(result), again, err)
		}
	})
}
