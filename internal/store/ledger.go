package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"warpath/internal/job"
)

// ledger is a job's row, locked in a transaction. A change edits its fields and
// queues writes to the cases; close then draws the consequences and saves it.
type ledger struct {
	jobRow
	before jobRow // as it was when it was locked

	tx      pgx.Tx
	now     time.Time // by the database's clock, the only one that a fleet shares
	clock   workClock
	reading time.Duration // of the work clock; only a shift can bring it up to now
	writes  pgx.Batch     // sent by flush, in one round trip

	raised bool // some case's lower bound has risen

	// expendable marks a change that need not wait for the disk, unless it turns
	// out to alter a score or the job's state. A crash of Postgres may then lose
	// some counts of attempts.
	expendable bool
}

type jobRow struct {
	job.Job
	began       pgtype.Int8 // the work clock when a worker began on it; null until then
	improved    int64       // the work clock when the objective last improved, or else when it began
	virtualTime float64
	points      int // in the history
}

func (j *jobRow) timer() job.Timer {
	return job.Timer{Started: j.began.Valid, Began: time.Duration(j.began.Int64), Improved: time.Duration(j.improved)}
}

// change runs edit on a job's ledger in a transaction, and returns the job as saved.
func (s *Store) change(ctx context.Context, id job.ID, edit func(context.Context, *ledger) error) (job.Job, error) {
	return s.changeAfter(ctx, `BEGIN`, id, edit)
}

// changeAfter is change in a transaction that these statements begin.
func (s *Store) changeAfter(ctx context.Context, begin string, id job.ID, edit func(context.Context, *ledger) error) (saved job.Job, err error) {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	err = pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{BeginQuery: begin}, func(tx pgx.Tx) (err error) {
		saved, err = changeIn(ctx, tx, id, edit)
		return err
	})
	return saved, classify(err)
}

// changeIn is change within the caller's transaction.
func changeIn(ctx context.Context, tx pgx.Tx, id job.ID, edit func(context.Context, *ledger) error) (job.Job, error) {
	l, err := lockJob(ctx, tx, id)
	if err != nil {
		return job.Job{}, err
	}
	if err := edit(ctx, l); err != nil {
		return job.Job{}, err
	}
	err = l.close(ctx)
	return l.Job, err
}

func lockJob(ctx context.Context, tx pgx.Tx, id job.ID) (*ledger, error) {
	l := &ledger{tx: tx}
	// The outer query reads the time only once the inner one has the lock.
	row := tx.QueryRow(ctx, `
		SELECT *, clock_timestamp() FROM (
			SELECT `+jobColumns+`, began_ns, improved_ns, virtual_time, history_points
			FROM jobs WHERE id = $1 FOR NO KEY UPDATE) locked, (SELECT elapsed_ns, set_at FROM work_clock) clock`, id)
	j, err := scanJob(row, &l.began, &l.improved, &l.virtualTime, &l.points, (*int64)(&l.clock.elapsed), &l.clock.setAt, &l.now)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, errNoJob(id)
	}
	l.Job, l.reading, l.now = j, l.clock.elapsed, l.now.UTC()
	l.before = l.jobRow
	return l, err
}

// findWorst sends the queued writes, and then reads the worst case from the index.
func (l *ledger) findWorst(ctx context.Context) error {
	l.writes.Queue(`SELECT number, length
		FROM cases WHERE job_id = $1 AND worst_first < 0 ORDER BY worst_first, number LIMIT 1`, l.ID,
	).QueryRow(func(row pgx.Row) error {
		var number, length int
		err := row.Scan(&number, &length)
		l.SetWorst(number, length)
		return err
	})
	return l.flush(ctx)
}

// recount makes the score afresh from all the cases.
func (l *ledger) recount(ctx context.Context) error {
	l.writes.Queue(`SELECT length, lower_bound FROM cases WHERE job_id = $1 ORDER BY number`, l.ID).Query(func(rows pgx.Rows) error {
		standings, err := pgx.CollectRows(rows, pgx.RowToStructByPos[job.Standing])
		l.Score = job.ScoreOf(slices.Values(standings))
		return err
	})
	return l.flush(ctx)
}

func (l *ledger) flush(ctx context.Context) error {
	batch := l.writes
	l.writes = pgx.Batch{}
	return l.tx.SendBatch(ctx, &batch).Close()
}

// close notes an improvement, finishes the job if it is due, and saves the row.
func (l *ledger) close(ctx context.Context) error {
	before := l.before
	if l.Objective.Improved(before.Score, l.Score, l.raised) {
		l.ImprovedAt, l.improved = l.now, int64(l.reading)
	}
	if l.Score != before.Score || l.raised {
		l.Version++
	}
	if l.Complete() && l.Score != before.Score {
		l.addPoint()
	}
	if reason := l.Due(l.Score, l.timer(), l.reading); l.State == job.Running && reason != "" {
		l.State, l.Reason, l.FinishedAt = job.Finished, reason, l.now
	}
	if l.expendable && l.State == before.State {
		l.writes.Queue(`SET LOCAL synchronous_commit = off`)
	}
	if l.jobRow != before {
		l.writes.Queue(`
			UPDATE jobs SET state = $2, reason = $3, strategy = $4, time_limit_ns = $5, stall_limit_ns = $6, target = $7,
				solved = $8, optimal = $9, worst = $10, worst_case = $11, total_rounds = $12, lower_bound = $13,
				attempts = $14, states = $15, search_us = search_us + $16, version = $17, history_points = $18,
				began_ns = $19, improved_ns = $20, virtual_time = $21, improved_at = $22, finished_at = $23,
				name = $24, objective = $25, priority = $26
			WHERE id = $1`,
			l.ID, l.State, l.Reason, l.Strategy, int64(l.TimeLimit), int64(l.StallLimit), l.Target,
			l.Solved, l.Optimal, l.Worst, l.WorstCase, l.TotalRounds, l.LowerBound,
			l.Attempts, l.States, (l.SearchTime - before.SearchTime).Microseconds(), l.Version, l.points,
			l.began, l.improved, l.virtualTime, orNull(l.ImprovedAt), orNull(l.FinishedAt),
			l.Name, l.Objective, l.Priority)
	}
	return l.flush(ctx)
}

func orNull(t time.Time) pgtype.Timestamptz { return pgtype.Timestamptz{Time: t, Valid: !t.IsZero()} }
