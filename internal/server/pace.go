package server

import (
	"io"
	"net"
	"net/http"
	"slices"
	"time"
)

// A timeout on a whole request would cut off a large transfer or an event
// stream. So clients are timed by their progress.

// minRate is the bytes a second that an upload must average, once patience has run out.
const minRate = 8 << 10

// pacedBody is a request's body that fails if the client falls silent or only trickles.
type pacedBody struct {
	body     io.Reader
	control  *http.ResponseController
	patience time.Duration
	deadline time.Time
	err      error
}

func newPacedBody(w http.ResponseWriter, r *http.Request, patience time.Duration) io.Reader {
	if r.ContentLength == 0 {
		return r.Body
	}
	return &pacedBody{
		body: r.Body, control: http.NewResponseController(w),
		patience: patience, deadline: time.Now().Add(patience),
	}
}

func (b *pacedBody) Read(p []byte) (n int, err error) {
	// A deadline set after the body's end would fall on net/http's watch for
	// a closed connection, and cancel the request.
	if b.err != nil {
		return 0, b.err
	}
	if b.err = b.control.SetReadDeadline(b.deadline); b.err != nil {
		return 0, b.err
	}
	n, b.err = b.body.Read(p)
	// Each byte earns time, but no more than patience can be saved up.
	earned := time.Until(b.deadline) + time.Duration(n)*time.Second/minRate
	b.deadline = time.Now().Add(min(earned, b.patience))
	return n, b.err
}

// A reply goes out in pieces, and each must be taken within patience. But a client
// that limits its rate, as curl does, may take megabytes at once and then pause for
// minutes. So what it has taken also earns it time, up to a limit. One fixed deadline
// would either cut off that client, or let a few that never read block all downloads.
const (
	piece            = 64 << 10
	bytesPerPatience = 30 * minRate // which is minRate at the default patience
	maxSavedBytes    = 12 << 20
)

// pacedListener hands out connections on which a write fails if the client stops reading.
type pacedListener struct {
	net.Listener
	patience time.Duration
}

func (l pacedListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	limitUnsent(conn, piece)
	return &pacedConn{Conn: conn, patience: l.patience}, nil
}

type pacedConn struct {
	net.Conn
	patience time.Duration
	earned   time.Time // until when the client may pause
}

func (c *pacedConn) Write(p []byte) (written int, err error) {
	for chunk := range slices.Chunk(p, piece) {
		if err := c.SetWriteDeadline(time.Now().Add(max(c.patience, time.Until(c.earned)))); err != nil {
			return written, err
		}
		n, err := c.Conn.Write(chunk)
		if written += n; err != nil {
			return written, err
		}
		saved := max(0, time.Until(c.earned)) + c.timeFor(n)
		c.earned = time.Now().Add(min(saved, c.timeFor(maxSavedBytes)))
	}
	return written, nil
}

func (c *pacedConn) timeFor(bytes int) time.Duration {
	return c.patience * time.Duration(bytes) / bytesPerPatience
}

// CloseWrite lets net/http end a reply cleanly while the client is still sending.
func (c *pacedConn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}
