package backup

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
)

const downloadTimeout = time.Hour

// A Download is a backup on its way to the admin. It must be sent.
type Download struct {
	file  *os.File
	size  int64
	admin desk.AccountID
}

// Download makes a backup for the admin. It holds every account's tournaments,
// so a session or a token is not enough: it takes the admin's password too.
func (svc *Service) Download(ctx context.Context, actor desk.Actor, password string, from netip.Addr) (*Download, error) {
	if err := actor.Require(desk.Admin); err != nil {
		return nil, err
	}
	if err := svc.accounts.VerifyPassword(ctx, actor, password, from); err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "drawhall-")
	if err != nil {
		return nil, err
	}
	// An open file outlives its name, so no crash while it is sent leaves it
	// behind. Windows refuses this, and there Send removes it.
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, FileName("drawhall", svc.desk.Now()))
	err = svc.desk.Store.Read(ctx, func(tx *store.Tx) error { return tx.Backup(path) })
	if fault.KindOf(err) == fault.Outage {
		return nil, err
	}
	if err != nil {
		return nil, errors.New(err.Error()) // which is the server's fault, not the admin's
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	return &Download{file, info.Size(), actor.Account.ID}, err
}

// Send answers a request with the file, notes that in the log, and removes it.
func (b *Download) Send(w http.ResponseWriter, log *slog.Logger) {
	defer os.RemoveAll(filepath.Dir(b.file.Name()))
	defer b.file.Close()
	log.Warn("the admin downloads a backup", "account", b.admin, "bytes", b.size)
	w.Header().Set("Content-Type", "application/vnd.sqlite3")
	w.Header().Set("Content-Disposition", "attachment; filename="+filepath.Base(b.file.Name()))
	w.Header().Set("Content-Length", strconv.FormatInt(b.size, 10))
	w.Header().Set("Cache-Control", "no-store")
	deadline := time.Now().Add(downloadTimeout)                  //nolint:forbidigo // a socket goes by the system's clock
	_ = http.NewResponseController(w).SetWriteDeadline(deadline) // or else the usual one
	_, _ = io.Copy(w, b.file)                                    // the length shows a file that is cut short
}
