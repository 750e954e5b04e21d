package beam

import "slices"

// When one deck takes both rounds of a block, its two new pairs are a couple. They can
// change places, by playing those two rounds in the other order, until the first of them
// is played. So each of their cards has four opponents to choose from, in place of two:
//
//	one deck       …  x  y  …        or    …  y  x  …
//	the other      …  p  q  …              …  p  q  …
//
// A block's choice can set that order at three times:
//
//	the couple goes under the shorter deck   p and q are known; the turns order the rounds
//	q goes under the shorter deck            swapLate, which is priced with each q that may be won
//	x comes to the top                       swapW or swapL, which gives the block other rounds
//
// The first two pick the order that is foreseen to cost less. The last may cost more, but can
// reach a size of L that would else be dear, or win pairs that suit their next opponents.
//
// A pair has no bit to spare, so the second pair of a couple is marked by lying with
// its low card first, where every other won pair has its high card first. A swap reverses
// all four cards, which keeps the mark in its place. There are no couples while a deck's pairs
// cannot be turned, and so none with an odd number of cards.

// The lists of meetings hold the place of y for each swap.
const (
	topSwaps  = 0
	lateSwaps = 1
)

// listSwaps lists the swaps in the choice that leads to a lane from a parent's row.
func (k *lanes) listSwaps(lane int32, parent int, c Choice) {
	deck := oneIf(c&swapL != 0)
	k.deferred[margin+lane] = k.top[deck][parent].turned()
	k.meetings[topSwaps].addIf(c&(swapW|swapL) != 0, k.at(int(deck), k.block+1)<<laneBits|lane)
	k.meetings[lateSwaps].addIf(c&swapLate != 0, k.facing(k.lowest+int32(parent-margin))<<laneBits|lane)
}

// swapCouples makes the listed swaps. Of a couple on top, only the half that stays is written.
func (k *lanes) swapCouples() {
	for _, entry := range k.meetings[topSwaps].all() {
		place, lane := splitMeeting(entry)
		k.rings[k.buffer[margin+lane]+place] = k.deferred[margin+lane]
	}
	for _, entry := range k.meetings[lateSwaps].all() {
		place, lane := splitMeeting(entry)
		buffer := k.buffer[margin+lane]
		x, y := &k.rings[buffer+k.before(place)], &k.rings[buffer+place]
		*x, *y = y.turned(), x.turned()
		k.reached(buffer, place)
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

// swapCouples makes the swaps that a choice names, before its block is played.
func (t *Table) swapCouples(c Choice) {
	if c&swapW != 0 {
		t.swapCouple(DeckW, t.Round())
	}
	if c&swapL != 0 {
		t.swapCouple(DeckL, t.Round())
	}
	if c&swapLate != 0 {
		longer := int(oneIf(t.Size(DeckL) > t.Size(DeckW)))
		t.swapCouple(longer, len(t.cards[1-longer])-2)
	}
}

// swapCouple reverses the four cards of the couple that a deck plays from a round on.
func (t *Table) swapCouple(deck, round int) {
	block := int(t.wonIn[deck][round])
	t.turn(DeckW, block)
	t.turn(DeckL, block)
	t.moves[block], t.moves[block+1] = t.moves[block+1]^1, t.moves[block]^1
	slices.Reverse(t.cards[deck][round : round+4])
}
