package optimize

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"warpath/internal/job"
	"warpath/internal/search"
)

// Loop is one worker's loop. Several may share the same Cases.
type Loop struct {
	Cases     Cases
	Strategy  search.Strategy
	Objective job.Objective
	Rand      *rand.Rand

	// Slot, if set, is the processor that the loop runs on, which others may need. Without
	// one, each attempt is recorded at once, and a lone loop's results do not depend on the clock.
	Slot Slot

	// Observe, if set, is told of each attempt as it ends.
	Observe func(Attempt)
}

// Run works until the job is done, ctx ends, or the time is past until, when it
// lets the attempt under way finish. A zero until sets no limit. In every case
// it records what it has found before it returns, and an ended ctx is no error.
func (l *Loop) Run(ctx context.Context, until time.Time) (done bool, err error) {
	p := newPicker(l.Cases, l.Objective, l.Rand)
	over := func() bool { return ctx.Err() != nil || !until.IsZero() && !time.Now().Before(until) }
	for last := over(); !done && !last; {
		b, err := p.open(ctx)
		switch {
		case err != nil && ctx.Err() == nil:
			return false, fmt.Errorf("picking cases: %w", err)
		case err != nil:
			return false, nil //nolint:nilerr // being told to stop is not a failure
		}
		l.work(ctx, p, b)
		last = over()
		done, err = l.Cases.Record(ctx, p.close(b, last))
		if done && err == nil && p.visiting != 0 { // or the claim would keep the next loop from the visit
			_, err = l.Cases.Record(ctx, []Outcome{{Number: p.visiting, Release: true}})
		}
		if err != nil {
			return false, fmt.Errorf("recording outcomes: %w", err)
		}
		done = done || len(b.entries) == 0
	}
	return done, nil
}

// work makes attempts on a batch of cases.
func (l *Loop) work(ctx context.Context, p *picker, b *batch) {
	var end time.Time
	if l.Slot != nil {
		end = time.Now().Add(l.Slot.Batch())
	}
	for ctx.Err() == nil {
		entry, spend := p.pick(b)
		if entry == nil {
			return
		}
		result, attempt := l.attempt(ctx, b, entry)
		spend(b.add(entry, result, attempt))
		if l.Observe != nil {
			l.Observe(attempt)
		}
		if !time.Now().Before(end) {
			return
		}
	}
}
