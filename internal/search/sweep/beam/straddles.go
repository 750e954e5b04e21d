package beam

// With an odd number of cards, each pair that W wins straddles two blocks: one of its
// cards is played second in a block, and the other first in the next.
//
//	W   …  a x | y b  …        or    …  a y | x b  …
//	L   …  p q | r s  …              …  p q | r s  …
//
// It goes under with the winning card first. Once the meetings of both blocks are
// known, it is turned over if that costs less. So each of its cards has four
// opponents to choose from, where it has two with an even number of cards.

// turnedBefore and turnedLast are set in a block's choice when it turns the straddle
// that ends in the last known meeting but one, and in the last.
const (
	turnedLast   = swapW // odd deals have no couples
	turnedBefore = swapL
)

// listStraddles lists the meetings, of which there are at most two, that become known
// when L's size goes from one number to another. It lists them by the place of y b.
func (k *lanes) listStraddles(lane, size, nextSize int32) {
	first, _ := k.ends(size)
	last, _ := k.ends(nextSize) // counted from this block, and so one short of the next block's end
	first = max(first, k.straddles)
	k.meetings[0].addIf(last-1 >= first, k.at(DeckW, last-1)<<laneBits|lane)
	k.meetings[1].addIf(last >= first, k.at(DeckW, last)<<laneBits|lane)
}

func sift(k *lanes, meetings *list) {
	entries := meetings.all()
	meetings.length, k.gains.length = 0, 0
	for _, entry := range entries {
		w0, l0, w1, l1 := k.lastTwo(entry)
		ax, yb, pq, rs := k.hand(w0, DeckW), k.hand(w1, DeckW), k.hand(l0, DeckL), k.hand(l1, DeckL)
		ay, xb := hand{ax.first, yb.first}, hand{ax.second, yb.second}
		gain := foreseen(ay, pq) + foreseen(xb, rs) - foreseen(ax, pq) - foreseen(yb, rs)
		meetings.addIf(gain < 0, entry)
		k.gains.addIf(gain < 0, gain)
	}
}

// lastTwo returns the pairs of the meeting before a listed one, and then its own.
func (k *lanes) lastTwo(entry int32) (w0, l0, w1, l1 pair) {
	place, lane := splitMeeting(entry)
	decks := k.rings[k.buffer[margin+lane]:]
	return decks[k.before(place)], decks[k.before(place)+DeckL], decks[place], decks[place+DeckL]
}

// turnStraddles turns those that sift has kept, and notes that in the block's choices.
func (k *lanes) turnStraddles(meetings *list, mark Choice) {
	for i, entry := range meetings.all() {
		place, lane := splitMeeting(entry)
		buffer := k.buffer[margin+lane]
		w0, w1 := &k.rings[buffer+k.before(place)], &k.rings[buffer+place]
		*w0, *w1 = makePair(w0.first(), w1.first()), makePair(w0.second(), w1.second())
		k.reached(buffer, place)
		k.cost[margin+lane] += k.gains.items[i]
		k.choices[lane] |= mark
	}
}

// turnStraddles turns those that a choice names, once its block has been played.
func (t *Table) turnStraddles(c Choice) {
	known := min(len(t.cards[DeckW])-1, len(t.cards[DeckL]))
	if c&turnedBefore != 0 {
		t.turn(DeckW, known-5)
	}
	if c&turnedLast != 0 {
		t.turn(DeckW, known-3)
	}
}
