package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
)

const (
	// Interval is the pause between automatic backups.
	Interval = 5 * time.Minute
	// The first waits, so that it does not slow the start.
	firstBackupAfter = 30 * time.Second
	// The last delays a stop so long at the most. By default, systemd waits for 90 seconds.
	lastBackupTimeout = time.Minute

	// Of every backup, every 4th, 16th, 64th and 256th, the latest four are kept.
	backupSpread, widestBackupStep = 4, 256
	// MaxFiles is how many that comes to.
	MaxFiles = 16

	backupPrefix = "auto-"
	backupLock   = ".lock"
	lockAgain    = 50 * time.Millisecond
)

// Status is how the automatic backups stand.
type Status struct {
	Folder  string // empty if they are off
	Files   []File // newest first
	Failure error  // of the last try
}

// A File is one automatic backup. They are ordered by number and never by
// time, so a clock that jumps cannot make a good one look old.
type File struct {
	Name   string
	Number int // from 1
	Made   time.Time
	Size   int64
}

// Status tells the admin of the automatic backups.
func (svc *Service) Status(actor desk.Actor) (Status, error) {
	if err := actor.Require(desk.Admin); err != nil {
		return Status{}, err
	}
	if state := svc.status.Load(); state != nil {
		return *state, nil
	}
	return Status{}, nil
}

// Run backs the data up in a folder, or with none does nothing, until
// ctx ends. It only reads the data, so no write waits for it.
func (svc *Service) Run(ctx context.Context, folder string, log *slog.Logger) {
	if folder == "" {
		return
	}
	svc.setStatus(folder, nil)
	for pause := firstBackupAfter; ; pause = Interval {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
			svc.tryBackup(ctx, folder, log)
		}
	}
}

// BackUpAtStop makes a server's last backup, once its requests, loops and searches have ended.
func (svc *Service) BackUpAtStop(ctx context.Context, folder string, log *slog.Logger) {
	if folder == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastBackupTimeout)
	defer cancel()
	svc.tryBackup(ctx, folder, log)
}

// tryBackup tells the log and the admin of a failure.
func (svc *Service) tryBackup(ctx context.Context, folder string, log *slog.Logger) {
	var err error
	panicked := svc.desk.Alerts.Guard(desk.BackingUp, desk.WholeDesk, func() { _, err = svc.BackUpIfChanged(ctx, folder) })
	if err != nil && !errors.Is(ctx.Err(), context.Canceled) {
		log.Error("the automatic backup failed", "folder", folder, "error", err)
	}
	if panicked {
		err = fault.New(string(desk.BackingUp))
	}
	svc.setStatus(folder, err)
}

func (svc *Service) setStatus(folder string, failure error) {
	files, _, err := listBackups(folder)
	svc.status.Store(&Status{folder, files, cmp.Or(failure, err)})
}

// BackUpIfChanged adds an automatic backup to a folder, and returns its path, unless
// the newest there holds the same data. It compares the data itself, so it
// notices the writes of any process. Those that share a folder take turns.
func (svc *Service) BackUpIfChanged(ctx context.Context, folder string) (path string, _ error) {
	lock := flock.New(filepath.Join(folder, backupLock))
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", systemFault(err)
	}
	if _, err := lock.TryLockContext(ctx, lockAgain); err != nil {
		return "", systemFault(err)
	}
	defer lock.Close()

	files, drafts, err := listBackups(folder)
	if err != nil {
		return "", err
	}
	for _, draft := range drafts { // which a crash has left
		_ = os.Remove(filepath.Join(folder, draft)) // or else at the next try
	}
	var newest File
	if len(files) > 0 {
		newest = files[0]
	}
	err = svc.desk.Store.Read(ctx, func(tx *store.Tx) error {
		if same, err := tx.IsBackedUpIn(filepath.Join(folder, newest.Name)); same || err != nil {
			return err
		}
		word := fmt.Sprintf("%s%06d", backupPrefix, newest.Number+1)
		path = filepath.Join(folder, FileName(word, svc.desk.Now()))
		return tx.Backup(path)
	})
	if err != nil {
		return "", err
	}
	return path, pruneBackups(folder)
}

func systemFault(err error) error { return fault.New("backup.system", "cause", err.Error()) }

func pruneBackups(folder string) error {
	files, _, err := listBackups(folder)
	for _, file := range surplus(files) {
		if failed := os.Remove(filepath.Join(folder, file.Name)); failed != nil {
			err = systemFault(failed)
		}
	}
	return err
}

// surplus chooses the backups to remove, of a list with the newest first: the
// oldest that the spread does not need, and no more than it must.
func surplus(files []File) (unneeded []File) {
	for _, file := range slices.Backward(files) {
		needed := false
		for step := 1; step <= widestBackupStep; step *= backupSpread {
			needed = needed || (file.Number-1)%step == 0 && files[0].Number-file.Number < step*backupSpread
		}
		if !needed && len(files)-len(unneeded) > MaxFiles {
			unneeded = append(unneeded, file)
		}
	}
	return unneeded
}

// listBackups passes over all files but the automatic backups and their drafts.
func listBackups(folder string) (files []File, drafts []string, _ error) {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	} else if err != nil {
		return nil, nil, systemFault(err)
	}
	for _, entry := range entries {
		name, _, isDraft := strings.Cut(entry.Name(), store.DraftMark)
		file, ok := parseFileName(name)
		if !ok {
			continue
		}
		if isDraft {
			drafts = append(drafts, entry.Name())
		} else if info, err := entry.Info(); err == nil {
			file.Size = info.Size()
			files = append(files, file)
		}
	}
	slices.SortFunc(files, func(a, b File) int { return b.Number - a.Number })
	return files, drafts, nil
}

func parseFileName(name string) (File, bool) {
	digits, moment, _ := strings.Cut(strings.TrimPrefix(name, backupPrefix), "-")
	number, badNumber := strconv.Atoi(digits)
	made, badTime := time.Parse(backupTime+".db", moment)
	ok := strings.HasPrefix(name, backupPrefix) && badNumber == nil && badTime == nil
	return File{Name: name, Number: number, Made: made}, ok
}
