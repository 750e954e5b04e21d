package server

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"warpath/api"
	"warpath/internal/metrics"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/schedule"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m, pgtest.IgnoreServer...) }

// twoDeals has a case that takes 15 rounds at best, and one that any three moves end.
const twoDeals = "9 2 6 3 1\n5 8 4 7 10\n6 5 4\n1 2 3\n"

// shortMoves is a solution of the first of twoDeals, and longMoves is a longer one.
var shortMoves, longMoves = "100001010000100", strings.Repeat("0", 29)

// site is a server on a database of its own, with no workers until work is called.
type site struct {
	t       *testing.T
	address string
	dbURL   string
	db      *store.Store
	server  *Server
	log     *logBuffer
	stop    func()

	plain   *http.Client // sees the replies as they are
	checked *http.Client // also checks each against the contract
	client  *api.Client  // on checked
}

func newSite(t *testing.T, changes ...func(*Config, *limits)) *site {
	t.Helper()
	s := &site{t: t, dbURL: pgtest.URL(t), log: &logBuffer{}}
	s.db = storetest.Open(t, s.dbURL)
	config := Config{Store: s.db, Metrics: metrics.New(metrics.Process{}), Log: slog.New(slog.NewTextHandler(s.log, nil))}
	limits := defaultLimits
	limits.poll = 10 * time.Millisecond
	for _, change := range changes {
		change(&config, &limits)
	}
	s.server = newWithLimits(config, limits)

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	s.address = listener.Addr().String()
	s.stop = runUntilCleanup(t, func(ctx context.Context) error { return s.server.Serve(ctx, listener) })

	transport := &http.Transport{}
	t.Cleanup(transport.CloseIdleConnections)
	s.plain, s.checked = &http.Client{Transport: transport}, &http.Client{Transport: contractChecker{t, transport}}
	s.client, err = api.NewClient(s.address, api.WithHTTPClient(s.checked), api.WithToken(config.Access.Token))
	require.NoError(t, err)
	return s
}

// runUntilCleanup runs a part of the service until the test ends, or until stop is called.
func runUntilCleanup(t *testing.T, run func(context.Context) error) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- run(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		require.NoError(t, <-done)
	})
	t.Cleanup(stop)
	return stop
}

func (s *site) work() {
	runUntilCleanup(s.t, func(ctx context.Context) error {
		return schedule.Run(ctx, s.db, schedule.Config{Workers: 1, Log: slog.New(slog.DiscardHandler)})
	})
}

// answer is a reply that has been read.
type answer struct {
	t      *testing.T
	status int
	header http.Header
	body   string
}

// request makes a request from a line such as "GET /healthz", a body, and headers such as "Name: value".
func (s *site) request(line string, body io.Reader, headers ...string) *http.Request {
	s.t.Helper()
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequestWithContext(s.t.Context(), method, "http://"+s.address+path, body)
	require.NoError(s.t, err)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		if request.Header.Set(name, value); name == "Host" {
			request.Host = value
		}
	}
	return request
}

func (s *site) do(line, body string, headers ...string) answer {
	s.t.Helper()
	reply, err := s.checked.Do(s.request(line, strings.NewReader(body), headers...))
	require.NoError(s.t, err, line)
	defer reply.Body.Close()
	content, err := io.ReadAll(reply.Body)
	require.NoError(s.t, err, line)
	return answer{t: s.t, status: reply.StatusCode, header: reply.Header, body: string(content)}
}

// submit stores a test set, and returns its job's path and id.
func (s *site) submit(testSet string) (path, id string) {
	s.t.Helper()
	j := decode[api.Job](s.do("POST /v1/jobs?reuse=false", testSet).is(http.StatusCreated))
	return "/v1/jobs/" + j.ID, j.ID
}

func (s *site) requireNoJobs() {
	s.t.Helper()
	require.JSONEq(s.t, `{"jobs": [], "next_cursor": null}`, s.do("GET /v1/jobs", "").body)
}

// dial opens a connection and sends the start of a request on it.
func (s *site) dial(start string) net.Conn {
	s.t.Helper()
	conn, err := net.Dial("tcp", s.address)
	require.NoError(s.t, err)
	s.t.Cleanup(func() { conn.Close() })
	require.NoError(s.t, conn.SetDeadline(time.Now().Add(storetest.Patience)))
	_, err = io.WriteString(conn, start)
	require.NoError(s.t, err)
	return conn
}

// until repeats a request until it gets a status.
func (s *site) until(status int, line, body string) answer {
	s.t.Helper()
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		if got := s.do(line, body); got.status == status || time.Since(start) > storetest.Patience {
			return got.is(status)
		}
	}
}

func (a answer) is(status int) answer {
	a.t.Helper()
	require.Equal(a.t, status, a.status, a.body)
	return a
}

// refuses checks for a problem document that names a cause.
func (a answer) refuses(status int, cause string) api.Problem {
	a.t.Helper()
	problem := decode[api.Problem](a.is(status))
	require.Equal(a.t, "application/problem+json", a.header.Get("Content-Type"))
	require.Equal(a.t, status, problem.Status)
	require.Contains(a.t, problem.Detail, cause)
	return problem
}

func decode[T any](a answer) (value T) {
	a.t.Helper()
	require.NoError(a.t, json.Unmarshal([]byte(a.body), &value), a.body)
	return value
}

type logBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
