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

// UsualCards is the size of deal for which the parameters were chosen.
const UsualCards = 1000

// slopeEnds is, for each of the slopes, the last place below L's highest card that it covers.
func slopeEnds(cards int) [6]int { return [...]int{3, 8, 20, cards / 20, cards / 8, cards} }

// scales returns what multiplies the steps between codes on a large deal, so that its mass of
// cards weighs much as it does on a deal of UsualCards.
//
// Each card needs a code of its own, which would make the weights of many thousands fall
// too fast. So all steps are stretched, and the curve of the weights undoes that. And the top
// twentieth of the cards spans more octaves of rank, so its steps are made smaller to match.
func scales(cards int) (stretch, top float64) {
	const crowded = 4400 // the rank from which the steps would be less than one code
	if cards <= UsualCards {
		return 1, 1
	}
	stretch, logs := min(max(1, float64(cards)/crowded), 2), Log2Codes()
	return stretch, stretch * float64(logs[UsualCards/20]/logs[cards/20])
}

// Costs are a set of parameters worked out for one position.
type Costs struct {
	Codes []Code // by card
	Late  int32  // the price for Search.Hurry
	lap   int32
	inW   []bool // by card
	weights

	highestOfL int     // the card
	topScale   float64 // by which the steps between the top cards' codes were multiplied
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
	stretch, topScale := scales(n)
	scale := [...]float64{topScale, topScale, topScale, topScale, stretch, stretch} // for each of the slopes
	p.highestOfL, p.topScale = card, topScale
	var before, fall float32
	for place := 0; card >= 0; place, card = place+1, card-1 {
		for place > ends[slope] {
			slope++
		}
		plain := float32(byRank*(logs[n-card]-logs[topRank+1])) + float32(byCaptors*(logs[captors]-logs[topRank]))
		step := float32((plain - before) * float32(params.slopes[slope]*scale[slope]))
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
	p.weights = params.weights(p.Codes[:n-topRank], stretch)
	perPair := float64(Code(top).weight()) / float64(n/2)
	p.lap, p.Late = int32(params.lap*perPair), int32(params.late*perPair)
}

// weights returns the weights for the codes of the cards up to L's highest.
func (t *Params) weights(codes []Code, stretch float64) weights {
	down := func(share float64) Code { return codes[int((1-share)*float64(len(codes)-1))] }
	top, quarter, pivot := down(0), down(0.25), down(t.pivot)
	middle := plainCurve.tilted(top, plainCurve.slope-int32(float64(plainCurve.slope)/stretch))
	quarterWeight := float64(middle.at(quarter))

	// The limits keep every weight near TopWeight at most, so that no sum can overflow.
	within := func(x float64, limit int32) int32 { return int32(min(max(-float64(limit), x), float64(limit))) }
	const codesPerE = CodesPerBit / math.Ln2
	tilt := within(t.aversion/2*codesPerE*float64(plainCurve.slope)/max(float64(top-quarter), 2*CodesPerBit), middle.slope)
	bend := within(t.bend*quarterWeight, TopWeight/8)
	return weights{
		curves: [...]curve{DeckW: middle.tilted(top, tilt), DeckL: middle.tilted(top, -tilt)},
		base:   within(t.base*quarterWeight, TopWeight/4),
		pivot:  int32(pivot),
		bend:   bend << bendShift / max(1, int32(pivot-codes[0])),
	}
}
