package beam

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"warpath/internal/war"
)

// unevenSteps is how many of the steps below the weight of L's highest card are random.
const unevenSteps = 11

// slopeEnds is, for each of the slopes, the last place below L's highest card that it covers.
func slopeEnds(cards int) [6]int { return [...]int{3, 8, 20, cards / 20, cards / 8, cards} }

// Costs are a set of parameters worked out for one position.
type Costs struct {
	Codes []Code // by card
	Late  int32  // the price for Search.Hurry
	lap   int32
	inW   []bool // by card
	weights
}

// Log2Codes holds CodesPerBit × log2(i).
var Log2Codes = sync.OnceValue(func() []float32 {
	logs := make([]float32, war.MaxCards+2)
	for i := range logs {
		logs[i] = float32(CodesPerBit * math.Log2(float64(i)))
	}
	return logs
})

// Set works out the costs for the position on a table.
func (p *Costs) Set(t *Table, params *Params, rng *rand.Rand) {
	n := t.dealt[DeckW] + t.dealt[DeckL]
	p.Codes, p.inW = slices.Grow(p.Codes[:0], n)[:n], slices.Grow(p.inW[:0], n)[:n]
	clear(p.inW)
	for _, card := range t.cards[DeckW][t.Round():] {
		p.inW[card] = true
	}

	// The cards above all of L's never lose, so they need an order and no weights.
	logs, card := Log2Codes(), n-1
	for p.inW[card] {
		card--
	}
	topRank := n - 1 - card
	top := min(topOfL, int(topCode)-topRank)
	for rank := range topRank {
		p.Codes[n-1-rank] = topCode - Code(rank)
	}

	byCaptors := float32(min(params.scarcity, params.steepness))
	byRank := float32(params.steepness) - byCaptors
	next, captors, ends, slope := top, topRank, slopeEnds(n), 0
	var before, fall float32
	for place := 0; card >= 0; place, card = place+1, card-1 {
		for place > ends[slope] {
			slope++
		}
		plain := float32(byRank*(logs[n-card]-logs[topRank+1])) + float32(byCaptors*(logs[captors]-logs[topRank]))
		step := float32((plain - before) * float32(params.slopes[slope]))
		if place > n*2/5 {
			step = float32(step * float32(params.tail))
		}
		if place <= unevenSteps { // times a number whose mean is 1
			step = float32(step * float32(math.Exp(float64(params.Gaps*Normal(rng))-float64(params.Gaps*params.Gaps/2))))
		}
		before, fall = plain, min(fall+step, topOfL)
		next = max(card, min(next, top-int(fall))) // every card needs a code of its own
		p.Codes[card] = Code(next)
		next--
		if p.inW[card] {
			captors++
		}
	}
	p.weights = params.weights(p.Codes[:n-topRank])
	perPair := float64(Code(top).weight()) / float64(n/2)
	p.lap, p.Late = int32(params.lap*perPair), int32(params.late*perPair)
}

// weights returns the weights for the codes of the cards up to L's highest.
func (t *Params) weights(codes []Code) weights {
	down := func(share float64) Code { return codes[int((1-share)*float64(len(codes)-1))] }
	top, quarter, pivot := down(0), down(0.25), down(t.pivot)

	// The limits keep every weight near TopWeight at most, so that no sum can overflow.
	within := func(x float64, limit int32) int32 { return int32(min(max(-float64(limit), x), float64(limit))) }
	const codesPerE = CodesPerBit / math.Ln2
	tilt := within(t.aversion/2*codesPerE*float64(plainCurve.slope)/max(float64(top-quarter), 2*CodesPerBit), plainCurve.slope)
	bend := within(t.bend*float64(quarter.weight()), TopWeight/8)
	return weights{
		curves: [...]curve{DeckW: plainCurve.tilted(top, tilt), DeckL: plainCurve.tilted(top, -tilt)},
		base:   within(t.base*float64(quarter.weight()), TopWeight/4),
		pivot:  int32(pivot),
		bend:   bend << bendShift / max(1, int32(pivot-codes[0])),
	}
}
