package schedule

import (
	"sync/atomic"
	"time"
)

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
