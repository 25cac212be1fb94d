// Package lan decides who can reach the desk: this computer alone, the hall's
// network too, or the public. It also says who a visitor is, even behind a proxy.
package lan

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	stdlog "log"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/panics"
)

// Options say where a gate listens.
type Options struct {
	Listen string     // "127.0.0.1:8080"; any address but a loopback one keeps the gate open
	Hall   netip.Addr // what opening the gate listens on instead; by default, every address
	Hosts  []string   // further names under which a closed gate answers

	Certificate *Certificate   // with one, it speaks https
	Public      *url.URL       // where the public finds it, from [ParseURL]; it then has no switch
	Proxies     []netip.Prefix // those who forward the visitors of Public, and are believed
}

// A Gate is an HTTP server that can be opened to the hall while it runs.
type Gate struct {
	home, hall  netip.AddrPort // where it listens when closed, and when open
	hosts       []string
	certificate *Certificate
	public      *url.URL
	proxies     []netip.Prefix
	server      *http.Server
	failed      chan error
	connections atomic.Int64 // but for those that streams have taken over

	mu       sync.Mutex
	listener net.Listener
	open     bool
}

// Listen takes the port. Visitors wait until [Gate.Serve] is called.
func Listen(o Options) (*Gate, error) {
	listener, err := listen(o.Listen)
	if err != nil {
		return nil, err
	}
	at := listener.Addr().(*net.TCPAddr).AddrPort()
	at = netip.AddrPortFrom(at.Addr().Unmap(), at.Port())
	g := &Gate{
		home: at, hall: at, hosts: o.Hosts, certificate: o.Certificate,
		failed: make(chan error, 1), listener: listener, open: !at.Addr().IsLoopback(),
	}
	if o.Public != nil {
		g.public, g.proxies, g.hosts = o.Public, o.Proxies, append(slices.Clip(o.Hosts), o.Public.Host)
	} else if !g.open {
		g.hall = netip.AddrPortFrom(cmp.Or(o.Hall, netip.IPv4Unspecified()), at.Port())
	}
	return g, nil
}

// IsBusy reports whether err says that another program has the port.
func IsBusy(err error) bool { return slices.Contains(fault.Codes(err), "lan.busy") }

func listen(address string) (net.Listener, error) {
	_, port, err := net.SplitHostPort(address)
	_, badPort := strconv.ParseUint(port, 10, 16)
	if err != nil || badPort != nil {
		return nil, fault.Malformed.New("lan.bad_address", "address", address)
	}
	listener, err := net.Listen("tcp", address)
	switch {
	case errors.Is(err, errPortInUse):
		return nil, fault.New("lan.busy", "address", address)
	case err != nil:
		return nil, fault.New("lan.cannot_listen", "address", address, "cause", cmp.Or(errors.Unwrap(err), err).Error())
	}
	return listener, nil
}

// Serve starts to answer visitors. Those whom a closed gate keeps out get
// refused instead.
func (g *Gate) Serve(handler, refused http.Handler, log *slog.Logger) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.server = &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if g.isCrowded() && r.Method == http.MethodGet && r.ProtoMajor == 1 {
				w.Header().Set("Connection", "close")
			}
			if g.admits(r) {
				handler.ServeHTTP(w, g.receive(r))
				return
			}
			w.Header().Set("Connection", "close")
			refused.ServeHTTP(w, g.receive(r))
		}),
		// Long enough for a workbook over poor Wi-Fi.
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       readPatience,
		WriteTimeout:      3 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ConnState:         g.count,
		ErrorLog:          stdlog.New(serverLog{log}, "", 0),
	}
	if g.certificate != nil {
		g.server.TLSConfig = &tls.Config{GetCertificate: g.certificate.get}
	}
	g.accept()
}

// maxKeptAlive bounds the connections that readers leave open. Each takes a file and
// some 20 KB, and every phone in a hall would leave one beside its stream.
const maxKeptAlive = 1000

func (g *Gate) isCrowded() bool { return g.connections.Load() > maxKeptAlive }

func (g *Gate) count(_ net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		g.connections.Add(1)
	case http.StateHijacked, http.StateClosed:
		g.connections.Add(-1)
	}
}

// serverLog grades what net/http has to say. A connection that fails is the
// visitor's trouble, and on the internet never stops.
type serverLog struct{ *slog.Logger }

func (l serverLog) Write(line []byte) (int, error) {
	level, text := slog.LevelDebug, strings.TrimSpace(string(line))
	for _, own := range []string{"http: panic", "http2: panic", "http: Accept error"} {
		if strings.HasPrefix(text, own) {
			level = slog.LevelError
		}
	}
	l.Log(context.Background(), level, "connection failed", "error", text)
	return len(line), nil
}

func (g *Gate) accept() {
	if g.server == nil {
		return
	}
	serve := g.server.Serve
	if g.certificate != nil {
		serve = func(listener net.Listener) error { return g.server.ServeTLS(listener, "", "") }
	}
	go func(listener net.Listener) {
		var err error
		if caught := panics.Catch(func() { err = serve(listener) }); caught != nil {
			err = caught // which has closed the listener
		}
		if !errors.Is(err, net.ErrClosed) && !errors.Is(err, http.ErrServerClosed) {
			g.fail(err)
		}
	}(g.listener)
}

func (g *Gate) fail(err error) {
	select {
	case g.failed <- err:
	default:
	}
}

// Failed delivers the reason if the gate can no longer listen at all.
func (g *Gate) Failed() <-chan error { return g.failed }

// SetOpen moves the listener and keeps its port. Listening on every address,
// not on those of the moment, survives a change of Wi-Fi.
func (g *Gate) SetOpen(open bool) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if open == (g.open || g.public != nil) {
		return nil
	}
	if g.home == g.hall {
		return fault.New("lan.fixed")
	}
	to, from := g.hall, g.home
	if !open {
		to, from = from, to
	}
	g.listener.Close() // no system lets the two overlap for certain
	listener, err := listen(to.String())
	if err == nil {
		g.open = open
	} else if back, lost := listen(from.String()); lost == nil {
		listener = back
	} else {
		g.fail(lost)
		return lost
	}
	g.listener = listener
	g.accept()
	return err
}

// Close lets the requests under way finish, and cuts those that outlast ctx.
func (g *Gate) Close(ctx context.Context) {
	g.mu.Lock()
	g.listener.Close()
	server := g.server
	g.mu.Unlock()
	if server != nil && server.Shutdown(ctx) != nil {
		server.Close()
	}
}
