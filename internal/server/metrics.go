package server

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"github.com/drawhall/drawhall/internal/services"
)

// Metrics are what Prometheus reads of one server. Their labels come from the
// route table and the statuses, so no visitor can multiply them.
type Metrics struct{ set *metrics.Set }

// NewMetrics starts to count.
func NewMetrics(version string) *Metrics {
	metrics.ExposeMetadata(true)
	m := &Metrics{metrics.NewSet()}
	m.set.NewGauge(fmt.Sprintf("drawhall_build_info{version=%q}", version), nil).Set(1)
	return m
}

// Handler answers at /metrics, with the figures of d among the others.
func (m *Metrics) Handler(d *services.Set) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		m.set.WritePrometheus(w)
		metrics.WriteGaugeUint64(w, "drawhall_streams", uint64(d.Live().Streams()))
		metrics.WriteCounterUint64(w, "drawhall_commits_total", d.Store.Commits())
		metrics.WriteProcessMetrics(w)
		metrics.WriteFDMetrics(w)
	})
	return mux
}

var durationBuckets = []float64{.001, .005, .025, .1, .25, 1, 5}

func (m *Metrics) countRequest(route string, status int, took time.Duration) {
	m.set.GetOrCreateCounter(fmt.Sprintf(`drawhall_requests_total{route=%q,status="%d"}`, route, status)).Inc()
	m.set.GetOrCreatePrometheusHistogramExt(fmt.Sprintf("drawhall_request_duration_seconds{route=%q}", route), durationBuckets).Update(took.Seconds())
}

// CountErrors returns a log whose errors are also counted, whether they come
// from a request or from work in the background.
func (m *Metrics) CountErrors(log *slog.Logger) *slog.Logger {
	return slog.New(slog.NewMultiHandler(log.Handler(), errorCounter{m.set.GetOrCreateCounter("drawhall_errors_total")}))
}

type errorCounter struct{ *metrics.Counter }

func (errorCounter) Enabled(_ context.Context, level slog.Level) bool {
	return level >= slog.LevelError
}
func (c errorCounter) Handle(context.Context, slog.Record) error { c.Inc(); return nil }
func (c errorCounter) WithAttrs([]slog.Attr) slog.Handler        { return c }
func (c errorCounter) WithGroup(string) slog.Handler             { return c }
