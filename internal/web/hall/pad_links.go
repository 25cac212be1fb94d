package hall

import (
	"slices"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/web/site"
)

// padDeskRoutes are the desk's side of the umpires' pads. A court's name goes in
// the form, since not every name can stand in a path.
func (s *pages) padDeskRoutes() []site.Route {
	const whole = "/desk/{tournament}"
	return []site.Route{
		site.SignedIn("GET "+whole+"/pads", s.As(desk.Helper, s.linksOrWhomToAsk("courts", s.padLinks))),
		site.SignedIn("POST "+whole+"/pads/renew", s.As(desk.Owner, s.renewPadLink)),
		site.SignedIn("POST "+whole+"/pads/revoke", s.As(desk.Owner, s.revokePadLink)),

		site.SignedIn("GET "+whole+"/scoresheets/{scoresheet}", s.As(desk.Helper, s.padSheet)),
		site.SignedIn("POST "+whole+"/scoresheets/{scoresheet}/accept", s.As(desk.Helper, s.acceptSheet)),
		site.SignedIn("POST "+whole+"/scoresheets/{scoresheet}/decline", s.As(desk.Helper, s.declineSheet)),
	}
}

// linksOrWhomToAsk shows the owner a page that has the courts' links. A helper
// who looks for them is told whom to ask.
func (s *pages) linksOrWhomToAsk(tab string, links site.Handler) site.Handler {
	return func(req *site.Request) error {
		if req.Tournament.Role == desk.Owner {
			return links(req)
		}
		owner, err := s.Accounts.OwnerName(req.Ctx, req.Actor, req.Tournament.ID)
		if err != nil {
			return err
		}
		return req.Show(askForLinksPage(req, tab, owner))
	}
}

func (s *pages) padLinks(req *site.Request) error {
	links, err := s.Scoring.CourtLinks(req.Ctx, req.Actor, req.Tournament.ID)
	if err != nil {
		return err
	}
	pads, err := s.Scoring.Courts(req.Ctx, req.Actor, req.Tournament.ID)
	if err != nil {
		return err
	}
	// One court's code alone can be held up to a phone, with no other to catch.
	if at := slices.IndexFunc(links, func(l scoring.CourtLink) bool { return l.Court == req.Query("court") }); at >= 0 {
		links = links[at : at+1]
	}
	origin, local := s.Origin(req)
	return req.Show(padLinksPage(req, links, pads, origin, local))
}

func (s *pages) renewPadLink(req *site.Request) error {
	court := req.Form.Text("court")
	if err := s.Scoring.RenewCourtLink(req.Ctx, req.Actor, req.Tournament.ID, court); err != nil {
		return req.Refuse(err, s.padLinks)
	}
	return req.Done(req.Path("pads"), phrase.New("pads.renewed", "court", court))
}

func (s *pages) revokePadLink(req *site.Request) error {
	court := req.Form.Text("court")
	if err := s.Scoring.RevokeCourtLink(req.Ctx, req.Actor, req.Tournament.ID, court); err != nil {
		return req.Refuse(err, s.padLinks)
	}
	return req.Done(req.Path("pads"), phrase.New("pads.revoked", "court", court))
}
