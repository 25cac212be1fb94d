package browser

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
)

// The causes of an outage are tested in cmd/drawhall. Pages and pads tell of them all alike.
func TestAPadAndAFormWaitForALostFile(t *testing.T) {
	t.Parallel()
	for _, language := range locale.All {
		t.Run(language.Tag, func(t *testing.T) {
			t.Parallel()
			h := startPadHall(t)
			pad := h.scan(1, language)
			pad.begin("Ash")
			pad.learns("sent")
			clerk := h.organiser("/events/1/results?lang=" + language.Tag)
			clerk.language = language.OnPage()
			clerk.focusedRow()

			data := filepath.Join(h.dir, "desk.db")
			must(t, os.Rename(data, data+".moved"))
			pad.press("Ash", "Elm")
			pad.learns("unsaved_taps")
			pad.see(pad.say("umpire.waiting", "count", 2))
			pad.look("unsaved")
			pad.press("Ash", "Ash", "Ash", "Ash")
			pad.key("confirm")
			pad.learns("unsaved", "cause", pad.say("store.lost"))
			pad.look("unsaved-result")
			cause := clerk.say("store.lost")[3:] // whose first letter may be a capital
			courts := clerk.another()
			courts.visit("/desk/" + string(h.id) + "/courts")
			courts.see(clerk.say("calling.not_saving"), cause)
			clerk.keys("\r5 3\r")
			clerk.click(clerk.say("web.failure.send_again")) // too soon
			clerk.see(clerk.say("web.failure.unsaved"), cause)

			must(t, os.Rename(data+".moved", data))
			pad.learns("result_recorded")
			pad.miss(pad.say("store.lost"))
			clerk.click(clerk.say("web.failure.send_again"))
			clerk.see(clerk.say("results.saved", "count", 1), "5–3")
			courts.visit(courts.path())
			courts.miss(cause)
			h.wantSheets(map[int][]string{1: {"recorded: start ends serve play h a h h h h confirm"}})
		})
	}
}
