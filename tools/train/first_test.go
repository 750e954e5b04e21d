package main

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/search/sweep"
)

func TestDescendFindsTheBottomOfANoisyBowl(t *testing.T) {
	start := []knob{{"sum", 0, 0.5, false}, {"factor", 1, 0.5, true}}
	end := descend(start, 20, 50, 2, func(k []knob, seed uint64) float64 {
		x, y := k[0].value+2, math.Log(k[1].value/5)
		return x*x + y*y + float64(seed%100)
	})
	require.Equal(t, "sum=-2,factor=5", changes(end))
}

func TestTheKnobsAreSettings(t *testing.T) {
	settings := sweep.Defaults()
	require.NoError(t, settings.Set(changes(firstKnobs)))
}

func TestTuningGivesTheSameNumbersEveryTime(t *testing.T) {
	require.Equal(t, tuneFirst(0.01), tuneFirst(0.01))
}
