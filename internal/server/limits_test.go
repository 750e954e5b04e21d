package server

import (
	"bufio"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"warpath/api"
	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/solutions"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
)

// startUpload sends the head of a request whose body is to have size bytes.
func (s *site) startUpload(line string, size int, headers ...string) net.Conn {
	head := append([]string{line + " HTTP/1.1", "Host: localhost", fmt.Sprint("Content-Length: ", size)}, headers...)
	return s.dial(strings.Join(head, "\r\n") + "\r\n\r\n")
}

func statusFrom(t *testing.T, conn net.Conn) int {
	t.Helper()
	reply, err := http.ReadResponse(bufio.NewReader(conn), nil)
	require.NoError(t, err)
	defer reply.Body.Close()
	return reply.StatusCode
}

const askFirst = "Expect: 100-continue"

func TestAnnouncedOversizeIsRefusedUnsent(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, _ := s.submit(twoDeals)
	for line, limit := range map[string]int{
		"POST /v1/jobs": deals.MaxBytes, "POST /v1/play": deals.MaxBytes, "PUT " + path + "/solutions": solutions.MaxBytes,
	} {
		require.Equal(t, http.StatusRequestEntityTooLarge, statusFrom(t, s.startUpload(line, limit+1<<20, askFirst)))
		require.Equal(t, http.StatusContinue, statusFrom(t, s.startUpload(line, limit, askFirst)))
	}
}

func TestGzipBombIsRefused(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	bomb := strings.Repeat(packed(t, "#"+strings.Repeat("x", 1<<20-2)+"\n"), 129)
	s.do("POST /v1/jobs", bomb, "Content-Encoding: gzip").refuses(http.StatusRequestEntityTooLarge, "128 MiB")
	s.do("POST /v1/jobs", bomb).refuses(http.StatusRequestEntityTooLarge, "128 MiB")
}

func TestRefusalReachesAClientThatSendsBeforeItReads(t *testing.T) {
	t.Parallel()
	const size = 1 << 20
	conn := newSite(t).startUpload("POST /v1/jobs?colour=red", size)
	_, err := conn.Write(make([]byte, size))
	require.NoError(t, err)
	require.Equal(t, http.StatusUnprocessableEntity, statusFrom(t, conn))
}

func TestUploadsAreCappedAndOneCutShortStoresNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(_ *Config, l *limits) { l.uploads, l.queue = 1, 0 })
	conn := s.startUpload("POST /v1/jobs", len(twoDeals)+1, askFirst)
	require.Equal(t, http.StatusContinue, statusFrom(t, conn))
	got := s.do("POST /v1/jobs", twoDeals)
	got.refuses(http.StatusTooManyRequests, "uploads")
	require.Equal(t, retryAfter, got.header.Get("Retry-After"))

	_, err := io.WriteString(conn, twoDeals)
	require.NoError(t, err)
	require.NoError(t, conn.Close())
	s.until(http.StatusOK, "POST /v1/play", twoDeals)
	s.requireNoJobs()
}

func TestBurstOfUploadsWaitsItsTurn(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(_ *Config, l *limits) { l.uploads = 2 })
	var burst errgroup.Group
	for range 20 {
		burst.Go(func() error {
			_, err := s.client.Submit(t.Context(), strings.NewReader(twoDeals), api.SubmitOptions{})
			return err
		})
	}
	require.NoError(t, burst.Wait())
}

func TestNoFileIsReadBesideALargeSet(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(_ *Config, l *limits) { l.queue = 0 })
	require.NoError(t, s.server.cards.enter(t.Context(), war.MaxSetCards/2))
	s.do("POST /v1/jobs", twoDeals).refuses(http.StatusTooManyRequests, "large uploads")
	s.server.cards.leave(war.MaxSetCards / 4)
	path, _ := s.submit(twoDeals)
	require.NoError(t, s.server.cards.enter(t.Context(), war.MaxSetCards))
	s.do("PUT "+path+"/solutions", "-\n000\n").refuses(http.StatusTooManyRequests, "large uploads")
}

func TestDatabaseAwayIsA503UntilItIsBack(t *testing.T) {
	t.Parallel()
	s, elsewhere := newSite(t), pgtest.URL(t)
	path, id := s.submit(twoDeals)
	next := s.watch(id)
	address, err := url.Parse(s.dbURL)
	require.NoError(t, err)
	name := address.Path[1:]

	pgtest.Exec(t, elsewhere, "ALTER DATABASE "+name+" ALLOW_CONNECTIONS false")
	pgtest.Exec(t, elsewhere, "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = '"+name+"'")
	for _, line := range []string{"GET /readyz", "GET " + path, "POST /v1/jobs", "GET " + path + "/deals", "POST " + path + "/stop"} {
		got := s.do(line, twoDeals)
		require.NotContains(t, got.refuses(http.StatusServiceUnavailable, "database").Detail, name)
		require.Equal(t, retryAfter, got.header.Get("Retry-After"))
	}
	s.do("GET /healthz", "").is(http.StatusOK)
	s.do("GET /metrics", "").is(http.StatusOK)

	pgtest.Exec(t, elsewhere, "ALTER DATABASE "+name+" ALLOW_CONNECTIONS true")
	s.until(http.StatusOK, "POST "+path+"/stop", "")
	j, err, _ := next()
	require.NoError(t, err, "the event stream should have stayed open")
	require.EqualValues(t, job.Stopped, j.State)
}

func TestAReadOnlyDatabaseIsNotReady(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.do("GET /readyz", "").is(http.StatusOK)
	address, err := url.Parse(s.dbURL)
	require.NoError(t, err)
	name, elsewhere := address.Path[1:], pgtest.URL(t)
	pgtest.Exec(t, elsewhere, "ALTER DATABASE "+name+" SET default_transaction_read_only = on")
	pgtest.Exec(t, elsewhere, "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = '"+name+"'")
	// The first look may meet a session that was ended.
	for start := time.Now(); !strings.Contains(s.do("GET /readyz", "").is(http.StatusServiceUnavailable).body, "read-only"); time.Sleep(10 * time.Millisecond) {
		require.Less(t, time.Since(start), storetest.Patience)
	}
	pgtest.Exec(t, elsewhere, "ALTER DATABASE "+name+" RESET default_transaction_read_only")
	s.until(http.StatusOK, "GET /readyz", "")
}

func TestPanicIsA500OrABrokenConnection(t *testing.T) {
	t.Parallel()
	var log logBuffer
	s := &Server{Config: Config{Log: slog.New(slog.NewTextHandler(&log, nil))}}
	handler := s.recoverPanics(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/late" {
			writeText(w, plainText, "half")
		}
		panic("out of cards")
	}))
	early := httptest.NewRecorder()
	handler.ServeHTTP(early, httptest.NewRequest(http.MethodGet, "/early", nil))
	require.Equal(t, http.StatusInternalServerError, early.Code)
	require.NotContains(t, early.Body.String(), "out of cards")
	require.PanicsWithValue(t, http.ErrAbortHandler, func() {
		handler.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/late", nil))
	})
	require.Equal(t, 2, strings.Count(log.String(), "panic: out of cards"))
}
