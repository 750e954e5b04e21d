package optimize_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/search"
	"warpath/internal/search/portfolio"
	"warpath/internal/war"
)

// idle finds nothing, at the same effort each time.
var idle = strategyFunc(func(context.Context, search.Task) search.Result { return search.Result{States: 2000} })

// countByCase counts attempts by the number of their case.
func countByCase(attempts []optimize.Attempt) map[int]int {
	counts := map[int]int{}
	for _, a := range attempts {
		counts[a.Case]++
	}
	return counts
}

func TestTheWorstHasAllTheTimeUntilItIsStuckAndThenThreeQuarters(t *testing.T) {
	seen := attempts(t, withLengths(t, 800, 1000, 900, 500, 700, 600, 800, 900), job.Worst, idle, 4000)
	require.Equal(t, map[int]int{2: 8}, countByCase(seen[:8]))
	counts := countByCase(seen)
	require.Len(t, counts, 8)
	require.InDelta(t, 0.775, float64(counts[2])/4000, 0.03, "the worst also has its visits")
}

func TestTotalFavoursWideGapsAndProofsNarrowOnes(t *testing.T) {
	for objective, order := range map[job.Objective][]int{job.Total: {6000, 1000, 200}, job.Proofs: {200, 1000, 6000}} {
		counts := map[int]int{} // by length
		counting := strategyFunc(func(ctx context.Context, task search.Task) search.Result {
			counts[task.Best.Len()]++
			return idle(ctx, task)
		})
		solver := optimize.Solver{Strategies: []search.Strategy{counting}, Attempts: 5000, Options: job.Options{Objective: objective}}
		require.NoError(t, solver.Run(t.Context(), withLengths(t, 1000, 200, 6000)))
		require.Greater(t, counts[order[0]], counts[order[1]], objective)
		require.Greater(t, counts[order[1]], counts[order[2]], objective)
		require.Positive(t, counts[order[2]], "no case is starved")
	}
}

func TestVisitsGrowAndAreNotBrokenUpByBatches(t *testing.T) {
	for _, objective := range []job.Objective{job.Total, job.Proofs} {
		m := withLengths(t, 1000, 1000)
		var visits []int // their lengths
		var last war.Deal
		counting := strategyFunc(func(ctx context.Context, task search.Task) search.Result {
			if !task.Deal.Equal(last) {
				last, visits = task.Deal, append(visits, 0)
			}
			visits[len(visits)-1]++
			return idle(ctx, task)
		})
		solver := optimize.Solver{Strategies: []search.Strategy{counting}, Attempts: 5000, Options: job.Options{Objective: objective}}
		require.NoError(t, solver.Run(t.Context(), m))
		require.Less(t, len(visits), 16, "%v", visits)
		require.Greater(t, slices.Max(visits), 50*visits[0], "%v", visits)
	}
}

func TestEveryObjectiveRepeatsWithOneWorker(t *testing.T) {
	for _, objective := range job.Objectives() {
		solve := func() (solutions []war.Moves) {
			strategy, err := portfolio.New(job.DefaultStrategy)
			require.NoError(t, err)
			m := optimize.NewMemory(slices.Collect(war.Recipe{Cases: 6, Cards: 140, Seed: 5}.Deals()))
			solver := optimize.Solver{Strategies: []search.Strategy{strategy}, Seed: 9, Attempts: 150, Options: job.Options{Objective: objective}}
			require.NoError(t, solver.Run(t.Context(), m))
			for number := 1; number <= 6; number++ {
				solutions = append(solutions, m.Best(number))
			}
			return solutions
		}
		require.Equal(t, solve(), solve(), objective)
	}
}

func TestAFaultyCaseDoesNotHoldUpTheVisits(t *testing.T) {
	faulty := strategyFunc(func(ctx context.Context, task search.Task) search.Result {
		if task.Best.Len() == 4000 {
			panic("oops")
		}
		return idle(ctx, task)
	})
	counts := countByCase(attempts(t, withLengths(t, 4000, 1000), job.Total, faulty, 1000))
	require.Less(t, counts[1], 20)
}

// oneBatch is cases whose first write says that the loop is done, as at the end of an urgent turn.
type oneBatch struct{ *optimize.Memory }

func (c oneBatch) Record(ctx context.Context, outcomes []optimize.Outcome) (bool, error) {
	_, err := c.Memory.Record(ctx, outcomes)
	return true, err
}

func TestALoopThatEndsDuringAVisitLeavesItToTheNext(t *testing.T) {
	m := withLengths(t, 1000, 1000)
	loop := optimize.Loop{Cases: oneBatch{m}, Objective: job.Total, Strategy: idle, Rand: rand.New(rand.NewPCG(1, 1))}
	_, err := loop.Run(t.Context(), time.Time{})
	require.NoError(t, err)
	require.Equal(t, 1, m.Summary().Attempts)
	next, err := m.Claim(t.Context(), 0, 1)
	require.NoError(t, err)
	require.Equal(t, 1, next[0].Attempts, "the case is still claimed")
}
