package main

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/search/sweep"
	"warpath/internal/search/sweep/model"
	"warpath/internal/war/wartest"
)

// The net must be fitted again whenever the features change.
func TestTheValueNetFitsItsFeatures(t *testing.T) {
	t.Parallel()
	var examples []example
	for seed := range uint64(4) {
		deal := wartest.Deal(1000, seed).Hardened(8, rand.New(rand.NewPCG(seed, 0)))
		examples = append(examples, newPlayer(sweep.Defaults(), deal.Size()).examples(t.Context(), deal, seed, 3, 12)...)
	}
	value := model.Fitted().Value
	for _, example := range examples {
		require.Len(t, example.Inputs, len(value.Inputs))
	}
	const quantile = 0.15
	slices.SortFunc(examples, func(a, b example) int { return cmp.Compare(a.Output, b.Output) })
	constant := model.Net{Offset: examples[int(quantile*float64(len(examples)))].Output}
	require.Less(t, loss(value, examples, quantile), loss(&constant, examples, quantile)/2)
}
