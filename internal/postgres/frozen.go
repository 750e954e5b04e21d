package postgres

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// A session is frozen once so many sweeps in a row have found it at the same point.
// That takes from 15 to 20 seconds.
const (
	sweepInterval = 5 * time.Second
	frozenSweeps  = 4
)

// stall is the point in a statement at which a session waits for its client.
type stall struct {
	PID    int32
	Began  time.Time
	Copied int64 // bytes
}

// endFrozenWriters ends the sessions of other Warpath processes that hold locks and
// have stopped in the middle of a statement, such as a COPY. The server's timeout
// covers only those that stop between two. It takes and returns the number of
// sweeps that have seen each stall.
func (db *DB) endFrozenWriters(ctx context.Context, before map[stall]int) map[stall]int {
	// While the database is away there is nothing to end, and others report that.
	stalls, _ := Read(ctx, db, pgx.RowToStructByPos[stall], `
		SELECT pid, query_start, coalesce(bytes_processed, 0) FROM pg_stat_activity a LEFT JOIN pg_stat_progress_copy USING (pid)
		WHERE a.datname = current_database() AND usename = session_user AND application_name = current_setting('application_name')
			AND backend_xid IS NOT NULL AND state = 'active' AND wait_event_type = 'Client'`)
	seen := map[stall]int{}
	for _, s := range stalls {
		if seen[s] = before[s] + 1; seen[s] >= frozenSweeps {
			if _, err := Read(ctx, db, pgx.RowTo[bool], `SELECT pg_terminate_backend($1)`, s.PID); err == nil {
				db.config.Log.Warn("ended the session of a process that froze while it held locks", "pid", s.PID)
			}
		}
	}
	return seen
}
