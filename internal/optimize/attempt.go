package optimize

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"warpath/internal/search"
	"warpath/internal/war"
)

// MaxAttempt is the longest that an attempt on a solved case may run.
const MaxAttempt = 10 * time.Second

// Verdict is how an attempt ended.
type Verdict string

// The verdicts. Nothing is kept from an attempt that is Invalid or Panicked.
const (
	Improved  Verdict = "improved"  // a shorter solution or a higher bound
	Unchanged Verdict = "unchanged" // nothing new
	Invalid   Verdict = "invalid"   // wrong moves, or a bound above a known solution
	Panicked  Verdict = "panicked"
)

// Attempt describes one call of a strategy.
type Attempt struct {
	Case     int
	Strategy string // as the strategy's result names it; empty if it panicked
	Verdict  Verdict
	Err      error // the cause of Invalid or Panicked
	States   int64
	Elapsed  time.Duration
}

// attempt runs the strategy once, and returns only what is safe to keep.
func (l *Loop) attempt(ctx context.Context, b *batch, e *entry) (search.Result, Attempt) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c, watch := e.Case, stopwatch{entry: e, expire: cancel}
	task := search.Task{Deal: c.Deal, Best: c.Best, Bound: c.LowerBound, Attempts: c.Attempts, Stale: c.Stale, Seed: l.Rand.Uint64()}
	if l.Slot != nil {
		task.Pause = func() { l.pause(ctx, b, &watch) }
	}
	watch.start()
	result, err := l.improve(ctx, task)
	watch.stop()
	attempt := Attempt{
		Case: c.Number, Strategy: result.Strategy, Verdict: Unchanged,
		States: result.States, Elapsed: watch.searched,
	}
	if err != nil {
		attempt.Verdict, attempt.Err = Panicked, err
		return search.Result{}, attempt
	}
	if err := check(c, result); err != nil {
		attempt.Verdict, attempt.Err = Invalid, err
		return search.Result{}, attempt
	}
	if result.Moves.Beats(c.Best) || result.Bound > c.LowerBound {
		attempt.Verdict = Improved
	}
	return result, attempt
}

func (l *Loop) improve(ctx context.Context, task search.Task) (result search.Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the strategy panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	return l.Strategy.Improve(ctx, task), nil
}

// check replays a result's moves, and tests its bound against the best solution.
func check(c Case, result search.Result) error {
	if result.Moves.Len() > war.MaxRounds {
		return fmt.Errorf("the strategy returned %d moves, and a solution may have %d", result.Moves.Len(), war.MaxRounds)
	}
	if result.Moves.Len() > 0 {
		if err := war.Replay(c.Deal, result.Moves); err != nil {
			return fmt.Errorf("the strategy returned wrong moves: %w", err)
		}
	}
	best := c.Best
	if result.Moves.Beats(best) {
		best = result.Moves
	}
	if best.Len() > 0 && result.Bound > best.Len() {
		return fmt.Errorf("the strategy claimed a lower bound of %d, but a solution has %d rounds", result.Bound, best.Len())
	}
	return nil
}
