package beam

import (
	"math"
	"slices"
)

// A capture of a top card needs one exact size of L, and on a large deal the window seldom
// holds that size by luck. So a search that is narrow for its deal aims. Now and then it plans
// a route for L's size from the places of the top cards alone, and it keeps its window on that.
//
// Say that L has s(t) of the p pairs in block t, a victim is played in block x, and a captor
// above it in block y. A pair goes under as many pairs as its deck holds, so they meet if:
//
//	the captor goes under, to face the victim   s(y) = y + p − x
//	the victim goes under, to face the captor   s(x) = y − x
//	both go under                               s(x) + s(y) = y + p − x
//
// Each equation is a waypoint, and a route joins waypoints by lines that L's size can follow; see
// route.go and envelope.go. All this is the same at any size, in shares of p, and the beam
// search is left with the cards that are common enough to meet by luck.

// MaxVictims is the most victims that a route may be asked to follow.
const MaxVictims = 256

// Aiming is the numbers by which a search plans its routes.
type Aiming struct {
	Victims float64 // how many of L's best cards a route may capture; 0 for no aiming
	Plans   float64 // how often it is planned in the time of the known meetings

	Drift float64 // the pairs that L should gain in a block, beyond what comes naturally
	Reach float64 // the share of the width by which a size can be off for nothing

	// Effort is the cost of being a pair a block off the natural slope for as many blocks
	// as there are pairs, where a capture of the second highest card is worth 1.
	Effort float64

	// Focus is the power of a victim's weight that its capture is worth.
	Focus float64

	// Shunned has a bit set for each victim that W's best captor leaves alone, by its
	// card modulo 64. It makes the routes from one position differ.
	Shunned uint64
}

// aim is the route that a search follows.
type aim struct {
	survey
	envelope
	route
	from, next int32 // the blocks in which it was planned, and will be again
}

// Aim leans the window of the next block toward the route, which it plans if that is due.
func (p *Search) Aim(by *Aiming, costs *Costs) {
	a := &p.aim
	if p.block >= a.next && p.Opening() == 0 {
		p.planRoute(by, costs)
	}
	if p.lean = 0; len(a.ahead) == 0 {
		return
	}
	next := a.at(p.block + 1 - a.from)
	if height, ok := a.heightAt(next); ok {
		if off := next.floor + height - float32(p.middle()); off > 0.5 {
			p.lean = maxCost
		} else if off < -0.5 {
			p.lean = -maxCost
		}
	}
}

// middle is the size of L in the middle of the window.
func (p *Search) middle() int32 { return p.lowest + p.count/2 }

// planRoute plans from the cards of the cheapest state.
func (p *Search) planRoute(by *Aiming, costs *Costs) {
	const (
		ranksPerVictim = 6  // how far down victims are looked for
		leastBlocks    = 64 // between two plans, as a rule
	)
	a, lane, victims := &p.aim, p.Cheapest(0), int(by.Victims)
	a.findCards(&p.lanes, lane, costs.Codes[max(0, costs.highestOfL-ranksPerVictim*victims)], victims, p.width/2)
	a.measure(&p.lanes, lane)
	a.start(float32(p.middle()), pace{
		natural: a.natural(float32(by.Drift)),
		reach:   float32(by.Reach * float64(p.width)),
		effort:  float32(by.Effort / float64(p.pairs)),
	})
	a.offerCaptures(p.pairs, by, costs)
	a.choose()
	a.from, a.next = p.block, p.block+a.review(max(int32(float64(a.blocks())/by.Plans), leastBlocks), p.width)
}

// offerCaptures gives the route a waypoint for each way in which a captor can meet a victim.
func (a *aim) offerCaptures(pairs int32, by *Aiming, costs *Costs) {
	const farVictims = 8 // the nth victim is followed for this many nths of the pairs, since lesser captures are common
	if len(a.victims) == 0 {
		return
	}
	// The more cards lie above L's best, the likelier it is to be captured by luck.
	best := a.victims[0].code
	unit := float32(1 / (TopWeight * math.Sqrt(float64(max(1, len(costs.Codes)-1-costs.cardOf(best))))))
	for i, victim := range a.victims {
		fall := int32(float64(best-victim.code) * by.Focus / costs.topScale)
		worth := unit * float32(Code(max(0, topOfL-fall)).weight())
		offer := func(first moment, block, sizes int32) {
			if block <= farVictims*pairs/int32(i+1) {
				last := a.at(block)
				a.offer(waypoint{moment: last, first: first, sum: float32(sizes) - last.floor - first.floor, worth: worth})
			}
		}
		shunned := by.Shunned>>(costs.cardOf(victim.code)%64)&1 != 0
		for _, captor := range a.captors {
			if captor.code < victim.code {
				break
			}
			if shunned && captor.code == topCode {
				continue
			}
			x, y := victim.block, captor.block
			if x > y {
				offer(moment{block: alone}, y, y+pairs-x)
			} else {
				offer(moment{block: alone}, x, y-x)
			}
			offer(a.at(min(x, y)), max(x, y), y+pairs-x)
		}
	}
}

// cardOf is the card that a code stands for.
func (p *Costs) cardOf(code Code) int {
	card, _ := slices.BinarySearch(p.Codes, code)
	return card
}
