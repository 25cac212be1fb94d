package server

import (
	"context"
	"fmt"
	"net/http"
	"time"
)

const (
	healthRoute = "GET /healthz"
	readyRoute  = "GET /readyz"

	// product is how a second start tells a desk from another program on its port.
	product = "Drawhall"
	// probePatience is how long the database, or a running desk, has to answer.
	probePatience = 2 * time.Second
)

// healthy says that the process is up. A restart would not mend a lost
// database, so it does not ask.
func healthy(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Server", product)
	w.Header().Set("Cache-Control", "no-store")
	fmt.Fprintln(w, "ok")
}

// ready tells a load balancer whether to send visitors here. Anybody may ask,
// so it gives no cause.
func (s *Server) ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), probePatience)
	defer cancel()
	w.Header().Set("Cache-Control", "no-store")
	switch {
	case s.stopping.Load():
		http.Error(w, "stopping", http.StatusServiceUnavailable)
	case s.desk.Store.Ping(ctx) != nil:
		http.Error(w, "no database", http.StatusServiceUnavailable)
	default:
		fmt.Fprintln(w, "ok")
	}
}

// Drain makes the server unready for good. It still answers everything else.
func (s *Server) Drain() { s.stopping.Store(true) }

// RunsAt reports whether a desk answers at a site such as "http://127.0.0.1:8080".
func RunsAt(ctx context.Context, site string) bool {
	ctx, cancel := context.WithTimeout(ctx, probePatience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, site+"/healthz", nil)
	if err != nil {
		return false
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request) // no proxy, no redirect
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.Header.Get("Server") == product
}
