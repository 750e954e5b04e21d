package schedule

import (
	"context"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"warpath/internal/optimize"
)

const (
	// A slice starts no attempt after sliceTime, or after one batch if that is
	// longer. While there are slots to spare it may go on until maxSliceTime.
	sliceTime    = time.Second
	maxSliceTime = 30 * time.Second

	// overrun is how long an attempt may go on after that before it is paused.
	overrun = 250 * time.Millisecond

	// faultPause keeps a broken strategy from becoming a busy loop of queries.
	faultPause = 100 * time.Millisecond
)

// slice is a run of the loop on one job. It lasts for one turn, unless an attempt
// outlasts that and is paused until another. It stands between the loop and its
// cases, where it can set how long each batch may last.
type slice struct {
	crew     *crew
	work     *Work
	cancel   context.CancelFunc
	created  time.Time
	unsolved atomic.Bool // the batch is of first attempts, which an interruption would waste
	wake     chan *turn  // ends a pause

	turn     *turn // nil during a pause; guarded by the crew's lock
	until    time.Time
	deadline *time.Timer // ends the slice at the job's time limit
	panicked bool
	loop     optimize.Loop
	batch    batch
}

// turn is a slot's stay with one job.
type turn struct {
	work    *Work
	urgent  bool
	started time.Time
	over    chan error // gets one value, when the slot is free again
}

// batch is what a slice knows of the batch under way.
type batch struct {
	picking time.Duration // how long the database took
	faulty  bool          // the strategy has gone wrong
	sound   bool          // the strategy has gone right
}

func (s *slice) run(ctx context.Context) error {
	strategy, err := s.crew.shelf.take(s.work.job.Strategy)
	if err != nil {
		return err
	}
	defer func() {
		if !s.panicked { // else its scratch memory may be in any state
			s.crew.shelf.put(s.work.job.Strategy, strategy)
		}
	}()
	s.deadline = time.AfterFunc(sliceTimeout, s.cancel)
	defer s.deadline.Stop()
	s.loop = optimize.Loop{
		Cases: s, Slot: s, Strategy: strategy, Objective: s.work.job.Objective,
		Observe: s.observe, Rand: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
	}
	for s.prolong(); ; {
		if done, err := s.loop.Run(ctx, s.until); done || err != nil || ctx.Err() != nil {
			return err
		}
		if time.Now().After(s.until) { // which it is not in the turn after a pause
			if !s.crew.mayStay(s) {
				return nil
			}
			s.prolong()
		}
	}
}

// prolong gives the slice another stretch of time.
func (s *slice) prolong() {
	s.until = time.Now().Add(max(sliceTime, s.crew.pace.batch()))
	s.watchDeadline()
}

// watchDeadline ends the attempt under way at the job's time limit, while what it has found still counts.
func (s *slice) watchDeadline() {
	if s.deadline.Stop(); !s.work.Deadline().IsZero() {
		s.deadline.Reset(time.Until(s.work.Deadline()))
	}
}

// Overdue implements optimize.Slot.
func (s *slice) Overdue() bool { return time.Since(s.until) > overrun }

// Yield implements optimize.Slot.
func (s *slice) Yield(ctx context.Context) {
	if !s.crew.mayStay(s) && s.crew.pause(s) {
		select {
		case next := <-s.wake:
			s.work.extend(next.work)
		case <-ctx.Done():
		}
	}
	s.prolong()
}

func (s *slice) observe(a optimize.Attempt) {
	s.panicked = s.panicked || a.Verdict == optimize.Panicked
	if a.Err == nil {
		s.batch.sound = true
	} else {
		s.batch.faulty = true
		s.crew.trouble.Error("a strategy went wrong, and its result was dropped",
			"job", s.work.job.ID, "case", a.Case, "strategy", s.work.job.Strategy, "outcome", a.Verdict, "error", a.Err)
	}
	if s.crew.Observe != nil {
		s.crew.Observe(a)
	}
}

// Worst implements optimize.Cases.
func (s *slice) Worst(ctx context.Context, n int) ([]optimize.Case, error) {
	return s.pick(func() ([]optimize.Case, error) { return s.work.Worst(ctx, n) })
}

// Claim implements optimize.Cases.
func (s *slice) Claim(ctx context.Context, keep, n int) ([]optimize.Case, error) {
	return s.pick(func() ([]optimize.Case, error) { return s.work.Claim(ctx, keep, n) })
}

// pick reads cases for a batch, which it makes end no later than the slice.
func (s *slice) pick(read func() ([]optimize.Case, error)) ([]optimize.Case, error) {
	start := time.Now()
	cases, err := read()
	s.batch.picking += time.Since(start)
	s.unsolved.Store(len(cases) > 0 && cases[0].Best.Len() == 0)

	s.loop.Batch = s.crew.pace.batch()
	if left := time.Until(s.until); left < s.loop.Batch*3/2 { // rather than leave a scrap for another
		s.loop.Batch = left
	}
	return cases, err
}

// Record implements optimize.Cases. An urgent turn is done once every case has a solution.
func (s *slice) Record(ctx context.Context, outcomes []optimize.Outcome) (done bool, err error) {
	start := time.Now()
	done, err = s.work.Record(ctx, outcomes)
	s.crew.pace.add(s.batch.picking + time.Since(start))
	if s.batch.faulty && !s.batch.sound {
		sleep(ctx, faultPause)
	}
	s.batch = batch{}
	s.watchDeadline()
	return done || s.crew.isUrgent(s) && s.work.complete && !s.Overdue(), err
}
