package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/drawhall/drawhall/internal/rules/scoresheet"
)

// bareRole in the environment makes this program the bare server.
const bareRole = "HALLLOAD_BARE"

// startBare starts the yardstick. Its umpires write the events themselves, of
// the size that the real ones had, and each spectator follows what it did before.
func startBare(ctx context.Context, before outcome) (*server, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	s, err := start(ctx, []string{bareRole + "=1"}, self)
	if err != nil {
		return nil, err
	}
	s.admit = func(ctx context.Context, n int) (spectator, error) {
		return listen(ctx, s.address, barePath(before.followed[n]), before.followed[n])
	}
	s.tap = func(court int, _ scoresheet.Tap, sheet scoresheet.Sheet) (*http.Request, error) {
		score, _ := json.Marshal(scoreOf(sheet))
		data := fmt.Sprintf(`data: {"court":"%d","score":%s}`, court, score)
		event := fmt.Sprintf("event: court\n%-*s\n\n", before.eventSize, data)
		return http.NewRequestWithContext(ctx, http.MethodPut, "http://"+s.address+barePath(court), strings.NewReader(event))
	}
	return s, nil
}

func barePath(court int) string { return "/" + strconv.Itoa(court) }

func beBareIfAsked() {
	if os.Getenv(bareRole) == "" {
		return
	}
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGTERM)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s\n", listener.Addr())
	server := http.Server{Handler: &broadcast{streams: map[string][]chan []byte{}}, ReadHeaderTimeout: time.Minute}
	go func() { log.Fatal(server.Serve(listener)) }()
	<-stop
	os.Exit(0)
}

// A broadcast is server-sent events in the usual way: a channel for each
// stream, and a write and a flush for each event.
type broadcast struct {
	mu      sync.Mutex
	streams map[string][]chan []byte // by path
}

func (b *broadcast) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodPut {
		event, _ := io.ReadAll(r.Body)
		b.send(event, r.URL.Path, barePath(overview))
		return
	}
	events := make(chan []byte, 64)
	b.mu.Lock()
	b.streams[r.URL.Path] = append(b.streams[r.URL.Path], events)
	b.mu.Unlock()
	w.Header().Set("Content-Type", "text/event-stream")
	for control := http.NewResponseController(w); control.Flush() == nil; {
		_, _ = w.Write(<-events) // the flush fails too
	}
}

func (b *broadcast) send(event []byte, paths ...string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, path := range paths {
		for _, events := range b.streams[path] {
			select {
			case events <- event:
			default:
			}
		}
	}
}
