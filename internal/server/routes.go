package server

import (
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/klauspost/compress/gzhttp"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/web"
)

const plainText = "text/plain; charset=utf-8"

// route answers a request of the API, or returns an error before it has written anything.
type route func(w http.ResponseWriter, r *http.Request, given *options) error

func (s *Server) routes() http.Handler {
	router := chi.NewRouter()
	router.Use(s.Metrics.Instrument, s.recoverPanics, markReplies, s.guard(s.refuseOtherSites), s.guard(refuseOtherAccounts), middleware.GetHead)
	router.NotFound(s.handle(notFound))
	router.MethodNotAllowed(s.handle(methodNotAllowed))

	readers := router.With(s.requireRole(api.RoleRead))
	router.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { writeText(w, plainText, "ok\n") })
	router.Get("/readyz", s.handle(s.ready))
	readers.Method(http.MethodGet, "/metrics", s.Metrics.Handler())
	if s.MonitorOnly {
		return router
	}

	public := router.With(compress)
	page := web.Handler(s.handle(notFound))
	public.Method(http.MethodGet, "/", page)
	public.Method(http.MethodGet, "/static/*", page)
	public.Get("/openapi.yaml", func(w http.ResponseWriter, _ *http.Request) { writeText(w, "application/yaml", api.Contract) })

	packed := readers.With(compress)
	packed.Get("/v1/jobs", s.taking(s.listJobs, "state", "id_prefix", "id_suffix", "name", "q", "owner", "before", "limit", "cursor", "offset"))
	packed.Get("/v1/jobs/{id}", s.taking(s.getJob))
	packed.Get("/v1/jobs/{id}/history", s.taking(s.getHistory))
	packed.Get("/v1/jobs/{id}/deals", s.taking(s.getDeals, "layout"))
	packed.Get("/v1/jobs/{id}/solutions", s.taking(s.getSolutions, "zero", "format"))
	packed.Get("/v1/jobs/{id}/records", s.taking(s.getRecords, "zero", "format"))
	packed.Get("/v1/workers", s.taking(s.listWorkers))
	packed.Get("/v1/user", s.taking(s.getUser))
	packed.Get("/v1/limits", s.taking(s.getLimits))

	writers := router.With(s.requireRole(api.RoleWrite), compress)
	owners := writers.With(s.guard(s.requireOwner))
	owners.Patch("/v1/jobs/{id}", s.taking(s.editJob, job.OptionNames(job.Edit)...))
	owners.Delete("/v1/jobs/{id}", s.taking(s.deleteJob))
	owners.Post("/v1/jobs/{id}/stop", s.taking(s.stopJob))
	owners.Post("/v1/jobs/{id}/resume", s.taking(s.resumeJob, job.OptionNames(job.Resume)...))

	router.With(s.requireRole(api.RoleAdmin)).Delete("/v1/records", s.taking(s.deleteRecords, "before", "dry_run"))

	cases := packed.With(s.gated(newGate("requests for cases", s.limits.cases, s.limits.queue)))
	cases.Get("/v1/jobs/{id}/cases", s.taking(s.listCases, "sort", "q", "format", "limit", "cursor", "offset"))
	cases.Get("/v1/jobs/{id}/cases/{number}", s.taking(s.getCase, "zero"))

	upload := s.gated(newGate("uploads", s.limits.uploads, s.limits.queue))
	writers.With(upload).Post("/v1/jobs", s.taking(s.submitJob, append(job.OptionNames(job.Submit), "layout", "folder")...))
	writers.With(upload).Put("/v1/jobs/{id}/solutions", s.taking(s.importSolutions, "zero", "source", "partial"))
	uploads := packed.With(upload) // these store nothing
	uploads.Post("/v1/check", s.taking(s.check, "layout", "suits"))
	uploads.Post("/v1/play", s.taking(s.play, "rule", "layout", "suits"))

	// A listener does not queue, since the others may stay for days.
	listeners := readers.With(s.gated(newGate("event streams", s.limits.listeners, 0)))
	listeners.Get("/v1/jobs/{id}/events", s.taking(s.watchJob))
	return router
}

// taking adapts a route that takes the named options, and refuses any other.
func (s *Server) taking(answer route, names ...string) http.HandlerFunc {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		given, err := parseOptions(r.URL.RawQuery, names)
		if err != nil {
			return err
		}
		return answer(w, r, given)
	})
}

// compress packs large replies. This level costs about as little as the fastest, and games
// come out a sixth smaller and quicker to unpack.
func compress(next http.Handler) http.Handler {
	wrap, err := gzhttp.NewWrapper(gzhttp.CompressionLevel(4), gzhttp.EnableZstd(false))
	if err != nil {
		panic(err) // the settings are constants
	}
	return wrap(next)
}

func (s *Server) ready(w http.ResponseWriter, r *http.Request) error {
	if err := s.Store.Ping(r.Context()); err != nil {
		return job.Errorf(job.Unavailable, "%w", err)
	}
	writeText(w, plainText, "ok\n")
	return nil
}

func notFound(_ http.ResponseWriter, r *http.Request) error {
	return job.Errorf(job.NotFound, "there is no route %.200q; /openapi.yaml lists the routes", r.URL.Path)
}

func methodNotAllowed(w http.ResponseWriter, r *http.Request) error {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		if chi.RouteContext(r.Context()).Routes.Match(chi.NewRouteContext(), method, r.URL.Path) {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) == 0 {
		return notFound(w, r)
	}
	list := strings.Replace(strings.Join(allowed, ", "), "GET", "GET, HEAD", 1)
	w.Header().Set("Allow", list)
	return refuse(http.StatusMethodNotAllowed, "this route takes %s, and not %.20s", list, r.Method)
}

// A reply that cannot be written has lost its client, so there is nobody to tell.

func writeText(w http.ResponseWriter, contentType, text string) {
	w.Header().Set("Content-Type", contentType)
	_, _ = io.WriteString(w, text)
}

func writeJSON[T any](w http.ResponseWriter, contentType string, status int, body T) {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

// reply ends a route with a 200 and a JSON body.
func reply[T any](w http.ResponseWriter, body T) error {
	writeJSON(w, "application/json", http.StatusOK, body)
	return nil
}

// pathPrefix matches a path and nothing more, so that a link made with it never leads to another host.
var pathPrefix = regexp.MustCompile(`^(/[\w~%@.-]+)+$`)

// publicPath is a route's path as the client sees it: under the prefix that a proxy has taken off, if it says so.
func publicPath(r *http.Request, path string) string {
	if prefix := strings.TrimSuffix(r.Header.Get("X-Forwarded-Prefix"), "/"); pathPrefix.MatchString(prefix) {
		return prefix + path
	}
	return path
}
