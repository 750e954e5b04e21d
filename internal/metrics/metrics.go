// Package metrics reports a Warpath process to Prometheus.
//
// Counters describe this process alone, so queries add them up over the fleet.
// The job series are read from the database at each scrape and every API process
// reports the same values, so queries take their maximum. Nothing that a client
// sends can add a series, except a job's own, which go when the job does.
package metrics

import (
	"cmp"
	"net/http"
	"runtime"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"warpath/internal/optimize"
)

// unknownStrategy labels an attempt whose strategy panicked before it could name itself.
const unknownStrategy = "unknown"

// Process describes the running program.
type Process struct {
	Workers int
	Version string
	Kernel  string // the sweep's kernel on this processor
}

// Metrics is one process's registry. It is safe for concurrent use.
type Metrics struct {
	registry *prometheus.Registry

	attempts        *prometheus.CounterVec
	attemptDuration *prometheus.HistogramVec
	states          *prometheus.CounterVec
	searchSeconds   prometheus.Counter

	requests        *prometheus.CounterVec
	requestDuration *prometheus.HistogramVec
	inFlight        prometheus.Gauge
}

// New returns a registry with the runtime, search and HTTP metrics. WatchDatabase
// and WatchJobs add the rest.
func New(process Process) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
	)
	add := promauto.With(registry)
	add.NewGauge(prometheus.GaugeOpts{
		Name: "warpath_build_info",
		Help: "Always 1. The labels name the program and its search kernel.",
		ConstLabels: prometheus.Labels{
			"version": process.Version, "kernel": process.Kernel, "goversion": runtime.Version(),
		},
	}).Set(1)
	add.NewGauge(prometheus.GaugeOpts{
		Name: "warpath_workers",
		Help: "Workers in this process, busy or idle.",
	}).Set(float64(process.Workers))

	m := &Metrics{
		registry: registry,
		attempts: add.NewCounterVec(prometheus.CounterOpts{
			Name: "warpath_attempts_total",
			Help: "Attempts on cases, by strategy and by how they ended.",
		}, []string{"strategy", "outcome"}),
		attemptDuration: add.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "warpath_attempt_duration_seconds",
			Help:    "How long attempts took.",
			Buckets: prometheus.ExponentialBuckets(0.00025, 4, 9), // to 16 s, past optimize.MaxAttempt
		}, []string{"strategy"}),
		states: add.NewCounterVec(prometheus.CounterOpts{
			Name: "warpath_states_total",
			Help: "Positions examined by the search, with those of the exact search weighted by their cost.",
		}, []string{"strategy"}),
		searchSeconds: add.NewCounter(prometheus.CounterOpts{
			Name: "warpath_search_seconds_total",
			Help: "Time that workers spent searching, added as each attempt ends.",
		}),
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "warpath_http_requests_total",
			Help: "HTTP requests answered, by method, route template and status code.",
		}, []string{"method", "route", "code"}),
		requestDuration: add.NewHistogramVec(prometheus.HistogramOpts{
			Name:    "warpath_http_request_duration_seconds",
			Help:    "How long HTTP requests took, leaving out event streams.",
			Buckets: []float64{.001, .005, .01, .025, .05, .1, .25, 1, 2.5, 10, 60},
		}, []string{"method", "route"}),
		inFlight: add.NewGauge(prometheus.GaugeOpts{
			Name: "warpath_http_requests_in_flight",
			Help: "HTTP requests being answered, with open event streams.",
		}),
	}
	// Prometheus sees a counter rise only if it saw it before, and one panic matters.
	m.attempts.WithLabelValues(unknownStrategy, string(optimize.Panicked))
	return m
}

// Handler serves the metrics. A collector that fails is counted in
// promhttp_metric_handler_errors_total, and the others are still served.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{
		ErrorHandling: promhttp.ContinueOnError,
		Registry:      m.registry,
	})
}

// ObserveAttempt counts an attempt. It fits optimize.Loop's Observe.
func (m *Metrics) ObserveAttempt(a optimize.Attempt) {
	strategy := cmp.Or(a.Strategy, unknownStrategy)
	m.attempts.WithLabelValues(strategy, string(a.Verdict)).Inc()
	m.attempts.WithLabelValues(strategy, string(optimize.Invalid)) // present at zero, as in New
	m.attemptDuration.WithLabelValues(strategy).Observe(a.Elapsed.Seconds())
	// A counter panics if it is asked to fall, and the count comes from a strategy.
	m.states.WithLabelValues(strategy).Add(float64(max(a.States, 0)))
	m.searchSeconds.Add(a.Elapsed.Seconds())
}
