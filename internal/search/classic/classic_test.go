package classic

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"warpath/internal/search"
	"warpath/internal/search/searchtest"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

var methods = []Method{Random, Staged, Pairing, Lookahead, Nested}

func forEachMethod(t *testing.T, test func(*testing.T, *Strategy)) {
	for _, method := range methods {
		t.Run(string(method), func(t *testing.T) { test(t, New(method)) })
	}
}

// attempt is Improve with the work set by the test.
func attempt(ctx context.Context, s *Strategy, task search.Task, work int) search.Result {
	s.begin(task)
	s.work = work
	return s.search(ctx)
}

func TestSolvesEveryShapeAndReturnsOnlyShorterGames(t *testing.T) {
	t.Parallel()
	forEachMethod(t, func(t *testing.T, s *Strategy) {
		wartest.Check(t, func(rt *rapid.T) {
			task := search.Task{Deal: wartest.Deals(2, 30).Draw(rt, "deal"), Seed: rapid.Uint64().Draw(rt, "seed")}
			for range 2 {
				result := attempt(t.Context(), s, task, 1<<16)
				require.Equal(rt, string(s.method), result.Strategy)
				if task.Best.Len() == 0 || result.Moves.Len() > 0 {
					require.NoError(rt, war.Replay(task.Deal, result.Moves))
					require.True(rt, result.Moves.Beats(task.Best))
					task.Best = result.Moves
				}
			}
		})
	})
}

func TestEachMethodBeatsCoinsByFar(t *testing.T) {
	t.Parallel()
	lengths := map[Method]int{}
	for _, method := range methods {
		s := New(method)
		for seed := range uint64(3) {
			task := search.Task{Deal: searchtest.Hard(300, 150, 3, seed)}
			for task.Seed = range uint64(2) {
				if moves := attempt(t.Context(), s, task, 1<<20).Moves; moves.Len() > 0 {
					task.Best = moves
				}
			}
			require.NoError(t, war.Replay(task.Deal, task.Best))
			lengths[method] += task.Best.Len()
		}
	}
	require.Less(t, lengths[Staged], lengths[Random], lengths)
	for _, method := range []Method{Pairing, Lookahead, Nested} {
		require.Less(t, 2*lengths[method], lengths[Staged], lengths)
	}
}

func TestTheSameTaskGivesTheSameResult(t *testing.T) {
	t.Parallel()
	forEachMethod(t, func(t *testing.T, s *Strategy) {
		deal := wartest.Deal(101, 1)
		task := search.Task{Deal: deal, Best: wartest.Solution(deal, 1), Seed: 7}
		first := attempt(t.Context(), s, task, 50_000)
		attempt(t.Context(), s, search.Task{Deal: wartest.Deal(300, 2)}, 50_000)
		require.Equal(t, first, attempt(t.Context(), s, task, 50_000))
	})
}

func TestStopsAtTheBound(t *testing.T) {
	t.Parallel()
	forEachMethod(t, func(t *testing.T, s *Strategy) {
		result := s.Improve(t.Context(), search.Task{Deal: war.Deal{A: cards{4, 3}, B: cards{2, 1}}, Bound: 2})
		require.Equal(t, 2, result.Moves.Len())
		require.LessOrEqual(t, result.States, int64(4))
	})
}

func TestAnAttemptInVainDoesItsWorkAndNoMore(t *testing.T) {
	t.Parallel()
	forEachMethod(t, func(t *testing.T, s *Strategy) {
		// W takes every round, so no game is shorter.
		deal := war.Deal{A: cards{8, 7, 6, 5}, B: cards{4, 3, 2, 1}}
		result := s.Improve(t.Context(), search.Task{Deal: deal, Best: war.NewMoves(4)})
		require.Zero(t, result.Moves.Len())
		require.InDelta(t, 0, s.work, 1000)
	})
}

func TestGivesUpOnGamesLongerThanASolutionMayBe(t *testing.T) {
	t.Parallel()
	result := attempt(t.Context(), New(Random), search.Task{Deal: wartest.Deal(war.MaxCards, 1)}, 1000+war.MaxCards)
	require.Zero(t, result.Moves.Len())
	require.InDelta(t, war.MaxRounds, result.States, war.MaxCards)
}

func TestStopsPromptly(t *testing.T) {
	t.Parallel()
	forEachMethod(t, func(t *testing.T, s *Strategy) {
		for _, polls := range []int{0, 10, 100} {
			ctx, pause := searchtest.EndsAtPause(t.Context(), polls)
			result := s.Improve(ctx, search.Task{Deal: wartest.Deal(war.MaxCards, 1), Pause: pause})
			require.LessOrEqual(t, result.States, int64(polls*wordBits))
		}
	})
}

func TestRoundsAllocateNothing(t *testing.T) {
	forEachMethod(t, func(t *testing.T, s *Strategy) {
		task := search.Task{Deal: wartest.Deal(100, 1)}
		task.Best = attempt(t.Context(), s, task, 100_000).Moves
		allocations := func(work int) float64 {
			return testing.AllocsPerRun(1, func() { attempt(t.Context(), s, task, work) })
		}
		// The moves that the longer attempt may return are one more.
		require.LessOrEqual(t, allocations(100_000), allocations(0)+1)
	})
}

func BenchmarkAttempt(b *testing.B) {
	deal := searchtest.Hard(1000, 500, 5, 1)
	for _, method := range methods {
		b.Run(string(method), func(b *testing.B) {
			s, task, rounds := New(method), search.Task{Deal: deal}, int64(0)
			for b.Loop() {
				task.Seed++
				result := s.Improve(b.Context(), task)
				if rounds += result.States; result.Moves.Len() > 0 {
					task.Best = result.Moves
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(rounds), "ns/round")
		})
	}
}
