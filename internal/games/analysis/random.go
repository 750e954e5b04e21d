package analysis

import (
	"context"
	"math"
)

// tolerance is the change in rounds below which an estimate counts as steady.
const tolerance = 1e-9

// randomMean returns the expected rounds under coin tosses, as a mean over some
// states. Every state of the graph must be able to end.
//
// The expectations solve E = 1 + the mean of the two successors' E. Passes that
// start from zero rise to that solution, but slowly: with ten cards each closes
// only a tenth of the gap. That steady rate is also the remedy. Once the gains
// shrink by a constant ratio r, those still to come add up to the last one times
// r/(1−r), so the limit is known long before it is reached (Aitken's method).
// The estimate is accepted when it has been steady for as many passes as there
// are cards.
func (g *graph) randomMean(ctx context.Context, states []state, progress func(float64)) (float64, error) {
	// The equation is linear, so a pass's gains follow from the last pass's alone,
	// and only the first pass adds the 1.
	gains := make([]float64, g.end()+1)
	round := 1.0
	var sum, lastGain, lastEstimate, done float64
	for steady := 0; steady < g.cards; {
		err := g.pass(ctx, func(from, to state) {
			for s := from; s < to; s++ {
				gains[s] = round + (gains[g.next[s][0]]+gains[g.next[s][1]])/2
			}
		})
		if err != nil {
			return 0, err
		}
		round = 0

		gain := 0.0
		for _, s := range states {
			gain += gains[s]
		}
		gain /= float64(len(states))
		sum += gain
		estimate := sum
		if gain < lastGain {
			estimate += gain * gain / (lastGain - gain)
		}

		change := math.Abs(estimate - lastEstimate)
		if steady++; change > tolerance {
			steady = 0
		}
		lastGain, lastEstimate = gain, estimate

		// Each pass settles about as many more digits, so digits measure progress.
		digits := math.Log(max(change, tolerance)) / math.Log(tolerance)
		done = max(done, 0.7*digits+0.3*float64(steady)/float64(g.cards))
		progress(done)
	}
	return lastEstimate, nil
}
