package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/tournament"
)

const heldSheet, straySheet, settledSheet = "the-sheet-that-counts", "the-sheet-kept-aside", "the-sheet-of-other-rules"

// scoreTwice gives the cup two courts, one of whose links is revoked. On the
// other, one pad holds a match and a second has scored it too. A third, under
// other rules, is declined, so no answer of the desk changes anything more.
func (c *cup) scoreTwice() {
	ctx, match := c.t.Context(), tournament.MatchID{Event: 2, Match: 2}
	must(c.desk.Do(ctx, c.owner.ConfirmingAnything(), c.id, tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1", hostile}}},
		tournament.Call{MatchID: match, Court: hostile}))
	links := must(c.desk.Scoring.CourtLinks(ctx, c.owner.Actor, c.id))
	c.revoked, c.umpire = visitor{secret: links[0].Secret}, visitor{secret: links[1].Secret}
	must(0, c.desk.Scoring.RevokeCourtLink(ctx, c.owner.ConfirmingAnything(), c.id, "1"))
	for _, sheet := range []string{heldSheet, straySheet, settledSheet} {
		b := scoring.Batch{Sheet: sheet, Fixture: *must(c.desk.Scoring.Pad(ctx, c.umpire.secret)).Offer, Taps: []scoresheet.Tap{{Action: badminton.Action{Kind: badminton.Rally}}}}
		if sheet == settledSheet {
			b.Fixture.Format = badminton.BWF15()
		}
		must(c.desk.Scoring.Score(ctx, c.umpire.secret, b))
	}
	must(0, c.desk.Scoring.DeclineScoresheet(ctx, c.owner.ConfirmingAnything(), c.id, settledSheet, 0))
}

func TestAPadOfAnotherReleaseIsUnderstood(t *testing.T) {
	c := newCup(t)
	var pad struct {
		Offer struct{ Fixture json.RawMessage }
	}
	must(0, json.Unmarshal(c.answer(c.umpire.request("GET /api/v1/pad", "")).Body.Bytes(), &pad))
	fixture := strings.Replace(string(pad.Offer.Fixture), "{", `{"umpire":"Oak",`, 1)
	for _, test := range []struct{ rest, want string }{
		{`"from":1,"taps":[{"kind":"rally","side":1,"speed":300}],"battery":12`, `{"stored":2,"state":"scoring","taps":[]`},
		{`"from":1`, `"taps":[{"kind":"rally","side":1,"at":`},
		{`"from":5,"taps":[{"kind":"let"}]`, `"stored":2`},
		{`"from":2,"taps":[{"kind":"let"},{"kind":"smash"}]`, `"field":"taps","line":4`},
		{`"from":2,"taps":[{"kind":"shuttle","side":7}]`, `"code":"api.malformed"`},
		{`"from":9223372036854775807,"taps":[{"kind":"let"}]`, `"status":422`},
	} {
		body := fmt.Sprintf(`{"fixture":%s,%s}`, fixture, test.rest)
		if got := c.answer(c.umpire.request("PUT /api/v1/pad/scoresheets/"+heldSheet, body)).Body.String(); !strings.Contains(got, test.want) {
			t.Errorf("%s: got %s, want %s", test.rest, got, test.want)
		}
	}
}

func TestTheDeskDecidesOnAStraySheet(t *testing.T) {
	c := newCup(t)
	page, questions := "/desk/"+string(c.id)+"/scoresheets/"+straySheet, "GET /api/v1/tournaments/"+string(c.id)+"/questions"
	has := func(pattern, text string) bool {
		return strings.Contains(c.answer(c.helper.request(pattern, "")).Body.String(), text)
	}
	if !has("GET "+page, "last tap does not count") || !has(questions, straySheet) {
		t.Error("the desk is not asked")
	}
	w := c.answer(c.helper.request("POST "+page+"/accept", ""))
	w = c.answer(c.helper.request("POST "+page+"/accept", confirmation(t, w)))
	if s := must(c.desk.Scoring.Scoresheet(t.Context(), c.owner.Actor, c.id, 2, 2)); w.Code != http.StatusSeeOther || s.ID != straySheet || has(questions, straySheet) {
		t.Errorf("status %d, and %s counts", w.Code, s.ID)
	}
}

func TestThePublicLearnsNeitherLinksNorSheets(t *testing.T) {
	c := newCup(t)
	c.publish()
	for _, route := range routes() {
		if needOf(route) != toRead || strings.HasSuffix(route, "/live") {
			continue
		}
		address := c.fill(strings.NewReplacer("{event}", "2", "{match}", "2").Replace(route))
		if body := c.answer(visitor{}.request(address, "")).Body.String(); strings.Contains(body, heldSheet) || strings.Contains(body, string(c.umpire.secret)) {
			t.Errorf("%s tells how to score", route)
		}
	}
}
