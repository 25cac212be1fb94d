package live

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// A board is the state of a test: a score for each of two courts.
type board struct {
	*Hub
	pace time.Duration

	mu       sync.Mutex
	scores   [2]int
	readings int
	fail     func() error
}

func (b *board) feed() Feed {
	return Feed{Key: "hall", Topics: []Topic{"rallies"}, Pace: b.pace, Read: func(context.Context) ([]Event, error) {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.readings++
		if b.fail != nil {
			return nil, b.fail()
		}
		return []Event{{"a", fmt.Sprint(b.scores[0])}, {"b", fmt.Sprint(b.scores[1])}}, nil
	}}
}

func (b *board) change(do func()) {
	b.mu.Lock()
	do()
	b.mu.Unlock()
	b.Changed("rallies")
}

func (b *board) score(court int) { b.change(func() { b.scores[court]++ }) }

// inBubble runs a test on a fake clock. It fails if any goroutine outlasts the hub.
func inBubble(t *testing.T, test func(*testing.T, *board)) {
	synctest.Test(t, func(t *testing.T) {
		b := &board{Hub: NewHub()}
		defer b.Close()
		test(t, b)
	})
}

// A spectator is at the far end of a pipe, which holds nothing: one who does
// not read stalls the very next write.
type spectator struct {
	*httptest.ResponseRecorder
	near, far net.Conn

	mu    sync.Mutex
	heard strings.Builder
	ended bool
}

func (s *spectator) Hijack() (net.Conn, *bufio.ReadWriter, error) { return s.near, nil, nil }

func (b *board) connect(feed Feed) (*spectator, error) { return b.connectFrom(netip.Addr{}, feed) }

func (b *board) connectFrom(from netip.Addr, feed Feed) (*spectator, error) {
	s := &spectator{ResponseRecorder: httptest.NewRecorder()}
	s.near, s.far = net.Pipe()
	return s, b.Serve(s, httptest.NewRequest(http.MethodGet, "/", nil), from, feed)
}

func (b *board) stalled(t *testing.T) *spectator {
	t.Helper()
	s, err := b.connect(b.feed())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (b *board) watch(t *testing.T) *spectator { return b.stalled(t).listen() }

func (s *spectator) listen() *spectator {
	go func() {
		for lines := bufio.NewScanner(s.far); ; {
			more := lines.Scan()
			s.mu.Lock()
			if name, ok := strings.CutPrefix(lines.Text(), "event: "); ok {
				s.heard.WriteString(" " + name)
			} else if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
				s.heard.WriteString(data)
			}
			s.ended = !more
			s.mu.Unlock()
			if !more {
				return
			}
		}
	}()
	return s
}

// news is what has come since it was last asked for, once all is at rest.
func (s *spectator) news() string {
	synctest.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.heard.Reset()
	if s.ended {
		s.heard.WriteString(" end")
	}
	return strings.TrimSpace(s.heard.String())
}

func (s *spectator) expect(t *testing.T, want string) {
	t.Helper()
	if got := s.news(); got != want {
		t.Errorf("heard %q, want %q", got, want)
	}
}

func TestAChangeIsReadOnceAndOnlyItIsSent(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board) {
		first, second := b.watch(t), b.watch(t)
		first.expect(t, "a0 b0")
		b.score(1)
		first.expect(t, "b1")
		second.expect(t, "a0 b0 b1")
		b.watch(t).expect(t, "a0 b1")
		b.Changed("another")
		b.Changed("rallies")
		first.expect(t, "")
		if b.readings != 3 {
			t.Errorf("%d readings, want one at first and one for each signal", b.readings)
		}
	})
}

func TestAStalledSpectatorDelaysNobodyAndSkipsAhead(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board) {
		slow, quick := b.stalled(t), b.watch(t)
		quick.expect(t, "a0 b0")
		for i := range 1000 {
			b.score(0)
			quick.expect(t, fmt.Sprint("a", i+1))
		}
		b.score(1)
		quick.expect(t, "b1")
		slow.listen().expect(t, "a0 b0 a1000 b1")
	})
}

func TestTheLastValueAlwaysArrives(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board) {
		var crowd []*spectator
		var umpires sync.WaitGroup
		for range 50 {
			umpires.Go(func() {
				for range 20 {
					b.score(0)
				}
			})
			crowd = append(crowd, b.watch(t))
		}
		umpires.Wait()
		for _, s := range crowd {
			if heard := strings.TrimSuffix(s.news(), " b0"); !strings.HasSuffix(heard, "a1000") {
				t.Errorf("heard %q", heard)
			}
		}
	})
}

func TestChangesWithinThePaceAreMerged(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board) {
		b.pace = time.Second
		s := b.watch(t)
		for range 3 {
			b.score(0)
		}
		s.expect(t, "a0 b0")
		time.Sleep(b.pace)
		s.expect(t, "a3")
	})
}

func TestAQuietFeedBeatsAndMakesUpForALostSignal(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board) {
		s := b.watch(t)
		time.Sleep(Heartbeat / 2)
		b.Changed("rallies") // nothing is sent, so the beat is not put off
		time.Sleep(Heartbeat / 2)
		s.expect(t, "a0 b0 beat{}")
		b.mu.Lock()
		b.scores[0]++
		b.mu.Unlock()
		time.Sleep(Heartbeat)
		s.expect(t, "a1")
	})
}

func TestTheLimit(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board) {
		b.SetLimit(2)
		leaving := b.watch(t)
		b.stalled(t)
		room := func(want bool) {
			t.Helper()
			synctest.Wait()
			s, err := b.connect(b.feed())
			if err == nil {
				s.listen()
			}
			if (err == nil) != want || !want && (!isFull(err) || s.Header().Get("Retry-After") == "") {
				t.Fatalf("got %v with %v", err, s.Header())
			}
		}
		room(false)
		leaving.far.Close()
		room(true)
		room(false)
		time.Sleep(writePatience) // the stalled one is cut off
		room(true)
		staff := b.feed()
		staff.Staff = true
		if s, err := b.connect(staff); err != nil {
			t.Error("the desk is refused:", err)
		} else {
			s.listen().expect(t, "a0 b0")
		}
	})
}

func isFull(err error) bool { return err != nil && err.Error() == ErrFull.Error() }

func TestAFailedReadingEndsTheStreams(t *testing.T) {
	private := errors.New("private")
	for _, fail := range []func() error{func() error { return private }, func() error { panic(private) }} {
		inBubble(t, func(t *testing.T, b *board) {
			s := b.watch(t)
			b.change(func() { b.fail = fail })
			s.expect(t, "a0 b0 end")
			if _, err := b.connect(b.feed()); err == nil || !strings.Contains(err.Error(), "private") {
				t.Errorf("a new stream gets %v", err)
			}
			b.change(func() { b.fail = nil })
			b.watch(t).expect(t, "a0 b0")
		})
	}
}

func TestNothingIsKeptOrReadForNobody(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board) {
		b.watch(t).far.Close()
		synctest.Wait()
		b.score(0)
		time.Sleep(2 * Heartbeat)
		if b.readings != 1 || len(b.feeds)+len(b.topics)+b.streams != 0 {
			t.Errorf("%d readings, and left are %v, %v, %d streams", b.readings, b.feeds, b.topics, b.streams)
		}
	})
}

func TestCloseEndsAndRefuses(t *testing.T) {
	inBubble(t, func(t *testing.T, b *board) {
		s := b.watch(t)
		b.Close()
		s.expect(t, "a0 b0 end")
		if _, err := b.connect(b.feed()); !isFull(err) {
			t.Errorf("a new stream gets %v", err)
		}
	})
}

func TestALineBreakCannotBeginAnEvent(t *testing.T) {
	got := string(Event{"part", "a\r\n\nevent: b\rc"}.appendTo(nil))
	if want := "event: part\ndata: a\ndata: \ndata: event: b\ndata: c\n\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestOverHTTP1AndHTTP2(t *testing.T) {
	for _, http2 := range []bool{false, true} {
		b := &board{Hub: NewHub()}
		server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if err := b.Serve(w, r, netip.Addr{}, b.feed()); err != nil {
				t.Error(err)
			}
		}))
		server.EnableHTTP2 = http2
		server.StartTLS()
		answer, err := server.Client().Get(server.URL)
		if err != nil || answer.Header.Get("Content-Type") != "text/event-stream" || (answer.ProtoMajor == 2) != http2 {
			t.Fatal(answer, err)
		}
		b.score(1)
		want := "event: a\ndata: 0\n\nevent: b\ndata: 0\n\nevent: b\ndata: 1\n\n"
		got := make([]byte, len(want))
		if _, err := io.ReadFull(answer.Body, got); err != nil || string(got) != want {
			t.Errorf("%s: %q, %v", answer.Proto, got, err)
		}
		b.Close()
		if rest, err := io.ReadAll(answer.Body); err != nil || len(rest) > 0 {
			t.Errorf("%s ends with %q, %v", answer.Proto, rest, err)
		}
		answer.Body.Close()
		server.Close()
	}
}
