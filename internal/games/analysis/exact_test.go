package analysis

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/search"
	"warpath/internal/search/portfolio"
	"warpath/internal/war"
)

// The exact strategy searches forward from one deal, and the graph is worked out
// backward from the end. They share no code, so each checks the other.
func TestExactStrategyAgreesOnEveryDeal(t *testing.T) {
	t.Parallel()
	for _, n := range []int{7, 8} {
		g, err := newGraph(t.Context(), n, unwatched)
		require.NoError(t, err)
		lengths, err := g.lengths(t.Context(), shortest, unwatched)
		require.NoError(t, err)

		for a := 1; a < n; a++ {
			if n == 8 && a != n/2 && os.Getenv("WARPATH_LONG") != "1" {
				continue
			}
			t.Run(fmt.Sprintf("%d against %d", a, n-a), func(t *testing.T) {
				t.Parallel()
				exact, err := portfolio.New("exact")
				require.NoError(t, err)
				for _, deal := range allDeals(n, a) {
					p := positionOf(deal)
					requireProves(t, exact, deal, int(lengths[p.number()]))
				}
			})
		}
	}
}

// requireProves makes attempts until the best solution and the bound meet at want.
func requireProves(t *testing.T, strategy search.Strategy, deal war.Deal, want int) {
	t.Helper()
	const maxAttempts = 100
	task := search.Task{Deal: deal}
	for ; task.Best.Len() != want || task.Bound != want; task.Attempts++ {
		require.Less(t, task.Attempts, maxAttempts, "%v: best %d and bound %d, but the shortest is %d", deal, task.Best.Len(), task.Bound, want)
		result := strategy.Improve(t.Context(), task)
		task.Seed++
		task.Stale++
		if result.Moves.Beats(task.Best) {
			require.NoError(t, war.Replay(deal, result.Moves), "%v", deal)
			task.Best, task.Stale = result.Moves, 0
		}
		if result.Bound > task.Bound {
			task.Bound, task.Stale = result.Bound, 0
		}
	}
}
