package schedule

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/postgres"
	"warpath/internal/store"
)

const (
	// catchUpTime is about the longest that Tend goes on changing jobs, so that the clock ticks in time.
	catchUpTime = time.Second

	// maxAside bounds the results that are kept for a database that can be read but takes no writes.
	maxAside = 10_000
)

// results are what one batch of attempts has for a job. If they cannot be recorded
// at once, they are set aside for Tend.
type results struct {
	job      job.ID
	owner    string
	outcomes []optimize.Outcome
	finds    []store.Find  // what is new among the outcomes
	charge   time.Duration // the search time that the job has not paid for in advance

	// locked says that they met a lock, as of an import or of a process that has
	// frozen. The job then gets no turns here, since it would only hold up a slot.
	locked bool
}

// record writes results, and returns the job's ledger if it is still running. A job that
// has ended takes nothing, so that what its user saw stays true, but the records do.
func (s *Shift) record(ctx context.Context, r *results, patience time.Duration) (*store.Ledger, error) {
	late := true
	saved, err := s.change(ctx, r.job, patience, func(ctx context.Context, l *store.Ledger) error {
		late = false
		l.VirtualTime += virtual(r.charge, l)
		return l.Record(ctx, r.outcomes)
	})
	if err == nil && late {
		err = s.store.Offer(ctx, r.owner, patience, r.finds)
	}
	return saved, err
}

func (s *Shift) setAside(r *results) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.locked || len(s.aside) < maxAside {
		s.aside = append(s.aside, r)
	}
}

func (s *Shift) waitingResults() []*results {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.aside)
}

func (s *Shift) lockedJobs() []job.ID {
	ids := []job.ID{}
	for _, r := range s.waitingResults() {
		if r.locked {
			ids = append(ids, r.job)
		}
	}
	return ids
}

// catchUp tries to record each of the results. Those stay aside that may yet succeed.
func (s *Shift) catchUp(ctx context.Context, all []*results) error {
	rand.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] }) // so that locked ones cannot use up the time for ever
	for end := time.Now().Add(catchUpTime); len(all) > 0 && time.Now().Before(end); all = all[1:] {
		_, err := s.record(ctx, all[0], tendPatience)
		if err == nil || job.CodeOf(err) != job.Unavailable && ctx.Err() == nil {
			s.mu.Lock()
			s.aside = slices.DeleteFunc(s.aside, func(r *results) bool { return r == all[0] })
			s.mu.Unlock()
		}
		if err != nil && !store.LockedOut(err) {
			return err
		}
	}
	return nil
}

// End records what is still set aside. What the database does not take at once goes to the
// folder unsaved, if there is one, and failing that End tries until ctx ends. The games go to
// the records first, since those may be free while their job stays locked.
func (s *Shift) End(ctx context.Context, unsaved string) (err error) {
	for offered := false; ; {
		all := slices.DeleteFunc(s.waitingResults(), func(r *results) bool { return len(r.outcomes) == 0 })
		if len(all) == 0 {
			return nil
		}
		if !offered {
			offered = !slices.ContainsFunc(all, func(r *results) bool { return s.store.Offer(ctx, r.owner, tendPatience, r.finds) != nil })
		}
		if err = s.catchUp(ctx, all); unsaved != "" && writeUnsaved(unsaved, s.waitingResults()) == nil {
			return nil
		}
		if len(s.waitingResults()) > 0 && !postgres.Sleep(ctx, tendPatience) {
			return cmp.Or(err, ctx.Err())
		}
	}
}
