package cli

import (
	"cmp"
	"net/netip"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/format/qr"
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/terminal"
)

// started is what a server has to tell when it is ready.
type started struct {
	lan.State
	address       netip.AddrPort
	path, metrics string
	backups       string      // the folder, if any are made
	setUp, demo   desk.Secret // of the links, if there are any
}

func (s started) link(path string, secret desk.Secret) string {
	if secret == "" {
		return ""
	}
	return s.Local + path + string(secret)
}

// firstLink is where to begin: the last link that is announced.
func (s started) firstLink() string {
	return cmp.Or(s.link("/join/", s.demo), s.link("/setup/", s.setUp), s.Local+"/desk")
}

// announce ends with the link to follow first, where the eye falls.
func (a *app) announce(s started) {
	page := terminal.NewPage(a.stdout, inColour(a.stdout))
	page.Line(terminal.Bold, a.say("serve.running"))
	page.Gap()
	places := terminal.Grid{Indent: 2, Columns: make([]terminal.Column, 2)}
	places.Add(a.say("serve.data"), s.path)
	if s.backups != "" {
		places.Add(a.say("backup.title"), s.backups)
	}
	places.Add(a.say("serve.address"), s.Local)
	if s.Public {
		places.Add(a.say("serve.listens"), s.address.String())
	} else {
		for _, address := range s.Hall {
			places.Add(a.say("serve.hall"), address)
		}
	}
	if s.metrics != "" {
		places.Add(a.say("serve.metrics"), s.metrics)
	}
	page.Grid(places)

	page.Gap()
	switch {
	case !s.Open:
		page.Paragraph(0, a.say("serve.closed"))
	case len(s.Hall) == 0:
		page.Paragraph(0, a.say("hall.no_network"))
	default:
		if code, err := qr.New(lan.ForPhones(s.Hall[0])); err == nil {
			for _, line := range code.Lines() {
				page.Line(terminal.WhiteOnBlack, line)
			}
		}
	}
	link := func(text, address string) {
		if address != "" {
			page.Gap()
			page.Line(terminal.Plain, text)
			page.Line(terminal.Green, "  "+address)
		}
	}
	link(a.say("serve.set_up"), s.link("/setup/", s.setUp))
	link(a.say("serve.demo"), s.link("/join/", s.demo))
}
