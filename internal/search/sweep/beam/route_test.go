package beam

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

// even is a moment of an envelope whose edges rise and fall by half a pair in each block.
func even(block int32) moment { return moment{block, float32(-block) / 2, float32(block)} }

// capture is a waypoint for which L's sizes in one or two blocks must have some sum.
func capture(sizes, worth float32, blocks ...int32) waypoint {
	w := waypoint{moment: even(blocks[len(blocks)-1]), first: moment{block: alone}, worth: worth}
	if len(blocks) == 2 {
		w.first = even(blocks[0])
	}
	w.sum = sizes - w.floor - w.first.floor
	return w
}

// routeThrough returns the sizes before each block of the route from size 1000 through some waypoints.
func routeThrough(points ...waypoint) (sizes []float32) {
	var r route
	r.start(1000, pace{natural: 0.5, effort: 0.01})
	for _, w := range points {
		r.offer(w)
	}
	r.choose()
	for m := even(0); ; m = even(m.block + 1) {
		height, ok := r.heightAt(m)
		if !ok {
			return sizes
		}
		sizes = append(sizes, m.floor+height)
	}
}

func TestARouteTakesTheCapturesThatAreWorthTheirEffort(t *testing.T) {
	sizes := routeThrough(
		capture(1020, 1, 100),
		capture(980, 0.9, 110),    // too far from the first
		capture(1100, 50, 120),    // too steep
		capture(2000, 1, 50, 200), // both go under
		capture(1030, 0.1, 300),   // not worth it
	)
	require.Len(t, sizes, 201)
	require.InDelta(t, 1020, sizes[100], 0.01)
	require.InDelta(t, (sizes[100]+sizes[200])/2, sizes[150], 0.01, "a straight line")
	require.InDelta(t, 2000, sizes[50]+sizes[200], 0.01)
}

func TestARoutePrefersACaptureThatIsWellInReach(t *testing.T) {
	require.InDelta(t, 1005, routeThrough(capture(1010, 9, 20), capture(1005, 8, 20))[20], 0.01)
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
