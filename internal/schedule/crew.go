package schedule

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/riverqueue/river"

	"warpath/internal/job"
	"warpath/internal/postgres"
	"warpath/internal/store"
)

// sparePauses is how many more slices than slots may be paused. Each holds a strategy's memory.
const sparePauses = 8

// crew is the workers of one process.
type crew struct {
	Config
	ctx     context.Context // of Run, since a paused slice outlives its River job
	id      uuid.UUID       // in the list of workers
	store   *store.Store
	shift   *Shift
	chain   chain
	shelf   shelf
	trouble *slog.Logger // throttled, and silent once the process is stopping
	faults  *slog.Logger // of strategies; throttled

	mu     sync.Mutex
	active []*slice // those with a slot, oldest first
	paused []*slice // likewise
}

// work fills a slot for River. It never fails, since there is nothing to retry:
// the next slice is waiting already, or the beat will enqueue it.
func (c *crew) work(ctx context.Context, _ *river.Job[link]) error {
	if err := c.fillSlot(ctx); err != nil && ctx.Err() == nil {
		c.trouble.Warn("a slice failed", "error", err)
		postgres.Sleep(ctx, faultPause)
	}
	return nil
}

// fillSlot gives a turn to the next job. Urgent turns are mostly short, so it
// gives as many of those as fit in a slice's time.
func (c *crew) fillSlot(ctx context.Context) error {
	chained := false
	for end := time.Now().Add(sliceTime); !chained || time.Now().Before(end); {
		start := time.Now()
		next, found, err := c.shift.Next(ctx)
		if !found {
			return err
		}
		work, err := c.shift.Begin(ctx, next)
		if err != nil {
			return fmt.Errorf("job %s: %w", next.Job, err)
		} else if work == nil {
			continue
		}
		if !chained { // only now, so that the next slot's choice sees this one's charge
			if chained, err = true, c.chain.extend(ctx); err != nil {
				return err
			}
		}
		if at, inSight := work.lastCall(); inSight && time.Now().After(at) {
			postgres.Sleep(ctx, time.Until(work.Deadline()))
			continue
		}
		t := &turn{work: work, urgent: next.Urgent, started: time.Now(), over: make(chan error, 1)}
		stop := context.AfterFunc(ctx, c.seat(t).cancel)
		err = <-t.over
		stop()
		if c.shift.Spent(next, time.Since(start)); err != nil {
			return fmt.Errorf("job %s: %w", next.Job, err)
		}
		if !t.urgent {
			break
		}
	}
	return nil
}

// seat gives a turn to the job's slice that has been paused longest, or else to a new one.
func (c *crew) seat(t *turn) *slice {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := slices.IndexFunc(c.paused, func(s *slice) bool { return s.job.ID == t.work.job.ID }); i >= 0 {
		s := c.paused[i]
		s.turn, c.active, c.paused = t, append(c.active, s), slices.Delete(c.paused, i, i+1)
		s.wake <- t
		return s
	}
	ctx, cancel := context.WithCancel(c.ctx)
	s := &slice{crew: c, Work: t.work, turn: t, cancel: cancel, created: t.started, wake: make(chan *turn, 1)}
	c.active = append(c.active, s)
	go func() { c.leave(s, s.run(ctx)) }()
	return s
}

// pause frees a slice's slot and keeps it for its job's next turn, if there is room.
func (c *crew) pause(s *slice) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.paused) >= c.Workers+sparePauses {
		return false
	}
	c.unseat(s, nil)
	c.paused = append(c.paused, s)
	return true
}

func (c *crew) leave(s *slice, err error) {
	s.cancel()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unseat(s, err)
}

func (c *crew) unseat(s *slice, err error) {
	is := func(other *slice) bool { return other == s }
	c.active, c.paused = slices.DeleteFunc(c.active, is), slices.DeleteFunc(c.paused, is)
	if s.turn != nil {
		s.turn.over <- err
		s.turn = nil
	}
}

func (c *crew) isUrgent(s *slice) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return s.turn != nil && s.turn.urgent
}

// mayStay reports whether so many slots are idle that a slice need not give up its own.
func (c *crew) mayStay(s *slice) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return s.turn != nil && time.Since(s.turn.started) < maxSliceTime && c.Workers-len(c.active) > 1+c.Workers/50
}

// interrupt cuts attempts short: those on jobs that have ended, and if a new job
// is waiting for a slot, one that is overdue and could not be paused. A
// case's first attempt is spared, since an interruption would waste it.
func (c *crew) interrupt(running []RunningJob, asked time.Time) {
	strategies := make(map[job.ID]string, len(running))
	for _, r := range running {
		strategies[r.ID] = r.Strategy
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	needSlot := len(c.active) == c.Workers && slices.ContainsFunc(running, func(r RunningJob) bool { return !r.timer.Started })
	for _, s := range slices.Concat(c.active, c.paused) {
		switch {
		case s.created.After(asked): // too new for the list to speak of
		case strategies[s.job.ID] != s.job.Strategy:
			s.cancel()
		case needSlot && s.turn != nil && time.Since(s.turn.started) > sliceTime+2*overrun && s.complete.Load():
			s.cancel()
			needSlot = false
		}
	}
}
