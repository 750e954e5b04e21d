package beam

import (
	"cmp"
	"math"
	"slices"
)

// A route is the best chain of waypoints: the most worth in captures, less the effort of
// holding L to slopes other than its natural one.
//
//	size of L
//	  │          ·        ●───●        ·  waypoint
//	  │   ·   ●╲     ·   ╱     ·       ●  on the route
//	  │     ╱    ╲──●───╱   ·
//	  ●───╱   ·          ·
//	  └──────────────────────────── block
//
// The Viterbi algorithm finds it. The waypoints are taken in order of time, and each keeps
// the cheapest chain that ends in it. Blocks are counted from when the route is planned.

const (
	// MaxVictims is the most victims, and the most captors, that a route tells apart.
	MaxVictims = 32

	// leaders is how many of the cheapest chains each waypoint may extend.
	leaders = 24

	alone       = -1
	unreachable = math.MaxFloat32
)

// waypoint is a capture that takes place if L's sizes in two blocks have some sum.
type waypoint struct {
	first, block int32 // first is alone if only the later block counts
	sum          int32
	worth        float32
	cards        uint64 // a bit for its victim, and one for its captor

	// The cheapest chain that ends here.
	size, cost float32
	before     int32  // its waypoint before this one
	used       uint64 // its cards
}

// pace is what slopes L can take, and at what cost.
type pace struct {
	least, natural, most float32
	reach                float32 // the pairs by which a size can be off for nothing
	effort               float32 // the cost of a block at a slope that is off by 1
}

// cost is that of gaining some pairs in some blocks, give or take the free ones.
func (p *pace) cost(rise, blocks, free float32) float32 {
	if rise+free < p.least*blocks || rise-free > p.most*blocks {
		return unreachable
	}
	off := rise - float32(p.natural*blocks)
	off = max(0, max(off, -off)-free)
	return p.effort * off * off / blocks
}

type route struct {
	pace    pace
	points  []waypoint // the first is the start
	leaders []int32    // the cheapest first
	ahead   []int32    // the chosen points that are still to come, the last first
}

func (r *route) start(size float32, pace pace) {
	r.pace, r.points = pace, append(r.points[:0], waypoint{size: size})
}

// offer adds a waypoint, if a straight line from the start can reach it.
func (r *route) offer(w waypoint) {
	if w.block == 0 {
		return
	}
	start := &r.points[0]
	if r.pace.cost(r.sizeFor(start, &w)-start.size, float32(w.block), r.pace.reach) != unreachable {
		r.points = append(r.points, w)
	}
}

// sizeFor is the size that makes b's capture, at the end of a straight line from a.
func (r *route) sizeFor(a, b *waypoint) float32 {
	switch {
	case b.first == alone:
		return float32(b.sum)
	case b.first >= a.block:
		along := float32(b.first-a.block) / float32(b.block-a.block)
		return (float32(b.sum) - float32(a.size*(1-along))) / (1 + along)
	}
	for r.points[a.before].block > b.first {
		a = &r.points[a.before]
	}
	return float32(b.sum) - r.sizeBefore(a, b.first)
}

// sizeBefore is the size in a block on the line that leads to a waypoint.
func (r *route) sizeBefore(b *waypoint, block int32) float32 {
	a := &r.points[b.before]
	return a.size + (b.size-a.size)*float32(block-a.block)/float32(b.block-a.block)
}

// choose finds the best chain of the waypoints on offer, which may be empty.
func (r *route) choose() {
	slices.SortStableFunc(r.points, func(a, b waypoint) int { return cmp.Compare(a.block, b.block) })
	r.leaders = r.leaders[:0]
	for i := 1; i < len(r.points); i++ {
		b := &r.points[i]
		b.cost = unreachable
		r.extend(0, b)
		for _, leader := range r.leaders {
			if r.points[leader].cost-b.worth >= b.cost {
				break
			}
			r.extend(leader, b)
		}
		if b.cost != unreachable {
			place, _ := slices.BinarySearchFunc(r.leaders, b.cost, func(j int32, cost float32) int { return cmp.Compare(r.points[j].cost, cost) })
			r.leaders = slices.Insert(r.leaders, place, int32(i))
			r.leaders = r.leaders[:min(len(r.leaders), leaders)]
		}
	}
	r.ahead = r.ahead[:0]
	if len(r.leaders) > 0 && r.points[r.leaders[0]].cost < 0 {
		for i := r.leaders[0]; i > 0; i = r.points[i].before {
			r.ahead = append(r.ahead, i)
		}
	}
}

// extend makes b the end of another waypoint's chain, if that is the cheapest so far.
func (r *route) extend(from int32, b *waypoint) {
	a := &r.points[from]
	if a.used&b.cards != 0 || a.block == b.block {
		return
	}
	size, blocks, free := r.sizeFor(a, b), float32(b.block-a.block), r.pace.reach
	if from > 0 { // a capture leaves one state, from which the window fills slowly
		free = min(free, float32(blocks/4))
	}
	if cost := r.pace.cost(size-a.size, blocks, free); cost != unreachable && size >= 1 && a.cost+cost-b.worth < b.cost {
		b.size, b.cost, b.before, b.used = size, a.cost+cost-b.worth, from, a.used|b.cards
	}
}

// sizeAfter is the size that the route has after a block, unless it has ended. Blocks must come in order.
func (r *route) sizeAfter(block int32) (size float32, ok bool) {
	for ; len(r.ahead) > 0; r.ahead = r.ahead[:len(r.ahead)-1] {
		if b := &r.points[r.ahead[len(r.ahead)-1]]; b.block > block {
			return r.sizeBefore(b, block+1), true
		}
	}
	return 0, false
}

// review returns the block in which to plan again, which is usually the one given. The first
// card of two lands anywhere in a window of some width, so that must be seen before the second
// goes under. And no plan is made just before a capture, while it shows in no state.
func (r *route) review(block, width int32) int32 {
	const settled = 3 // blocks after a capture
	for _, i := range r.ahead {
		if w := &r.points[i]; w.first != alone && w.first+2*width < w.block {
			block = min(block, max(w.first+width, w.block-3*width))
		}
	}
	for _, i := range slices.Backward(r.ahead) {
		if at := r.points[i].block; block > at-width/2 && block < at+settled {
			block = at + settled
		}
	}
	return block
}
