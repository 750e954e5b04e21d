package analysis

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// A single deal is the hardest case for extrapolation, since no other deal
// evens out its gains.
func TestExtrapolationAgreesWithPlainIteration(t *testing.T) {
	t.Parallel()
	g, err := newGraph(t.Context(), 7, unwatched)
	require.NoError(t, err)
	want := make([]float64, g.end()+1)
	for range 300 {
		for s, next := range g.next {
			want[s] = 1 + (want[next[0]]+want[next[1]])/2
		}
	}
	for s := state(0); s < g.end(); s += 307 {
		got, err := g.randomMean(t.Context(), []state{s}, unwatched)
		require.NoError(t, err)
		require.InDelta(t, want[s], got, 1e-7, "state %d", s)
	}
}
