package cli

import (
	"context"
	"net"
	"slices"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/server"
)

// gates are the ports of a server. The metrics have one only if asked for.
type gates struct{ desk, metrics *lan.Gate }

func (s *service) listen(ctx context.Context) (g gates, err error) {
	if s.chainFile != "" {
		if s.Certificate, err = lan.LoadCertificate(s.chainFile, s.keyFile, time.Now, s.log); err != nil {
			return g, err
		}
	}
	if g.desk, err = s.takePort(ctx); err != nil {
		return g, blame("--listen", err)
	}
	if s.metricsAddress == "" {
		return g, nil
	}
	if g.metrics, err = lan.Listen(lan.Options{Listen: s.metricsAddress}); err != nil {
		g.close(ctx)
	}
	if lan.IsBusy(err) {
		err = fault.New("serve.metrics_busy", "address", s.metricsAddress)
	}
	return g, blame("--metrics", err)
}

// close may be called twice.
func (g gates) close(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, stopPatience)
	defer cancel()
	g.desk.Close(ctx)
	if g.metrics != nil {
		g.metrics.Close(ctx)
	}
}

// alreadyRunning ends a start with --open that finds a desk in its place.
type alreadyRunning struct{ site string }

func (r alreadyRunning) Error() string { return "a desk is running at " + r.site }

// takePort listens at the first address that is free. It asks before it tries:
// Windows and macOS would grant the loopback address beside an open desk.
func (s *service) takePort(ctx context.Context) (gate *lan.Gate, err error) {
	options := s.Options
	for _, options.Listen = range slices.Concat([]string{s.Listen}, s.spare) {
		if site := localSite(options.Listen); s.open && site != "" && server.RunsAt(ctx, site) {
			return nil, alreadyRunning{site}
		}
		gate, err = lan.Listen(options)
		if !lan.IsBusy(err) {
			break
		}
	}
	return gate, err
}

// localSite is where this computer finds a desk that listens at an address, if
// it does so over loopback.
func localSite(address string) string {
	host, port, err := net.SplitHostPort(address)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	address = net.JoinHostPort(host, port)
	if err != nil || port == "" || port == "0" || !lan.IsLocal(address) {
		return ""
	}
	return "http://" + address
}

// blame makes a malformed address the fault of its flag.
func blame(flag string, err error) error {
	if fault.KindOf(err) == fault.Malformed {
		return usageError{fault.Of(err)[0].At(fault.Place{File: flag})}
	}
	return err
}
