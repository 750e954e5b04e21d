package sweep

import (
	"math"

	"warpath/internal/search/sweep/beam"
	"warpath/internal/search/sweep/model"
)

const (
	// shakesPerCycle is how often a beam search is shaken while it plays as many blocks as there are pairs.
	shakesPerCycle = 16

	// lastLap is the shortest that a game's last lap is likely to be, as a share of the cards.
	lastLap = 0.35

	// squeezePrice is the cost of each pair that L wins between two close victims. It
	// outweighs all but the top cards.
	squeezePrice = beam.TopWeight / 50
)

// squeeze is the blocks from one victim's play until just after the next one's.
type squeeze struct{ from, until int32 }

// planSqueezes finds the victims that lie close together, at the start of a beam search.
// Two that end up side by side can be captured in one lap, which often saves a lap.
func (a *Attempt) planSqueezes(wanted bool) {
	if a.squeezes = a.squeezes[:0]; !wanted {
		return
	}
	var room [model.NeededVictims]int32
	victims := a.sampler.look(a, 0).VictimBlocks(room[:0])
	for i := 1; i < len(victims) && len(victims) > 2; i++ { // with fewer, there is no convoy in time
		if gap := victims[i] - victims[i-1]; gap > 0 && float64(gap) <= a.settings.Squeeze {
			a.squeezes = append(a.squeezes, squeeze{victims[i-1], victims[i] + 1})
		}
	}
}

// chooseAiming decides how a beam search from a checkpoint aims, if at all; see beam/aim.go.
// Its routes must vary, as its parameters do, and they take the place of shaking.
func (a *Attempt) chooseAiming(params *beam.Params) {
	const (
		cardsPerLane              = 12  // with fewer, the window holds every size that is worth having
		rewindShare               = 0.3 // a route needs no choice of sizes to start from
		effortSpread, driftSpread = 0.7, 0.04
	)
	if a.aiming = a.settings.Aiming; a.deal.Size() <= cardsPerLane*a.width || a.aiming.Victims < 1 {
		a.aiming.Victims = 0
		return
	}
	params.Shake, params.Rewind = 0, params.Rewind*rewindShare
	if !a.quick {
		a.aiming.Effort *= math.Exp(effortSpread * beam.Normal(a.rng))
		a.aiming.Drift += float64(driftSpread * beam.Normal(a.rng))
		a.aiming.Shunned = a.rng.Uint64() // and a second draw leaves a quarter of the bits
		a.aiming.Shunned &= a.rng.Uint64()
	}
}

// deadline is the block of a beam search from the table's position by which the game should
// be over, when the aim is a game of goal rounds.
func (a *Attempt) deadline(params *beam.Params, goal int) int32 {
	return int32(goal-a.Span(params.Haste)-a.table.Round()) / 2
}

// steer sets the passing prices for the beam search's next block, so that it does not always
// take the path that is cheapest in cards.
//
// Hurrying holds the last lap to the deadline. A hard game ends with a capture by W's
// highest card, so that card must not go under a deck that would bring it up too late.
//
// Squeezing makes L lose the rounds between two victims. Its two charges on L's size
// cancel, but for what L has gained between them.
//
// Shaking is a random price on L's size now and then. It changes which meetings are tried.
func (a *Attempt) steer(params *beam.Params, deadline int32) {
	p := &a.beam
	if left := deadline - p.Block(); float32(left) > lastLap*float32(p.Pairs()) {
		p.Hurry(a.costs.Late, left)
	} else {
		p.Hurry(0, left)
	}
	for _, s := range a.squeezes {
		switch p.Block() {
		case s.from:
			p.Charge(-squeezePrice)
		case s.until:
			p.Charge(squeezePrice)
		}
	}
	if a.aiming.Victims >= 1 {
		p.Aim(&a.aiming, &a.costs)
	}
	if params.Shake > 0 && p.Block()%(p.Pairs()/shakesPerCycle+1) == 0 {
		p.Charge(int32(params.Shake * beam.Normal(a.rng) * beam.TopWeight / float64(p.Pairs())))
	}
}
