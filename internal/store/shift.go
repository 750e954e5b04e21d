package store

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"warpath/internal/job"
	"warpath/internal/optimize"
)

const (
	// A slice waits for a job's lock for only so long. Tend waits hardly at all.
	beginSlice = `BEGIN; SET LOCAL lock_timeout = '1s'`
	beginTend  = `BEGIN; SET LOCAL lock_timeout = '50ms'`

	// tendTime is about the longest that Tend goes on changing jobs, so that the clock ticks in time.
	tendTime = time.Second
)

// Shift is one worker process's access to the store. It is safe for concurrent use.
//
// It never waits long for one job. A job that stays locked, by an import or by a
// process that has frozen, is set aside: slices pass it over, and what they had
// found for it is kept until Tend gets the lock.
type Shift struct {
	store *Store
	turns chan struct{} // caps the connections that slices use, to leave some for the API and River

	mu     sync.Mutex
	ticked time.Time // zero if contact with the database was lost since
	skew   time.Duration
	aside  map[job.ID][][]optimize.Outcome // the batches that wait to be recorded
}

// NewShift returns a shift. Call its Tend at least once a second.
func (s *Store) NewShift() *Shift {
	return &Shift{store: s, turns: make(chan struct{}, max(1, s.pool.Config().MaxConns/2)), aside: map[job.ID][][]optimize.Outcome{}}
}

// RunningJob is what Tend says of a job that was running.
type RunningJob struct {
	ID       job.ID
	Strategy string
	Begun    bool // a worker has begun on it since it was submitted or resumed
}

// Tend does what no slice may be there to do: it moves the work clock, mends the
// chain of slices, finishes the jobs whose time is up, and takes up those that were
// set aside. It returns the jobs that were running when it looked. Its cost is one
// query with no such job, and otherwise a few more, however many there are.
func (s *Shift) Tend(ctx context.Context) ([]RunningJob, error) {
	var waiting bool
	rows, err := read(ctx, s.store, func(row pgx.CollectableRow) (j jobRow, err error) {
		err = row.Scan(&j.ID, &j.Strategy, &j.Cases, &j.Solved, (*int64)(&j.TimeLimit), (*int64)(&j.StallLimit), &j.began, &j.improved, &waiting)
		return j, err
	}, `SELECT id, strategy, cases, solved, time_limit_ns, stall_limit_ns, began_ns, improved_ns, `+sliceWaiting+`
		FROM jobs WHERE state = 'running'`)
	if err != nil {
		s.lostContact()
		return nil, err
	}
	needy := s.setAsideJobs()
	running := make([]RunningJob, len(rows))
	if len(rows) > 0 {
		reading, err := s.tick(ctx)
		if err != nil {
			return nil, err
		}
		for i, j := range rows {
			running[i] = RunningJob{ID: j.ID, Strategy: j.Strategy, Begun: j.began.Valid}
			if j.Due(j.Score, j.timer(), reading) != "" {
				needy = append(needy, j.ID)
			}
		}
		if !waiting {
			err = s.store.EnsureSlice(ctx)
		}
		if err != nil {
			return nil, err
		}
	}
	return running, s.catchUp(ctx, needy)
}

// catchUp records what waits for each job, and finishes it if it is due.
func (s *Shift) catchUp(ctx context.Context, ids []job.ID) error {
	rand.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] }) // so that locked ones cannot use up the time for ever
	for end := time.Now().Add(tendTime); len(ids) > 0 && time.Now().Before(end); ids = ids[1:] {
		s.mu.Lock()
		batches := s.aside[ids[0]]
		s.mu.Unlock()
		_, err := s.change(ctx, beginTend, ids[0], func(ctx context.Context, l *ledger) error {
			for _, outcomes := range batches {
				if err := cmp.Or(record(ctx, l, outcomes), l.flush(ctx)); err != nil {
					return err
				}
			}
			return nil
		})
		if lockedOut(err) {
			continue
		} else if err != nil {
			return err
		}
		s.mu.Lock()
		if s.aside[ids[0]] = s.aside[ids[0]][len(batches):]; len(s.aside[ids[0]]) == 0 {
			delete(s.aside, ids[0])
		}
		s.mu.Unlock()
	}
	return nil
}

// change runs edit on a job with its clocks brought up to now, if it is running.
// It returns the ledger as it was saved, or nil if the job is not running then.
func (s *Shift) change(ctx context.Context, begin string, id job.ID, edit func(context.Context, *ledger) error) (saved *ledger, err error) {
	_, err = s.store.changeAfter(ctx, begin, id, func(ctx context.Context, l *ledger) error {
		if saved = l; l.State != job.Running {
			return nil
		}
		l.expendable, l.reading = true, l.clock.reading(l.now, s.attended())
		return edit(ctx, l)
	})
	switch {
	case err == nil && saved.State == job.Running:
		return saved, nil
	case job.CodeOf(err) == job.NotFound:
		return nil, nil
	}
	return nil, err
}

func lockedOut(err error) bool {
	e, ok := errors.AsType[*pgconn.PgError](err)
	return ok && e.Code == pgerrcode.LockNotAvailable
}

// setAside keeps a batch for Tend to record. With force false it does so only if
// the job is set aside already. It reports whether it did.
func (s *Shift) setAside(id job.ID, outcomes []optimize.Outcome, force bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	batches, already := s.aside[id]
	if already || force {
		s.aside[id] = append(batches, outcomes)
	}
	return already || force
}

func (s *Shift) setAsideJobs() []job.ID {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.AppendSeq([]job.ID{}, maps.Keys(s.aside))
}

func (s *Shift) lostContact() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ticked = time.Time{}
}

// takeTurn waits for one of the slices' connections. The caller must call end.
// Next and Begin take none, since the chain of slices waits for them.
func (s *Shift) takeTurn(ctx context.Context) (end func(), err error) {
	select {
	case s.turns <- struct{}{}:
		return func() { <-s.turns }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
