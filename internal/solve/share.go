package solve

import (
	"context"
	"time"

	"warpath/internal/deals"
	"warpath/internal/optimize"
	"warpath/internal/search/portfolio"
)

// set is the cases that have one worst: a file's, or all of them.
type set struct {
	deals.Part
	memory *optimize.Memory
}

// search gives the sets equal shares of the time. What one leaves over, by reaching
// another limit or by being proven, goes to those that used all of theirs.
func (s *Search) search(ctx context.Context) error {
	if len(s.sets) == 1 {
		return s.run(ctx, s.sets[0], s.TimeLimit, 0)
	}
	end := time.Now().Add(s.TimeLimit)
	for _, set := range s.sets { // first solutions first, in case the run is cut short
		if err := s.run(ctx, set, time.Nanosecond, 0); err != nil {
			return err
		}
	}
	for open, pass := s.sets, uint64(1); len(open) > 0; pass++ {
		var unfinished []set
		for i, set := range open {
			var share time.Duration // none, if there is no limit
			if s.TimeLimit > 0 {
				share = time.Until(end) / time.Duration(len(open)-i)
			}
			if ctx.Err() != nil || s.TimeLimit > 0 && share <= 0 {
				return nil //nolint:nilerr // being told to stop is not a failure
			}
			started := time.Now()
			if err := s.run(ctx, set, share, pass); err != nil {
				return err
			}
			if share > 0 && time.Since(started) >= share {
				unfinished = append(unfinished, set)
			}
		}
		open = unfinished
	}
	return nil
}

// run searches one set for a time, or with none until another limit is reached.
func (s *Search) run(ctx context.Context, set set, limit time.Duration, pass uint64) error {
	solver := optimize.Solver{Seed: s.Seed + pass, Options: s.Options, Attempts: (s.Attempts + len(s.sets) - 1) / len(s.sets)}
	solver.Options.TimeLimit = limit
	var pool portfolio.Pool
	for range s.Workers {
		strategy, err := pool.New(s.Strategy)
		if err != nil {
			return err
		}
		solver.Strategies = append(solver.Strategies, strategy)
	}
	return solver.Run(ctx, set.memory)
}
