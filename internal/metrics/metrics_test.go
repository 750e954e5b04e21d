package metrics_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/metrics"
	"warpath/internal/optimize"
)

// scrape returns the lines of the exposition that start with prefix, without it.
func scrape(t *testing.T, m *metrics.Metrics, prefix string) []string {
	t.Helper()
	reply := httptest.NewRecorder()
	m.Handler().ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	require.Equal(t, http.StatusOK, reply.Code)
	var lines []string
	for line := range strings.Lines(reply.Body.String()) {
		if rest, ok := strings.CutPrefix(line, prefix); ok {
			lines = append(lines, strings.TrimSpace(rest))
		}
	}
	return lines
}

func TestAttempts(t *testing.T) {
	m := metrics.New(metrics.Process{})
	m.ObserveAttempt(optimize.Attempt{Strategy: "sweep", Verdict: optimize.Improved, States: 100, Elapsed: time.Second})
	m.ObserveAttempt(optimize.Attempt{Strategy: "sweep", Verdict: optimize.Unchanged, States: 20, Elapsed: time.Second})
	m.ObserveAttempt(optimize.Attempt{Verdict: optimize.Panicked, States: -1, Elapsed: time.Second / 2})

	require.Subset(t, scrape(t, m, "warpath_"), []string{
		`attempts_total{outcome="improved",strategy="sweep"} 1`,
		`attempts_total{outcome="unchanged",strategy="sweep"} 1`,
		`attempts_total{outcome="invalid",strategy="sweep"} 0`,
		`attempts_total{outcome="panicked",strategy="unknown"} 1`,
		`attempt_duration_seconds_count{strategy="sweep"} 2`,
		`states_total{strategy="sweep"} 120`,
		`search_seconds_total 2.5`,
	})
}

func TestJobSeriesFollowTheJobs(t *testing.T) {
	const id = "019b5c1e-7a3f-7c21-9d40-5be1f0a2c377"
	jobs := []job.Job{{
		ID: uuid.MustParse(id), Options: job.Options{Name: "a \"b\"\nc", Objective: job.Total, Priority: 30}, State: job.Running,
		Score: job.Score{Cases: 4, LowerBound: 7}, CreatedAt: time.Unix(1000, 0), StartedAt: time.Unix(1001, 0),
	}}
	m := metrics.New(metrics.Process{})
	m.WatchJobs(func(context.Context) ([]job.Job, error) { return jobs, nil })
	series := func() []string {
		lines := slices.DeleteFunc(scrape(t, m, "warpath_job_"), func(line string) bool { return strings.HasPrefix(line, "read_") })
		for i := range lines {
			lines[i] = strings.Replace(lines[i], `job_id="`+id+`",name="a \"b\"\nc"`, "…", 1)
		}
		return lines
	}

	require.Equal(t, []string{
		`attempts_total{…} 0`,
		`cases{…,status="optimal"} 0`,
		`cases{…,status="solved"} 0`,
		`cases{…,status="unsolved"} 4`,
		`created_timestamp_seconds{…} 1000`,
		`lower_bound_rounds{…} 7`,
		`priority{…} 30`,
		`running{…} 1`,
		`started_timestamp_seconds{…} 1001`,
	}, series(), "what is not known yet is absent, not zero")

	j := &jobs[0]
	j.State, j.Solved, j.Optimal, j.Worst, j.TotalRounds = job.Stopped, 4, 1, 12, 38
	j.Attempts, j.ImprovedAt = 9, time.UnixMilli(1002500)
	require.Equal(t, []string{
		`attempts_total{…} 9`,
		`cases{…,status="optimal"} 1`,
		`cases{…,status="solved"} 3`,
		`cases{…,status="unsolved"} 0`,
		`created_timestamp_seconds{…} 1000`,
		`last_improvement_timestamp_seconds{…} 1002.5`,
		`lower_bound_rounds{…} 7`,
		`mean_rounds{…} 9.5`,
		`priority{…} 30`,
		`running{…} 0`,
		`score{…,objective="total"} 38`,
		`started_timestamp_seconds{…} 1001`,
		`worst_rounds{…} 12`,
	}, series())

	jobs = nil
	require.Empty(t, series(), "a deleted job's series go")
}

func TestOthersAreServedWhileTheDatabaseHangs(t *testing.T) {
	// It is never accepted from, so connections open and get no answer.
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	pool, err := pgxpool.New(t.Context(), "postgres://warpath@"+silent.Addr().String()+"/warpath?pool_max_conns=3")
	require.NoError(t, err)
	defer pool.Close()
	defer silent.Close()

	m := metrics.New(metrics.Process{Workers: 2})
	m.WatchDatabase(pool, pool.Ping)
	m.WatchJobs(func(ctx context.Context) ([]job.Job, error) {
		<-ctx.Done()
		return nil, errors.New("no answer")
	})
	require.Subset(t, scrape(t, m, "warpath_"), []string{"workers 2", "database_up 0", "database_max_connections 3"})
}

func TestRequestLabelsAreBounded(t *testing.T) {
	m := metrics.New(metrics.Process{})
	router := chi.NewRouter()
	router.Use(m.Instrument, func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Query().Has("refuse") {
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
			next.ServeHTTP(w, r)
		})
	})
	router.Get("/jobs/{id}", func(http.ResponseWriter, *http.Request) {})
	router.Get("/jobs/{id}/events", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		require.Equal(t, []string{"1"}, scrape(t, m, "warpath_http_requests_in_flight"))
		require.NoError(t, http.NewResponseController(w).Flush())
	})
	for i := range 3 {
		for _, format := range []string{"GET /jobs/%d", "GET /jobs/%d?refuse", "GET /jobs/%d/events", "GET /%d", "PATCH /%d", "BREW%d /"} {
			method, target, _ := strings.Cut(fmt.Sprintf(format, i), " ")
			router.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(method, target, nil))
		}
	}

	require.ElementsMatch(t, []string{
		`{code="200",method="GET",route="/jobs/{id}"} 3`,
		`{code="401",method="GET",route="/jobs/{id}"} 3`,
		`{code="200",method="GET",route="/jobs/{id}/events"} 3`,
		`{code="404",method="GET",route="unmatched"} 3`,
		`{code="404",method="PATCH",route="unmatched"} 3`,
		`{code="405",method="other",route="unmatched"} 3`,
	}, scrape(t, m, "warpath_http_requests_total"))
	require.ElementsMatch(t, []string{
		`{method="GET",route="/jobs/{id}"} 6`,
		`{method="GET",route="unmatched"} 3`,
		`{method="PATCH",route="unmatched"} 3`,
		`{method="other",route="unmatched"} 3`,
	}, scrape(t, m, "warpath_http_request_duration_seconds_count"), "event streams are not timed")
	require.Equal(t, []string{"0"}, scrape(t, m, "warpath_http_requests_in_flight"))
}
