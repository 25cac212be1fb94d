package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A hall is a tournament of 130 pairs with a match ready on every court.
type hall struct {
	id             desk.TournamentID
	links          []scoring.CourtLink
	fixtures       []scoring.Fixture
	parts          map[string]scorePart
	events, people int
	clerk          *clerk
}

func prepare(ctx context.Context, source string) (h hall, err error) {
	d, err := services.Open(ctx, source, time.Now)
	if err != nil {
		return h, err
	}
	defer d.Close()
	owner, _, err := d.Accounts.StartDemo(ctx)
	if err != nil {
		return h, err
	}
	if h.id, err = demo.Badminton(time.Now(), 16, 32, 32, 26, 24).Create(ctx, d.Desk, owner); err != nil {
		return h, err
	}
	settings := tournament.HallSettings{CallAhead: 24 * 60}
	for court := range courts {
		settings.Courts = append(settings.Courts, strconv.Itoa(court))
	}
	if _, err := d.Do(ctx, owner, h.id, tournament.SetHall{HallSettings: settings}, tournament.CallReady{}); err != nil {
		return h, err
	}
	if h.links, err = d.Scoring.CourtLinks(ctx, owner, h.id); err != nil {
		return h, err
	}
	for _, link := range h.links {
		switch pad, err := d.Scoring.Pad(ctx, link.Secret); {
		case err != nil:
			return h, err
		case pad.Offer == nil:
			return h, fmt.Errorf("court %s has no match", link.Court)
		default:
			h.fixtures = append(h.fixtures, *pad.Offer)
		}
	}
	v, err := d.Tournament(ctx, owner, h.id)
	if err != nil {
		return h, err
	}
	h.events = len(v.Events)
	h.people = len(v.People)
	h.parts = h.scoreParts()
	token, err := d.Accounts.AddToken(ctx, owner, "hallload")
	h.clerk = &clerk{token: token.Secret, result: "21-15 21-17", open: openMatches(v.Tournament)}
	return h, err
}

func build(ctx context.Context, dir string) (binary string, _ error) {
	binary = filepath.Join(dir, "drawhall")
	out, err := exec.CommandContext(ctx, "go", "build", "-o", binary, "github.com/drawhall/drawhall/cmd/drawhall").CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("building the server: %w\n%s", err, out)
	}
	return binary, nil
}

func serve(ctx context.Context, binary, data string) (*server, error) {
	return start(ctx, []string{"DRAWHALL_DATA=" + data}, binary, "serve", "--listen", "127.0.0.1:0", "--no-backups")
}

func startDrawhall(ctx context.Context, o options) (*server, error) {
	h, err := prepare(ctx, o.data)
	if err != nil {
		return nil, err
	}
	s, err := serve(ctx, o.binary, o.data)
	if err != nil {
		return nil, err
	}
	api := "/api/v1/tournaments/" + string(h.id)
	s.admit = func(ctx context.Context, n int) (spectator, error) {
		switch court := followed(n); {
		case o.pages:
			return browse(ctx, s.address, &h, n)
		case court == overview:
			return listen(ctx, s.address, api+"/live", court)
		default:
			return listen(ctx, s.address, fmt.Sprintf("%s/courts/%d/live", api, court), court)
		}
	}
	if o.pages {
		s.clerk = h.clerk
		s.clerk.url = "http://" + s.address + api
	}
	s.tap = func(court int, tap scoresheet.Tap, sheet scoresheet.Sheet) (*http.Request, error) {
		type object = map[string]any
		f := h.fixtures[court]
		body, _ := json.Marshal(object{
			"fixture": object{"event": f.Event, "match": f.Match, "entries": f.Entries, "scoring": f.Format.String(), "doubles": f.Doubles},
			"now":     time.Now().UnixMilli(), "from": sheet.Taps() - 1,
			"taps": []object{{"kind": tap.Kind, "side": tap.Side, "at": tap.At.UnixMilli()}},
		})
		r, err := http.NewRequestWithContext(ctx, http.MethodPut,
			fmt.Sprintf("http://%s/api/v1/pad/scoresheets/hallload-court-%02d", s.address, court), bytes.NewReader(body))
		if err == nil {
			r.Header.Set("Authorization", "Bearer "+string(h.links[court].Secret))
			r.Header.Set("Content-Type", "application/json")
		}
		return r, err
	}
	return s, nil
}
