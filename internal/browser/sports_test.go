package browser

import (
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
)

// playSport makes a published round robin of three under a rulebook that has no card.
func playSport(t *testing.T, language *locale.Language, s screen, rulebook, sheet string) (b *tab, desk, public string) {
	t.Helper()
	b, event := organise(t, language, s, "Sample Sports Day", "Open", "bwf-21")
	desk, _, _ = strings.Cut(event, "/events/")
	b.visit(event + "/settings")
	b.click(b.say("preset.name.another"))
	b.fill(b.say("rules_page.rulebook"), rulebook)
	b.click(b.say("organise.save"))
	b.see(b.say("organise.saved"))
	b.visit(event + "/entries")
	b.paste(sheet, 3)
	b.visit(event + "/draw")
	return b, desk, "/t" + strings.TrimPrefix(event, "/desk")
}
