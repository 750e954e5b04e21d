package server

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"warpath/internal/metrics"

	"github.com/stretchr/testify/require"
)

// pipeListener hands out connections in memory, so that a server can run on synctest's clock.
type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, open := <-l; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error { close(l); return nil }

func (pipeListener) Addr() net.Addr { return &net.UnixAddr{} }

// serveInMemory runs a server with the default limits and no database. Its dial sends the start of a request.
func serveInMemory(t *testing.T) (dial func(start string) net.Conn) {
	listener := make(pipeListener)
	server := New(Config{Metrics: metrics.New(metrics.Process{}), Log: slog.New(slog.DiscardHandler), Access: Access{NoAuth: true}})
	runUntilCleanup(t, func(ctx context.Context) error { return server.Serve(ctx, listener) })
	return func(start string) net.Conn {
		ours, theirs := net.Pipe()
		t.Cleanup(func() { ours.Close() })
		listener <- theirs
		_, err := io.WriteString(ours, start)
		require.NoError(t, err)
		return ours
	}
}

func checkOf(size int) string {
	return fmt.Sprintf("POST /v1/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n", size)
}

func TestSlowSendersTimeOut(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		dial, start := serveInMemory(t), time.Now()
		headless, silent, trickling := dial("GET /healthz HTT"), dial(checkOf(100)), dial(checkOf(1<<20))
		var sender sync.WaitGroup
		defer sender.Wait()
		sender.Go(func() {
			for range time.Tick(time.Second) {
				if _, err := io.WriteString(trickling, " "); err != nil {
					return
				}
			}
		})
		require.Equal(t, http.StatusRequestTimeout, statusFrom(t, silent))
		require.Equal(t, http.StatusRequestTimeout, statusFrom(t, trickling))
		_, err := io.ReadAll(headless)
		require.NoError(t, err, "the server should have hung up")
		require.WithinRange(t, time.Now(), start.Add(defaultLimits.patience), start.Add(defaultLimits.patience+3*lingerTime))
	})
}

func TestSteadyUploadMayOutlastThePatience(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		const seconds = 100
		filler := strings.Repeat("#\n", minRate/2)
		conn := serveInMemory(t)(checkOf(len(twoDeals)+seconds*len(filler)) + twoDeals)
		for range seconds {
			time.Sleep(time.Second)
			_, err := io.WriteString(conn, filler)
			require.NoError(t, err)
		}
		require.Equal(t, http.StatusOK, statusFrom(t, conn))
	})
}

func TestAClientMayPauseForAsLongAsItHasEarned(t *testing.T) {
	t.Parallel()
	const size = 16 << 20
	for _, c := range []struct {
		taken int64
		pause time.Duration
		want  error
	}{
		{0, 29 * time.Second, nil},
		{0, 31 * time.Second, os.ErrDeadlineExceeded},
		{8 << 20, 17 * time.Minute, nil},
		{8 << 20, 18 * time.Minute, os.ErrDeadlineExceeded},
		{15 << 20, 26 * time.Minute, os.ErrDeadlineExceeded},
	} {
		synctest.Test(t, func(t *testing.T) {
			ours, theirs := net.Pipe()
			var client sync.WaitGroup
			client.Go(func() {
				_, _ = io.CopyN(io.Discard, theirs, c.taken)
				time.Sleep(c.pause)
				_, _ = io.Copy(io.Discard, theirs)
			})
			_, err := (&pacedConn{Conn: ours, patience: defaultLimits.patience}).Write(make([]byte, size))
			ours.Close()
			client.Wait()
			require.ErrorIs(t, err, c.want, "%+v", c)
		})
	}
}

// The kernel's queues take part in this one, so it runs on the real clock.
func TestAClientThatNeverReadsEarnsLittle(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	client, err := net.Dial("tcp", listener.Addr().String())
	require.NoError(t, err)
	defer client.Close()
	conn, err := pacedListener{listener, 300 * time.Millisecond}.Accept()
	require.NoError(t, err)
	defer conn.Close()

	written, err := conn.Write(make([]byte, 48<<20))
	require.ErrorIs(t, err, os.ErrDeadlineExceeded)
	if runtime.GOOS == "linux" {
		require.Less(t, written, 4*bytesPerPatience)
	}
}
