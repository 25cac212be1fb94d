package web

import (
	"io"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
)

func (s *Server) filesTab(v *visit) error {
	private, err := s.desk.Private(v.ctx, v.actor, v.tournament.ID)
	if err != nil {
		return err
	}
	return v.show(filesPage(v, private))
}

func (s *Server) export(v *visit) error {
	file, err := s.desk.Export(v.ctx, v.actor, v.tournament.ID, v.event.ID, desk.Format(v.r.PathValue("format")), v.query("private") != "")
	if err != nil {
		return err
	}
	return v.download(file.Name, file.MediaType, file.Data)
}

func (s *Server) archive(v *visit) error {
	file, err := backup.Archive(v.ctx, s.desk, v.actor, v.tournament.ID)
	if err != nil {
		return err
	}
	return v.download(file.Name, file.MediaType, file.Data)
}

func (s *Server) restoreForm(v *visit) error {
	if v.actor.Account.Rank < desk.Organiser {
		return fault.Forbidden.New("desk.forbidden")
	}
	return v.show(restorePage())
}

func (s *Server) restore(v *visit) error {
	if v.actor.Account.Rank < desk.Organiser {
		return fault.Forbidden.New("desk.forbidden")
	}
	file := v.streamFile()
	done, err := backup.ImportArchive(v.ctx, s.desk, v.actor, file)
	if err != nil {
		_, _ = io.Copy(io.Discard, file) // a browser shows no answer before it has sent all
		return v.refuse(err, s.restoreForm)
	}
	return v.done(deskPath(done.Tournament), phrase.New("files_page.restored"))
}
