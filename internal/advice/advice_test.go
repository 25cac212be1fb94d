package advice_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/advice"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
)

func TestTwentySeven(t *testing.T) {
	options, err := advice.Options(27)
	var got []string
	for _, o := range options {
		got = append(got, fmt.Sprint(o.Plans[len(o.Plans)-1].System, " ", o.Plan().Count(roundrobin.GroupCount), ": ", o.Matches(), len(o.Rounds), o.Least, o.Most, o.Minutes(6, 30, 0)))
	}
	for _, want := range []string{
		"round-robin 0: 351 27 26 26 1770", // 59 turns of six courts
		"knockout 8: 48 7 2 7 300",         // 3×6 + 5×3 in the groups, then 15
		"knockout 0: 26 5 1 5 210",         // 11 and 8 matches in four turns, then a turn a round
	} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q (%v)", want, got, err)
		}
	}
}

func TestLimits(t *testing.T) {
	for entries, ok := range map[int]bool{-1: false, 1: false, 2: true, advice.MaxEntries: true, advice.MaxEntries + 1: false} {
		if options, err := advice.Options(entries); (err == nil) != ok || (len(options) > 0) != ok {
			t.Errorf("%d entries: %d options, %v", entries, len(options), err)
		}
	}
}
