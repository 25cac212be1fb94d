package web

import (
	"github.com/drawhall/drawhall/internal/lan"
)

func (s *Server) backups(v *visit) error {
	state, err := s.backup.Status(v.actor)
	if err != nil {
		return err
	}
	return v.show(backupsPage(v.accountPage("/account/backups"), state))
}

func (s *Server) downloadBackup(v *visit) error {
	backup, err := s.backup.Download(v.ctx, v.actor, v.form.Values.Get("password"), lan.Visitor(v.r))
	if err != nil {
		return v.refuse(err, s.backups)
	}
	backup.Send(v.w, s.log)
	return nil
}
