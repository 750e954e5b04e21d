package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"warpath/internal/job"
)

// Stop stops a running job, and leaves any other as it is. From then on the
// workers change nothing in it.
func (s *Store) Stop(ctx context.Context, id job.ID) (job.Job, error) {
	l, err := s.Change(ctx, id, 0, func(_ context.Context, l *Ledger) error {
		if l.State == job.Running {
			l.State, l.EndedAt = job.Stopped, l.Now
		}
		return nil
	})
	return l.Job, err
}

// Resume makes the changes, restarts the job's timer and sets it running. A running
// job that the changes leave as it is keeps its timer. A job that reuses first takes
// the records. One that is optimal, or meets its target, is finished again at once.
func (s *Store) Resume(ctx context.Context, id job.ID, changes job.Options) (job.Job, error) {
	j, err := s.Job(ctx, id)
	if err == nil {
		changes.TimeLimit, err = s.TimeLimits.Grant(changes.TimeLimit, j.TimeLimit)
	}
	if err == nil {
		j, err = j.Changed(changes)
	}
	if err == nil && j.Reuse {
		err = s.takeRecords(ctx, id, 0, func(job.Job) bool { return true })
	}
	if err != nil {
		return job.Job{}, err
	}
	l, err := s.Change(ctx, id, 0, func(_ context.Context, l *Ledger) error { return l.resume(changes) })
	if err == nil && l.State == job.Running {
		s.wake(ctx)
	}
	return l.Job, err
}

func (l *Ledger) resume(changes job.Options) error {
	changed, err := l.Changed(changes)
	if err != nil || changed == l.Job && l.State == job.Running {
		return err
	}
	if changed.Strategy != l.Strategy {
		// What the old strategy tried in vain says nothing about the new one.
		l.writes.Queue(`UPDATE cases SET stale = 0 WHERE job_id = $1 AND stale > 0`, l.ID)
	}
	if (changed.Objective == job.Proofs) != (l.Objective == job.Proofs) { // the cases' places were for the other order
		l.writes.Queue(`UPDATE cases SET place = 0 WHERE job_id = $1 AND place > 0`, l.ID)
	}
	// The releases that came after the job had ended were dropped.
	l.writes.Queue(`UPDATE cases SET claimed_at = NULL WHERE job_id = $1 AND claimed_at IS NOT NULL`, l.ID)
	l.Job, l.Timer = changed, job.Timer{}
	l.State, l.Reason = job.Running, ""
	l.StartedAt, l.EndedAt, l.FinishedAt = l.Now, time.Time{}, time.Time{}
	return nil
}

// Edit gives a job the name, unless it is nil, and the priority, unless it is 0.
// It leaves the job's state and its timer alone.
func (s *Store) Edit(ctx context.Context, id job.ID, name *string, priority int) (job.Job, error) {
	l, err := s.Change(ctx, id, 0, func(_ context.Context, l *Ledger) (err error) {
		if name != nil {
			l.Name = *name
			l.writes.Queue(`UPDATE jobs SET folded_name = $2 WHERE id = $1`, id, job.FoldName(*name))
		}
		l.Job, err = l.Changed(job.Options{Priority: priority})
		return err
	})
	return l.Job, err
}

// Delete removes a job with its deals, its history and its idempotency key. The records stay.
func (s *Store) Delete(ctx context.Context, id job.ID) error {
	return s.deleting(ctx, func(tx pgx.Tx) error {
		// This locks the job's row before it cascades to the others.
		deleted, err := tx.Exec(ctx, `DELETE FROM jobs WHERE id = $1`, id)
		if err == nil && deleted.RowsAffected() == 0 {
			return errNoJob(id)
		}
		return err
	})
}
