package event

import "testing"

var stageTexts = map[string]Stage{
	"":                                   {},
	"round-robin":                        {System: "round-robin"},
	"knockout, third-place, consolation": {System: "knockout", ThirdPlace: true, Consolation: true},
	"match, until-decided=6":             {System: "match", Games: 6},
	"play-off, mixed":                    {System: "play-off", Mixed: true},
	"split, projection=28":               {System: "split", Projection: 28},
	`scheveningen, "team1=North, ""A""", team2=ใต้`: {System: "scheveningen", Teams: [2]string{`North, "A"`, "ใต้"}},
}

func TestStageText(t *testing.T) {
	for text, want := range stageTexts {
		if got, err := ParseStage(text); !got.Equal(want) || err != nil || want.String() != text {
			t.Errorf("%q reads as %#v, %v; the stage is written %q", text, got, err, want)
		}
	}
	if got, _ := ParseStage(" Knockout ,Third place "); !got.Equal(Stage{System: "knockout", ThirdPlace: true}) {
		t.Errorf("loose spelling reads as %#v", got)
	}
	for _, text := range []string{"ladder", "split, third-place", "match, until-decided", "match, until-decided=-1", "knockout, consolation=2"} {
		if _, err := ParseStage(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func FuzzParseStage(f *testing.F) {
	for text := range stageTexts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		stage, err := ParseStage(text)
		if err != nil {
			return
		}
		if again, err := ParseStage(stage.String()); err != nil || again.System != stage.System {
			t.Errorf("%q is written %q, which reads as %#v, %v", text, stage, again, err)
		}
	})
}
