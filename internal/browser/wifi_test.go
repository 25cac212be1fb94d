package browser

import (
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
)

// A wifi stands between one phone and the hall's server, and fails as it is told.
type wifi struct {
	cut      atomic.Bool  // nothing gets through
	deaf     atomic.Bool  // requests arrive, and their replies are lost
	thai     atomic.Bool  // every request asks for Thai
	lost     atomic.Int64 // replies
	received atomic.Int64 // bytes, headers too
}

// through returns the hall as a phone on a wifi of its own knows it.
func (h *hall) through(w *wifi) *hall {
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: h.address()})
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }
	proxy.ModifyResponse = func(*http.Response) error {
		if !w.deaf.Load() {
			return nil
		}
		w.lost.Add(1)
		return net.ErrClosed
	}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(answer http.ResponseWriter, r *http.Request) {
		if w.cut.Load() {
			panic(http.ErrAbortHandler)
		}
		if w.thai.Load() {
			r.Header.Set("Accept-Language", "th")
		}
		proxy.ServeHTTP(answer, r)
	}))
	server.Listener = meteredListener{server.Listener, w}
	server.Start()
	h.t.Cleanup(server.Close)
	return &hall{t: h.t, dir: h.dir, port: server.Listener.Addr().(*net.TCPAddr).Port}
}

type meteredListener struct {
	net.Listener
	*wifi
}

func (l meteredListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return meteredConn{conn, l.wifi}, err
}

type meteredConn struct {
	net.Conn
	*wifi
}

func (c meteredConn) Write(data []byte) (int, error) {
	c.received.Add(int64(len(data)))
	return c.Conn.Write(data)
}
