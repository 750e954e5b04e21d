package analysis

import (
	"math/bits"

	"warpath/internal/war"
)

// MaxCards is the size of the largest game that can be analysed. One card more
// would take twelve times the memory.
const MaxCards = 10

// state is the number of a position. In the layer where W has w cards, it counts
// first the highest card's place in W, and then the order of the other cards.
type state uint32

var factorial = [MaxCards + 1]state{1, 1, 2, 6, 24, 120, 720, 5040, 40320, 362880, 3628800}

// layer returns the first state in which W has w of the n cards.
func layer(n, w int) state { return factorial[n-1] * state(w*(w-1)/2) }

// position is the cards 0 to n-1: the w of deck W and then those of L, top first.
type position struct {
	cards [MaxCards]uint8
	n, w  int
}

// positionOf returns the start of a valid deal of at most MaxCards.
func positionOf(deal war.Deal) position {
	deal = deal.Canonical()
	p := position{n: deal.Size(), w: len(deal.A)}
	for i, card := range append(deal.A, deal.B...) {
		p.cards[i] = uint8(card)
	}
	return p
}

// positionAt is the inverse of number, for a state of layer w.
func positionAt(n, w int, s state) position {
	p := position{n: n, w: w}
	s -= layer(n, w)
	place, order := int(s/factorial[n-1]), s%factorial[n-1]
	unused := uint64(0x876543210) // in rising order, four bits a card
	left := n - 1
	for i := range n {
		if i == place {
			p.cards[i] = uint8(n - 1)
			continue
		}
		left--
		shift := 4 * (order / factorial[left])
		order %= factorial[left]
		p.cards[i] = uint8(unused >> shift & 0xF)
		unused = unused&(1<<shift-1) | unused>>(shift+4)<<shift
	}
	return p
}

// number returns the position's state.
func (p *position) number() state {
	s := layer(p.n, p.w)
	if p.w == p.n {
		return s
	}
	order, used, left := 0, uint(0), p.n-1
	for i, card := range p.cards[:p.n] {
		if int(card) == p.n-1 {
			s += state(i) * factorial[p.n-1]
			continue
		}
		unusedBelow := bits.OnesCount(^used & (1<<card - 1))
		order = order*left + unusedBelow
		used |= 1 << card
		left--
	}
	return s + state(order)
}

// successors returns the state that each war.Move leads to.
func (p *position) successors() (next [2]state) {
	topW, topL := p.cards[0], p.cards[p.w]
	after := position{n: p.n, w: p.w - 1}
	under := p.n - 2 // where the two cards go
	if topW > topL {
		after.w, under = p.w+1, p.w-1
	}
	copy(after.cards[:], p.cards[1:p.w])
	copy(after.cards[after.w:], p.cards[p.w+1:p.n])

	high, low := max(topW, topL), min(topW, topL)
	after.cards[under], after.cards[under+1] = high, low
	next[war.WinnerFirst] = after.number()
	after.cards[under], after.cards[under+1] = low, high
	next[war.LoserFirst] = after.number()
	return next
}
