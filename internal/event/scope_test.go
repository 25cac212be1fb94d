package event

import (
	"os"
	"regexp"
	"testing"
)

func TestScopesAreReadAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"Groups": "groups", "group": "groups", "the Final": "final", "from the quarterfinals": "from quarter-finals",
		"semi final": "semi-finals", "Third place": "third-place", "consolation bracket": "consolation",
		"stage 3 consolation from round of 16": "stage 3 consolation from round of 16", "knockout round 2": "round 2",
		"": "", "from": "", "groups round 2": "", "round of 12": "", "stage 0": "", "finale": "", "final final": "",
	} {
		scope, err := ParseScope(text)
		if scope.String() != want || (err == nil) != (want != "") {
			t.Errorf("%q is read as %q, %v", text, scope, err)
		}
	}
}

func FuzzParseScope(f *testing.F) {
	f.Add("stage 3 consolation from round of 16")
	f.Fuzz(func(t *testing.T, text string) {
		scope, err := ParseScope(text)
		if again, _ := ParseScope(scope.String()); err == nil && again != scope {
			t.Errorf("%q is %+v, and comes back as %+v", text, scope, again)
		}
	})
}

func TestEveryPartCanBeNamed(t *testing.T) {
	source, err := os.ReadFile("node.go")
	if err != nil {
		t.Fatal(err)
	}
	for _, declared := range regexp.MustCompile(` Part = "(.+?)"`).FindAllStringSubmatch(string(source), -1) {
		if scope, _ := ParseScope(declared[1]); string(scope.Part) != declared[1] {
			t.Errorf("%s is not in Parts", declared[1])
		}
	}
}
