package account

import (
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/web/site"
)

func (s *pages) backups(req *site.Request) error {
	state, err := s.Backups.Status(req.Actor)
	if err != nil {
		return err
	}
	return req.Show(backupsPage(accountFrame(req, "/account/backups"), state))
}

func (s *pages) downloadBackup(req *site.Request) error {
	backup, err := s.Backups.Download(req.Ctx, req.Actor, req.Form.Values.Get("password"), lan.Visitor(req.HTTP))
	if err != nil {
		return req.Refuse(err, s.backups)
	}
	backup.Send(req.Writer, s.Log)
	return nil
}
