package puzzle

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"warpath/internal/war/wartest"
)

func TestSticksAreLostAtMultiplesOfFour(t *testing.T) {
	t.Parallel()
	for n := range 50 {
		want := Verdict[Take]{}
		if n%4 != 0 {
			want = Verdict[Take]{Win: true, Grundy: n % 4, Move: new(Take(n % 4))}
		}
		got, err := Sticks(t.Context(), n, []int{3, 1, 2, 2})
		require.NoError(t, err)
		require.Equal(t, want, got, "%d sticks", n)
	}
}

func TestSticksWithAnyTakes(t *testing.T) {
	t.Parallel()
	wartest.Check(t, func(rt *rapid.T) {
		takes := rapid.SliceOfN(rapid.IntRange(1, 12), 1, 5).Draw(rt, "takes")
		var wins []bool
		for n := range 40 {
			winning := func(take int) bool { return take <= n && !wins[n-take] }
			wins = append(wins, slices.ContainsFunc(takes, winning))
			got, err := Sticks(t.Context(), n, takes)
			require.NoError(rt, err)
			require.Equal(rt, wins[n], got.Win)
			require.Equal(rt, wins[n], got.Move != nil && slices.Contains(takes, int(*got.Move)) && winning(int(*got.Move)))
		}
	})
}

func TestDivisorsAreLostAtOddPiles(t *testing.T) {
	t.Parallel()
	for n := 1; n <= 260; n++ {
		got, err := Divisors(t.Context(), n)
		require.NoError(t, err)
		require.Equal(t, bits.TrailingZeros(uint(n)), got.Grundy, "the times that 2 divides %d", n)
		require.Equal(t, n%2 == 0, got.Win)
		if got.Win {
			require.Zero(t, Take(n)%*got.Move)
			require.Equal(t, 1, (n-int(*got.Move))%2)
		}
	}
}

func segments(t require.TestingT, groups ...int) Verdict[Segment] {
	verdict, err := Segments(context.Background(), groups)
	require.NoError(t, err)
	return verdict
}

func TestSegmentsValues(t *testing.T) {
	t.Parallel()
	for n, want := range []int{0, 0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2} {
		require.Equal(t, want, segments(t, n).Grundy, "%d points", n)
	}
	// This is Dawson's Kayles, whose values come to repeat every 34.
	for n := 1000; n < 1034; n++ {
		require.Equal(t, segments(t, n-25*34).Grundy, segments(t, n).Grundy, "%d points", n)
	}
}

// winsSegments searches the whole game tree, with no Grundy values.
func winsSegments(groups []int, known map[string]bool) bool {
	groups = slices.DeleteFunc(slices.Sorted(slices.Values(groups)), func(n int) bool { return n < 2 })
	key := fmt.Sprint(groups)
	if win, ok := known[key]; ok {
		return win
	}
	win := false
	for i, n := range groups {
		for j := range n - 1 {
			win = win || !winsSegments(slices.Concat(groups[:i], groups[i+1:], []int{j, n - 2 - j}), known)
		}
	}
	known[key] = win
	return win
}

func TestSegmentsAgreeWithSearch(t *testing.T) {
	t.Parallel()
	known := map[string]bool{}
	wartest.Check(t, func(t *rapid.T) {
		groups := rapid.SliceOfN(rapid.IntRange(0, 12), 1, 3).Draw(t, "groups")
		got := segments(t, groups...)
		require.Equal(t, winsSegments(groups, known), got.Win)
		require.Equal(t, got.Win, got.Move != nil)
		if move := got.Move; move != nil {
			i, between := move.Group-1, move.Join[1]-move.Join[0]-1
			require.Equal(t, [2]int{between, groups[i] - 2 - between}, move.Leaves)
			require.False(t, winsSegments(slices.Concat(groups[:i], groups[i+1:], move.Leaves[:]), known))
		}
	})
}

func TestPilesStopWhenTheContextEnds(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Segments(ctx, []int{maxPoints})
	require.ErrorIs(t, err, context.Canceled)
}

func product(t *testing.T, digits string) Expectation {
	t.Helper()
	bag, err := ParseBag(digits)
	require.NoError(t, err)
	result, err := Product(bag)
	require.NoError(t, err)
	return result
}

func TestProduct(t *testing.T) {
	t.Parallel()
	all := product(t, "0-9")
	require.InDelta(t, 1056.84, all.Optimal, 0.005)
	require.InDelta(t, 2339.33, all.Random, 0.005)
	require.Equal(t, Opening{0, Tens}, all.First[0])
	require.Equal(t, Opening{9, Units}, all.First[9])

	// With four digits nothing is left to chance, so the best board is always reached.
	require.InDelta(t, 13*24, product(t, "4, 1-3").Optimal, 1e-9)
	require.Equal(t, Expectation{Optimal: 77 * 77, Random: 77 * 77, First: []Opening{{7, Tens}}}, product(t, "7,7,7,7,7"))
	// The best play keeps the ones in one number, so the other is 00.
	twoOnes := product(t, "0,0,0,1,1")
	require.Zero(t, twoOnes.Optimal)
	require.InDelta(t, 121.0/10, twoOnes.Random, 1e-9) // each pair of places holds both ones in 1 game of 10
}

func TestParseBag(t *testing.T) {
	t.Parallel()
	bag, err := ParseBag("0-2, 2,9 - 9")
	require.NoError(t, err)
	require.Equal(t, Bag{0: 1, 1: 1, 2: 2, 9: 1}, bag)
	for _, text := range []string{"", "12", "0-10", "5-2", "x", "1,,2", "-1", "٣"} {
		_, err := ParseBag(text)
		require.ErrorContains(t, err, "neither a digit nor a rising range", text)
	}
}

func TestTwoCards(t *testing.T) {
	t.Parallel()
	cycle := []Pair{{1, 2}, {1, 3}, {2, 1}, {2, 3}, {3, 1}, {3, 2}}
	for _, test := range []struct {
		products []int
		passes   int
		want     Deduction
	}{
		{[]int{12, 15, 18}, 2, Deduction{[]Pair{{2, 6}, {3, 6}}, []Pair{{2, 6}, {3, 6}}}},
		{[]int{12, 15, 18}, 3, Deduction{[]Pair{}, []Pair{}}},
		{[]int{4, 4}, 0, Deduction{[]Pair{{1, 4}, {2, 2}, {4, 1}}, []Pair{{1, 4}, {2, 2}, {4, 1}}}},
		{[]int{2, 4}, 1, Deduction{[]Pair{{1, 2}, {1, 4}, {2, 1}, {2, 2}}, []Pair{{1, 4}, {2, 1}}}},
		{[]int{2, 3, 6}, math.MaxInt, Deduction{cycle, []Pair{}}},
	} {
		got, err := TwoCards(test.products, test.passes)
		require.NoError(t, err)
		require.Equal(t, test.want, got, "%v after %d passes", test.products, test.passes)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestSenselessParameters(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	for want, err := range map[string]error{
		"n is -1, and must be from 0 to 10000000":                      errorOf(Sticks(ctx, -1, []int{1})),
		"take is 0, and must be at least 1":                            errorOf(Sticks(ctx, 5, []int{1, 0})),
		"the count of numbers to take is 0, and must be from 1 to 100": errorOf(Sticks(ctx, 5, nil)),
		"n is 0, and must be from 1 to 1000000":                        errorOf(Divisors(ctx, 0)),
		"n is 100001, and must be from 0 to 100000":                    errorOf(Segments(ctx, []int{3, maxPoints + 1})),
		"n is empty, and must give at least one group of points":       errorOf(Segments(ctx, nil)),
		"digits gives only 3 to draw, and AB × CD needs at least 4":    errorOf(Product(Bag{1, 1, 1})),
		"the count of products is 0, and must be from 1 to 1000":       errorOf(TwoCards(nil, 2)),
		"a product is 0, and must be from 1 to 1000000000":             errorOf(TwoCards([]int{0}, 2)),
		"passes is -1, and must be at least 0":                         errorOf(TwoCards([]int{6}, -1)),
	} {
		require.EqualError(t, err, want)
	}
}

func BenchmarkSegments1000(b *testing.B) {
	for b.Loop() {
		segments(b, 1000)
	}
}
