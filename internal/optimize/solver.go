package optimize

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"

	"warpath/internal/job"
	"warpath/internal/search"
)

// Solver runs loops over a Memory until a limit is reached or every case is
// proven. Limits wait until every case has a solution, and a zero sets none.
type Solver struct {
	Strategies []search.Strategy // one for each worker
	Seed       uint64

	Options  job.Options // its objective and limits count
	Attempts int         // by all workers together
	States   int64       // by all workers together
}

// Run returns when the work is done or ctx ends, and the results are then in m.
// It fails if a strategy goes wrong. With one worker and no limit of time, the
// results depend only on the deals and the seed.
func (s Solver) Run(ctx context.Context, m *Memory) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	m.Start(s.Options)
	cases := budgeted{m, s}
	if limit := s.Options.TimeLimit; limit > 0 { // ends the attempts that are under way
		defer time.AfterFunc(limit, func() {
			if m.Summary().Complete() {
				stop()
			}
		}).Stop()
	}

	var workers errgroup.Group
	for i, strategy := range s.Strategies {
		workers.Go(func() error {
			defer stop()
			var fault error
			loop := Loop{
				Cases: cases, Strategy: strategy, Objective: s.Options.Objective, Rand: rand.New(rand.NewPCG(s.Seed, uint64(i))),
				Observe: func(a Attempt) {
					if a.Err != nil {
						fault = fmt.Errorf("case %d: %w", a.Case, a.Err)
						stop()
					}
				},
			}
			if _, err := loop.Run(ctx, time.Time{}); err != nil {
				return err
			}
			return fault
		})
	}
	return workers.Wait()
}

// budgeted is a Memory that is also done once a Solver's attempts or states are spent.
type budgeted struct {
	*Memory
	solver Solver
}

func (b budgeted) Record(ctx context.Context, outcomes []Outcome) (done bool, err error) {
	done, err = b.Memory.Record(ctx, outcomes)
	s, sum := b.solver, b.Summary()
	spent := s.Attempts > 0 && sum.Attempts >= s.Attempts || s.States > 0 && sum.States >= s.States
	return done || spent && sum.Complete(), err
}
