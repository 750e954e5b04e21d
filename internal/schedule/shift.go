package schedule

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"warpath/internal/job"
	"warpath/internal/postgres"
	"warpath/internal/store"
)

// A slice waits for a lock for only so long. Tend waits hardly at all.
const (
	slicePatience = time.Second
	tendPatience  = 50 * time.Millisecond
)

// Shift is what one worker process does in the database. It is safe for concurrent use.
type Shift struct {
	store *store.Store
	slots int
	conns chan struct{} // caps the connections that slices use, to leave some for the API and River
	pace  pace
	log   *slog.Logger

	mu      sync.Mutex
	ticked  time.Time     // zero if contact with the database was lost since
	urgency time.Duration // by which the urgent turns are ahead of their share
	aside   []*results
	logged  time.Time // when a new best was last logged
}

// NewShift returns the shift of a process with so many slots. Call its Tend at least once a second.
func NewShift(db *store.Store, slots int) *Shift {
	return &Shift{store: db, slots: slots, log: slog.New(slog.DiscardHandler), conns: make(chan struct{}, max(1, db.Pool().Config().MaxConns/2))}
}

// RunningJob is as much of a running job as Tend reads.
type RunningJob struct {
	job.Job
	timer job.Timer
}

// Tend does what no slice may be there to do: it moves the work clock, finishes the
// jobs whose time is up, and records the results that were set aside. It returns the
// jobs that were running when it looked, or nil if it could not look. It makes a few
// queries however many there are, unless some need more.
func (s *Shift) Tend(ctx context.Context) ([]RunningJob, error) {
	running, err := s.running(ctx)
	if err != nil {
		return nil, err
	}
	needy := s.waitingResults()
	if len(running) > 0 {
		reading, err := s.tick(ctx)
		if err != nil {
			return running, err
		}
		for _, j := range running {
			if j.Due(j.Score, j.timer, reading) != "" {
				needy = append(needy, &results{job: j.ID}) // any change to it will finish it
			}
		}
	}
	return running, s.catchUp(ctx, needy)
}

func (s *Shift) running(ctx context.Context) ([]RunningJob, error) {
	jobs, err := postgres.Read(ctx, s.store.DB, func(row pgx.CollectableRow) (j RunningJob, err error) {
		err = row.Scan(&j.ID, &j.Strategy, &j.Cases, &j.Solved, (*int64)(&j.TimeLimit), (*int64)(&j.StallLimit),
			&j.timer.Started, (*int64)(&j.timer.Began), (*int64)(&j.timer.Improved))
		return j, err
	}, `SELECT id, strategy, cases, solved, time_limit_ns, stall_limit_ns, began_ns IS NOT NULL, coalesce(began_ns, 0), improved_ns
		FROM jobs WHERE state = 'running'`)
	if err != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.ticked = time.Time{}
	}
	return jobs, err
}

// change runs edit on a job with the work clock brought up to now, if it is running.
// It returns the ledger as it was saved, or nil if the job is not running then.
func (s *Shift) change(ctx context.Context, id job.ID, patience time.Duration, edit func(context.Context, *store.Ledger) error) (*store.Ledger, error) {
	var before job.Job
	saved, err := s.store.Change(ctx, id, patience, func(ctx context.Context, l *store.Ledger) error {
		if before = l.Job; l.State != job.Running {
			return nil
		}
		l.Expendable = true
		l.WorkClock = workClock{l.WorkClock, l.WorkClockAt}.reading(l.Now, s.attended())
		return edit(ctx, l)
	})
	if err == nil {
		s.logProgress(before, saved.Job)
	}
	switch {
	case err == nil && saved.State == job.Running:
		return &saved, nil
	case job.CodeOf(err) == job.NotFound:
		return nil, nil
	}
	return nil, err
}
