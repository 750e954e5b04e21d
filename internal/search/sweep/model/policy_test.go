package model

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOnlyALargeDealsLongGameLooksShorterToThePolicy(t *testing.T) {
	phase := func(cards int, played, length float32) []float32 {
		n := float32(cards)
		features := Situation{}.Features(int(played*n), length*n, cards, int(length*n))
		return features[:len(phases)]
	}
	require.InDeltaSlice(t, phase(1000, 1, 3), phase(20_000, 1, 3), 1e-4, "a short game")
	require.InDeltaSlice(t, phase(1000, 3.5, 4.5), phase(20_000, 3.5, 4.5), 1e-4, "the end of a long one")
	require.InDeltaSlice(t, phase(1000, 1, 3.2), phase(20_000, 1, 3.6), 1e-4)
	require.NotEqual(t, phase(1000, 1, 3.2), phase(1000, 1, 3.6))
}

func TestBlendSharesOneBetweenTheNearestPoints(t *testing.T) {
	for x, want := range map[float32][]float32{
		0: {1, 0, 0}, 1.25: {0.75, 0.25, 0}, 3: {0, 0.5, 0.5}, 9: {0, 0, 1},
	} {
		require.Equal(t, want, blend([]float32{1, 2, 4}, x), "at %g", x)
	}
}
