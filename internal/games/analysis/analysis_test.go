package analysis

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

func unobserved(Progress) {}

func unwatched(float64) {}

func requireSameReport(t require.TestingT, want, got Report, deals ...war.Deal) {
	require.InDelta(t, want.Random.Mean, got.Random.Mean, 1e-6, "%v", deals)
	got.Random = want.Random
	require.Equal(t, want, got, "%v", deals)
}

func TestAllDealsOfASize(t *testing.T) {
	t.Parallel()
	largest := 8
	if os.Getenv("WARPATH_LONG") == "1" {
		largest = MaxCards
	}
	reports := map[int]Report{}
	for n := 2; n <= largest; n++ {
		r, err := OfCards(t.Context(), n, unobserved)
		require.NoError(t, err)
		require.EqualValues(t, factorial[n], r.Deals)
		require.True(t, r.AllCanEnd, "%d cards", n)
		require.Equal(t, float64(n/2*(n-n/2)), r.Random.Mean, "|A| × |B| for %d cards", n)
		reports[n] = r
	}
	// Delahaye and Mathieu, Pour la Science 567.
	require.Equal(t, 15, *reports[6].WinnerFirst.Max)
	require.Equal(t, 26, *reports[8].WinnerFirst.Max)
	require.InDelta(t, 10.53, *reports[8].WinnerFirst.Mean, 0.01)
}

func TestRandomMeanOfUnevenSplits(t *testing.T) {
	t.Parallel()
	const n = 7
	for a := 1; a < n; a++ {
		r, err := OfDeals(t.Context(), allDeals(n, a), unobserved)
		require.NoError(t, err)
		require.Equal(t, float64(a*(n-a)), r.Random.Mean)
	}
}

func TestEveryTinyDealAgreesWithNaiveAnalysis(t *testing.T) {
	t.Parallel()
	for n := 2; n <= 6; n++ {
		splits := []int{n / 2}
		if n < 6 {
			splits = []int{n / 2, 1, n - 1}
		}
		for _, a := range splits {
			deals := allDeals(n, a)
			naive := solvedNaively(deals)
			for _, deal := range deals {
				got, err := OfDeals(t.Context(), []war.Deal{deal}, unobserved)
				require.NoError(t, err)
				requireSameReport(t, naive.report([]war.Deal{deal}), got, deal)
			}
			if a == n/2 {
				got, err := OfCards(t.Context(), n, unobserved)
				require.NoError(t, err)
				requireSameReport(t, naive.report(deals), got)
			}
		}
	}
}

func TestMixedDealsAgreeWithNaiveAnalysis(t *testing.T) {
	t.Parallel()
	wartest.Check(t, func(rt *rapid.T) {
		deals := rapid.SliceOfN(wartest.Deals(2, 5), 1, 6).Draw(rt, "deals")
		got, err := OfDeals(t.Context(), deals, unobserved)
		require.NoError(rt, err)
		requireSameReport(rt, solvedNaively(deals).report(deals), got)
	})
}

func TestSuccessorsFollowTheRules(t *testing.T) {
	t.Parallel()
	wartest.Check(t, func(t *rapid.T) {
		deal := wartest.Deals(2, MaxCards).Draw(t, "deal")
		p := positionOf(deal)
		require.Equal(t, p, positionAt(p.n, p.w, p.number()))
		for move, got := range p.successors() {
			game := war.NewGame(deal)
			game.Play(war.Move(move))
			want := layer(p.n, p.n)
			if !game.Over() {
				after := positionOf(game.Position())
				want = after.number()
			}
			require.Equal(t, want, got)
		}
	})
}

func TestAStateThatCannotEndIsNoticed(t *testing.T) {
	t.Parallel()
	g, err := newGraph(t.Context(), 4, unwatched)
	require.NoError(t, err)
	low, high := layer(4, 1), layer(4, 2)
	g.next[low], g.next[high] = [2]state{high, high}, [2]state{low, low}

	var sums totals
	require.NoError(t, sums.add(t.Context(), g, []state{high}, func(Stage) func(float64) { return unwatched }))
	require.False(t, sums.report().AllCanEnd)
}

func TestSizesOutOfRange(t *testing.T) {
	t.Parallel()
	_, err := OfCards(t.Context(), MaxCards+1, unobserved)
	require.ErrorIs(t, err, war.ErrTooLarge)
	_, err = OfCards(t.Context(), 1, unobserved)
	require.ErrorContains(t, err, "at least 2")
	_, err = OfDeals(t.Context(), []war.Deal{wartest.Deal(4, 1), wartest.Deal(11, 1)}, unobserved)
	require.ErrorIs(t, err, war.ErrTooLarge)
	require.ErrorContains(t, err, "case 2")
	_, err = OfDeals(t.Context(), nil, unobserved)
	require.ErrorContains(t, err, "no deals")
}

func TestProgressRisesAndEachStageCanBeStopped(t *testing.T) {
	t.Parallel()
	var stages []Stage
	last := Progress{Stage: -1}
	_, err := OfCards(t.Context(), 6, func(p Progress) {
		if p.Stage != last.Stage {
			stages, last = append(stages, p.Stage), Progress{}
		}
		require.GreaterOrEqual(t, p.Done, last.Done)
		require.LessOrEqual(t, p.Done, 1.0)
		last = p
	})
	require.NoError(t, err)
	require.Equal(t, []Stage{0, 1, 2, 3, 4}, stages)
	require.Equal(t, "[states shortest winner first duel random]", fmt.Sprint(stages))

	for _, stage := range stages {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := OfCards(ctx, 6, func(p Progress) {
			if last = p; p.Stage == stage {
				cancel()
			}
		})
		cancel()
		require.ErrorIs(t, err, context.Canceled)
		require.Equal(t, stage, last.Stage)
	}
}

// BenchmarkTenCards also reports all the memory that the process has taken from
// the system, so run it alone.
func BenchmarkTenCards(b *testing.B) {
	for b.Loop() {
		r, err := OfCards(b.Context(), 10, unobserved)
		require.NoError(b, err)
		require.Equal(b, 25.0, r.Random.Mean)
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/(1<<20), "peak-MiB")
}
