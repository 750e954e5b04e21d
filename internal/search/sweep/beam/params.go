package beam

import (
	"math"
	"math/rand/v2"
)

// Params are the heuristic parameters: all that sets one beam search apart from
// another that starts at the same place.
type Params struct {
	// A card's weight falls as (rank+1)^−steepness, and rises as the share of the
	// cards above it that W lacks, to the power scarcity. Each of slopes multiplies
	// that fall over a range of cards; see slopeEnds. tail multiplies it again for the
	// lowest three fifths.
	steepness, scarcity float64
	slopes              [6]float64
	tail                float64

	// Gaps is the spread of the random steps between the weights of L's best
	// cards. It varies which captures a beam search holds out for.
	Gaps float64

	// base is added to each weight, as a share of the weight of the card a quarter
	// of the way down. It is the cost of L's size as such. Where it is negative a
	// beam search lets L grow, which shortens W's laps.
	base float64

	// bend is added to the lowest card's weight, in the unit of base. Higher cards get
	// less of it, and none from the pivot up, which lies that share of the way down.
	// The lowest cards lose their next round in any deck, so bend prices L's size a lap later.
	bend, pivot float64

	// The card a quarter of the way down weighs e^aversion times as much when W loses
	// it as when L does. The difference is a price on the losing card of every round,
	// which favours pairs of a high card and a low one.
	aversion float64

	// lap is the cost of making W's highest card wait for all the cards, as a
	// multiple of the weight of L's highest. late is a further cost for the part
	// of the wait that comes after the game should be over, which is sooner than
	// the goal by Haste, as a share of the cards.
	lap, late, Haste float64

	// Shake is the spread of random prices on L's size, in the unit of lap.
	Shake float64

	// Rewind is how far before its checkpoint a beam search starts, as a share of the cards,
	// so that it has several sizes to choose from by the time that it gets there.
	Rewind float64
}

// FirstParams are the parameters of a first beam search, which has one try at the whole
// game. The sweep's model overrides those that are tuned, here and in FirstAiming.
var FirstParams = Params{
	steepness: 1.1, scarcity: 0.65, slopes: [...]float64{1, 1, 1.2, 1, 1.8, 1}, tail: 1,
	base: 0.38, bend: -0.12, pivot: 0.5, aversion: 1.4, lap: 0.077,
}

// FirstAiming is how that search aims.
var FirstAiming = Aiming{Victims: 5, Plans: 1.4, Reach: 0.6, Effort: 20, Focus: 1.2}

// MiddleAiming is the aiming from which that of later beam searches strays.
var MiddleAiming = Aiming{Victims: 30, Plans: 3, Drift: -0.065, Reach: 0.42, Effort: 10, Focus: 1.04}

// MiddleParams are the parameters from which those of later beam searches stray.
var MiddleParams = Params{
	steepness: 1.5, scarcity: 0.8, slopes: [...]float64{1, 1, 0.8, 1, 1, 1}, tail: 1, Gaps: 1.4,
	base: 0.1, pivot: 0.5, lap: 0.2, late: 3, Haste: 0.04, Shake: 0.45, Rewind: 0.1,
}

// Param is one number of a set of parameters, and how it strays: by adding so many
// spreads, or if it is a factor by multiplying with e to that power.
type Param struct {
	Name        string
	Value       *float64
	Least, Most float64

	spread float64
	factor bool
}

// ParamCount is how many numbers a set of parameters has.
const ParamCount = 19

// List lists the parameters. Within their ranges no cost can overflow.
func (t *Params) List() [ParamCount]Param {
	sum := func(name string, value *float64, least, most, spread float64) Param {
		return Param{name, value, least, most, spread, false}
	}
	factor := func(name string, value *float64, most, spread float64) Param {
		return Param{name, value, 0, most, spread, true}
	}
	return [...]Param{
		sum("steepness", &t.steepness, 0.1, 3, 0.25),
		sum("scarcity", &t.scarcity, 0, 3, 0.35),
		factor("slope1", &t.slopes[0], 8, 0.38),
		factor("slope2", &t.slopes[1], 8, 0.38),
		factor("slope3", &t.slopes[2], 8, 0.38),
		factor("slope4", &t.slopes[3], 8, 0.38),
		factor("slope5", &t.slopes[4], 8, 0.38),
		factor("slope6", &t.slopes[5], 8, 0.38),
		factor("gaps", &t.Gaps, 3, 0.3),
		sum("base", &t.base, -8, 8, 0.5),
		factor("lap", &t.lap, 16, 1.6),
		factor("late", &t.late, 24, 1.6),
		factor("haste", &t.Haste, 0.5, 1),
		factor("shake", &t.Shake, 8, 0.75),
		factor("rewind", &t.Rewind, 1, 0.75),
		factor("tail", &t.tail, 8, 0.8),
		sum("bend", &t.bend, -16, 16, 0.8),
		sum("pivot", &t.pivot, 0, 0.98, 0.16),
		sum("aversion", &t.aversion, -4, 4, 0.7),
	}
}

// Offsets are how far each parameter strays from the middle, in units of its spread.
type Offsets [ParamCount]float32

// Normal returns a nearly normal number with mean 0 and variance 1, from the sum of four
// uniform ones. rand's NormFloat64 now and then draws differently on another processor.
func Normal(rng *rand.Rand) float64 {
	const most, deviation = math.MaxUint16, 37837.2 // of one of the four, and of their sum
	bits := rng.Uint64()
	return (float64(bits&most+bits>>16&most+bits>>32&most+bits>>48) - 2*most) / deviation
}

// Jittered returns random offsets near these.
func (m Offsets) Jittered(jitter float64, rng *rand.Rand) Offsets {
	for i := range m {
		m[i] += float32(jitter * Normal(rng))
	}
	return m
}

// Moved returns the parameters that lie at some offsets from these.
func (t Params) Moved(offsets Offsets) Params {
	for i, param := range t.List() {
		stray := float64(param.spread * float64(offsets[i]))
		value := *param.Value + stray
		if param.factor {
			value = *param.Value * math.Exp(stray)
		}
		*param.Value = min(max(param.Least, value), param.Most)
	}
	return t
}
