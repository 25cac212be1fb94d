package intake

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestAListOfPairsFromAChat(t *testing.T) {
	for _, test := range []struct{ sport, list, want string }{
		{"badminton", "TBD\nMek / TBD\nTBD", "TBD; Mek / TBD; TBD; 1 reserved_name; 2 reserved_partner; 3 reserved_name"},
		{"badminton", "Mm / TBD\nXx / Bye\nTBD / Yo", "Mm / TBD; Xx / Bye; TBD / Yo; 1 reserved_partner; 2 reserved_partner; 3 reserved_partner"},
		{"badminton", "Ash / Elm\nEk & Fah\nมานี กับ ปิติ\nOak", "Ash / Elm; Ek / Fah; มานี / ปิติ; Oak; 4 no_partner"},
		{"badminton", "Ash\nElm\nEk & Fah", "Ash; Elm; Ek & Fah"},
		{"chess", "Ash & Elm\nFir and Oak", "Ash & Elm; Fir and Oak"},
		{"badminton", "[10:32] Win: Win / Yo\n1/2/27, 10:33 - Ek: Ek / Fah\n[10:34] Oak:", "Win / Yo; Ek / Fah; 3 row_skipped"},
		{"chess", "[10:32] Jay LINE: jay_sample\n[1] Club: North", "Jay; [1] Club: North; 1 contact_taken"},
	} {
		found := FindEntries("f", []byte(test.list), Options{}, notations[test.sport])
		var got []string
		for _, entry := range found.Events[0].Entries {
			got = append(got, entry.Name)
		}
		for _, f := range slices.Concat(found.Faults, found.Warnings) {
			got = append(got, fmt.Sprint(f.Place.Line, " ", strings.TrimPrefix(f.Phrase.Code, "intake.")))
		}
		if got := strings.Join(got, "; "); got != test.want {
			t.Errorf("%q: got %q, want %q", test.list, got, test.want)
		}
	}
}
