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

// flattening multiplies the steps between the codes of the top twentieth of the cards. On a large
// deal those span more octaves of rank, yet its mass should weigh as it does among UsualCards.
func flattening(cards int) float64 {
	logs := Log2Codes()
	return float64(logs[UsualCards/20] / logs[max(cards, UsualCards)/20])
}

// stretching multiplies all steps between codes, and the curve of the weights undoes that.
//
// Each card needs a code of its own, which unstretched would make the weights of many thousands
// fall too fast. But the codes must not run out before the card a quarter of the way down, since
// its weight sets the price of L's size. Its code would fall so far unstretched, and has so much room.
func stretching(cards int, fall float32, room int) float64 {
	const crowded, most = 4400, 4 // the rank from which the steps would be less than one code
	return max(1, min(float64(cards)/crowded, most, float64(room)/float64(max(1, fall))))
}

// Costs are a set of parameters worked out for one position.
type Costs struct {
	Codes []Code // by card
	Late  int32  // the price for Search.Hurry
	lap   int32
	inW   []bool    // by card
	falls []float32 // by card: how many codes it should lie below L's highest, unstretched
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
	card := n - 1
	for p.inW[card] {
		card--
	}
	topRank := n - 1 - card
	top := min(topOfL, int(topCode)-topRank)
	for rank := range topRank {
		p.Codes[n-1-rank] = topCode - Code(rank)
	}

	p.highestOfL, p.topScale = card, flattening(n)
	p.setFalls(params, rng)
	quarter := card * 3 / 4
	stretch := stretching(n, p.falls[quarter], top-quarter)
	p.topScale *= stretch
	next := top
	for card, fall := range slices.Backward(p.falls) {
		next = max(card, min(next, top-int(fall*float32(stretch)))) // every card needs a code of its own
		p.Codes[card] = Code(next)
		next--
	}
	p.weights = params.weights(p.Codes[:n-topRank], stretch)
	perPair := float64(Code(top).weight()) / float64(n/2)
	p.lap, p.Late = int32(params.lap*perPair), int32(params.late*perPair)
}

// setFalls works out the falls of the cards up to L's highest.
func (p *Costs) setFalls(params *Params, rng *rand.Rand) {
	n, logs := len(p.Codes), Log2Codes()
	topRank := n - 1 - p.highestOfL
	p.falls = slices.Grow(p.falls[:0], n)[:p.highestOfL+1]
	byCaptors := float32(min(params.scarcity, params.steepness))
	byRank := float32(params.steepness) - byCaptors
	captors, ends, slope := topRank, slopeEnds(n), 0
	scale := [...]float64{p.topScale, p.topScale, p.topScale, p.topScale, 1, 1} // for each of the slopes
	var before, fall float32
	for place, card := 0, p.highestOfL; card >= 0; place, card = place+1, card-1 {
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
		p.falls[card] = fall
		captors += int(oneIf(p.inW[card]))
	}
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
