package exact

import (
	"math/bits"
	"slices"

	"warpath/internal/war"
)

// set is a set of cards. The highest card is the highest bit, and so on down.
type set uint64

const (
	setBits = 64

	// ownBits is how many of the highest cards always have a bit to themselves.
	ownBits = 16
)

// highest is the set of so many of the highest cards, up to ownBits.
func highest(cards int) set { return ^set(0) << (setBits - cards) }

// ranking turns the cards of a deal into sets.
type ranking struct {
	sorted []war.Card
	shared set // the bits that may stand for several cards, in a deal of more than setBits
}

func (r *ranking) reset(w, l []war.Card) {
	r.sorted = append(append(r.sorted[:0], w...), l...)
	slices.Sort(r.sorted)
	if r.shared = 0; len(r.sorted) > setBits {
		r.shared = ^highest(ownBits)
	}
}

// only returns the set of one card.
func (r *ranking) only(card war.Card) set {
	lower, _ := slices.BinarySearch(r.sorted, card)
	rank := len(r.sorted) - 1 - lower
	if r.shared != 0 && rank >= ownBits {
		rank = ownBits + (rank-ownBits)*(setBits-ownBits)/(len(r.sorted)-ownBits)
	}
	return 1 << (setBits - 1 - rank)
}

// above returns the cards that may beat one of s.
func (r *ranking) above(s set) set {
	lowest := s & -s
	return -lowest ^ lowest&^r.shared
}

// below returns the cards that may lose to one of s, which is not empty.
func (r *ranking) below(s set) set {
	top := set(1) << (uint(bits.Len64(uint64(s))-1) % setBits)
	return (top - 1) | top&r.shared
}
