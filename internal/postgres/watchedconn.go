package postgres

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

// writePiece is the most that is written at once, so that a large write shows its progress.
const writePiece = 64 << 10

var errSilent = errors.New("the connection went silent")

// watchedConn is a connection to Postgres that knows for how long it has been kept waiting.
type watchedConn struct {
	net.Conn
	forget func(*watchedConn) // called when it is closed

	// The session at the other end. These are set before the watchdog learns of the connection.
	session  string // see sessionName
	readOnly bool
	opened   time.Time // by this machine's clock

	mu         sync.Mutex
	blocked    int       // reads and writes under way
	moved      time.Time // when one last began or ended
	inQuery    bool      // between the start of a statement and its last row
	unanswered bool      // nothing has been read since the last write
	sent       int       // bytes since the statement began, which may still be on their way
	dropped    bool
}

// watched returns the connection under a session of the pools.
func watched(conn *pgx.Conn) *watchedConn {
	under := conn.PgConn().Conn()
	if secure, ok := under.(*tls.Conn); ok {
		under = secure.NetConn()
	}
	return under.(*watchedConn)
}

func (c *watchedConn) update(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
}

// transfer runs a read or a write, and then note with the number of bytes.
func (c *watchedConn) transfer(io func([]byte) (int, error), p []byte, note func(n int)) (n int, err error) {
	c.update(func() { c.blocked, c.moved = c.blocked+1, time.Now() })
	n, err = io(p)
	c.update(func() {
		c.blocked, c.moved = c.blocked-1, time.Now()
		note(n)
		if err != nil && c.dropped {
			err = errSilent
		}
	})
	return n, err
}

func (c *watchedConn) Read(p []byte) (int, error) {
	return c.transfer(c.Conn.Read, p, func(n int) { c.unanswered = c.unanswered && n == 0 })
}

func (c *watchedConn) Write(p []byte) (written int, err error) {
	c.update(func() { c.unanswered = true })
	for piece := range slices.Chunk(p, writePiece) {
		n, err := c.transfer(c.Conn.Write, piece, func(n int) { c.sent += n })
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

func (c *watchedConn) Close() error {
	c.forget(c)
	return c.Conn.Close()
}

// drop fails whatever is waiting on the connection.
func (c *watchedConn) drop() {
	c.update(func() { c.dropped = true })
	c.Close()
}

// waiting returns since when the connection has been waiting for the server with
// no progress, and the bytes of its statement. The time is zero if it is not waiting:
// if it is idle, only listens for notifications, or has a caller that is slow to take its rows.
func (c *watchedConn) waiting() (since time.Time, sent int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.blocked == 0 || !c.inQuery && !c.unanswered {
		return time.Time{}, 0
	}
	return c.moved, c.sent
}

// queryTracer tells a watchedConn when its statements begin and end.
type queryTracer struct{}

func trace(ctx context.Context, conn *pgx.Conn, inQuery bool) context.Context {
	c := watched(conn)
	c.update(func() { c.inQuery, c.sent = inQuery, 0 })
	return ctx
}

func (queryTracer) TraceQueryStart(ctx context.Context, conn *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	return trace(ctx, conn, true)
}

func (queryTracer) TraceQueryEnd(ctx context.Context, conn *pgx.Conn, _ pgx.TraceQueryEndData) {
	trace(ctx, conn, false)
}

func (queryTracer) TraceBatchStart(ctx context.Context, conn *pgx.Conn, _ pgx.TraceBatchStartData) context.Context {
	return trace(ctx, conn, true)
}

func (queryTracer) TraceBatchQuery(context.Context, *pgx.Conn, pgx.TraceBatchQueryData) {}

func (queryTracer) TraceBatchEnd(ctx context.Context, conn *pgx.Conn, _ pgx.TraceBatchEndData) {
	trace(ctx, conn, false)
}

func (queryTracer) TraceCopyFromStart(ctx context.Context, conn *pgx.Conn, _ pgx.TraceCopyFromStartData) context.Context {
	return trace(ctx, conn, true)
}

func (queryTracer) TraceCopyFromEnd(ctx context.Context, conn *pgx.Conn, _ pgx.TraceCopyFromEndData) {
	trace(ctx, conn, false)
}
