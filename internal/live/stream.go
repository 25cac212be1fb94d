package live

import (
	"bytes"
	"container/list"
	"context"
	"crypto/tls"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/drawhall/drawhall/internal/panics"
)

const (
	// writePatience is how long a spectator may stall before being cut off.
	writePatience = 30 * time.Second
	// sendBuffer bounds what the system queues for one. Left alone it grows to
	// megabytes of old scores.
	sendBuffer = 16 << 10
)

// A stream is one spectator's place in a feed.
type stream struct {
	feed *running
	from netip.Prefix
	seat *list.Element // guarded by the hub; nil for staff
	wake signal
	gone atomic.Bool
}

// Serve answers a request from an address with the stream of a feed, which may outlive
// the call. If it returns an error, that of the first reading or [ErrFull], it has
// sent nothing.
func (h *Hub) Serve(w http.ResponseWriter, r *http.Request, from netip.Addr, feed Feed) error {
	s, err := h.join(feed, origin(from))
	if err != nil {
		w.Header().Set("Retry-After", "30")
		w.Header().Set("Connection", "close")
		return err
	}
	<-s.feed.ready
	first := s.feed.latest.Load()
	if first.err != nil {
		h.leave(s)
		return first.err
	}
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx holds the events back
	if r.Method == http.MethodHead {
		h.leave(s)
		return nil
	}
	control := http.NewResponseController(w)
	// Taking the connection frees the server's buffers, the request, and a
	// stack that has been through the database. HTTP/2 does not allow it.
	if conn, _, err := control.Hijack(); err == nil {
		begun := head(w.Header())
		go func() {
			if caught := panics.Catch(func() { h.serveConn(s, conn, begun, first) }); caught != nil {
				slog.Error("a stream panicked", "error", caught.Error())
			}
		}()
		return nil
	}
	defer h.leave(s)
	defer context.AfterFunc(r.Context(), s.end)()
	if _, err := w.Write(first.whole); err == nil && control.Flush() == nil {
		s.follow(flushed{w, control}, first.number)
	}
	return nil
}

// head begins an answer whose body ends with its connection.
func head(header http.Header) *bytes.Buffer {
	header.Set("Connection", "close")
	header.Set("Date", time.Now().UTC().Format(http.TimeFormat))
	b := bytes.NewBufferString("HTTP/1.1 200 OK\r\n")
	_ = header.Write(b) // a buffer does not fail
	b.WriteString("\r\n")
	return b
}

func (h *Hub) serveConn(s *stream, conn net.Conn, head *bytes.Buffer, first *value) {
	defer conn.Close()
	defer h.leave(s)
	socket := conn
	if secure, ok := conn.(*tls.Conn); ok {
		socket = secure.NetConn()
	}
	if tcp, ok := socket.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBuffer) // the deadline holds without it
	}
	go func() {
		_, _ = conn.Read(make([]byte, 1)) // a spectator has nothing more to say, and only hangs up
		s.end()
	}()
	head.Write(first.whole)
	if send(conn, head.Bytes()) == nil {
		s.follow(conn, first.number)
	}
}

// follow sends what comes after the value with a number, until either side ends.
func (s *stream) follow(to line, number int) {
	for !s.gone.Load() {
		v := s.feed.latest.Load()
		if v.err != nil || send(to, v.since(number)) != nil {
			return
		}
		number = v.number
		<-s.wake
	}
}

func (s *stream) end() {
	s.gone.Store(true)
	s.wake.raise()
}

// A line leads to a spectator.
type line interface {
	io.Writer
	SetWriteDeadline(time.Time) error
}

func send(to line, data []byte) error {
	if err := to.SetWriteDeadline(time.Now().Add(writePatience)); err != nil || len(data) == 0 {
		return err
	}
	_, err := to.Write(data)
	return err
}

// flushed is the line of an answer that stays with its server.
type flushed struct {
	w io.Writer
	*http.ResponseController
}

func (f flushed) Write(data []byte) (int, error) {
	n, err := f.w.Write(data)
	if err != nil {
		return n, err
	}
	return n, f.Flush()
}
