package beam

func expand(k *lanes) {
	best := k.best[margin : margin+k.count+2]
	for i := range best {
		best[i] = dead
	}
	var p prospect
	top := k.at(DeckW, k.block)
	for lane, buffer := range k.buffer[margin : margin+k.count] {
		if buffer != 0 {
			p.best = (*[3]int32)(best[lane : lane+3])
			k.offer(&p, lane, buffer, k.rings[buffer+top], k.rings[buffer+across(top)])
		}
	}
	least := int32(dead)
	for _, offer := range best {
		least = min(least, offer)
	}
	k.floor = least >> choiceBits
}

// prospect is what a state's choices have in common.
type prospect struct {
	gap      int32     // W's size less L's
	opposite hand      // the pair that faces the shorter deck's first free place, unless gap is 0
	next     int32     // where in rings the one after it is, if the gap is wider than 1
	pending  card      // with an odd number of cards
	best     *[3]int32 // the best offers for its possible children, by the rounds that L takes
}

// offer prices each way in which the state in a lane can play its block.
func (k *lanes) offer(p *prospect, lane int, buffer int32, topW, topL pair) {
	i, sizeL := margin+lane, k.lowest+int32(lane)
	sizeW := k.pairs - sizeL
	k.topW[i], k.topL[i] = topW, topL

	longer, end := oneIf(sizeL > sizeW), k.block+min(sizeL, sizeW)
	place := k.at(int(longer), end)
	opposite := k.rings[buffer+place]
	p.gap, p.opposite, p.next = sizeW-sizeL, k.hand(opposite, longer), buffer+k.after(place)
	switch {
	case k.odd:
		p.pending = k.card(Code(k.pending[i]), DeckW)
	case p.gap != 0 && end > k.block+1: // else the first pair of a couple there would be in play
		k.facing[i] = across(place) | (oneIf(opposite.lowFirst()) - 1)
	default:
		k.facing[i] = -1
	}

	// What was foreseen of this meeting gives way to what happens in it.
	w, l := k.hand(topW, DeckW), k.hand(topL, DeckL)
	straight, crossed := swing(w.first, l.first)+swing(w.second, l.second), swing(w.first, l.second)+swing(w.second, l.first)
	cost := k.cost[i] - min(straight, crossed)
	if topW.first() == topCode || topW.second() == topCode {
		cost += k.lapPrice*(sizeW-k.lapStart) + k.latePrice*max(0, sizeW-k.lateStart)
	}

	// Only a pair that goes under the shorter deck is priced again, so all four cards are weighed as its own.
	if p.gap < 0 {
		l = k.hand(topL, DeckW)
	} else {
		w = k.hand(topW, DeckL)
	}
	k.offerMatching(p, cost+straight, w, l, 0)
	switch {
	case k.locked&turnW == 0:
		k.offerMatching(p, cost+crossed, hand{w.second, w.first}, l, turnW)
	case k.locked&turnL == 0:
		k.offerMatching(p, cost+crossed, w, hand{l.second, l.first}, turnL)
	}
}

// offerMatching prices a choice, in which w and l meet as they stand. If nothing is locked it
// also stands for the choice that plays the same two rounds in the other order. To the
// cost it adds the meetings that become known when the won pairs are put away.
func (k *lanes) offerMatching(p *prospect, cost int32, w, l hand, c Choice) {
	toL, nextToL := oneIf(l.first > w.first), oneIf(l.second > w.second)
	won := hand{max(w.first, l.first), min(w.first, l.first)}
	wonNext := hand{max(w.second, l.second), min(w.second, l.second)}
	if k.odd { // W's winning card joins the pending one, and the losing card waits
		pending := p.pending
		if toL == 0 {
			won.second, pending = pending, won.second
		}
		if nextToL == 0 {
			wonNext.second = pending
		}
	}

	// A pair that goes under the shorter deck has its opponent in the longer one already.
	shorterIsW := oneIf(p.gap < 0)
	toShorter, nextToShorter := toL^shorterIsW, nextToL^shorterIsW
	offer := int32(c)
	switch {
	case p.gap == 0: // if each deck takes a round, the new pairs meet each other
		offer += (toL ^ nextToL) * foreseen(k.hand(won.pair(), toL), k.hand(wonNext.pair(), nextToL)) << choiceBits
	case toShorter&nextToShorter == 0:
		if toShorter == 0 {
			won = wonNext
		}
		offer += (toShorter | nextToShorter) * foreseen(won, p.opposite) << choiceBits
	default: // only here does the order of the rounds matter
		var next hand // cards that lose and weigh nothing, if the second opponent is not known
		if p.gap > 1 || p.gap < -1 {
			next = k.hand(k.rings[p.next], shorterIsW)
		}
		offer += (foreseen(won, p.opposite) + foreseen(wonNext, next)) << choiceBits
		if k.locked == 0 {
			offer = min(offer, (foreseen(wonNext, p.opposite)+foreseen(won, next))<<choiceBits+int32(c^(turnW|turnL)))
		}
	}
	best := &p.best[toL+nextToL]
	*best = min(*best, offer+cost<<choiceBits+(2-toL-nextToL)<<lossShift)
}
