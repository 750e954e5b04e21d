package main

import "warpath/tools/kernel/simd"

// pricer prices the choices of a vector of states.
type pricer struct {
	*kernel

	// The same for every lane.
	lapPrice, lapStart   simd.Vector
	latePrice, lateStart simd.Vector
	unlocked             simd.Mask
	top, behind          simd.Pointer   // those slots in buffer 0
	limits               [4]simd.Vector // by the turns in a choice

	prospect // of the lanes in hand
}

func newPricer(k *kernel) *pricer {
	locked := k.field("locked").LoadByte().Broadcast()
	slot := func(blocks int) simd.Pointer {
		return k.rings.Index(k.scalar("block").Plus(blocks).And(k.scalar("slots").Plus(-1)).ShiftLeft(1))
	}
	p := &pricer{
		kernel:   k,
		lapPrice: k.each("lapPrice"), lapStart: k.each("lapStart"),
		latePrice: k.each("latePrice"), lateStart: k.each("lateStart"),
		unlocked: locked.Equal(k.zero), top: slot(0), behind: slot(1),
	}
	for turns := range p.limits {
		p.limits[turns] = k.limit(locked.And(k.Each(turns)).Equal(k.zero))
	}
	return p
}

// limit is a lower limit for offers: the lowest int32 where they are allowed, and dead elsewhere.
func (k *kernel) limit(allowed simd.Mask) simd.Vector { return allowed.MinusOne().Xor(k.Each(dead)) }

func (p *pricer) offer(here place, sizeL simd.Vector) {
	p.survey(here, sizeL)
	alive := here.row("buffer").Load().Greater(p.zero)
	w, l := p.hand(here.nthRow("top", deckW).Load(), p.w), p.hand(here.nthRow("top", deckL).Load(), p.l)
	top := [2]entrants{p.enter(w), p.enter(l)}

	// What was foreseen of this meeting gives way to what happens in it.
	played := matchingsOf(w, l)
	cost := here.row("cost").Load().Sub(played[0].Min(played[1]))
	for losses, offer := range p.offerPairs(cost, played, top, 0, alive) {
		here.nthRow("offers", losses).Store(offer)
	}
	if p.odd {
		return
	}

	// Most states hold the same pairs on top, so few vectors have a couple there.
	free := sizeL.Min(p.pairs.Sub(sizeL)).Greater(p.Each(2)).And(p.unlocked).And(alive)
	for deck, swap := range [...]int{swapW, swapL} {
		behind := here.nthRow("behind", deck).Load()
		coupled := firstOf(behind).Greater(p.secondOf(behind)).And(free)
		p.If(coupled.Any(), func() {
			next := [2]hand{p.hand(here.nthRow("behind", deckW).Load(), p.w), p.hand(here.nthRow("behind", deckL).Load(), p.l)}
			now, later, swapped := [2]hand{w, l}, next, top
			now[deck], later[deck], swapped[deck] = later[deck], now[deck], p.enter(next[deck])
			cost := cost.Add(foreseen(later[deckW], later[deckL])).Sub(foreseen(next[deckW], next[deckL]))
			for losses, offer := range p.offerPairs(cost, matchingsOf(now[deckW], now[deckL]), swapped, swap, coupled) {
				here.nthRow("offers", losses).Store(offer.Min(here.nthRow("offers", losses).Load()))
			}
		})
	}
}

// matchingsOf returns the swings of two pairs that meet as they stand, and crossed.
func matchingsOf(w, l hand) [2]simd.Vector {
	return [...]simd.Vector{swing(w[0], l[0]).Add(swing(w[1], l[1])), swing(w[0], l[1]).Add(swing(w[1], l[0]))}
}

// matching is one of the two ways to pair off four cards: W's a meets x, and its b meets y.
// It has two choices, for either round may come first.
type matching struct {
	a, b, x, y     entrant
	aFirst, bFirst int
	aLoses, bLoses simd.Mask
	cost           simd.Vector // but for what is foreseen under the shorter deck
}

// offerPairs returns the best offer for each number of L's losses, when two pairs meet.
func (p *pricer) offerPairs(cost simd.Vector, played [2]simd.Vector, pairs [2]entrants, swap int, allowed simd.Mask) (best [3]simd.Vector) {
	a, b, c, d := pairs[deckW][0], pairs[deckW][1], pairs[deckL][0], pairs[deckL][1]
	cost = cost.Add(p.wait.Where(a.code.Max(b.code).Equal(p.Each(constantOf("topCode")))))
	matchings := [2]*matching{
		{a: a, b: b, x: c, y: d, aFirst: swap, bFirst: swap | turnW | turnL},
		{a: a, b: b, x: d, y: c, aFirst: swap | turnL, bFirst: swap | turnW},
	}
	for i, m := range matchings {
		m.aLoses, m.bLoses, m.cost = m.x.code.Greater(a.code), m.y.code.Greater(b.code), cost.Add(played[i])
	}
	p.foreseeTogether(matchings)
	limit := p.limit(allowed)
	straight, crossed := p.price(matchings[0], limit), p.price(matchings[1], limit)
	for losses := range best {
		best[losses] = straight[losses].Min(crossed[losses])
	}
	return best
}

// foreseeTogether covers the one lane in which the decks are of equal size. If
// each takes a round there, the two new pairs meet each other.
func (p *pricer) foreseeTogether(matchings [2]*matching) {
	level := p.gap.Equal(p.zero)
	p.If(level.Any(), func() {
		for _, m := range matchings {
			l := hand{either(m.aLoses, m.a.card, m.b.card).in(p.l), either(m.aLoses, m.x.card, m.y.card)}
			w := hand{either(m.aLoses, m.b.card, m.a.card), p.pending}
			if !p.odd {
				w[1] = either(m.aLoses, m.y.card, m.x.card).in(p.w)
			}
			m.cost.Increase(foreseen(w, l).Where(level.And(m.aLoses.Xor(m.bLoses))))
		}
	})
}

// price returns the better offer of a matching's choices, under the number of L's losses in it. The other two are dead.
func (p *pricer) price(m *matching, limit simd.Vector) [3]simd.Vector {
	withA, withB := p.foresee(m)
	aShort, bShort := m.aLoses.Xor(p.shorterW), m.bLoses.Xor(p.shorterW) // the pair goes under the shorter deck
	secondKnown, doubled := aShort.And(bShort).And(p.wideGap), m.cost.Add(m.cost)
	inOrder := func(choice int, firstShort, secondShort simd.Mask, first, second outlook) simd.Vector {
		foreseen := firstShort.Select(first[0], second[0].Where(secondShort)).Add(second[1].Where(secondKnown))
		offer := foreseen.Add(doubled).Max(p.Each(-2 * maxCost)).Min(p.Each(2 * maxCost)).ShiftLeft(constantOf("lateShift"))
		switch choice {
		case 0: // which is never locked
			return offer
		case choice & (turnW | turnL):
			return offer.Plus(choice).Max(p.limits[choice])
		}
		return offer.Plus(choice) // nothing is locked where there is a swap
	}
	offer := inOrder(m.aFirst, aShort, bShort, withA, withB)
	if !p.odd {
		offer = offer.Min(inOrder(m.bFirst, bShort, aShort, withB, withA))
	}

	// All the bits of the losses are set in dead, so setting some leaves it as it is.
	offer = offer.Max(limit)
	none := p.Each(dead)
	return [...]simd.Vector{
		m.aLoses.And(m.bLoses).Select(offer, none),
		m.aLoses.Xor(m.bLoses).Select(offer.Or(p.Each(1<<lossShift)), none),
		m.aLoses.Or(m.bLoses).Select(none, offer.Or(p.Each(2<<lossShift))),
	}
}
