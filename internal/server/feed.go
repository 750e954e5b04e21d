package server

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"warpath/internal/job"
)

// feed keeps listeners up to date with their jobs. It polls, with one query for all of
// them, so the workers know nothing of listeners. It never waits for one: each asks for the
// next look when it is ready for it.
type feed struct {
	load  func(context.Context, []job.ID) ([]job.Job, error)
	ended chan struct{} // closed when run returns

	mu     sync.Mutex
	coming *look // nil while nobody waits
}

// look is one query. Once it is done, jobs has those that were asked for, with nil for one that is gone.
type look struct {
	done chan struct{}
	jobs map[job.ID]*job.Job
	err  error
}

// next returns a look at a job that begins after this call.
func (f *feed) next(id job.ID) *look {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.coming == nil {
		f.coming = &look{done: make(chan struct{}), jobs: map[job.ID]*job.Job{}}
	}
	f.coming.jobs[id] = nil
	return f.coming
}

// run polls until ctx ends.
func (f *feed) run(ctx context.Context, interval time.Duration) {
	defer close(f.ended)
	for ticks := time.Tick(interval); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			f.poll(ctx)
		}
	}
}

func (f *feed) poll(ctx context.Context) {
	f.mu.Lock()
	l := f.coming
	f.coming = nil
	f.mu.Unlock()
	if l == nil {
		return
	}
	defer close(l.done)
	var jobs []job.Job
	jobs, l.err = f.load(ctx, slices.Collect(maps.Keys(l.jobs)))
	for _, j := range jobs {
		l.jobs[j.ID] = &j
	}
}
