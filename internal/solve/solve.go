// Package solve optimises a test set in memory, with no service or database: it starts
// from the games that its output holds, and saves as it goes. It prints nothing, and
// touches files only through package save.
package solve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/search/portfolio"
	"warpath/internal/solutions"
	"warpath/internal/solutions/save"
	"warpath/internal/war"
)

// A search that improves is saved every saveInterval, unless saving would then take more than 1/saveShare of its time.
const (
	saveInterval = 10 * time.Second
	saveShare    = 50
)

// Settings say how to search, and for how long.
type Settings struct {
	job.Options     // with the defaults filled in
	Workers     int // the searches to run at once
	Attempts    int // by all workers together; 0 for no limit
	Seed        uint64
}

// Search is a test set, and the best that is known of it. Its methods may be called while it runs.
type Search struct {
	Settings
	cases  []job.NamedDeal
	output *save.Output
	memory *optimize.Memory
}

// New prepares a search that starts from the games in its output.
func New(settings Settings, cases []job.NamedDeal, output *save.Output) (*Search, error) {
	deals := make([]war.Deal, len(cases))
	for i, c := range cases {
		deals[i] = c.Deal
	}
	s := &Search{Settings: settings, cases: cases, output: output, memory: optimize.NewMemory(deals)}
	var outcomes []optimize.Outcome
	for _, game := range output.Resume() {
		outcomes = append(outcomes, optimize.Outcome{Number: game.Number, Moves: game.Moves, Strategy: game.FoundBy})
	}
	_, err := s.memory.Record(context.Background(), outcomes)
	return s, err
}

// Run searches until a limit is reached or ctx ends, and then saves whatever else happened.
// It returns how many of the output's old games are still the best.
func (s *Search) Run(ctx context.Context) (kept int, err error) {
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

func (s *Search) search(ctx context.Context) error {
	solver := optimize.Solver{Seed: s.Seed, Options: s.Options, Attempts: s.Attempts}
	for range s.Workers {
		strategy, err := portfolio.New(s.Strategy)
		if err != nil {
			return err
		}
		solver.Strategies = append(solver.Strategies, strategy)
	}
	return solver.Run(ctx, s.memory)
}

func (s *Search) save() (kept int, err error) {
	games := make([]job.Solution, len(s.cases))
	for i := range games {
		c := s.Case(i)
		games[i] = job.Solution{Name: c.Name, FoundBy: c.FoundBy, LowerBound: c.LowerBound}
		if games[i].Moves, err = s.output.Zero.Export(c.Deal, c.Moves); err != nil {
			return 0, fmt.Errorf("case %d: %w", c.Number, err)
		}
	}
	return s.output.Save(games)
}

// Summary sums up the search as it stands.
func (s *Search) Summary() optimize.Summary { return s.memory.Summary() }

// Case returns what is known about a case, counted from 0.
func (s *Search) Case(i int) job.Case {
	c := s.memory.Case(i + 1)
	c.Name, c.File, c.Cards = s.cases[i].Name, s.cases[i].File, c.Deal.Size()
	return c
}

// WriteReport writes each case's length, bound and attempts as CSV.
func (s *Search) WriteReport(w io.Writer) error {
	writer := solutions.NewReportWriter(w)
	for i := range s.cases {
		if err := writer.Write(s.Case(i).CaseSummary); err != nil {
			return err
		}
	}
	return writer.Close()
}
