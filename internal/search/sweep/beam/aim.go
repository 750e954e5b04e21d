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
// Each equation is a waypoint, and a route joins waypoints by straight lines; see route.go.
// The mass of the cards decides how fast L can grow or shrink, but within those limits the
// window follows a line to the pair. All this is the same at any size, in shares of p, and the
// beam search is left with the cards that are common enough to meet by luck.

// Aiming is the numbers by which a search plans its routes. A slope is the pairs that L gains in a block.
type Aiming struct {
	Victims float64 // how many of L's best cards a route may capture, up to MaxVictims; 0 for no aiming
	Plans   float64 // how often it is planned in the time of the known meetings

	Drift  float64 // by how much L's natural slope exceeds that of the known meetings
	Beyond float64 // and by how much a slope may exceed the limits that they set
	Reach  float64 // the share of the width by which a size can be off for nothing

	// Effort is the cost of a slope that is off by 1 for as many blocks as there are pairs,
	// where a capture of the second highest card is worth 1.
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
	route
	from, next int32 // the blocks in which it was planned, and will be again
}

// Aim leans the window of the next block toward the route, which it plans if that is due.
func (p *Search) Aim(by *Aiming, costs *Costs) {
	a := &p.aim
	if p.block >= a.next && p.Opening() == 0 {
		p.planRoute(by, costs)
	}
	p.lean = 0
	if size, ok := a.sizeAfter(p.block - a.from); ok {
		if off := size - float32(p.middle()); off > 0.5 {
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
		ranksPerVictim = 6    // how far down victims are looked for
		trendShare     = 0.88 // of the known meetings' slope, which a beam search takes on
	)
	a, lane, victims := &p.aim, p.Cheapest(0), int(by.Victims)
	a.findCards(&p.lanes, lane, costs.Codes[max(0, costs.highestOfL-ranksPerVictim*victims)], victims, p.width/2)
	a.measureSlopes(&p.lanes, lane)
	a.start(float32(p.middle()), pace{
		least:   a.least - float32(by.Beyond),
		natural: float32(a.usual*trendShare) + float32(by.Drift),
		most:    a.most + float32(by.Beyond),
		reach:   float32(by.Reach * float64(p.width)),
		effort:  float32(by.Effort / float64(p.pairs)),
	})
	a.offerCaptures(p.pairs, by, costs)
	a.choose()

	known := min(p.middle(), p.pairs-p.middle())
	a.from, a.next = p.block, p.block+a.review(max(int32(float64(known)/by.Plans), 2*p.width), p.width)
}

// offerCaptures gives the route a waypoint for each way in which a captor can meet a victim.
func (a *aim) offerCaptures(pairs int32, by *Aiming, costs *Costs) {
	if len(a.victims) == 0 {
		return
	}
	// The more cards lie above L's best, the likelier it is to be captured by luck.
	best := a.victims[0].code
	unit := float32(1 / (TopWeight * math.Sqrt(float64(max(1, len(costs.Codes)-1-costs.cardOf(best))))))
	for i, victim := range a.victims {
		fall := int32(float64(best-victim.code) * by.Focus / costs.topScale)
		worth := unit * float32(Code(max(0, topOfL-fall)).weight())
		shunned := by.Shunned>>(costs.cardOf(victim.code)%64)&1 != 0
		for j, captor := range a.captors {
			if captor.code < victim.code {
				break
			}
			if shunned && captor.code == topCode {
				continue
			}
			x, y, cards := victim.block, captor.block, uint64(1)<<i|1<<(MaxVictims+j)
			if x > y {
				a.offer(waypoint{first: alone, block: y, sum: y + pairs - x, worth: worth, cards: cards})
			} else {
				a.offer(waypoint{first: alone, block: x, sum: y - x, worth: worth, cards: cards})
			}
			a.offer(waypoint{first: min(x, y), block: max(x, y), sum: y + pairs - x, worth: worth, cards: cards})
		}
	}
}

// cardOf is the card that a code stands for.
func (p *Costs) cardOf(code Code) int {
	card, _ := slices.BinarySearch(p.Codes, code)
	return card
}
