package portfolio

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"warpath/internal/job"
	"warpath/internal/search"
	"warpath/internal/search/exact"
	"warpath/internal/search/searchtest"
	"warpath/internal/search/sweep"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

func named(t *testing.T, name string) search.Strategy {
	t.Helper()
	strategy, err := New(name)
	require.NoError(t, err)
	return strategy
}

func TestAnUnknownNameIsRefusedWithTheKnownOnes(t *testing.T) {
	_, err := New("greedy")
	require.EqualError(t, err,
		`strategy is "greedy", and must be one of auto, sweep, exact, random, staged, pairing, lookahead, nested`)
}

func TestEveryStrategySolvesEveryShapeOfDeal(t *testing.T) {
	t.Parallel()
	for _, name := range job.Strategies() {
		t.Run(name, func(t *testing.T) {
			strategy := named(t, name)
			wartest.Check(t, func(rt *rapid.T) {
				// A high bound ends each attempt at its first solution.
				task := search.Task{Deal: wartest.Deals(2, 80).Draw(rt, "deal"), Seed: 1}
				if name != job.DefaultStrategy && name != exact.Name && name != sweep.Name {
					task.Bound = war.MaxRounds
				}
				result := strategy.Improve(t.Context(), task)
				require.NoError(rt, war.Replay(task.Deal, result.Moves))
				require.LessOrEqual(rt, result.Bound, result.Moves.Len())
			})
		})
	}
}

func TestEveryStrategyReturnsOnceTheContextHasEnded(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range job.Strategies() {
		result := named(t, name).Improve(ctx, search.Task{Deal: wartest.Deal(war.MaxCards, 1)})
		require.Zero(t, result.Moves.Len(), name)
	}
}

// The service shares a processor among jobs by pausing their attempts.
func TestEveryStrategyOffersToPause(t *testing.T) {
	t.Parallel()
	for _, name := range job.Strategies() {
		ctx, pause := searchtest.EndsAtPause(t.Context(), 1)
		result := named(t, name).Improve(ctx, search.Task{Deal: wartest.Deal(war.MaxCards, 1), Pause: pause})
		require.Error(t, ctx.Err(), name)
		require.Zero(t, result.Moves.Len(), name)
	}
}

// fake is a strategy that returns what it is told to, and keeps its tasks.
type fake struct {
	result search.Result
	tasks  []search.Task
}

func (f *fake) Improve(_ context.Context, t search.Task) search.Result {
	f.tasks = append(f.tasks, t)
	return f.result
}

func TestTheSweepStepsInOnlyForACaseLeftUnsolved(t *testing.T) {
	method := &fake{result: search.Result{Strategy: "method", Bound: 6, States: 10}}
	behind := &fake{result: search.Result{Strategy: "sweep", Moves: war.NewMoves(8), States: 5}}
	strategy := &backed{method: method, sweep: behind, suits: always}

	require.Equal(t, method.result, strategy.Improve(t.Context(), search.Task{Best: war.NewMoves(10)}))
	require.Empty(t, behind.tasks)

	require.Equal(t, search.Result{Strategy: "sweep", Moves: war.NewMoves(8), Bound: 6, States: 15},
		strategy.Improve(t.Context(), search.Task{}))

	method.result.Moves = war.NewMoves(12)
	require.Equal(t, method.result, strategy.Improve(t.Context(), search.Task{}))
	require.Len(t, behind.tasks, 1)
}

func TestExactLeavesLongGamesToTheSweep(t *testing.T) {
	t.Parallel()
	strategy := named(t, exact.Name)
	task := search.Task{Deal: wartest.Deal(1000, 1)}
	task.Best = strategy.Improve(t.Context(), task).Moves
	require.NoError(t, war.Replay(task.Deal, task.Best))
	require.Equal(t, sweep.Name, strategy.Improve(t.Context(), task).Strategy)
}

func TestExactSharesOnlyTheCasesThatItIsUnlikelyToProve(t *testing.T) {
	require.True(t, suitsExact(search.Task{Best: war.NewMoves(quickRounds), Stale: 1}))
	require.False(t, suitsExact(search.Task{Best: war.NewMoves(provableRounds), Stale: 1, Attempts: 2}))
	require.True(t, suitsExact(search.Task{Best: war.NewMoves(provableRounds), Stale: 1, Attempts: 20}))
	require.True(t, suitsExact(search.Task{Best: war.NewMoves(reachRounds), Stale: sweepsPerProof}))
	require.False(t, suitsExact(search.Task{Best: war.NewMoves(reachRounds), Stale: 1}))
	require.False(t, suitsExact(search.Task{Best: war.NewMoves(reachRounds + 1)}))
}

func TestAutoIsJustTheSweepOnLargeDeals(t *testing.T) {
	t.Parallel()
	strategy, plain := named(t, job.DefaultStrategy), sweep.New()
	task := search.Task{Deal: wartest.Deal(400, 1)}
	for task.Attempts = range 3 {
		task.Seed, task.Stale = uint64(task.Attempts), task.Attempts
		result := strategy.Improve(t.Context(), task)
		require.Equal(t, plain.Improve(t.Context(), task), result)
		if result.Moves.Len() > 0 {
			task.Best = result.Moves
		}
	}
}

func TestAutoSharesOutAttemptsByLengthAndByWhatHasPaid(t *testing.T) {
	type shares struct{ sweep, exact, lookahead int }
	inVain := func(cards, rounds, gap, attempts int) shares {
		sweep, exact, lookahead := fake{result: search.Result{States: 1 << 30}}, fake{}, fake{}
		strategy := &auto{sweep: &sweep, exact: &exact, lookahead: &lookahead}
		for stale := range attempts {
			strategy.Improve(t.Context(), search.Task{Deal: wartest.Deal(cards, 1), Best: war.NewMoves(rounds), Bound: rounds - gap, Stale: stale, Attempts: 100 + stale})
		}
		return shares{len(sweep.tasks), len(exact.tasks), len(lookahead.tasks)}
	}
	require.Equal(t, shares{exact: 1}, inVain(52, 180, 30, 1))
	require.Equal(t, shares{sweep: 4, exact: 27, lookahead: 1}, inVain(52, 180, 30, 32))
	require.Equal(t, shares{sweep: 2}, inVain(52, 182, 18, 2))
	require.Equal(t, shares{sweep: 27, exact: 4, lookahead: 1}, inVain(52, 300, 18, 32))
	require.Equal(t, shares{sweep: 4, exact: 27, lookahead: 1}, inVain(52, 300, 16, 32))
	require.Equal(t, shares{sweep: 4, exact: 27, lookahead: 1}, inVain(51, 180, 30, 32))
	require.Equal(t, shares{sweep: 20, exact: 4, lookahead: 8}, inVain(51, 182, 30, 32))
	require.Equal(t, shares{sweep: 100}, inVain(52, 302, 2, 100))
}

func TestASweepsTurnOnASmallDealIsAsLongAsTheExactSearchs(t *testing.T) {
	task := search.Task{Deal: wartest.Deal(52, 1), Best: war.NewMoves(120), Stale: 40}
	inVain := &fake{result: search.Result{States: 50}}
	result := repeat(t.Context(), task, inVain)
	require.InEpsilon(t, exact.Work(task), result.States, 0.01)
	require.NotEqual(t, inVain.tasks[1].Seed, inVain.tasks[2].Seed)

	// It keeps a gain, and soon leaves the next turn to what may be another case.
	task.Deal = searchtest.Hard(52, 26, 3, 1)
	task.Best, task.Stale = named(t, "random").Improve(t.Context(), search.Task{Deal: task.Deal, Bound: war.MaxRounds}).Moves, 1000
	result = repeat(t.Context(), task, sweep.New())
	require.NoError(t, war.Replay(task.Deal, result.Moves))
	require.True(t, result.Moves.Beats(task.Best))
	require.Less(t, result.States, int64(exact.Work(task)/4))

	ctx, pause := searchtest.EndsAtPause(t.Context(), 0)
	task.Pause = pause
	require.Less(t, repeat(ctx, task, inVain).States, int64(1000))
}

func TestStrategiesOfOnePoolGoOnWithEachOthersProofs(t *testing.T) {
	t.Parallel()
	task := search.Task{Deal: searchtest.Hard(52, 26, 4, 1), Best: war.NewMoves(provableRounds), Attempts: 100}
	alone := named(t, exact.Name)
	var (
		pool   Pool
		bounds []int
	)
	for i := range 20 {
		fresh, err := pool.New([]string{exact.Name, job.StrategyAuto}[i%2])
		require.NoError(t, err)
		want := alone.Improve(t.Context(), task)
		require.Equal(t, want, fresh.Improve(t.Context(), task))
		bounds = append(bounds, want.Bound)
	}
	require.Greater(t, bounds[19], bounds[0])
}

func TestAutoProvesSmallDeals(t *testing.T) {
	t.Parallel()
	strategy := named(t, job.DefaultStrategy)
	for cards := 20; cards <= 28; cards++ {
		task := search.Task{Deal: searchtest.Hard(cards, cards/2, 1, 1)}
		for ; task.Best.Len() == 0 || task.Bound < task.Best.Len(); task.Attempts++ {
			require.Less(t, task.Attempts, 500, task.Deal)
			result := strategy.Improve(t.Context(), task)
			task.Seed, task.Stale = task.Seed+1, task.Stale+1
			if task.Bound = max(task.Bound, result.Bound); result.Moves.Len() > 0 {
				require.NoError(t, war.Replay(task.Deal, result.Moves))
				task.Best = result.Moves
			}
		}
		require.Equal(t, task.Best.Len(), task.Bound)
	}
}
