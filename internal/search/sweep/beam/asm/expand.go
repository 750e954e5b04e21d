package main

import "warpath/internal/search/sweep/beam/asm/simd"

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
	k.Comment("Fetch the top pairs, and the two of the longer deck that new pairs may meet.")
	forStates(k.fetch)

	k.Comment("Price each state's choices.")
	past := forStates(newPricer(k).offer)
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

func (k *kernel) fetch(here place, sizeL simd.Vector) {
	buffer, sizeW := here.row("buffer").Load(), k.pairs.Sub(sizeL)
	w, l := k.rings.GatherPairs(buffer.Add(k.placeW(k.block)))
	here.row("topW").Store(w)
	here.row("topL").Store(l)

	shorter, longerDeck := sizeL.Min(sizeW), k.Each(deckL).Where(sizeL.Greater(sizeW))
	place := k.placeW(k.block.Add(shorter)).Add(longerDeck)
	opposite := k.rings.Gather(buffer.Add(place))
	here.nthRow("opposite", 0).Store(opposite)
	here.nthRow("opposite", 1).Store(k.rings.Gather(buffer.Add(place.Plus(2).And(k.wrap))))
	if !k.odd {
		endsCouple := k.secondOf(opposite).Greater(firstOf(opposite)).And(shorter.Greater(k.Each(1))).AndNot(sizeL.Equal(sizeW))
		here.row("facing").Store(endsCouple.Select(place.Xor(k.Each(deckL)), k.Each(-1)))
	}
}

// pricer prices the choices of a vector of states.
type pricer struct {
	*kernel

	// The same for every lane.
	lapPrice, lapStart   simd.Vector
	latePrice, lateStart simd.Vector
	limits               [4]simd.Vector // by choice

	// For the lanes in hand. W plays a and b, and L plays c and d.
	a, b, c, d, pending card
	gap                 simd.Vector // W's size less L's
}

// matching is one of the two ways to pair off the four cards: a meets x, and b meets y.
// It has two choices, for either round may come first.
type matching struct {
	x, y           card
	aFirst, bFirst int

	cost simd.Vector // but for what is foreseen under the shorter deck

	// For the pair won with a and that won with b, what is foreseen if it takes
	// the first or the second free place under the shorter deck.
	withA, withB [2]simd.Vector
}

func newPricer(k *kernel) *pricer {
	p := &pricer{
		kernel:   k,
		lapPrice: k.each("lapPrice"), lapStart: k.each("lapStart"),
		latePrice: k.each("latePrice"), lateStart: k.each("lateStart"),
	}
	locked := k.field("locked").LoadByte().Broadcast()
	for choice := range p.limits {
		p.limits[choice] = k.limit(locked.And(k.Each(choice)).Equal(k.zero))
	}
	return p
}

// limit is a lower limit for offers: the lowest int32 where they are allowed, and dead elsewhere.
func (k *kernel) limit(allowed simd.Mask) simd.Vector { return allowed.MinusOne().Xor(k.Each(dead)) }

func (p *pricer) offer(here place, sizeL simd.Vector) {
	w, l := p.hand(here.row("topW").Load(), p.w), p.hand(here.row("topL").Load(), p.l)
	p.a, p.b, p.c, p.d = w[0], w[1], l[0], l[1]
	p.pending = p.card(here.row("pending").Load(), p.w)
	sizeW := p.pairs.Sub(sizeL)
	p.gap = sizeW.Sub(sizeL)

	// What was foreseen of this meeting gives way to what happens in it.
	wait := sizeW.Sub(p.lapStart).Mul(p.lapPrice).Add(sizeW.Sub(p.lateStart).Max(p.zero).Mul(p.latePrice))
	cost := wait.Where(p.a.code.Max(p.b.code).Equal(p.Each(constantOf("topCode")))).Add(here.row("cost").Load())
	straight, crossed := swing(p.a, p.c).Add(swing(p.b, p.d)), swing(p.a, p.d).Add(swing(p.b, p.c))
	cost = cost.Sub(straight.Min(crossed))
	matchings := [2]*matching{
		{x: p.c, y: p.d, aFirst: 0, bFirst: turnW | turnL, cost: cost.Add(straight)},
		{x: p.d, y: p.c, aFirst: turnL, bFirst: turnW, cost: cost.Add(crossed)},
	}
	p.foreseeTogether(matchings)
	p.foresee(matchings, here)

	alive := p.limit(here.row("buffer").Load().Greater(p.zero))
	var offers [2][3]simd.Vector
	for i, m := range matchings {
		offers[i] = p.price(m, alive)
	}
	for losses := range 3 {
		here.nthRow("offers", losses).Store(offers[0][losses].Min(offers[1][losses]))
	}
}

// foreseeTogether covers the one lane in which the decks are of equal size. If
// each takes a round there, the two new pairs meet each other.
func (p *pricer) foreseeTogether(matchings [2]*matching) {
	level := p.gap.Equal(p.zero)
	p.If(level.Any(), func() {
		for _, m := range matchings {
			aLoses, bLoses := m.x.code.Greater(p.a.code), m.y.code.Greater(p.b.code)
			l := hand{either(aLoses, p.a, p.b).in(p.l), either(aLoses, m.x, m.y)}
			w := hand{either(aLoses, p.b, p.a), p.pending}
			if !p.odd {
				w[1] = either(aLoses, m.y, m.x).in(p.w)
			}
			m.cost.Increase(foreseen(w, l).Where(level.And(aLoses.Xor(bLoses))))
		}
	})
}

// foresee works out how each pair that can be won would fare under the shorter deck.
// The signs make every swing zero where neither deck is shorter.
func (p *pricer) foresee(matchings [2]*matching, here place) {
	longerW := p.gap.Min(p.Each(1)).Max(p.Each(-1))
	shorter, longer := p.bySign(p.zero.Sub(longerW)), p.bySign(longerW)
	a, b, c, d := p.a.in(shorter), p.b.in(shorter), p.c.in(shorter), p.d.in(shorter)
	for free := range 2 {
		theirs := p.hand(here.nthRow("opposite", free).Load(), longer)
		withA, withB := a.against(theirs), b.against(theirs)
		if !p.odd {
			withC := c.against(theirs)
			matchings[0].withA[free], matchings[1].withB[free] = withA.with(withC), withB.with(withC)
			withD := d.against(theirs)
			matchings[1].withA[free], matchings[0].withB[free] = withA.with(withD), withB.with(withD)
			continue
		}
		// Under W, a winning card joins the card that was waiting: the pending card in the
		// first place, and in the second the one that lost to a. And a always plays first.
		underW := p.zero.Greater(p.gap)
		if free == 0 {
			pending := p.pending.in(shorter)
			withC, withD := either(underW, pending, c).against(theirs), either(underW, pending, d).against(theirs)
			matchings[0].withA[free], matchings[1].withB[free] = withA.with(withC), withB.with(withC)
			matchings[1].withA[free], matchings[0].withB[free] = withA.with(withD), withB.with(withD)
			continue
		}
		bc, bd := withB.with(c.against(theirs)), withB.with(d.against(theirs))
		matchings[0].withB[free], matchings[1].withB[free] = underW.Select(bc, bd), underW.Select(bd, bc)
	}
}

// price returns the better offer of a matching's choices, under the number of L's losses in it. The other two are dead.
func (p *pricer) price(m *matching, alive simd.Vector) [3]simd.Vector {
	aLoses, bLoses := m.x.code.Greater(p.a.code), m.y.code.Greater(p.b.code)
	shorterW := p.zero.Greater(p.gap)
	aShort, bShort := aLoses.Xor(shorterW), bLoses.Xor(shorterW) // the pair goes under the shorter deck
	secondKnown := aShort.And(bShort).And(p.gap.Max(p.zero.Sub(p.gap)).Greater(p.Each(1)))
	inOrder := func(choice int, firstShort, secondShort simd.Mask, first, second [2]simd.Vector) simd.Vector {
		foreseen := firstShort.Select(first[0], second[0].Where(secondShort)).Add(second[1].Where(secondKnown))
		offer := foreseen.Add(m.cost).ShiftLeft(choiceBits)
		if choice == 0 { // which is never locked
			return offer
		}
		return offer.Plus(choice).Max(p.limits[choice])
	}
	offer := inOrder(m.aFirst, aShort, bShort, m.withA, m.withB)
	if !p.odd {
		offer = offer.Min(inOrder(m.bFirst, bShort, aShort, m.withB, m.withA))
	}

	// All the bits of the losses are set in dead, so setting some leaves it as it is.
	offer = offer.Max(alive)
	none := p.Each(dead)
	return [...]simd.Vector{
		aLoses.And(bLoses).Select(offer, none),
		aLoses.Xor(bLoses).Select(offer.Or(p.Each(1<<lossShift)), none),
		aLoses.Or(bLoses).Select(none, offer.Or(p.Each(2<<lossShift))),
	}
}
