package beam

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

// routeThrough returns the sizes before each block of the route from size 1000 through some waypoints.
func routeThrough(points ...waypoint) (sizes []float32) {
	var r route
	r.start(1000, pace{least: -0.5, most: 0.5, effort: 0.01})
	for _, w := range points {
		r.offer(w)
	}
	r.choose()
	for size, ok := float32(1000), true; ok; size, ok = r.sizeAfter(int32(len(sizes) - 1)) {
		sizes = append(sizes, size)
	}
	return sizes
}

func TestARouteTakesTheCapturesThatAreWorthTheirEffort(t *testing.T) {
	sizes := routeThrough(
		waypoint{first: alone, block: 100, sum: 1020, worth: 1, cards: 1},
		waypoint{first: alone, block: 110, sum: 980, worth: 0.9, cards: 2},   // too far from the first
		waypoint{first: alone, block: 120, sum: 1100, worth: 50, cards: 4},   // too steep
		waypoint{first: alone, block: 150, sum: 1030, worth: 0.9, cards: 1},  // the same victim again
		waypoint{first: 50, block: 200, sum: 2000, worth: 1, cards: 8},       // both go under
		waypoint{first: alone, block: 300, sum: 1030, worth: 0.1, cards: 16}, // not worth it
	)
	require.Len(t, sizes, 201)
	require.InDelta(t, 1020, sizes[100], 0.01)
	require.InDelta(t, (sizes[100]+sizes[200])/2, sizes[150], 0.01, "a straight line")
	require.InDelta(t, 2000, sizes[50]+sizes[200], 0.01)
}

// Of the top cards of so large a deal, a narrow window meets next to none by luck.
func TestAimingCapturesTopCardsOfALargeDeal(t *testing.T) {
	t.Parallel()
	const cards, top = 20_000, 60
	captured := func(aims bool) (count int) {
		var game Table
		var costs Costs
		held := func() (count int) {
			for _, card := range game.cards[DeckL][game.Round():] {
				count += int(oneIf(card >= cards-top))
			}
			return count
		}
		for seed := range uint64(3) {
			game.Reset(wartest.Deal(cards, seed).Canonical())
			count += held()
			costs.Set(&game, new(FirstParams), rand.New(rand.NewPCG(seed, 0)))
			p := Search{kernels: runnable[len(runnable)-1]}
			p.Start(&game, &costs, 16, war.MaxRounds)
			for range cards * 9 / 10 {
				if aims {
					p.Aim(&MiddleAiming, &costs)
				}
				p.Advance()
			}
			game.Follow(p.Plan(p.Cheapest(0)))
			count -= held()
		}
		return count
	}
	require.Greater(t, captured(true), 2*captured(false))
}
