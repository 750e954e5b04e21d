package server

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/go-chi/chi/v5/middleware"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/store"
	"warpath/internal/textfile"
)

// statusOf is the one table from kinds of error to HTTP statuses.
var statusOf = map[job.Code]int{
	job.Malformed:   http.StatusBadRequest,
	job.NotFound:    http.StatusNotFound,
	job.Conflict:    http.StatusConflict,
	job.TooLarge:    http.StatusRequestEntityTooLarge,
	job.Invalid:     http.StatusUnprocessableEntity,
	job.Internal:    http.StatusInternalServerError,
	job.Unavailable: http.StatusServiceUnavailable,
}

const (
	// retryAfter is the seconds that a client should wait after a 429 or a 503.
	retryAfter = "2"

	// statusClientLeft goes into the metrics, as nginx has it, for a reply that nobody waited for.
	statusClientLeft = 499

	// lingerTime is how long a refusal waits for the rest of the request's body.
	lingerTime = time.Second
)

// refuse returns an error for a status that only HTTP has a use for.
func refuse(status int, format string, args ...any) *api.Problem {
	return &api.Problem{
		Type: "about:blank", Title: http.StatusText(status), Status: status,
		Detail: fmt.Sprintf(format, args...),
	}
}

// problemFor says what a client may know about an error.
func (s *Server) problemFor(err error) *api.Problem {
	if problem, ok := errors.AsType[*api.Problem](err); ok {
		return problem
	}
	code := job.CodeOf(err)
	if _, inFile := errors.AsType[*textfile.Error](err); inFile && code == job.Internal {
		code = job.Invalid
		if errors.Is(err, textfile.ErrMalformed) {
			code = job.Malformed
		}
	}
	problem := refuse(statusOf[code], "%v", err)
	switch code {
	case job.Internal:
		problem.Detail = "the server failed; its log has the cause"
	case job.Unavailable: // the cause has the database's address, and /readyz is public
		problem.Detail = s.Store.Explain(err)
	}
	if wrong, ok := errors.AsType[*store.ImportError](err); ok {
		problem.Faults = wrong.Faults
	}
	return problem
}

// handle adapts a route that returns its error. The route must have written nothing by then.
func (s *Server) handle(route func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := route(w, r); err != nil {
			s.fail(w, r, err)
		}
	}
}

func (s *Server) fail(w http.ResponseWriter, r *http.Request, err error) {
	problem := s.problemFor(err)
	if problem.Status >= http.StatusInternalServerError && r.Context().Err() != nil {
		w.WriteHeader(statusClientLeft)
		return
	}
	switch problem.Status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", `Bearer realm="warpath"`)
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", retryAfter)
	case http.StatusInternalServerError:
		s.logFailure(r, err)
	}
	linger(w, r)
	writeJSON(w, "application/problem+json", problem.Status, problem)
}

// logFailure leaves out the query and the headers, where a secret could be.
func (s *Server) logFailure(r *http.Request, err error) {
	s.Log.Error("request failed", "method", r.Method, "path", r.URL.Path, "error", err)
}

// linger reads on for a moment. Many clients look at no reply until they have
// sent their whole body, and would report a broken connection in place of the cause.
func linger(w http.ResponseWriter, r *http.Request) {
	if r.ContentLength == 0 || r.Header.Get("Expect") != "" {
		return
	}
	if http.NewResponseController(w).SetReadDeadline(time.Now().Add(lingerTime)) == nil {
		_, _ = io.Copy(io.Discard, r.Body) // whatever stops it, the refusal goes out
	}
}

// recoverPanics turns a panic into a 500, or into a broken connection once the reply has begun.
func (s *Server) recoverPanics(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		wrapped := middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		defer func() {
			cause := recover()
			if cause == nil {
				return
			}
			if cause != http.ErrAbortHandler { //nolint:errorlint // net/http itself compares so
				err := fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
				if wrapped.Status() == 0 {
					s.fail(w, r, err)
					return
				}
				s.logFailure(r, err)
			}
			panic(http.ErrAbortHandler)
		}()
		next.ServeHTTP(wrapped, r)
	})
}
