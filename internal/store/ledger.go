package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"warpath/internal/job"
	"warpath/internal/postgres"
	"warpath/migrations"
)

// Ledger is a job's row, locked in a transaction. A change edits its fields and
// queues writes to the cases; close then draws the consequences and saves it.
type Ledger struct {
	jobRow
	Now time.Time // by the database's clock, the only one that a fleet shares

	// WorkClock is the clock of the job's Timer, as it stood at WorkClockAt. Only a
	// worker can bring it up to Now.
	WorkClock   time.Duration
	WorkClockAt time.Time

	// Expendable marks a change that need not wait for the disk, unless it turns
	// out to alter a score or the job's state. A crash of Postgres may then lose
	// some counts of attempts.
	Expendable bool

	before jobRow // as it was when it was locked
	tx     pgx.Tx
	writes pgx.Batch // sent by flush, in one round trip
	raised bool      // some case's lower bound has risen
}

type jobRow struct {
	job.Job
	Timer       job.Timer
	VirtualTime float64 // see package schedule
	points      int     // in the history
}

// Change edits a job, and returns the ledger as it was saved. It waits for each lock as long
// as any session does, or for patience if that is not 0, and then fails with an error that is LockedOut.
func (s *Store) Change(ctx context.Context, id job.ID, patience time.Duration, edit func(context.Context, *Ledger) error) (saved Ledger, err error) {
	err = s.transact(ctx, patience, func(ctx context.Context, tx pgx.Tx) (err error) {
		saved, err = changeIn(ctx, tx, id, edit)
		return err
	})
	return saved, err
}

// LockedOut reports whether a change failed because another held a lock for too long.
func LockedOut(err error) bool {
	e, ok := errors.AsType[*pgconn.PgError](err)
	return ok && e.Code == pgerrcode.LockNotAvailable
}

// transact runs a short transaction, which waits for locks as Change does.
func (s *Store) transact(ctx context.Context, patience time.Duration, do func(context.Context, pgx.Tx) error) error {
	ctx, cancel := context.WithTimeout(ctx, postgres.WriteTimeout)
	defer cancel()
	var options pgx.TxOptions
	if patience > 0 {
		options.BeginQuery = fmt.Sprint(`BEGIN; SET LOCAL lock_timeout = `, patience.Milliseconds())
	}
	return postgres.Classify(pgx.BeginTxFunc(ctx, s.Pool(), options, func(tx pgx.Tx) error { return do(ctx, tx) }))
}

// changeIn is Change within the caller's transaction.
func changeIn(ctx context.Context, tx pgx.Tx, id job.ID, edit func(context.Context, *Ledger) error) (Ledger, error) {
	l, err := lockJob(ctx, tx, id)
	if err == nil {
		err = edit(ctx, &l)
	}
	if err == nil {
		err = l.close(ctx)
	}
	return l, err
}

// lockJob also checks the schema's version, so that this program changes no job once a later one has migrated it.
func lockJob(ctx context.Context, tx pgx.Tx, id job.ID) (_ Ledger, err error) {
	// The outer query reads the time only once the inner one has the lock.
	row := tx.QueryRow(ctx, `
		SELECT *, clock_timestamp(), (SELECT max(version_id) FROM goose_db_version) FROM (
			SELECT `+jobColumns+`, began_ns IS NOT NULL, coalesce(began_ns, 0), improved_ns, virtual_time, history_points
			FROM jobs WHERE id = $1 FOR NO KEY UPDATE) locked, (SELECT elapsed_ns, set_at FROM schedule_clock) clock`, id)
	l, schema := Ledger{tx: tx}, 0
	l.Job, err = scanJob(row, &l.Timer.Started, (*int64)(&l.Timer.Began), (*int64)(&l.Timer.Improved), &l.VirtualTime, &l.points,
		(*int64)(&l.WorkClock), &l.WorkClockAt, &l.Now, &schema)
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return l, errNoJob(id)
	case schema > migrations.Version:
		return l, postgres.Unavailablef("a newer warpath has upgraded the database, so this server must be upgraded too")
	}
	l.before = l.jobRow
	return l, err
}

// findWorst sends the queued writes, and then reads the worst case from the index.
func (l *Ledger) findWorst(ctx context.Context) error {
	l.writes.Queue(`SELECT number, length
		FROM cases WHERE job_id = $1 AND `+worstFirst+` < 0 ORDER BY `+worstFirst+`, number LIMIT 1`, l.ID,
	).QueryRow(func(row pgx.Row) error {
		var number, length int
		err := row.Scan(&number, &length)
		l.SetWorst(number, length)
		return err
	})
	return l.flush(ctx)
}

// recount makes the score afresh from all the cases.
func (l *Ledger) recount(ctx context.Context) error {
	l.writes.Queue(`SELECT length, lower_bound FROM cases WHERE job_id = $1 ORDER BY number`, l.ID).Query(func(rows pgx.Rows) error {
		standings, err := pgx.CollectRows(rows, pgx.RowToStructByPos[job.Standing])
		l.Score = job.ScoreOf(slices.Values(standings))
		return err
	})
	return l.flush(ctx)
}

func (l *Ledger) flush(ctx context.Context) error {
	batch := l.writes
	l.writes = pgx.Batch{}
	return l.tx.SendBatch(ctx, &batch).Close()
}

// close notes an improvement, finishes the job if it is due, and saves the row.
func (l *Ledger) close(ctx context.Context) error {
	before := l.before
	if l.Objective.Improved(before.Score, l.Score, l.raised) {
		l.ImprovedAt, l.Timer.Improved = l.Now, l.WorkClock
	}
	if l.Score != before.Score || l.raised {
		l.Version++
	}
	if l.Complete() && l.Score != before.Score {
		l.addPoint()
	}
	if reason := l.Due(l.Score, l.Timer, l.WorkClock); l.State == job.Running && reason != "" {
		l.State, l.Reason, l.FinishedAt, l.EndedAt = job.Finished, reason, l.Now, l.Now
	}
	if l.Expendable && l.State == before.State {
		l.writes.Queue(`SET LOCAL synchronous_commit = off`)
	}
	if l.jobRow != before {
		l.writes.Queue(`
			UPDATE jobs SET state = $2, reason = $3, strategy = $4, time_limit_ns = $5, stall_limit_ns = $6, target = $7,
				solved = $8, optimal = $9, worst = $10, worst_case = $11, total_rounds = $12, lower_bound = $13,
				attempts = $14, states = $15, search_us = search_us + $16, version = $17, history_points = $18,
				began_ns = $19, improved_ns = $20, virtual_time = $21,
				started_at = $22, ended_at = $23, improved_at = $24, finished_at = $25,
				name = $26, objective = $27, priority = $28, reuse = $29
			WHERE id = $1`,
			l.ID, l.State, l.Reason, l.Strategy, int64(l.TimeLimit), int64(l.StallLimit), l.Target,
			l.Solved, l.Optimal, l.Worst, l.WorstCase, l.TotalRounds, l.LowerBound,
			l.Attempts, l.States, (l.SearchTime - before.SearchTime).Microseconds(), l.Version, l.points,
			pgtype.Int8{Int64: int64(l.Timer.Began), Valid: l.Timer.Started}, int64(l.Timer.Improved), l.VirtualTime,
			l.StartedAt, nullTime(l.EndedAt), nullTime(l.ImprovedAt), nullTime(l.FinishedAt),
			l.Name, l.Objective, l.Priority, l.Reuse)
	}
	return l.flush(ctx)
}
