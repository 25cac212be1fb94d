package browser

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/locale"
)

func (h *hall) setUp(language *locale.Language) *tab {
	admin := h.open(language, laptop)
	admin.visit(h.link("/setup/"))
	admin.chooseAccount("Admin", "correct horse", "offer.admin.button")
	return admin
}

func TestTheAdminDownloadsABackup(t *testing.T) {
	t.Parallel()
	const earlier = "auto-000001-20260301T090000Z.db"
	folder, downloads := t.TempDir(), t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, earlier), make([]byte, 250_000), 0o600))
	admin := startHall(t, "--demo", "--backups", folder).setUp(locale.English)
	_, err := chromedp.Call(admin.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", BrowserContextID: chromedp.FromContext(admin.ctx).BrowserContextID, DownloadPath: downloads,
	})
	must(t, err)

	admin.visit("/account")
	admin.click(admin.say("backup.title"))
	admin.see(folder, earlier, admin.say("backup.going_back_text"))
	admin.fill(admin.say("backup.your_password"), "wrong horse")
	admin.keys("\r")
	admin.see("This is not your present password")
	admin.fill(admin.say("backup.your_password"), "correct horse")
	admin.keys("\r")
	admin.miss("This is not your present password")
	var saved []string
	if !eventually(func() bool {
		saved, _ = filepath.Glob(filepath.Join(downloads, "drawhall-*.db"))
		return len(saved) > 0
	}) {
		t.Fatal("nothing was saved")
	}
	if audits, err := backup.Verify(t.Context(), saved[0]); err != nil || len(audits) != 3 {
		t.Errorf("the backup holds %v, %v", audits, err)
	}
}

func TestTheAdminIsToldOfFailingBackups(t *testing.T) {
	t.Parallel()
	notAFolder := filepath.Join(t.TempDir(), "backups")
	must(t, os.WriteFile(notAFolder, nil, 0o600))
	admin := startHall(t, "--backups", notAFolder).setUp(locale.Thai)
	admin.fill(admin.say("organise.tournament_name"), "Cup")
	admin.keys("\r")
	admin.visit("/desk")
	admin.click(admin.say("backup.failing"))
	admin.see(admin.say("backup.failed", "cause", ""))
}
