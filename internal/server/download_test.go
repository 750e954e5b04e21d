package server

import (
	"bufio"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOverHTTP10APartNeverPassesForTheWhole(t *testing.T) {
	t.Parallel()
	half := strings.Repeat("1 2 3\n", 50_000)
	for _, c := range []struct {
		name           string
		failAt, status int // the run of write that fails
		cut            bool
	}{
		{"whole", 0, http.StatusOK, false},
		{"failing while it is measured", 1, http.StatusInternalServerError, false},
		{"failing while it is sent", 2, http.StatusOK, true},
	} {
		s := &Server{Config: Config{Log: slog.New(slog.DiscardHandler)}}
		var runs atomic.Int64
		site := httptest.NewServer(compress(s.handle(func(w http.ResponseWriter, r *http.Request) error {
			return s.stream(w, r, download{contentType: plainText, write: func(out io.Writer) error {
				_, err := io.WriteString(out, half)
				if runs.Add(1) == int64(c.failAt) {
					return errors.New("the database has gone")
				}
				_, again := io.WriteString(out, half)
				return errors.Join(err, again)
			}})
		})))
		defer site.Close()
		conn, err := net.Dial("tcp", site.Listener.Addr().String())
		require.NoError(t, err)
		defer conn.Close()
		_, err = io.WriteString(conn, "GET / HTTP/1.0\r\nAccept-Encoding: gzip\r\n\r\n")
		require.NoError(t, err)
		reply, err := http.ReadResponse(bufio.NewReader(conn), nil)
		require.NoError(t, err, c.name)
		defer reply.Body.Close()
		require.Equal(t, c.status, reply.StatusCode, c.name)
		body, err := io.ReadAll(reply.Body)
		require.Equal(t, c.cut, errors.Is(err, io.ErrUnexpectedEOF), "%s: %v", c.name, err)
		require.Equal(t, c.failAt == 0, string(body) == half+half, c.name)
	}
}
