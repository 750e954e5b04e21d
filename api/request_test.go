package api_test

import (
	"context"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/api"
)

// busyService answers 429 so many times, with no network, and keeps the bodies that it was sent.
type busyService struct {
	times      int
	retryAfter string
	bodies     []string
}

func (b *busyService) RoundTrip(r *http.Request) (*http.Response, error) {
	defer r.Body.Close()
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	reply := httptest.NewRecorder()
	if b.bodies = append(b.bodies, string(body)); len(b.bodies) <= b.times {
		reply.Header().Set("Retry-After", b.retryAfter)
		reply.WriteHeader(http.StatusTooManyRequests)
	} else {
		reply.Header().Set(api.HeaderAPI, "1")
		reply.Body.WriteString("{}")
	}
	return reply.Result(), nil
}

func (b *busyService) client(t *testing.T) *api.Client {
	client, err := api.NewClient("service.invalid", api.WithHTTPClient(&http.Client{Transport: b}))
	require.NoError(t, err)
	return client
}

func TestABusyServiceIsSentTheWholeBodyAgain(t *testing.T) {
	t.Parallel()
	const deals = "3 1\n2 4\n"
	path := filepath.Join(t.TempDir(), "deals.txt")
	require.NoError(t, os.WriteFile(path, []byte("read"+deals), 0o600))
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	_, err = file.Read(make([]byte, len("read")))
	require.NoError(t, err)

	synctest.Test(t, func(t *testing.T) {
		for _, body := range []io.Reader{strings.NewReader(deals), file} {
			service := &busyService{times: 2, retryAfter: "7"}
			_, err := service.client(t).Submit(t.Context(), body, api.SubmitOptions{FileName: "deals.txt"})
			require.NoError(t, err)
			require.Equal(t, []string{deals, deals, deals}, service.bodies)
		}
		service := &busyService{times: 1, retryAfter: "7"}
		_, err := service.client(t).SubmitFiles(t.Context(), []api.File{fileOf("a", deals), fileOf("b", deals)}, api.SubmitOptions{})
		require.NoError(t, err)
		require.Equal(t, service.bodies[0], service.bodies[1])
		require.Equal(t, 2, strings.Count(service.bodies[1], deals))
	})
}

func TestTheClientWaitsAsRetryAfterSays(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, retryAfter string
		times            int
		pipe             bool
		waits            time.Duration
		passes           bool
	}{
		{"seconds", "7", 2, false, 14 * time.Second, true},
		{"a date", "Sat, 01 Jan 2000 00:00:09 GMT", 1, false, 9 * time.Second, true},
		{"no pause", "0", 3, false, 3 * time.Second, true},
		{"busy for ever", "60", 100, false, 5 * time.Minute, false},
		{"too long a pause", "3600", 1, false, 0, false},
		{"no header", "", 1, false, 0, false},
		{"a body that is spent", "1", 1, true, 0, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			var body io.Reader = strings.NewReader("1\n2\n")
			if c.pipe {
				body = iotest.OneByteReader(body)
			}
			start := time.Now()
			_, err := (&busyService{times: c.times, retryAfter: c.retryAfter}).client(t).Submit(t.Context(), body, api.SubmitOptions{})
			require.Equal(t, c.passes, err == nil, "%s: %v", c.name, err)
			require.Equal(t, c.waits, time.Since(start), c.name)
		})
	}
}

func TestWaitingEndsWithTheContext(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := (&busyService{times: 1, retryAfter: "60"}).client(t).Submit(ctx, strings.NewReader("x"), api.SubmitOptions{})
		require.ErrorIs(t, err, context.DeadlineExceeded)
	})
}

func TestAFileThatCannotBeOpenedFailsTheRequest(t *testing.T) {
	t.Parallel()
	gone := api.File{Name: "b", Open: func() (io.ReadCloser, error) { return nil, fs.ErrNotExist }}
	_, err := new(busyService).client(t).SubmitFiles(t.Context(), []api.File{fileOf("a", "1\n2\n"), gone}, api.SubmitOptions{})
	require.ErrorIs(t, err, fs.ErrNotExist)
}
