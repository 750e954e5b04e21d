// Package solve optimises a test set in memory, with no service or database: it starts
// from the games that its output holds, and saves as it goes. It prints nothing, and
// touches files only through package save.
package solve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sort"
	"time"

	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/search/portfolio"
	"warpath/internal/solutions"
	"warpath/internal/solutions/save"
)

// A search that improves is saved every saveInterval, unless saving would then take more than 1/saveShare of its time.
const (
	saveInterval = 10 * time.Second
	saveShare    = 50

	reportInterval = 250 * time.Millisecond
)

// Settings say how to search, and for how long.
type Settings struct {
	job.Options     // with the defaults filled in
	Workers     int // the searches to run at once
	Attempts    int // by all workers together; 0 for no limit
	Seed        uint64

	// Each makes a test set of each file, with an objective of its own. They share the time and the attempts.
	Each bool
}

// Search is a test set, and the best that is known of it. Its methods may be called while it runs.
type Search struct {
	Settings
	cases  []job.NamedDeal
	output *save.Output
	sets   []set
}

// New prepares a search that starts from the games in its output.
func New(settings Settings, cases []job.NamedDeal, output *save.Output) (*Search, error) {
	s, parts := &Search{Settings: settings, cases: cases, output: output}, []deals.Part{{Cases: len(cases)}}
	if s.Each {
		parts = deals.Parts(cases)
	}
	old := output.Resume()
	for _, part := range parts {
		set := set{Part: part, memory: optimize.NewMemory(deals.Set{Cases: cases[part.First:][:part.Cases]}.Deals())}
		var outcomes []optimize.Outcome
		for i, game := range old[part.First:][:part.Cases] {
			if game.Moves.Len() > 0 {
				outcomes = append(outcomes, optimize.Outcome{Number: i + 1, Moves: game.Moves, Strategy: game.FoundBy})
			}
		}
		if _, err := set.memory.Record(context.Background(), outcomes); err != nil {
			return nil, err
		}
		s.sets = append(s.sets, set)
	}
	return s, nil
}

// Run searches until a limit is reached or ctx ends, and then saves whatever else happened.
// It reports the score a few times a second, and returns how many of the output's old games are still the best.
func (s *Search) Run(ctx context.Context, report func(job.Score)) (kept int, err error) {
	ended := make(chan error)
	go func() { ended <- s.search(ctx) }()
	var due <-chan time.Time
	if s.output.Repeats() {
		due = time.After(saveInterval)
	}
	for saved, warned := s.Summary().Score, false; ; {
		select {
		case failure := <-ended:
			kept, err = s.save()
			return kept, errors.Join(failure, err)
		case <-time.After(reportInterval):
			report(s.Summary().Score)
		case started := <-due:
			if score := s.Summary().Score; score != saved {
				if _, err := s.save(); err != nil && !warned {
					s.output.Note(err.Error())
					warned = true
				}
				saved = score
			}
			due = time.After(max(saveInterval, saveShare*time.Since(started)))
		}
	}
}

func (s *Search) save() (kept int, err error) {
	games := make([]job.Solution, len(s.cases))
	for i := range games {
		c := s.Case(i)
		games[i] = job.Solution{FoundBy: c.FoundBy, LowerBound: c.LowerBound}
		if games[i].Moves, err = s.output.Zero.Export(c.Deal, c.Moves); err != nil {
			return 0, fmt.Errorf("case %d: %w", c.Number, err)
		}
	}
	return s.output.Save(games)
}

// Summary sums up the search as it stands, over all its files.
func (s *Search) Summary() (sum optimize.Summary) {
	for _, set := range s.sets {
		part := set.memory.Summary()
		sum.Cases, sum.Solved, sum.Optimal = sum.Cases+part.Cases, sum.Solved+part.Solved, sum.Optimal+part.Optimal
		sum.TotalRounds, sum.Attempts = sum.TotalRounds+part.TotalRounds, sum.Attempts+part.Attempts
		if sum.LowerBound = max(sum.LowerBound, part.LowerBound); part.Worst > sum.Worst {
			sum.SetWorst(set.First+part.WorstCase, part.Worst)
		}
	}
	return sum
}

// Files yields the name and the score of each file that is a test set of its own.
func (s *Search) Files(yield func(string, job.Score) bool) {
	for _, set := range s.sets {
		if set.File != "" && !yield(set.File, set.memory.Summary().Score) {
			return
		}
	}
}

// Case returns what is known about a case, counted from 0.
func (s *Search) Case(i int) job.Case {
	set := s.sets[sort.Search(len(s.sets), func(k int) bool { return s.sets[k].First > i })-1]
	c := set.memory.Case(i - set.First + 1)
	c.Number, c.Name, c.File, c.Cards = i+1, s.cases[i].Name, s.cases[i].File, c.Deal.Size()
	return c
}

// WriteReport writes each case's length, bound and attempts as CSV.
func (s *Search) WriteReport(w io.Writer) error {
	cases := make([]job.CaseSummary, len(s.cases))
	for i := range cases {
		cases[i] = s.Case(i).CaseSummary
	}
	return solutions.NewReportWriter(w).WriteAll(cases)
}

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
