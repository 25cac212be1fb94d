package browser

import (
	"net/url"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/locale"
)

// follow opens the link that another visitor has just made.
func (b *tab) follow(maker *tab) {
	b.t.Helper()
	link, err := url.Parse(maker.value(maker.say("members.link")))
	must(b.t, err)
	b.visit(link.Path)
}

func (b *tab) chooseAccount(name, password, button string) {
	b.t.Helper()
	b.fill(b.say("account.name"), name)
	b.fill(b.say("account.choose_password"), password)
	b.click(b.say(button))
}

func TestAccountsFromSetUpToSignOut(t *testing.T) {
	t.Parallel()
	const longName = "เลขานุการชมรมแบดมินตันตัวอย่างประจำอำเภอ Samplesamplesample"
	h := startHall(t, "--demo")
	admin := h.open(locale.Thai, laptop)
	admin.visit("/sign-in")
	admin.see(admin.say("account.not_set_up"))
	admin.visit(h.link("/setup/"))
	admin.chooseAccount(longName, "short", "offer.admin.button")
	admin.see(admin.say("account.password_length", "least", 8, "most", 200))
	if typed := admin.value(admin.say("account.name")); typed != longName {
		t.Errorf("the name came back as %q", typed)
	}
	admin.chooseAccount(longName, "correct horse", "offer.admin.button")
	admin.visit(h.link("/setup/"))
	admin.see(admin.say("offer.ended"))

	admin.visit("/account/tokens")
	admin.fill(admin.say("account.token_name"), longName)
	admin.click(admin.say("account.make_token"))
	admin.see(admin.say("account.shown_once"))
	admin.click(admin.say("account.revoke"))
	admin.see(admin.say("account.revoked"))
	admin.click(admin.say("hall.title"))
	admin.see(admin.say("hall.closed"))
	admin.click(admin.say("members.organisers"))
	admin.fill(admin.say("members.for_whom"), "Helper")
	admin.click(admin.say("members.make_link"))

	owner := h.open(locale.English, laptop)
	owner.visit(h.link("/join/"))
	owner.click(owner.say("offer.demo.button"))
	owner.click("Sample Chess Masters")
	tournament := owner.path()
	owner.visit(tournament + "/helpers")
	owner.fill(owner.say("members.for_whom"), "Board 1")
	owner.click(owner.say("members.make_link"))

	helper := h.open(locale.English, phone)
	helper.follow(owner)
	helper.see("Sample Chess Masters")
	helper.chooseAccount("Helper", "correct horse", "offer.guest.button")
	if helper.path() != tournament {
		t.Errorf("the helper lands on %s", helper.path())
	}
	helper.visit(tournament + "/paper/court-signs")
	helper.see(helper.say("pads.owners_only"))
	helper.screenshot("ask-the-owner")
	helper.visit("/account/tokens")
	helper.fill(helper.say("account.token_name"), "board")
	helper.click(helper.say("account.make_token"))
	helper.visit("/account")
	helper.fill(helper.say("account.current_password"), "correct horse")
	helper.fill(helper.say("account.new_password"), "a kept horse")
	helper.click(helper.say("account.keep_access"))
	helper.keys("\r")
	helper.see("No API token or other sign-in was ended.")
	helper.fill(helper.say("account.current_password"), "a kept horse")
	helper.fill(helper.say("account.new_password"), "another horse")
	helper.keys("\r")
	helper.see("The password is changed. That ended 1 API token (board).")
	helper.screenshot("password-changed")
	helper.click(helper.say("account.sign_out"))

	helper.follow(admin)
	helper.click(helper.say("offer.have_account"))
	helper.keys("Helper\tanother horse\r")
	helper.click(helper.say("offer.organiser.button"))
	admin.visit("/account/organisers")
	admin.click(admin.say("members.demote"))
	admin.see(admin.say("members.now.guest", "name", "Helper"))

	owner.visit(tournament + "/helpers")
	owner.click(owner.say("members.remove"))
	owner.see(owner.say("members.removed"))
	if strings.Contains(owner.text(".rows"), "Helper") {
		t.Error("the helper is still listed")
	}
}

func TestTheReferenceOfTheAPI(t *testing.T) {
	t.Parallel()
	reader := startHall(t).open(locale.English, laptop)
	reader.visit("/api/v1/docs")
	reader.click("Enter or correct results")
	reader.see("the owner and helpers", "Idempotency-Key")
}
