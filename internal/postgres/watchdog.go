package postgres

import (
	"context"
	"log/slog"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	watchInterval = 500 * time.Millisecond

	// A connection is suspected after minPatience without progress, or later if what it
	// sent would take that long at slowLink bytes a second, and at the latest after maxPatience.
	minPatience = 3 * time.Second
	maxPatience = 9 * time.Second
	slowLink    = 32 << 10
)

// watchdog ends the connections that have gone silent, as when a firewall or a
// failover drops them without a word.
//
// A timeout cannot tell those from a long statement. Nor can TCP's keepalives, when it
// is a proxy that has lost its way, since the proxy still answers them. So when
// a connection has waited a while, the watchdog asks the server over a new one what
// that session is doing. If it is at work, the wait goes on. If it has gone, or is
// itself waiting for its client, then both ends are closed, which also frees its locks.
type watchdog struct {
	config *pgx.ConnConfig // for its own connections
	log    *slog.Logger

	mu    sync.Mutex
	conns map[*watchedConn]bool
}

// newWatchdog watches the connections of every pool that is made from config.
func newWatchdog(config *pgxpool.Config, log *slog.Logger) *watchdog {
	w := &watchdog{config: config.ConnConfig.Copy(), log: log, conns: map[*watchedConn]bool{}}
	config.ConnConfig.Tracer = queryTracer{}
	config.ConnConfig.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := w.config.DialFunc(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return &watchedConn{Conn: conn, forget: w.forget}, nil
	}
	config.AfterConnect = w.adopt
	return w
}

// adopt sets up a new session, and notes which it is.
func (w *watchdog) adopt(ctx context.Context, conn *pgx.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, ReadTimeout)
	defer cancel()
	c := watched(conn)
	if err := conn.QueryRow(ctx, `SELECT `+sessionName+`, `+isReadOnly+` FROM pg_stat_get_activity(pg_backend_pid())`,
		pgx.QueryExecModeExec).Scan(&c.session, &c.readOnly); err != nil {
		return err
	}
	c.opened = time.Now()
	w.mu.Lock()
	w.conns[c] = true
	w.mu.Unlock()
	return configure(ctx, conn, poolSettings)
}

func (w *watchdog) forget(c *watchedConn) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.conns, c)
}

// waits holds connections, each with the start of its wait.
type waits map[*watchedConn]time.Time

func (w *watchdog) suspects() waits {
	w.mu.Lock()
	defer w.mu.Unlock()
	suspects := waits{}
	for c := range w.conns {
		since, sent := c.waiting()
		patience := min(minPatience+time.Duration(sent)*time.Second/slowLink, maxPatience)
		if !since.IsZero() && time.Since(since) > patience {
			suspects[c] = since
		}
	}
	return suspects
}

// run watches until ctx ends. When a connection has gone silent, the idle ones
// probably have too, so the pools then start afresh.
func (w *watchdog) run(ctx context.Context, pools ...*pgxpool.Pool) {
	var doubted waits
	for Sleep(ctx, watchInterval) {
		var dropped int
		if doubted, dropped = w.judge(ctx, doubted); dropped > 0 {
			w.log.Warn("connections to the database went silent, and are being replaced", "connections", dropped)
			for _, pool := range pools {
				pool.Reset()
			}
		}
	}
}

// judge drops the silent connections. An answer may be on its way at the moment of
// asking, so each must be doubted twice in a row; judge returns those that were once.
func (w *watchdog) judge(ctx context.Context, before waits) (doubted waits, dropped int) {
	suspects := w.suspects()
	if len(suspects) == 0 {
		return nil, 0
	}
	server, err := pgx.ConnectConfig(ctx, w.config)
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	var suspected, working, silent []string
	for c := range suspects {
		suspected = append(suspected, c.session)
	}
	if err == nil {
		defer server.Close(ctx)
		rows, _ := server.Query(ctx, `SELECT `+sessionName+` FROM `+sessionsNamed+` AND wait_event_type IS DISTINCT FROM 'Client'`, suspected)
		working, err = pgx.CollectRows(rows, pgx.RowTo[string])
	}

	doubted = waits{}
	for c, since := range suspects {
		switch still, _ := c.waiting(); {
		case !still.Equal(since) || slices.Contains(working, c.session):
		case err == nil && before[c].Equal(since), err != nil && time.Since(since) > maxPatience:
			c.drop()
			silent = append(silent, c.session)
		case err == nil:
			doubted[c] = since
		}
	}
	if err == nil && len(silent) > 0 {
		// If this fails, the server's own timeouts end them.
		_, _ = server.Exec(ctx, `SELECT pg_terminate_backend(pid) FROM `+sessionsNamed, silent)
	}
	return doubted, len(silent)
}

// sessionName tells a session from all others. Its number alone could be another's, after a failover.
const (
	sessionName   = `concat(pid, ' ', extract(epoch FROM backend_start))`
	sessionsNamed = `pg_stat_activity WHERE ` + sessionName + ` = ANY($1)`
)

// Sleep waits for a time, as between two rounds of queries, and reports false if ctx ends first.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
