package web

import (
	"context"
	"log/slog"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drawhall/drawhall/internal/desk/jobs"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/pgtest"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/webtest"
)

func TestTheCourtsTellOfAClockThatJumped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		need := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		var wrong atomic.Int64
		d, err := services.Open(t.Context(), pgtest.File(t), func() time.Time { return time.Now().Add(time.Duration(wrong.Load())).UTC() })
		need(err)
		defer d.Close()
		owner, link, err := d.Accounts.StartDemo(t.Context())
		need(err)
		done, err := d.Create(t.Context(), owner, tournament.Describe{Name: "Cup"}, tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1"}}})
		need(err)
		s := New(d, slog.New(slog.DiscardHandler))
		session := webtest.Ask(s, "/join/"+string(link), "go=on").Header().Get("Set-Cookie")

		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go jobs.Watch(ctx, d.Desk, slog.New(slog.DiscardHandler), locale.English.Word)
		synctest.Wait()
		wrong.Store(int64(-time.Hour))
		time.Sleep(time.Minute)
		for language, want := range map[string]string{"en": "The clock jumped from 2000-01-01 00:00:02 to 1999-12-31 23:00:02", "th": "นาฬิกากระโดด"} {
			webtest.WantPage(t, webtest.Ask(s, "/desk/"+string(done.Tournament)+"/courts?lang="+language, "", "Cookie", session), http.StatusOK, want)
		}
	})
}
