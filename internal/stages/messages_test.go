package stages_test

import (
	"cmp"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

func TestEverySystemHasItsMessages(t *testing.T) {
	want := func(codes ...string) {
		for _, code := range codes {
			if _, ok := locale.English.Lookup(phrase.New(code)); ok {
				return
			}
		}
		t.Errorf("there is no message %s", codes[0])
	}
	for _, declared := range stages.Systems() {
		want("planner.system." + string(declared.Name))
		want("planner.about." + string(declared.Name))
		want("standings.system." + string(cmp.Or(declared.VariantOf, declared.Name)))
	}
	for _, option := range stages.Options() {
		want("help.draw.flag."+option.Name, "flag."+option.Name)
		switch {
		case option.Doors == system.TerminalOnly, option.Kind == system.Places:
			continue
		case option.Orders:
			want("planner.order." + option.Name)
		default:
			want("planner.option." + option.Name)
		}
		for _, choice := range option.Choices {
			want("planner.choice." + option.Name + "." + choice)
		}
	}
}
