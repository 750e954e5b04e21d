package server

import (
	"bufio"
	"context"
	"io"
	"iter"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/postgres/pgtest"
)

// watch opens a job's events and takes the first.
func (s *site) watch(id string) (next func() (api.Job, error, bool)) {
	s.t.Helper()
	next, stop := iter.Pull2(s.client.Watch(s.t.Context(), id))
	s.t.Cleanup(stop)
	first, err, _ := next()
	require.NoError(s.t, err)
	require.Equal(s.t, id, first.ID)
	return next
}

func TestEventsFollowAJobToItsEnd(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, id := s.submit(twoDeals)
	next := s.watch(id)

	s.do("PUT "+path+"/solutions", longMoves+"\n000\n").is(http.StatusOK)
	j, err, _ := next()
	require.NoError(t, err)
	require.Equal(t, 29, *j.Worst)

	stopped := s.do("POST "+path+"/stop", "")
	j, err, _ = next()
	require.NoError(t, err)
	require.Equal(t, decode[api.Job](stopped), j)
	require.Regexp(t, "^data: "+regexp.QuoteMeta(stopped.body)+"id: .+\n\n$", s.do("GET "+path+"/events", "").body, "an ended job gives one event")
}

func TestAnEventSourceThatHasSeenTheEndIsToldToStop(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, _ := s.submit(twoDeals)
	events := "GET " + path + "/events"
	live, err := s.plain.Do(s.request(events, nil))
	require.NoError(t, err)
	defer live.Body.Close()
	s.do("POST "+path+"/stop", "").is(http.StatusOK)
	stream, err := io.ReadAll(live.Body)
	require.NoError(t, err)
	_, id, _ := strings.Cut(strings.TrimSpace(string(stream)), "\nid: ")
	seen := "Last-Event-ID: " + id
	s.do(events, "", seen).is(http.StatusNoContent)

	s.do("PATCH "+path+"?name=new", "").is(http.StatusOK)
	require.Contains(t, s.do(events, "", seen).is(http.StatusOK).body, `"name":"new"`, "the listener has missed this")
}

func TestEventsEndWithTheJobOrTheServer(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, deleted := s.submit(twoDeals)
	_, kept := s.submit(twoDeals)
	nextOfDeleted, nextOfKept := s.watch(deleted), s.watch(kept)

	s.do("DELETE "+path, "").is(http.StatusNoContent)
	_, err, _ := nextOfDeleted()
	require.ErrorIs(t, err, io.ErrUnexpectedEOF)
	s.stop()
	_, err, _ = nextOfKept()
	require.ErrorIs(t, err, io.ErrUnexpectedEOF)
}

func TestQuietStreamOutlastsTheTimeouts(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(_ *Config, l *limits) { l.patience, l.heartbeat = time.Second, 100*time.Millisecond })
	path, _ := s.submit(twoDeals)
	reply, err := s.plain.Do(s.request("GET "+path+"/events", nil))
	require.NoError(t, err)
	defer reply.Body.Close()
	lines := bufio.NewScanner(reply.Body)
	for beats := 0; beats < 20; {
		require.True(t, lines.Scan(), "the stream ended after %d heartbeats", beats)
		if lines.Text() == ":" {
			beats++
		}
	}
}

func TestListenersAreCappedAndAVanishedOneFreesItsPlace(t *testing.T) {
	t.Parallel()
	s := newSite(t, func(_ *Config, l *limits) { l.listeners = 1 })
	path, _ := s.submit(twoDeals)
	conn := s.dial("GET " + path + "/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
	_, err := conn.Read(make([]byte, 1))
	require.NoError(t, err)

	ended, _ := s.submit(twoDeals)
	s.do("POST "+ended+"/stop", "")
	got := s.do("GET "+ended+"/events", "")
	got.refuses(http.StatusTooManyRequests, "event streams")
	require.Equal(t, retryAfter, got.header.Get("Retry-After"))
	require.NoError(t, conn.Close())
	s.until(http.StatusOK, "GET "+ended+"/events", "")
}

func TestFeedMakesOneQueryAndWaitsForNobody(t *testing.T) {
	t.Parallel()
	ids := []job.ID{uuid.New(), uuid.New()}
	var queries int64
	f := &feed{load: func(_ context.Context, asked []job.ID) ([]job.Job, error) {
		require.ElementsMatch(t, ids, asked)
		queries++
		return []job.Job{{ID: ids[0], Attempts: queries}, {ID: ids[1], Attempts: queries}}, nil
	}}
	f.poll(t.Context())
	require.Zero(t, queries, "with no listeners there is nothing to ask")

	var looks []*look
	for i := range 100 {
		looks = append(looks, f.next(ids[i%2]))
	}
	for range 3 { // and nobody reads meanwhile
		f.poll(t.Context())
	}
	require.EqualValues(t, 1, queries)
	for i, l := range looks {
		<-l.done
		require.Equal(t, &job.Job{ID: ids[i%2], Attempts: 1}, l.jobs[ids[i%2]])
	}
}

func TestEventsOutlastFailedQueries(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, id := s.submit(twoDeals)
	next := s.watch(id)
	pgtest.Exec(t, s.dbURL, `ALTER TABLE jobs RENAME TO away`)
	look := s.server.feed.next(uuid.MustParse(id))
	<-look.done
	require.Error(t, look.err)
	pgtest.Exec(t, s.dbURL, `ALTER TABLE away RENAME TO jobs`)
	s.do("POST "+path+"/stop", "").is(http.StatusOK)
	j, err, _ := next()
	require.NoError(t, err)
	require.Equal(t, api.StateStopped, j.State)
}
