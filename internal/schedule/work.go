package schedule

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/store"
)

// Work is one slice's view of a job: optimize.Cases over Postgres, for one goroutine.
type Work struct {
	shift  *Shift
	job    job.Job // as it was when the slice began
	picker *store.Picker

	prepaid  time.Duration // search time that the job was charged for, and has not had yet
	complete atomic.Bool   // every case had a solution at the last write
	deadline time.Time
	waited   time.Duration // for the database, in this batch
}

// Deadline is when the job's time limit will finish it, or zero if that is not in sight.
func (w *Work) Deadline() time.Time { return w.deadline }

// lastCall is when the search must end for the time limit, if that is in sight. It leaves
// every slot a moment to record, or the first would finish the job without the others' finds.
func (w *Work) lastCall() (at time.Time, inSight bool) {
	return w.deadline.Add(-min(w.job.TimeLimit/20, 100*time.Millisecond)), !w.deadline.IsZero()
}

// extend carries on with a later turn on the same job.
func (w *Work) extend(later *Work) {
	w.prepaid, w.deadline = later.prepaid, later.deadline
	w.complete.Store(later.complete.Load())
}

// Worst implements optimize.Cases.
func (w *Work) Worst(ctx context.Context, n int) ([]optimize.Case, error) {
	defer w.connect()()
	return w.picker.Worst(ctx, n)
}

// Claim implements optimize.Cases.
func (w *Work) Claim(ctx context.Context, keep, n int) ([]optimize.Case, error) {
	defer w.connect()()
	return w.picker.Claim(ctx, keep, n)
}

// Record implements optimize.Cases. It also says done when the job was given another
// strategy or objective, or is locked. What it cannot write, it sets aside.
func (w *Work) Record(ctx context.Context, outcomes []optimize.Outcome) (done bool, err error) {
	r := &results{job: w.job.ID, owner: w.job.Owner, outcomes: outcomes, finds: w.picker.Finds(outcomes)}
	for _, o := range outcomes {
		r.charge += o.Elapsed
	}
	covered := min(w.prepaid, r.charge)
	w.prepaid, r.charge = w.prepaid-covered, r.charge-covered

	var saved *store.Ledger
	release := w.connect()
	if r.locked = slices.Contains(w.shift.lockedJobs(), r.job); !r.locked {
		saved, err = w.shift.record(ctx, r, slicePatience)
	}
	release()
	w.shift.pace.add(w.waited)
	w.waited = 0

	if store.LockedOut(err) {
		r.locked, err = true, nil
	}
	if r.locked || err != nil {
		w.shift.setAside(r)
	}
	if saved == nil {
		return err == nil, err
	}
	w.note(saved)
	return saved.Strategy != w.job.Strategy || saved.Objective != w.job.Objective, nil
}

func (w *Work) note(l *store.Ledger) {
	w.complete.Store(l.Complete())
	if w.deadline = (time.Time{}); l.TimeLimit > 0 && l.Timer.Started && l.Complete() {
		w.deadline = time.Now().Add(l.TimeLimit - (l.WorkClock - l.Timer.Began))
	}
}

// connect waits for one of the slices' connections, each of which is held for a limited
// time. Next and Begin need none of those, since the chain of slices waits for them.
func (w *Work) connect() (release func()) {
	start := time.Now()
	w.shift.conns <- struct{}{}
	return func() {
		<-w.shift.conns
		w.waited += time.Since(start)
	}
}

const (
	// A batch lasts batchRatio times as long as the database takes between two,
	// within these limits.
	batchRatio = 40
	minBatch   = 125 * time.Millisecond
	maxBatch   = 5 * time.Second
)

// pace is a moving mean of the time that the database takes between two batches.
type pace struct {
	mean atomic.Int64
}

func (p *pace) add(sample time.Duration) {
	const weight = 8
	mean := p.mean.Load()
	// Only lasting slowness should lengthen the batches much, and not one stall.
	sample = min(sample, 4*p.batch()/batchRatio)
	p.mean.Store(mean + (int64(sample)-mean)/weight) // a race loses a sample, which does no harm
}

func (p *pace) batch() time.Duration {
	return min(max(batchRatio*time.Duration(p.mean.Load()), minBatch), maxBatch)
}
