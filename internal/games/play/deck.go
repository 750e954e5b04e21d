package play

import (
	"math/bits"

	"warpath/internal/war"
)

// deck is a queue of cards in a ring, with its running score. The limits on a
// deal keep the score below 2^61.
type deck struct {
	ring       []war.Card // its length is a power of two
	head, size int
	sum, score int64
}

// reset empties the deck and gives it room for that many cards.
func (d *deck) reset(room int) {
	length := 1 << bits.Len(uint(room-1))
	if cap(d.ring) < length {
		d.ring = make([]war.Card, length)
	}
	*d = deck{ring: d.ring[:length]}
}

// at returns the card that has i cards above it.
func (d *deck) at(i int) war.Card { return d.ring[(d.head+i)&(len(d.ring)-1)] }

func (d *deck) pop() war.Card {
	card := d.at(0)
	d.score -= int64(card) * int64(d.size)
	d.sum -= int64(card)
	d.head++
	d.size--
	return card
}

func (d *deck) push(card war.Card) {
	d.ring[(d.head+d.size)&(len(d.ring)-1)] = card
	d.size++
	d.sum += int64(card)
	d.score += d.sum
}

// highest returns the highest of the top n cards.
func (d *deck) highest(n int) war.Card {
	var high war.Card
	for i := range n {
		high = max(high, d.at(i))
	}
	return high
}

// The places of the decks in a position.
const (
	sideA = 0
	sideB = 1
)

// position is the two decks of a game.
type position [2]deck

// deal sets up the start of a game.
func (p *position) deal(deal war.Deal) {
	for side, cards := range [2][]war.Card{deal.A, deal.B} {
		p[side].reset(deal.Size())
		for _, card := range cards {
			p[side].push(card)
		}
	}
}

// copyTop makes p the top a cards of from's deck A and the top b of its deck B.
func (p *position) copyTop(from *position, a, b int) {
	for side, count := range [2]int{a, b} {
		p[side].reset(a + b)
		for i := range count {
			p[side].push(from[side].at(i))
		}
	}
}

func (p *position) over() bool { return p[sideA].size == 0 || p[sideB].size == 0 }

// equal compares two positions of one game. The scores settle nearly every call.
func (p *position) equal(other *position) bool {
	return p[sideA].score == other[sideA].score && p.sameCards(other)
}

func (p *position) sameCards(other *position) bool {
	for side := range p {
		ours, theirs := &p[side], &other[side]
		if ours.size != theirs.size || ours.score != theirs.score {
			return false
		}
		for i := range ours.size {
			if ours.at(i) != theirs.at(i) {
				return false
			}
		}
	}
	return true
}
