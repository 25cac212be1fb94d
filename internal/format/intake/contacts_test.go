package intake

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/fault"
)

func TestContactsLeaveThePublicCells(t *testing.T) {
	trf := fmt.Sprintf("001 %4d      %-33s\n", 1, "Ash 0895550101")
	for _, test := range []struct{ file, want string }{
		{"1. สมชาย 089 555 0101\n2. Dao Sample 0895550102", "สมชาย=089 555 0101; Dao Sample=0895550102"},
		{"089 555 0101 Ash\n089.555.0102 Birch", "Ash=089 555 0101; Birch=089.555.0102"},
		{"Ash 0895550101 / Birch tel. 0895550102", "Ash=0895550101 Birch=0895550102"},
		{"Ash/Birch 0895550101/0895550102", "Ash=0895550101 Birch=0895550102"},
		{"Ash 0895550101 / 0895550102\nBirch / Elm e@example.org", "Ash=0895550101, 0895550102; Birch= Elm=e@example.org"},
		{"Ash\ta@example.org\t0895550101\nBirch\tb@example.org", "Ash=a@example.org, 0895550101; Birch=b@example.org"},
		{"name,partner,club\nAsh,Birch 0895550102,North 0895550101", "Ash=0895550101 Birch=0895550102 North"},
		{"name,phone,e-mail\nAsh 0895550101,0895550101,a@example.org", "Ash=0895550101, a@example.org"},
		{string(xlsx(t, "List", []any{"name", "id"}, []any{"Ash", "0895550101"})), "Ash=0895550101"},
		{"home,away,result\nAsh,Birch 0895550102,\nBirch,Ash 0895550101,", "Ash=0895550101; Birch=0895550102"},
		{"[White \"Ash 0895550101\"]\n[Black \"Birch\"]\n[BlackTeam \"North b@example.org\"]\n\n1-0", "Ash=0895550101; Birch=b@example.org North"},
		{"Ash 081/555-0121\nSom / Tan 555-0111", "Ash=081/555-0121; Som= Tan=555-0111"},
		{"Ash 081/555-0121 / Birch 081/555-0122", "Ash=081/555-0121 Birch=081/555-0122"},
		{"Ice / Jay line: @icejay", "Ice= Jay=line: @icejay"},
		{"Ash\t88123456\t815550128\nBirch\t88123457\t815550129", "Ash=815550128; Birch=815550129"},
		{trf, "Ash=0895550101"},
	} {
		columns := new(ColumnMap)
		found := FindEntries("f", []byte(test.file), Options{Columns: columns}, notations["badminton"])
		var got []string
		for _, e := range found.Events {
			for _, entry := range e.Entries {
				line := ""
				for _, p := range entry.People {
					line += p.Tagged() + "=" + p.Phone + " "
				}
				got = append(got, strings.TrimSpace(line+entry.Club))
				if strings.ContainsAny(entry.Name, "0@") {
					t.Errorf("%q gives the name %q", test.file, entry.Name)
				}
			}
		}
		if got := strings.Join(got, "; "); got != test.want || len(found.Faults) > 0 {
			t.Errorf("%q: got %q and %v, want %q", test.file, got, found.Faults, test.want)
		}
		isShown := slices.ContainsFunc(columns.Columns, func(use ColumnUse) bool { return use.Header == "" && use.Meaning == "phone" })
		if !isShown && !slices.Contains(fault.Codes(found.Warnings.Err()), contactTaken) {
			t.Errorf("%q gives no warning", test.file)
		}
	}
}

func TestContactsLeaveACrosstable(t *testing.T) {
	got := show("chess", []byte("Name,1,2\nAsh 0895550101,X,1\nBirch,0,X\n"))
	if !strings.Contains(got, "\nAsh,Birch,1-0") || !strings.Contains(got, "1,Ash,0895550101") {
		t.Errorf("got %s", got)
	}
}

func TestAContactIsNoName(t *testing.T) {
	for _, list := range []string{"Ash\nโทร 089 555 0101", "1. Ash\n2. 089 555 0101", "name,club\nAsh,\na@example.org,North"} {
		_, _, err := ReadEntries("f", []byte(list), Options{})
		if !slices.Equal(fault.Codes(err), []string{"intake.only_contact"}) {
			t.Errorf("%q: got %v", list, err)
		}
	}
}
