package web

import (
	"slices"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/phrase"
)

// padDeskRoutes are the desk's side of the umpires' pads. A court's name goes in
// the form, since not every name can stand in a path.
func (s *Server) padDeskRoutes() []route {
	const whole = "/desk/{tournament}"
	return []route{
		{"GET " + whole + "/pads", signedIn, s.as(desk.Helper, s.linksOrWhomToAsk("courts", s.padLinks))},
		{"POST " + whole + "/pads/renew", signedIn, s.as(desk.Owner, s.renewPadLink)},
		{"POST " + whole + "/pads/revoke", signedIn, s.as(desk.Owner, s.revokePadLink)},

		{"GET " + whole + "/scoresheets/{scoresheet}", signedIn, s.as(desk.Helper, s.padSheet)},
		{"POST " + whole + "/scoresheets/{scoresheet}/accept", signedIn, s.as(desk.Helper, s.acceptSheet)},
		{"POST " + whole + "/scoresheets/{scoresheet}/decline", signedIn, s.as(desk.Helper, s.declineSheet)},
	}
}

// linksOrWhomToAsk shows the owner a page that has the courts' links. A helper
// who looks for them is told whom to ask.
func (s *Server) linksOrWhomToAsk(tab string, links handler) handler {
	return func(v *visit) error {
		if v.tournament.Role == desk.Owner {
			return links(v)
		}
		owner, err := s.accounts.OwnerName(v.ctx, v.actor, v.tournament.ID)
		if err != nil {
			return err
		}
		return v.show(askForLinksPage(v, tab, owner))
	}
}

func (s *Server) padLinks(v *visit) error {
	links, err := s.scoring.CourtLinks(v.ctx, v.actor, v.tournament.ID)
	if err != nil {
		return err
	}
	pads, err := s.scoring.Courts(v.ctx, v.actor, v.tournament.ID)
	if err != nil {
		return err
	}
	// One court's code alone can be held up to a phone, with no other to catch.
	if at := slices.IndexFunc(links, func(l scoring.CourtLink) bool { return l.Court == v.query("court") }); at >= 0 {
		links = links[at : at+1]
	}
	site, local := s.site(v)
	return v.show(padLinksPage(v, links, pads, site, local))
}

func (s *Server) renewPadLink(v *visit) error {
	court := v.form.Text("court")
	if err := s.scoring.RenewCourtLink(v.ctx, v.actor, v.tournament.ID, court); err != nil {
		return v.refuse(err, s.padLinks)
	}
	return v.done(v.path("pads"), phrase.New("pads.renewed", "court", court))
}

func (s *Server) revokePadLink(v *visit) error {
	court := v.form.Text("court")
	if err := s.scoring.RevokeCourtLink(v.ctx, v.actor, v.tournament.ID, court); err != nil {
		return v.refuse(err, s.padLinks)
	}
	return v.done(v.path("pads"), phrase.New("pads.revoked", "court", court))
}
