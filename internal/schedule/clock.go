package schedule

import (
	"context"
	"time"

	"warpath/internal/postgres"
	"warpath/internal/store"
)

const (
	// maxSilence is how long a shift may go without a tick before it counts as having been away.
	maxSilence = 5 * time.Second

	// tickJitter allows for one tick reaching the database sooner than another.
	tickJitter = 50 * time.Millisecond

	// leastStep is how far the database's clock must outrun ours to count as having been set.
	leastStep = time.Second
)

// workClock is the one row of the table schedule_clock: the time for which there has
// been a worker. Jobs' limits are measured on it, so it is all that must be kept
// moving, however many jobs run.
//
// It must stand still while there is no worker, yet a process that is killed
// cannot say so. Therefore each shift moves it only by time for which it has itself
// been in touch with the database. It takes that from Go's monotonic clock and
// checks it against the database's, so setting either clock adds nothing.
type workClock struct {
	elapsed time.Duration // as it stood at setAt
	setAt   time.Time     // by the database's clock
}

// reading is the clock at the database's time now, for a shift that vouches for
// having been there for the last so long.
func (c workClock) reading(now time.Time, attended time.Duration) time.Duration {
	passed := now.Sub(c.setAt)
	if attended == 0 || passed < 0 || passed > attended+leastStep {
		return c.elapsed
	}
	return c.elapsed + min(passed, attended+tickJitter)
}

// attended is the time since the shift's last tick, or 0 if it has been away.
func (s *Shift) attended() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	if since := time.Since(s.ticked); since < maxSilence {
		return since
	}
	return 0
}

// tick moves the work clock up to now, and returns its reading.
func (s *Shift) tick(ctx context.Context) (reading time.Duration, err error) {
	ctx, cancel := context.WithTimeout(ctx, postgres.ReadTimeout)
	defer cancel()
	var clock workClock
	var now time.Time
	asked, attended := time.Now(), s.attended()
	err = s.store.Pool().QueryRow(ctx, `SELECT elapsed_ns, set_at, clock_timestamp() FROM schedule_clock`).Scan((*int64)(&clock.elapsed), &clock.setAt, &now)
	if err == nil {
		reading = clock.reading(now, attended)
		// If another shift has moved it meanwhile, that will do.
		_, err = s.store.Pool().Exec(ctx, `UPDATE schedule_clock SET elapsed_ns = $1, set_at = $2 WHERE set_at = $3 AND `+store.NotDurable, int64(reading), now, clock.setAt)
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ticked = asked; err != nil {
		s.ticked = time.Time{}
		return 0, postgres.Classify(err)
	}
	return reading, nil
}
