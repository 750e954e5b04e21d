package beam

func inherit(k *lanes) {
	var hasChild [rowLength]bool
	k.forks.length, k.orphans.length, k.meetings[0].length, k.meetings[1].length = 0, 0, 0, 0
	for lane, offer := range k.best[margin+k.window.first:][:k.window.count] {
		i, c := margin+lane, Choice(offer&choiceMask)
		k.choices[lane] = c
		if offer == dead {
			k.nextBuffer[i] = 0
			continue
		}
		parent := i + int(k.window.first) - 2 + c.losses()
		k.forks.addIf(hasChild[parent], int32(lane))
		hasChild[parent] = true
		k.cost[i], k.nextBuffer[i] = min(offer>>choiceBits-k.floor, maxCost), k.buffer[parent]

		w, l := k.top[DeckW][parent], k.top[DeckL][parent]
		if c&swapW != 0 {
			w = k.behind[DeckW][parent]
		}
		if c&swapL != 0 {
			l = k.behind[DeckL][parent]
		}
		w, l = w.turnedIf(c&turnW), l.turnedIf(c&turnL>>1)
		won, taker := playRound(w.first(), l.first())
		wonNext, nextTaker := playRound(w.second(), l.second())

		size, again := k.lowest+int32(parent-margin), 1^taker^nextTaker // again is 1 if one deck takes both rounds
		ends := [...]int32{DeckW: k.block + k.pairs - size, DeckL: k.block + size}
		place, nextPlace := k.at(int(taker), ends[taker&1]), k.at(int(nextTaker), ends[nextTaker&1]+again)
		switch {
		case k.odd:
			pending := Code(k.pending[parent])
			won, pending = straddle(won, taker, pending)
			wonNext, pending = straddle(wonNext, nextTaker, pending)
			k.nextPending[i] = int32(pending)
			k.listStraddles(int32(lane), size, size+taker+nextTaker-1)
		case k.locked == 0:
			wonNext = wonNext.turnedIf(Choice(again)) // the mark of a couple
			k.listSwaps(int32(lane), parent, c)
		}
		k.won[0][i], k.won[1][i], k.place[0][i], k.place[1][i] = won, wonNext, place, nextPlace
	}
	for lane, buffer := range k.buffer[margin : margin+k.count] {
		if buffer != 0 {
			k.orphans.addIf(!hasChild[margin+lane], buffer)
		}
	}
}

// playRound returns a round's two cards, the winner first, and the deck that takes them.
func playRound(w, l Code) (won pair, taker int32) {
	return max(makePair(w, l), makePair(l, w)), oneIf(l > w)
}

// straddle returns the pair that a round completes, with an odd number of cards, and the
// card that is then pending. Under W the winning card joins the one that was waiting.
func straddle(won pair, taker int32, pending Code) (pair, Code) {
	joined, waiting := makePair(pending, won.first()), won.second()
	if taker == DeckL {
		joined, waiting = won, pending
	}
	return joined, waiting
}

func commit(k *lanes) {
	copy(k.buffer[:margin+k.count], k.nextBuffer[:])
	copy(k.pending[:margin+k.count], k.nextPending[:])
	rings := k.rings
	for lane, buffer := range k.buffer[margin : margin+k.count] {
		if i := margin + lane; buffer != 0 {
			rings[buffer+k.place[0][i]], rings[buffer+k.place[1][i]] = k.won[0][i], k.won[1][i]
		}
	}
}
