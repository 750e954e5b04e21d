package metrics

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
)

// Instrument is chi middleware that counts and times requests. Give it to the
// router's Use before any middleware that recovers from panics or refuses
// requests, so that it sees their replies.
func (m *Metrics) Instrument(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start := time.Now()
		reply := middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		m.inFlight.Inc()
		// Deferred, because a handler cuts a streamed reply short by panicking.
		defer func() {
			m.inFlight.Dec()
			method, route := methodLabel(r), routeLabel(r)
			code := strconv.Itoa(cmp.Or(reply.Status(), http.StatusOK))
			m.requests.WithLabelValues(method, route, code).Inc()
			if !strings.HasPrefix(reply.Header().Get("Content-Type"), "text/event-stream") {
				m.requestDuration.WithLabelValues(method, route).Observe(time.Since(start).Seconds())
			}
		}()
		next.ServeHTTP(reply, r)
	})
}

func methodLabel(r *http.Request) string {
	switch r.Method {
	case http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions:
		return r.Method
	default:
		return "other"
	}
}

// routeLabel is the template of the request's route, even if the request was
// refused before it got there.
func routeLabel(r *http.Request) string {
	routing := chi.RouteContext(r.Context())
	route := routing.RoutePattern()
	if route == "" && routing != nil && routing.Routes != nil {
		route = routing.Routes.Find(chi.NewRouteContext(), r.Method, r.URL.Path)
	}
	return cmp.Or(route, "unmatched")
}
