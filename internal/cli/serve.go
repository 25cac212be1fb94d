package cli

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/demo"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/jobs"
	"github.com/drawhall/drawhall/internal/server"
	"github.com/drawhall/drawhall/internal/services"
	"github.com/drawhall/drawhall/internal/store"
)

// stopPatience is how long the requests under way may delay a stop.
const stopPatience = 5 * time.Second

// A service is one run of the web desk.
type service struct {
	*app
	serveOptions
	log     *slog.Logger
	metrics *server.Metrics // nil unless asked for
}

func (a *app) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "serve",
		Example: `drawhall serve --open --demo
drawhall serve --hall
drawhall serve --data club.db --listen 127.0.0.1:9000
drawhall serve --url https://desk.example.org --trusted-proxy 127.0.0.1`,
		Args: operands(0, 0),
	}
	s := &service{app: a}
	s.add(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := s.settle(cmd); err != nil {
			return err
		}
		s.log = s.newLog(a.stderr)
		if s.metricsAddress != "" {
			s.metrics = server.NewMetrics(version())
			s.log = s.metrics.CountErrors(s.log)
		}
		slog.SetDefault(s.log) // for what libraries have to say

		ctx, restore := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer restore()
		// A second Ctrl+C does not wait. A second SIGTERM does: timeout(1), for one, always sends two.
		context.AfterFunc(ctx, func() { signal.Reset(os.Interrupt) })
		err := s.run(ctx)
		if running, ok := errors.AsType[alreadyRunning](err); ok {
			a.note("serve.already_running", "address", running.site)
			s.browse(running.site + "/desk")
			return nil
		}
		if err == nil {
			s.log.Info("stopped")
			s.chat("serve.stopped")
		}
		return err
	}
	return cmd
}

// run serves the desk until stop ends. It takes the ports first, so that a
// second start by mistake does not end the links that the first has printed.
func (s *service) run(stop context.Context) (err error) {
	ctx := context.WithoutCancel(stop) // a start is short, and is never cut in half
	path, err := s.data.path()
	if err != nil {
		return err
	}
	backups, err := s.backups.folder(path)
	if err != nil {
		return err
	}
	gates, err := s.listen(ctx)
	if err != nil {
		return err
	}
	defer gates.close(ctx)
	unlock, err := store.Lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	d, err := services.Open(ctx, path, time.Now)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, d.Close()) }() // which tells of a data file that has gone

	start := started{path: store.Name(path), backups: backups}
	if start.setUp, err = d.Accounts.Start(ctx); err != nil {
		return err
	}
	if s.demo {
		if start.demo, err = addDemo(ctx, d); err != nil {
			return err
		}
	}
	if s.hall {
		if err := gates.desk.SetOpen(true); err != nil {
			return err
		}
	}
	return s.serve(stop, d, gates, start)
}

// serve lets visitors in to a desk that is ready, and sees the last of them out.
func (s *service) serve(stop context.Context, d *services.Set, gates gates, start started) error {
	ctx, finish := context.WithCancel(context.WithoutCancel(stop))
	defer d.Backups.BackUpAtStop(ctx, start.backups, s.log)
	defer d.Searcher.Close() // first, so that the backup has what a search has found
	var chores sync.WaitGroup
	defer chores.Wait()
	defer finish()

	d.UseGate(gates.desk)
	d.Live().SetLimit(s.streams)
	handler, refuse := server.New(d, s.log), http.HandlerFunc(server.Refuse)
	start.State, start.address = gates.desk.State(), gates.desk.Address()
	if gates.metrics != nil {
		start.metrics = gates.metrics.State().Local + "/metrics"
		gates.metrics.Serve(s.metrics.Handler(d), refuse, s.log)
	}
	s.announce(start)
	s.log.Info("started", "version", version(), "listen", start.address, "url", start.Local)
	gates.desk.Serve(server.Observe(handler, s.log, s.metrics), server.Observe(refuse, s.log, s.metrics), s.log)
	defer gates.close(ctx)
	defer d.Live().Close() // first, or the gate would wait for the streams

	chores.Go(func() { jobs.KeepCalling(ctx, d.Desk, s.log) })
	chores.Go(func() { d.Backups.Run(ctx, start.backups, s.log) })
	chores.Go(d.Store.Scrub)
	chores.Go(func() { jobs.Watch(ctx, d.Desk, s.log, s.lang.Word) })
	if s.open {
		go d.Alerts.Guard(desk.Upkeep, desk.WholeDesk, func() { s.browse(start.firstLink()) })
	}

	select {
	case <-stop.Done():
	case err := <-gates.desk.Failed():
		return err
	}
	s.log.Info("stopping")
	handler.Drain()
	time.Sleep(s.drain)
	return nil
}

// chat writes a note for a person, unless a program reads the log beside it.
func (s *service) chat(code string, args ...any) {
	if s.logFormat != "json" {
		s.note(code, args...)
	}
}

func addDemo(ctx context.Context, d *services.Set) (link desk.Secret, _ error) {
	owner, link, err := d.Accounts.StartDemo(ctx)
	if err != nil {
		return "", err
	}
	return link, demo.Add(ctx, d, owner, time.Now())
}
