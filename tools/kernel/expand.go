package main

import "warpath/tools/kernel/simd"

func expand(k *kernel) {
	count, firstSizes := k.scalar("count"), k.each("lowest").Add(k.LaneNumbers())
	forStates := func(body func(here place, sizeL simd.Vector)) place {
		sizes := firstSizes.Copy()
		return k.forLanes(count, func(_ simd.Scalar, here place) {
			body(here, sizes)
			sizes.Increase(k.Each(k.Lanes))
		})
	}

	// In a short loop of its own, many lanes can wait for memory at once.
	k.Comment("Fetch the pairs on top, and those that new pairs may meet.")
	p := newPricer(k)
	forStates(p.fetch)

	k.Comment("Price each state's choices.")
	past := forStates(p.offer)
	for losses := range 3 {
		past.nthRow("offers", losses).Store(k.Each(dead))
	}

	k.Comment("Each size takes the best offer of its three possible parents.")
	least := k.Each(dead).Copy()
	past = k.forLanes(count.Plus(2), func(_ simd.Scalar, here place) {
		from := func(losses int) simd.Vector {
			return here.nthRow("offers", losses).Offset((losses - 2) * simd.WordSize).Load()
		}
		best := from(0).Min(from(1)).Min(from(2))
		here.row("best").Store(best)
		least.Lower(best)
	})
	past.row("best").Store(k.Each(dead))
	k.field("floor").StoreScalar(least.ShiftRightSigned(choiceBits).MinLane())
}

// The rows of opposite: the pairs that face the shorter deck's first two free places, the
// first one's partner in a couple, and the shorter deck's last pair.
const (
	firstFree = iota
	secondFree
	partner
	last
)

func (p *pricer) fetch(here place, sizeL simd.Vector) {
	buffer, sizeW := here.row("buffer").Load(), p.pairs.Sub(sizeL)
	w, l := p.top.GatherPairs(buffer)
	here.nthRow("top", deckW).Store(w)
	here.nthRow("top", deckL).Store(l)

	shorter, longerL := sizeL.Min(sizeW), sizeL.Greater(sizeW)
	placeW := p.placeW(p.block.Add(shorter))
	place := placeW.Add(p.Each(deckL).Where(longerL))
	opposite := p.rings.Gather(buffer.Add(place))
	here.nthRow("opposite", firstFree).Store(opposite)
	here.nthRow("opposite", secondFree).Store(p.rings.Gather(buffer.Add(place.Plus(2).And(p.wrap))))
	if p.odd {
		return
	}

	w, l = p.behind.GatherPairs(buffer)
	here.nthRow("behind", deckW).Store(w.SwapHalves())
	here.nthRow("behind", deckL).Store(l.SwapHalves())

	// A pair that ends no couple is its own partner, so that a swap gains nothing.
	w, l = p.rings.GatherPairs(buffer.Add(placeW.Plus(-2).And(p.wrap)))
	coupled := p.secondOf(opposite).Greater(firstOf(opposite)).And(shorter.Greater(p.Each(1))).And(p.unlocked)
	here.nthRow("opposite", partner).Store(coupled.Select(longerL.Select(l, w), opposite))
	here.nthRow("opposite", last).Store(longerL.Select(w, l))
}
