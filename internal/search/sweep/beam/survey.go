package beam

import (
	"cmp"
	"slices"
)

// topCard is a high card, and the blocks until it is played.
type topCard struct {
	code  Code
	block int32
}

// survey is the cards of a state that a route follows.
type survey struct {
	captors []topCard // the higher card of each of W's best pairs, the highest first
	victims []topCard // likewise of L's, if it outlives the known meetings
}

// findCards lists at most so many victims of the state in a lane, down to a bar, and the captors
// that could reach one. Of captors that lie within some blocks of each other, it lists the highest.
func (s *survey) findCards(k *lanes, lane int32, bar Code, victims int, apart int32) {
	size, ring := k.lowest+lane, k.rings[k.buffer[margin+lane]:][:2*k.slots]
	high := func(deck int, block int32) Code {
		p := ring[k.at(deck, k.block+block)]
		return max(p.first(), p.second())
	}
	highestFirst := func(a, b topCard) int { return cmp.Compare(b.code, a.code) }

	s.captors, s.victims = s.captors[:0], s.victims[:0]
	for block := range size {
		if code := high(DeckL, block); code >= bar && (block >= k.pairs-size || code > high(DeckW, block)) {
			s.victims = append(s.victims, topCard{code, block})
		}
	}
	slices.SortFunc(s.victims, highestFirst)
	if s.victims = s.victims[:min(len(s.victims), victims)]; len(s.victims) == 0 {
		return
	}

	bar = s.victims[len(s.victims)-1].code
	for block := range min(k.pairs-size, 3*size) { // no victim lands further on
		switch code, last := high(DeckW, block), len(s.captors)-1; {
		case code < bar:
		case last < 0 || block-s.captors[last].block > apart:
			s.captors = append(s.captors, topCard{code, block})
		case code > s.captors[last].code:
			s.captors[last] = topCard{code, block}
		}
	}
	slices.SortFunc(s.captors, highestFirst)
	s.captors = s.captors[:min(len(s.captors), victims)]
}
