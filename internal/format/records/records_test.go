package records

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "github.com/drawhall/drawhall/internal/seeded"
)

var sample = Table{
	Columns: []string{"name", "result", "difference"},
	Rows:    slices.Values([][]any{{"=1+1", Verbatim("+/-"), -3}, {`A, "B"`, nil, 0}}),
	Fields:  []Field{{"seed", 7}},
}

func TestCSVGuardsOnlyUsersText(t *testing.T) {
	var out strings.Builder
	if err := WriteCSV(&out, sample); err != nil {
		t.Fatal(err)
	}
	if want := "name,result,difference\n'=1+1,+/-,-3\n\"A, \"\"B\"\"\",,0\n"; out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}

func TestJSONKeepsTextAsItIs(t *testing.T) {
	var out strings.Builder
	if err := WriteJSON(&out, sample); err != nil {
		t.Fatal(err)
	}
	var got struct {
		Seed int
		Rows []map[string]any
	}
	if err := json.Unmarshal([]byte(out.String()), &got); err != nil {
		t.Fatal(err)
	}
	if got.Seed != 7 || len(got.Rows) != 2 || got.Rows[0]["name"] != "=1+1" || got.Rows[1]["result"] != nil {
		t.Errorf("got %s", &out)
	}
}

func TestGuardedTextIsHarmlessAndReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`['=+@a -]{0,4}`).Draw(t, "text")
		guarded := Guard(text)
		if strings.IndexAny(guarded, "=+-@") == 0 || Unguard(guarded) != text {
			t.Fatalf("%q is written %q and read %q", text, guarded, Unguard(guarded))
		}
	})
}
