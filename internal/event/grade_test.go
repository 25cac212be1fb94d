package event

import "testing"

func TestGradesAndTheirScores(t *testing.T) {
	stage := Stage{System: "mcmahon", Bar: 4, Floor: -20}
	for text, want := range map[string]int{"1d": 0, "3 Dan": 2, "4k": -4, "1 kyu": -1, "7d": 3, "2p": 3, "30k": -20} {
		if grade, ok := ParseGrade(text); !ok || stage.Start(&Entry{Grade: grade}) != Whole(want) {
			t.Errorf("%s reads as %v, and starts on %v", text, grade, stage.Start(&Entry{Grade: grade}))
		}
	}
	for _, text := range []string{"", "d", "0k", "10d", "51k", "5", "-3k", "999k"} {
		if grade, ok := ParseGrade(text); ok {
			t.Errorf("%q reads as %v", text, grade)
		}
	}
}

func FuzzParseGrade(f *testing.F) {
	f.Add("3 dan")
	f.Add("12k")
	f.Fuzz(func(t *testing.T, text string) {
		if grade, ok := ParseGrade(text); ok {
			if again, _ := ParseGrade(grade.String()); again != grade || grade == 0 {
				t.Errorf("%q reads as %v, and that as %v", text, grade, again)
			}
		}
	})
}
