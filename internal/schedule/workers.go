package schedule

import (
	"context"
	"os"
	"time"

	"github.com/jackc/pgx/v5"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/postgres"
	"warpath/internal/store"
)

// A process renews its row in workers every heartbeat, and counts as gone after workerTimeout.
const (
	heartbeat     = 3 * time.Second
	workerTimeout = 10 * time.Second
)

// alive is the condition for a row of workers to count. It looks both ways, since a clock may step back.
const alive = `seen_at BETWEEN now() - $1::interval AND now() + $1::interval`

// announce lists a process or renews its entry, and clears away those that are gone.
// It is one round trip, so a process that freezes holds none of its locks.
const announce = `
	WITH gone AS (DELETE FROM workers WHERE id = ANY(ARRAY(
		SELECT id FROM workers WHERE id <> $2 AND NOT ` + alive + ` FOR UPDATE SKIP LOCKED)))
	INSERT INTO workers (id, host, version, kernel, slots, started_at, seen_at) VALUES ($2, $3, $4, $5, $6, now() - $7::interval, now())
	ON CONFLICT (id) DO UPDATE SET seen_at = now() RETURNING seen_at`

// maxSkew is how far the database's clock may be from ours without a warning.
const maxSkew = 2 * time.Second

// Workers lists the processes that search, oldest first.
func Workers(ctx context.Context, db *store.Store) ([]api.Worker, error) {
	return postgres.Read(ctx, db.DB, pgx.RowToStructByPos[api.Worker],
		`SELECT id, host, version, kernel, slots, started_at, seen_at FROM workers WHERE `+alive+` ORDER BY id`, workerTimeout)
}

// stayListed keeps the process in the list of workers until ctx ends. It also warns each time
// that the clocks come apart: the work does not depend on them, but the times that users see do.
func (c *crew) stayListed(ctx context.Context) {
	host, _ := os.Hostname() // a host with no name still works
	skewed := false
	for start, listed := time.Now(), true; listed; listed = postgres.Sleep(ctx, heartbeat) {
		asked := time.Now()
		now, err := postgres.Read(ctx, c.store.DB, pgx.RowTo[time.Time],
			announce, workerTimeout, c.id, job.NameOfFile(host), c.Version, c.Kernel, c.Workers, time.Since(start))
		if err != nil {
			c.trouble.Warn("this process cannot list itself among the workers", "error", err)
			continue
		}
		// The database read its clock at some moment between the question and the answer.
		skew := max(0, time.Until(now[0])) + min(0, now[0].Sub(asked))
		if skew.Abs() > maxSkew && !skewed {
			c.Log.Warn("the database's clock differs from this machine's", "database_ahead_by", skew.Round(time.Second))
		}
		skewed = skew.Abs() > maxSkew || skewed && skew.Abs() > maxSkew/2
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_, _ = c.store.Pool().Exec(ctx, `DELETE FROM workers WHERE id = $1`, c.id) // failing that, the entry expires
}

// Running jobs take the records every reuseInterval, or less often where that would
// keep one connection busy for more than a part in reuseRest+1 of the time.
const (
	reuseInterval = 3 * time.Second
	reuseRest     = 3
)

// reuseRecords has the running jobs take the records until ctx ends. One process is
// enough for that, so all leave it to the oldest worker, if there is one.
func (c *crew) reuseRecords(ctx context.Context) {
	for rest := reuseInterval; postgres.Sleep(ctx, rest); {
		start := time.Now()
		workers, err := Workers(ctx, c.store)
		if err == nil && (len(workers) == 0 || workers[0].ID == c.id.String()) {
			err = c.store.ReuseRecords(ctx)
		}
		if rest = max(reuseInterval, reuseRest*time.Since(start)); err != nil {
			rest = reuseInterval
			c.trouble.Warn("the running jobs cannot take the records", "error", err)
		}
	}
}
