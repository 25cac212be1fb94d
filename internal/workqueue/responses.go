package workqueue

import (
	"bytes"
	"context"
	"net/http"
	"runtime"
	"slices"
	"strconv"
	"sync"

	"github.com/drawhall/drawhall/internal/fault"
)

// Busy is the code of the fault for a request that [Responses] has no room for.
const Busy = "desk.busy"

// A slow reader holds on to its response after the queue has let it go. A small
// one fits into the socket's buffer; large ones may hold so much together.
const (
	smallResponse = 64 << 10
	maxSending    = 64 << 20
)

// Responses is a [Queue] whose results are the answers of an HTTP handler.
type Responses struct {
	queue *Queue

	mu      sync.Mutex
	readers map[*response]int // of the large ones that are being sent
	sending int               // the bytes of those
}

// NewResponses returns an empty queue.
func NewResponses(limits Limits) *Responses {
	return &Responses{queue: New(limits), readers: map[*response]int{}}
}

// Close waits for the handlers that run, and refuses further requests.
func (s *Responses) Close() { s.queue.Close() }

// Serve answers a GET with what handler gives for it, or gave for one with the same
// key and version. The key must hold all that the handler reads of the request.
// If Serve returns an error, it has sent nothing.
func (s *Responses) Serve(w http.ResponseWriter, r *http.Request, handler http.Handler, request Request) error {
	detached := r.WithContext(context.WithoutCancel(r.Context())) // others may wait for it when its visitor has left
	detached.Method = http.MethodGet
	detached.Body = http.NoBody
	request.Work = func(ctx context.Context) (any, int, error) {
		recorded := record(ctx, handler, detached)
		return recorded, recorded.body.Cap() + len(detached.RequestURI), nil
	}
	value, err := s.queue.Get(r.Context(), request)
	if fault.KindOf(err) == fault.Busy {
		return fault.Busy.New(Busy)
	}
	if err != nil {
		return err
	}
	return s.send(w, value.(*response))
}

func record(ctx context.Context, handler http.Handler, r *http.Request) *response {
	recorded := &response{header: http.Header{}, status: http.StatusOK}
	handler.ServeHTTP(recorded, r.WithContext(context.WithValue(r.Context(), jobKey{}, jobOf(ctx))))
	if recorded.status != http.StatusOK && recorded.status != http.StatusUnprocessableEntity {
		Volatile(ctx) // such as an outage
	}
	return recorded
}

func (s *Responses) send(w http.ResponseWriter, recorded *response) error {
	if recorded.body.Len() > smallResponse {
		if !s.addReader(recorded) {
			return fault.Busy.New(Busy)
		}
		defer s.removeReader(recorded)
	}
	for name, values := range recorded.header {
		w.Header()[name] = slices.Clone(values)
	}
	w.Header().Set("Content-Length", strconv.Itoa(recorded.body.Len()))
	w.WriteHeader(recorded.status)
	for piece := range slices.Chunk(recorded.body.Bytes(), smallResponse) {
		if _, err := w.Write(piece); err != nil {
			break // a visitor who has left needs no telling
		}
		runtime.Gosched() // or a write would wait for hundreds of downloads to fill their sockets
	}
	return nil
}

func (s *Responses) addReader(recorded *response) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.readers[recorded] == 0 {
		if s.sending >= maxSending {
			return false
		}
		s.sending += recorded.body.Len()
	}
	s.readers[recorded]++
	return true
}

func (s *Responses) removeReader(recorded *response) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.readers[recorded]--
	if s.readers[recorded] == 0 {
		delete(s.readers, recorded)
		s.sending -= recorded.body.Len()
	}
}

// A response is an answer that can be sent again.
type response struct {
	header http.Header
	status int
	body   bytes.Buffer
}

func (r *response) Header() http.Header            { return r.header }
func (r *response) WriteHeader(status int)         { r.status = status }
func (r *response) Write(data []byte) (int, error) { return r.body.Write(data) }
