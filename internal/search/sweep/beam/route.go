package beam

import (
	"cmp"
	"math"
	"slices"
)

// A route is the best chain of waypoints: the most worth in captures, less the effort of
// holding L to slopes other than its natural one. Heights and slack are those of envelope.go.
//
//	height
//	  │                 ·    ●───●     ·  waypoint
//	  │        ·   ●────●───╱  ·       ●  on the route
//	  │     ●─────╱   ·           ·
//	  ●────╱   ·          ·
//	  └──────────────────────────── slack
//
// The Viterbi algorithm finds it. The waypoints are taken in order of time, and each keeps
// the cheapest chain that ends in it. No chain uses a card twice, since L's size would have
// to change by a pair in every block.

const (
	// leaders is how many of the cheapest chains each waypoint may extend.
	leaders = 32

	alone       = -1
	unreachable = math.MaxFloat32
)

// waypoint is a capture that takes place if L's heights at two moments have some sum.
type waypoint struct {
	moment
	first      moment // its block is alone if only the later moment counts
	sum, worth float32

	// The cheapest chain that ends here.
	height, cost float32
	before       int32 // its waypoint before this one
}

// pace is what it costs L to take a slope.
type pace struct {
	natural float32
	reach   float32 // the pairs by which a size can be off for nothing
	effort  float32 // the cost of a block that is off the natural slope by a pair
}

// cost is that of the line from a to a height at b, give or take some free pairs.
func (p *pace) cost(a, b *waypoint, height, free float32) float32 {
	const (
		edge = 0.2 // the share of the slack, on each side, in which a capture may be missed
		risk = 0.5 // the share of its worth that is lost at the very edge
	)
	rise, slack := height-a.height, b.slack-a.slack
	room := min(rise, slack-rise) + free
	if room < 0 || height+b.floor < 1 {
		return unreachable
	}
	off := rise - float32(p.natural*slack)
	off = max(0, max(off, -off)-free)
	near := max(0, 1-room/(float32(edge*slack)+2))
	return p.effort*off*off/float32(b.block-a.block) + float32(risk*b.worth*near*near)
}

type route struct {
	pace    pace
	points  []waypoint // the first is the start
	leaders []int32    // the cheapest first
	ahead   []int32    // the chosen points that are still to come, the last first
}

func (r *route) start(size float32, pace pace) {
	r.pace, r.points = pace, append(r.points[:0], waypoint{height: size})
}

// offer adds a waypoint, if a line from the start can reach it.
func (r *route) offer(w waypoint) {
	if w.block == 0 {
		return
	}
	start := &r.points[0]
	if rise := r.heightFor(start, &w) - start.height; min(rise, w.slack-rise)+r.pace.reach >= 0 {
		r.points = append(r.points, w)
	}
}

// heightFor is the height that makes b's capture, at the end of a line from a.
func (r *route) heightFor(a, b *waypoint) float32 {
	switch {
	case b.first.block == alone:
		return b.sum
	case b.first.block >= a.block:
		along := (b.first.slack - a.slack) / (b.slack - a.slack)
		return (b.sum - float32(a.height*(1-along))) / (1 + along)
	}
	for r.points[a.before].block > b.first.block {
		a = &r.points[a.before]
	}
	return b.sum - r.heightBefore(a, b.first)
}

// heightBefore is the height at a moment on the line that leads to a waypoint.
func (r *route) heightBefore(b *waypoint, m moment) float32 {
	a := &r.points[b.before]
	return a.height + (b.height-a.height)*(m.slack-a.slack)/(b.slack-a.slack)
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
	if a.block == b.block {
		return
	}
	height, free := r.heightFor(a, b), r.pace.reach
	if from > 0 { // a capture leaves one state, from which the window fills slowly
		free = min(free, float32(float32(b.block-a.block)/4))
	}
	if cost := r.pace.cost(a, b, height, free); cost != unreachable && a.cost+cost-b.worth < b.cost {
		b.height, b.cost, b.before = height, a.cost+cost-b.worth, from
	}
}

// heightAt is the route's height at a moment, unless it has ended. Moments must come in order.
func (r *route) heightAt(m moment) (height float32, ok bool) {
	for ; len(r.ahead) > 0; r.ahead = r.ahead[:len(r.ahead)-1] {
		if b := &r.points[r.ahead[len(r.ahead)-1]]; b.block >= m.block {
			return r.heightBefore(b, m), true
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
		if w := &r.points[i]; w.first.block != alone && w.first.block+2*width < w.block {
			block = min(block, max(w.first.block+width, w.block-3*width))
		}
	}
	for _, i := range slices.Backward(r.ahead) {
		if at := r.points[i].block; block > at-width/2 && block < at+settled {
			block = at + settled
		}
	}
	return block
}
