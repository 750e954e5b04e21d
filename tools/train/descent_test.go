package main

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/search/sweep/model"
)

func TestFitFindsAQuantileOfACurve(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	examples := make([]example, 4000)
	for i := range examples {
		x := 2*rng.Float32() - 1
		examples[i] = example{Inputs: []float32{x}, Output: x*x + rng.Float32()}
	}
	net := fitNet(examples, 0.2, 40, rng)
	for _, x := range []float32{-0.9, 0, 0.5} {
		require.InDelta(t, x*x+0.2, net.Predict([]float32{x}), 0.06)
	}
	require.Less(t, loss(net, examples, 0.2), loss(new(model.Net), examples, 0.2))
}
