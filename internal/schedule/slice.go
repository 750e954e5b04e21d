package schedule

import (
	"context"
	"math/rand/v2"
	"time"

	"warpath/internal/optimize"
	"warpath/internal/postgres"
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

// slice is a run of the loop on one job, and the loop's Slot. It lasts for one turn,
// unless an attempt outlasts that and is paused until another.
type slice struct {
	*Work
	crew    *crew
	cancel  context.CancelFunc
	created time.Time
	wake    chan *turn // ends a pause

	turn     *turn // nil during a pause; guarded by the crew's lock
	until    time.Time
	limit    *time.Timer // ends the slice at the job's time limit
	panicked bool

	faulty, sound bool // the strategy has gone wrong in this batch; it has gone right
}

// turn is a slot's stay with one job.
type turn struct {
	work    *Work
	urgent  bool
	started time.Time
	over    chan error // gets one value, when the slot is free again
}

func (s *slice) run(ctx context.Context) error {
	strategy, err := s.crew.shelf.take(s.job.Strategy)
	if err != nil {
		return err
	}
	defer func() {
		if !s.panicked { // else its scratch memory may be in any state
			s.crew.shelf.put(s.job.Strategy, strategy)
		}
	}()
	s.limit = time.AfterFunc(sliceTimeout, s.cancel)
	defer s.limit.Stop()
	loop := optimize.Loop{
		Cases: s, Slot: s, Strategy: strategy, Objective: s.job.Objective,
		Observe: s.observe, Rand: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
	}
	for s.prolong(); ; {
		if done, err := loop.Run(ctx, s.until); done || err != nil || ctx.Err() != nil {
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
	s.until = time.Now().Add(max(sliceTime, s.shift.pace.batch()))
	s.watchDeadline()
}

// watchDeadline ends the attempt under way at the job's time limit, while what it has found still counts.
func (s *slice) watchDeadline() {
	s.limit.Stop()
	if at, inSight := s.lastCall(); inSight {
		s.limit.Reset(time.Until(at))
	}
}

// Batch implements optimize.Slot. A batch ends no later than the slice.
func (s *slice) Batch() time.Duration {
	batch := s.shift.pace.batch()
	if left := time.Until(s.until); left < batch*3/2 { // rather than leave a scrap for another
		return left
	}
	return batch
}

// Overdue implements optimize.Slot.
func (s *slice) Overdue() bool { return time.Since(s.until) > overrun }

// Yield implements optimize.Slot.
func (s *slice) Yield(ctx context.Context) {
	if !s.crew.mayStay(s) && s.crew.pause(s) {
		select {
		case next := <-s.wake:
			s.extend(next.work)
		case <-ctx.Done():
		}
	}
	s.prolong()
}

func (s *slice) observe(a optimize.Attempt) {
	s.panicked = s.panicked || a.Verdict == optimize.Panicked
	if a.Err == nil {
		s.sound = true
	} else {
		s.faulty = true
		s.crew.faults.Error("a strategy went wrong, and its result was dropped",
			"job", s.job.ID, "case", a.Case, "strategy", s.job.Strategy, "outcome", a.Verdict, "error", a.Err)
	}
	if s.crew.Observe != nil {
		s.crew.Observe(a)
	}
}

// Record implements optimize.Cases. An urgent turn is done once every case has a solution.
// The write outlasts the slice but not the process, whose stop records what is set aside.
func (s *slice) Record(ctx context.Context, outcomes []optimize.Outcome) (done bool, err error) {
	done, err = s.Work.Record(s.crew.ctx, outcomes)
	if s.faulty && !s.sound {
		postgres.Sleep(ctx, faultPause)
	}
	s.faulty, s.sound = false, false
	s.watchDeadline()
	return done || s.crew.isUrgent(s) && s.complete.Load() && !s.Overdue(), err
}
