// Package search defines what a method of finding short games must do. The
// methods are in the packages below it, and none of them does any I/O.
//
// Throughout, W is the deck that holds the highest card and so wins, and L is
// the other. A card's rank is the number of cards above it.
package search

import (
	"context"

	"warpath/internal/war"
)

// Strategy is a method of finding short games. Each goroutine needs its own,
// since it owns scratch memory. It may be given different deals in any order.
type Strategy interface {
	// Improve makes one attempt on a deal. The attempt's size is set by counts
	// of work and never by a clock, so the same tasks in the same order give the
	// same results. Once the task is Interrupted, it promptly returns what it has.
	Improve(ctx context.Context, t Task) Result
}

// Task is what is known about a case before an attempt. It must not be changed.
type Task struct {
	Deal     war.Deal  // a valid deal
	Best     war.Moves // the shortest solution so far; empty if there is none
	Bound    int       // no solution is shorter than this
	Attempts int       // earlier attempts on this case, by any worker
	Stale    int       // of those, the ones since Best or Bound last improved
	Seed     uint64    // the source of all the attempt's random choices

	// Pause, if set, blocks for as long as the attempt must leave its processor to others.
	Pause func()
}

// Interrupted reports whether the attempt must end now, and may pause it first.
// A strategy asks every few milliseconds, from the goroutine that called Improve.
func (t Task) Interrupted(ctx context.Context) bool {
	if t.Pause != nil {
		t.Pause()
	}
	return ctx.Err() != nil
}

// Result is what an attempt found.
type Result struct {
	Moves    war.Moves // a solution shorter than the task's best, or empty
	Bound    int       // a proven lower bound on the length of any solution, or 0
	States   int64     // the work done, in states of the sweep; a dearer position counts as several
	Strategy string    // the name of the method that made the attempt
}
