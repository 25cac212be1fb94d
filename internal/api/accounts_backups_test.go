package api

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/drawhall/drawhall/internal/desk/backup"
)

func TestADownloadedBackupTakesThePasswordAndIsSound(t *testing.T) {
	admin, temporary, path := newAdmin(t), t.TempDir(), filepath.Join(t.TempDir(), "backup.db")
	t.Setenv("TMPDIR", temporary)
	admin.inNewTournament()
	admin.ok("GET /backups").has("folder", "", "files.0.name", "")
	admin.refused(422, "account.wrong_current", "POST /backups", `{"password": "wrong horse"}`)

	a := admin.ok("POST /backups", `{"password": "correct horse"}`)
	if err := os.WriteFile(path, a.Body.Bytes(), 0o600); err != nil || a.Header().Get("Content-Length") != strconv.Itoa(a.Body.Len()) {
		t.Fatal(a.Header(), err)
	}
	if audits, err := backup.Verify(t.Context(), path); err != nil || len(audits) != 1 {
		t.Errorf("the backup holds %v, %v", audits, err)
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("%v is left behind", left)
	}
}
