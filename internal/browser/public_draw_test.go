package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
)

func TestAPublicDrawGrowsOnTheTelevision(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.English, laptop, "Sample Cup", "Singles", "bwf-21")
	b.paste("name,group\nAsh,A\nBirch,\nCedar,\nElm,\nFir,\nHazel,\nLarch,B", 7)
	b.visit(event + "/draw")
	b.see("The 2 groups of the list")
	b.click(b.say("bowl.offer"))
	b.click(b.say("bowl.begin"))
	tv := b.open(locale.Thai, television)
	tv.visit(televisionOf(event))
	evaluate[bool](tv, "window.untouched = true")

	b.fill(b.say("bowl.who"), "Birch")
	b.click("Group A")
	tv.await(".bowl-call", "Birch กลุ่ม A")
	b.click(b.say("bowl.take_back_last"))
	tv.await(".bowl-name:not(:empty)", "Ash Larch")
	for _, name := range []string{"Birch", "Cedar", "Elm"} {
		b.fill(b.say("bowl.who"), name)
		b.click("Group B")
	}
	if free := b.text(".bowl-free button:enabled"); free != "Group A" {
		t.Errorf("a lot can name %q", free)
	}
	tv.await(".bowl-call", "Elm กลุ่ม B")
	tv.capture("groups")
	for _, name := range []string{"Fir", "Hazel"} {
		b.fill(b.say("bowl.who"), name)
		b.click("Group A")
	}
	b.click(b.say("planner.publish"))
	b.see(b.say("bowl.made"))
	b.await(".drawn-list .name", "Ash Fir Hazel Birch Cedar Elm Larch")
	tv.await(".bowl", "")
	tv.see("Hazel")
	if !evaluate[bool](tv, "window.untouched === true") {
		t.Error("the television was loaded again")
	}
}

func TestABracketIsDrawnInPublicFromAPhone(t *testing.T) {
	t.Parallel()
	b, event := organise(t, locale.Thai, phone, "Sample Cup", "Doubles", "bwf-21")
	var pairs []string
	for i := range 27 {
		pairs = append(pairs, fmt.Sprintf("สมชาย ตัวอย่าง%d / สมหญิง ทดสอบ%d", 10+i, 10+i))
	}
	b.paste(strings.Join(pairs, "\n"), len(pairs))
	b.visit(event + "/draw/next?system=knockout")
	b.click(b.say("bowl.offer"))
	b.click(b.say("bowl.begin"))
	for i, line := range []string{"32", "17", "18"} {
		b.fill(b.say("bowl.who"), pairs[i])
		b.click(line)
	}
	b.see(b.say("bowl.progress", "drawn", 3, "all", 27))
	tv := b.open(locale.English, television)
	tv.visit(televisionOf(event))
	tv.await(".bowl-latest b", "18")
	if !evaluate[bool](tv, `[...document.querySelectorAll(".slide, html")].every((e) => e.scrollHeight <= e.clientHeight)`) {
		t.Error("the draw is cut on the television")
	}
	tv.capture("lines")
}

// televisionOf returns the path of the television's page for an event on the desk.
func televisionOf(event string) string {
	return strings.NewReplacer("/desk/", "/t/", "/events/", "/tv?event=").Replace(event)
}
