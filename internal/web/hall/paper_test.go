package hall

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/web/paper"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

func TestOnlyTheLastPageOfABracketHasAWinner(t *testing.T) {
	stored := demo.Badminton(time.Date(2026, 3, 14, 9, 0, 0, 0, time.UTC), 64).Event(1) // 32 go on to its knockout
	e := view.New(stored.Event, &stored.Rules, "")
	var page strings.Builder
	ctx := ui.WithFrame(t.Context(), &ui.Frame{Language: locale.English})
	if err := paper.Bracket(paper.Heading{}, e, e.Stages[1]).Render(ctx, &page); err != nil {
		t.Fatal(err)
	}
	var last []string
	for _, sheet := range strings.Split(page.String(), "<section")[1:] {
		heads := regexp.MustCompile(`<h3>(.*?)</h3>`).FindAllStringSubmatch(sheet, -1)
		last = append(last, heads[len(heads)-1][1])
	}
	if got := strings.Join(last, ", "); got != "Final, Final, Winner" {
		t.Errorf("the pages end in %s", got)
	}
}
