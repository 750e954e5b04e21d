package main

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/search/sweep/beam"
	"warpath/internal/search/sweep/model"
)

func TestAStepLeadsToTheOffsetsThatPaid(t *testing.T) {
	var now, best model.Policy
	now[0][3], best[0][3], best[2][5] = 1, -0.5, 2

	rng := rand.New(rand.NewPCG(1, 0))
	var trials []trial
	for range 50_000 {
		paid := trial{Reward: 1}
		for i := range paid.Features {
			paid.Features[i] = float32(rng.NormFloat64())
		}
		paid.Offsets = best.Offsets(&paid.Features)
		trials = append(trials, paid, trial{Features: paid.Features, Offsets: beam.Offsets{9}})
	}
	for feature, step := range bestStep(&now, trials) {
		for param, change := range step {
			require.InDelta(t, best[feature][param], now[feature][param]+change, 0.02, "feature %d, param %d", feature, param)
		}
	}
}
