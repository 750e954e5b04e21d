package beam

func expand(k *lanes) {
	best := k.best[margin : margin+k.count+2]
	for i := range best {
		best[i] = dead
	}
	var p prospect
	for lane, buffer := range k.buffer[margin : margin+k.count] {
		if buffer != 0 {
			p.best = (*[3]int32)(best[lane : lane+3])
			k.offer(&p, lane, k.rings[buffer:])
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
	gap     int32     // W's size less L's
	wait    int32     // the price of playing W's highest card now
	pending card      // with an odd number of cards
	best    *[3]int32 // the best offers for its possible children, by the rounds that L takes

	// opposite faces the shorter deck's first free place, unless gap is 0. next is the
	// pair after it, or cards that lose and weigh nothing if that is not known yet.
	opposite, next hand

	// If opposite ends a couple: the pair before it, and what their swap adds to the meeting there.
	// If not, opposite stands in as its own partner, and the swap never pays.
	partner hand
	swap    int32
}

// offer prices each way in which the state in a lane can play its block.
func (k *lanes) offer(p *prospect, lane int, decks []pair) {
	i, sizeL := margin+lane, k.lowest+int32(lane)
	sizeW, top := k.pairs-sizeL, k.at(DeckW, k.block)
	p.wait = k.lapPrice*(sizeW-k.lapStart) + k.latePrice*max(0, sizeW-k.lateStart)
	if k.odd {
		p.pending = k.card(Code(k.pending[i]), DeckW)
	}
	k.survey(p, decks, sizeL)

	// What was foreseen of this meeting gives way to what happens in it.
	k.top[DeckW][i], k.top[DeckL][i] = decks[top], decks[across(top)]
	w, l := k.hand(decks[top], DeckW), k.hand(decks[across(top)], DeckL)
	cost := k.cost[i] - foreseen(w, l)
	k.offerPairs(p, cost, w, l, 0)

	// A couple on top can be swapped if both its meetings are known, and no late swap can touch them.
	behindW, behindL := decks[k.after(top)], decks[k.after(across(top))]
	if k.locked != 0 || min(sizeW, sizeL) < 3 || !behindW.lowFirst() && !behindL.lowFirst() {
		return
	}
	k.behind[DeckW][i], k.behind[DeckL][i] = behindW.turned(), behindL.turned()
	nextW, nextL := k.hand(behindW.turned(), DeckW), k.hand(behindL.turned(), DeckL)
	cost -= foreseen(nextW, nextL)
	if behindW.lowFirst() {
		k.offerPairs(p, cost+foreseen(w, nextL), nextW, l, swapW)
	}
	if behindL.lowFirst() {
		k.offerPairs(p, cost+foreseen(nextW, l), w, nextL, swapL)
	}
}

// survey finds what the pairs that a state wins may meet.
func (k *lanes) survey(p *prospect, decks []pair, sizeL int32) {
	place := k.facing(sizeL)
	longer := place & DeckL
	p.gap, p.opposite, p.next = k.pairs-2*sizeL, k.hand(decks[place], longer), hand{}
	if p.gap > 1 || p.gap < -1 {
		p.next = k.hand(decks[k.after(place)], longer)
	}

	// With one pair in the shorter deck, the first of a couple there would be in play.
	p.partner, p.swap = p.opposite, 0
	if k.locked == 0 && p.gap != 0 && min(sizeL, k.pairs-sizeL) > 1 && decks[place].lowFirst() {
		last := k.hand(decks[across(k.before(place))], 1-longer)
		p.partner = k.hand(decks[k.before(place)], longer)
		p.swap = foreseen(last, p.opposite) - foreseen(last, p.partner)
	}
}

// A cost is doubled on its way to an offer, and its lowest bit is then swapLate.

// first is what is foreseen, doubled, if a pair takes the shorter deck's first free place.
func (p *prospect) first(won hand) int32 {
	return min(2*foreseen(won, p.opposite), 2*(foreseen(won, p.partner)+p.swap)+1)
}

func makeOffer(doubled int32, c Choice) int32 {
	return min(max(-2*maxCost, doubled), 2*maxCost)<<lateShift + int32(c)
}

// offerPairs prices the ways in which two pairs can meet.
func (k *lanes) offerPairs(p *prospect, cost int32, w, l hand, c Choice) {
	if max(w.first, w.second)>>cardShift == card(topCode) {
		cost += p.wait
	}
	straight, crossed := swing(w.first, l.first)+swing(w.second, l.second), swing(w.first, l.second)+swing(w.second, l.first)

	// Only a pair that goes under the shorter deck is priced again, so all four cards are weighed as its own.
	if p.gap < 0 {
		l = k.hand(l.pair(), DeckW)
	} else {
		w = k.hand(w.pair(), DeckL)
	}
	k.offerMatching(p, cost+straight, w, l, c)
	switch {
	case k.locked&turnW == 0:
		k.offerMatching(p, cost+crossed, w.turned(), l, c|turnW)
	case k.locked&turnL == 0:
		k.offerMatching(p, cost+crossed, w, l.turned(), c|turnL)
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
	var offer int32
	switch {
	case p.gap == 0: // if each deck takes a round, the new pairs meet each other
		cost += (toL ^ nextToL) * foreseen(k.hand(won.pair(), toL), k.hand(wonNext.pair(), nextToL))
		offer = makeOffer(2*cost, c)
	case toShorter&nextToShorter == 0:
		if toShorter == 0 {
			won = wonNext
		}
		offer = makeOffer(2*cost+(toShorter|nextToShorter)*p.first(won), c)
	default: // only here does the order of the rounds matter
		offer = makeOffer(2*(cost+foreseen(wonNext, p.next))+p.first(won), c)
		if k.locked == 0 {
			offer = min(offer, makeOffer(2*(cost+foreseen(won, p.next))+p.first(wonNext), c^(turnW|turnL)))
		}
	}
	best := &p.best[toL+nextToL]
	*best = min(*best, offer+(2-toL-nextToL)<<lossShift)
}
