package organiser

import (
	"io"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/web/site"
)

func (s *pages) filesTab(req *site.Request) error {
	private, err := s.Desk.Private(req.Ctx, req.Actor, req.Tournament.ID)
	if err != nil {
		return err
	}
	return req.Show(filesPage(req, private))
}

func (s *pages) export(req *site.Request) error {
	file, err := s.Desk.Export(req.Ctx, req.Actor, req.Tournament.ID, req.Event.ID, desk.Format(req.HTTP.PathValue("format")), req.Query("private") != "")
	if err != nil {
		return err
	}
	return req.Download(file.Name, file.MediaType, file.Data)
}

func (s *pages) archive(req *site.Request) error {
	file, err := backup.Archive(req.Ctx, s.Desk, req.Actor, req.Tournament.ID)
	if err != nil {
		return err
	}
	return req.Download(file.Name, file.MediaType, file.Data)
}

func (s *pages) restoreForm(req *site.Request) error {
	if req.Actor.Account.Rank < desk.Organiser {
		return fault.Forbidden.New("desk.forbidden")
	}
	return req.Show(restorePage())
}

func (s *pages) restore(req *site.Request) error {
	if req.Actor.Account.Rank < desk.Organiser {
		return fault.Forbidden.New("desk.forbidden")
	}
	file := req.StreamFile()
	done, err := backup.ImportArchive(req.Ctx, s.Desk, req.Actor, file)
	if err != nil {
		_, _ = io.Copy(io.Discard, file) // a browser shows no answer before it has sent all
		return req.Refuse(err, s.restoreForm)
	}
	return req.Done(site.DeskPath(done.Tournament), phrase.New("files_page.restored"))
}
