package optimize

import (
	"context"
	"time"
)

// Slot is a processor that a loop shares with others. One attempt on a large deal
// can take many turns' time, and most of it would be lost if it were cut short.
// So the loop pauses it instead.
type Slot interface {
	// Batch is how long the loop may work on the cases it has just picked, before it records and picks again.
	Batch() time.Duration

	// Overdue reports whether the loop's turn is over. It is asked very often.
	Overdue() bool

	// Yield waits for the loop's next turn, or until ctx ends.
	Yield(ctx context.Context)
}

// pause gives up the loop's slot, if its turn is over, until it has another. It
// first records the batch so far, since that may be long in coming.
func (l *Loop) pause(ctx context.Context, b *batch, watch *stopwatch) {
	if !l.Slot.Overdue() || ctx.Err() != nil {
		return
	}
	watch.stop()
	defer watch.start()
	if done, err := l.Cases.Record(ctx, b.drain()); done || err != nil {
		watch.expire() // the batch's own Record will say why
		return
	}
	l.Slot.Yield(ctx)
}

// stopwatch counts the time that one attempt has searched, and ends it at MaxAttempt.
type stopwatch struct {
	entry  *entry
	expire func()

	since    time.Time     // when the search last went on
	searched time.Duration // before that
	limit    *time.Timer
}

func (w *stopwatch) start() {
	if w.since = time.Now(); w.entry.Length > 0 {
		w.limit = time.AfterFunc(MaxAttempt-w.searched, w.expire)
	}
}

func (w *stopwatch) stop() {
	if w.limit != nil {
		w.limit.Stop()
	}
	elapsed := time.Since(w.since)
	w.searched += elapsed
	w.entry.outcome.Elapsed += elapsed
}
