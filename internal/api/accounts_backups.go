package api

import (
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lan"
)

type backups struct {
	Folder string       `json:"folder,omitzero" doc:"On the server. None if automatic backups are off."`
	Files  []backupFile `json:"files" doc:"The newest first."`
	Errors []remark     `json:"errors" doc:"Why the last try failed, if it did."`
}

type backupFile struct {
	Name    string    `json:"name"`
	Created time.Time `json:"created"`
	Bytes   int64     `json:"bytes"`
}

func getBackups(c *call, _ *struct{}) (backups, error) {
	state, err := c.backup.Status(c.actor)
	files := each(state.Files, func(f backup.File) backupFile { return backupFile{f.Name, f.Made, f.Size} })
	return backups{state.Folder, files, c.remarks(fault.Of(state.Failure))}, err
}

type ownPassword struct {
	Password string `json:"password"`
}

// sendsBackup is like [sends] for a file that need not fit in memory.
func sendsBackup() handler {
	h := handle(func(c *call, in *struct{ Body ownPassword }) (*huma.StreamResponse, error) {
		backup, err := c.backup.Download(c.ctx, c.actor, in.Body.Password, lan.Visitor(c.r))
		if err != nil {
			return nil, err
		}
		return &huma.StreamResponse{Body: func(ctx huma.Context) {
			_, w := humago.Unwrap(ctx)
			backup.Send(w, c.log)
		}}, nil
	})
	return h.asFile()
}
