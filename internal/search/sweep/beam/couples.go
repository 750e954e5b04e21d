package beam

// When one deck takes both rounds of a block, its two new pairs are a couple. They
// can still change places, by playing those two rounds in the other order. Under the
// shorter deck their opponents are known, and the block's choice settles the order.
// Under the longer deck it is settled late, when the other deck has filled both of the
// slots that they face:
//
//	longer deck    …  x  y  …        or    …  y  x  …
//	shorter deck   …  p  q                 …  p  q
//
// A pair has no bit to spare, so the second pair of a couple is marked by lying with
// its low card first, where every other won pair has its high card first. There are
// no couples while a deck's pairs cannot be turned, and so none with an odd number of cards.

// A couple is settled at the meeting of y and q, which inherit lists by the place of q.

func siftCouples(k *lanes, meetings *list) {
	entries := meetings.all()
	meetings.length, k.gains.length = 0, 0
	for _, entry := range entries {
		w0, l0, w1, l1 := k.lastTwo(entry)
		x, y, p, q := k.hand(w0, DeckW), k.hand(w1, DeckW), k.hand(l0, DeckL), k.hand(l1, DeckL)
		gain := foreseen(x, q) + foreseen(y, p) - foreseen(x, p) - foreseen(y, q)
		meetings.addIf(gain < 0, entry)
		k.gains.addIf(gain < 0, gain)
	}
}

// swapCouples swaps those that sift has kept, and notes that in the block's choices.
func (k *lanes) swapCouples(meetings *list) {
	for i, entry := range meetings.all() {
		place, lane := splitMeeting(entry)
		buffer := k.buffer[margin+lane]
		x, y := &k.rings[buffer+k.before(across(place))], &k.rings[buffer+across(place)]
		*x, *y = *y, *x
		k.settle(lane, place, k.gains.items[i], swapped)
	}
}

// endsCouple reports whether the pair that a deck plays from a round on is the second of a couple.
func (t *Table) endsCouple(deck, round int) bool {
	block := int(t.wonIn[deck][round]) - 1
	return block >= 0 && int(t.wonIn[deck][round-1]) == block && t.isPair(DeckW, block) && t.isPair(DeckL, block)
}

// markCouples turns the won pairs in both decks so that only those that end a couple have the low card first.
func (t *Table) markCouples() {
	for deck, cards := range t.cards {
		for round := max(t.Round(), t.dealt[deck]); round < len(cards); round += 2 {
			if lowFirst := cards[round] < cards[round+1]; lowFirst != t.endsCouple(deck, round) {
				t.turn(deck, round)
			}
		}
	}
}

// swapCouple swaps the couple that faces the end of the shorter deck.
func (t *Table) swapCouple() {
	longer := DeckW
	if t.Size(DeckL) > t.Size(DeckW) {
		longer = DeckL
	}
	first := len(t.cards[1-longer]) - 2
	block, cards := int(t.wonIn[longer][first]), t.cards[longer][first:]
	t.turn(DeckW, block)
	t.turn(DeckL, block)
	t.moves[block], t.moves[block+1] = t.moves[block+1], t.moves[block]
	cards[0], cards[1], cards[2], cards[3] = cards[2], cards[3], cards[0], cards[1]
}
