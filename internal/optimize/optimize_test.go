package optimize_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/optimize/casestest"
	"warpath/internal/search"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type strategyFunc func(context.Context, search.Task) search.Result

func (f strategyFunc) Improve(ctx context.Context, t search.Task) search.Result { return f(ctx, t) }

// tossing returns a random game, shorter than the best or not.
var tossing = strategyFunc(func(_ context.Context, t search.Task) search.Result {
	return search.Result{Moves: wartest.Solution(t.Deal, t.Seed), States: 10}
})

func deals(cases int) []war.Deal {
	return slices.Collect(war.Recipe{Cases: cases, Cards: 40, Seed: 3}.Deals())
}

// withLengths returns a job whose cases claim to have games of these lengths.
func withLengths(t *testing.T, lengths ...int) *optimize.Memory {
	m := optimize.NewMemory(deals(len(lengths)))
	for i, length := range lengths {
		_, err := m.Record(t.Context(), []optimize.Outcome{{Number: i + 1, Moves: war.NewMoves(length)}})
		require.NoError(t, err)
	}
	return m
}

// attempts runs a loop for n attempts, and returns them.
func attempts(t *testing.T, m *optimize.Memory, objective job.Objective, strategy search.Strategy, n int) (seen []optimize.Attempt) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	loop := optimize.Loop{
		Cases: m, Objective: objective, Strategy: strategy, Rand: rand.New(rand.NewPCG(1, 1)), Slot: &hourlySlot{batch: time.Hour, until: time.Now().Add(time.Hour)},
		Observe: func(a optimize.Attempt) {
			if seen = append(seen, a); len(seen) == n {
				cancel()
			}
		},
	}
	_, err := loop.Run(ctx, time.Time{})
	require.NoError(t, err)
	return seen
}

func TestMemoryKeepsTheContractOfCases(t *testing.T) {
	casestest.Run(t, func(_ *testing.T, deals []war.Deal, options job.Options) casestest.Job {
		m := optimize.NewMemory(deals)
		m.Start(options)
		return casestest.Job{
			Cases: func() optimize.Cases { return m },
			Score: func() job.Score { return m.Summary().Score },
			Case:  m.Case,
			Pass:  time.Sleep,
		}
	}, synctest.Test)
}

func TestNothingIsKeptFromAStrategyThatGoesWrong(t *testing.T) {
	for name, test := range map[string]struct {
		wrong   func(search.Task) search.Result
		verdict optimize.Verdict
	}{
		"wrong moves": {func(search.Task) search.Result { return search.Result{Moves: war.NewMoves(3)} }, optimize.Invalid},
		"false bound": {func(t search.Task) search.Result {
			return search.Result{Moves: wartest.Solution(t.Deal, 1), Bound: war.MaxRounds}
		}, optimize.Invalid},
		"panic": {func(search.Task) search.Result { panic("oops") }, optimize.Panicked},
	} {
		t.Run(name, func(t *testing.T) {
			set := deals(3)
			m := optimize.NewMemory(set)
			strategy := strategyFunc(func(ctx context.Context, task search.Task) search.Result {
				if task.Deal.Equal(set[1]) {
					return test.wrong(task)
				}
				return tossing(ctx, task)
			})
			seen := attempts(t, m, job.Worst, strategy, 10)
			failed := seen[slices.IndexFunc(seen, func(a optimize.Attempt) bool { return a.Case == 2 })]
			require.Equal(t, test.verdict, failed.Verdict)
			require.Error(t, failed.Err)
			require.Zero(t, m.Best(2).Len())
			require.Equal(t, 2, m.Summary().Solved, "the other cases go on, and are recorded when the loop is stopped")

			err := optimize.Solver{Strategies: []search.Strategy{strategy}}.Run(t.Context(), m)
			require.ErrorContains(t, err, "case 2")
		})
	}
}

func TestSolverLimitsWaitForEveryCase(t *testing.T) {
	for name, solver := range map[string]optimize.Solver{
		"attempts": {Attempts: 1},
		"states":   {States: 1},
		"time":     {Options: job.Options{Limits: job.Limits{TimeLimit: 1}}},
		"stall":    {Options: job.Options{Limits: job.Limits{StallLimit: 1}}},
		"target":   {Options: job.Options{Limits: job.Limits{Target: war.MaxRounds}}},
	} {
		t.Run(name, func(t *testing.T) {
			set := deals(100)
			m := optimize.NewMemory(set)
			solver.Strategies = []search.Strategy{tossing, tossing, tossing}
			require.NoError(t, solver.Run(t.Context(), m))
			for i, deal := range set {
				require.NoError(t, war.Replay(deal, m.Best(i+1)))
			}
		})
	}
}

func TestALongAttemptIsEndedAndWhatItFoundIsKept(t *testing.T) {
	patient := strategyFunc(func(ctx context.Context, task search.Task) search.Result {
		<-ctx.Done()
		return tossing(ctx, task)
	})
	for after, solver := range map[time.Duration]optimize.Solver{
		time.Second:         {Options: job.Options{Limits: job.Limits{TimeLimit: time.Second}}},
		optimize.MaxAttempt: {Attempts: 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			m, start := withLengths(t, war.MaxRounds), time.Now()
			solver.Strategies = []search.Strategy{patient}
			require.NoError(t, solver.Run(t.Context(), m))
			require.Equal(t, after, time.Since(start))
			require.Less(t, m.Summary().Worst, war.MaxRounds)
		})
	}
}

// hourlySlot gives turns of a second, an hour apart.
type hourlySlot struct {
	batch  time.Duration
	until  time.Time
	yields int
}

func (s *hourlySlot) Batch() time.Duration { return s.batch }

func (s *hourlySlot) Overdue() bool { return !time.Now().Before(s.until) }

func (s *hourlySlot) Yield(context.Context) {
	time.Sleep(time.Hour)
	s.until, s.yields = time.Now().Add(time.Second), s.yields+1
}

func TestAnAttemptPausesOnlyWhereItAsksAndThePausesDoNotCount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slot := &hourlySlot{until: time.Now().Add(time.Second)}
		var seen optimize.Attempt
		loop := optimize.Loop{
			Cases: withLengths(t, war.MaxRounds), Slot: slot, Rand: rand.New(rand.NewPCG(1, 1)),
			Observe: func(a optimize.Attempt) { seen = a },
			Strategy: strategyFunc(func(ctx context.Context, task search.Task) search.Result {
				time.Sleep(2500 * time.Millisecond)
				require.NoError(t, ctx.Err())
				require.Zero(t, slot.yields)
				for !task.Interrupted(ctx) {
					time.Sleep(time.Second)
				}
				return search.Result{}
			}),
		}
		_, err := loop.Run(t.Context(), slot.until)
		require.NoError(t, err)
		require.Equal(t, optimize.MaxAttempt+time.Second/2, seen.Elapsed)
		require.Equal(t, 8, slot.yields)
	})
}
