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

// survey is what a route needs to know of a state.
type survey struct {
	captors []topCard // the higher card of each of W's best pairs, the highest first
	victims []topCard // likewise of L's, if it outlives the known meetings

	// L's slope in the known meetings: if it loses all the rounds that it can, if each
	// meeting goes the cheaper way, and if it wins all that it can.
	least, usual, most float32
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

// measureSlopes estimates the slopes of the state in a lane, from a sample of its known meetings.
func (s *survey) measureSlopes(k *lanes, lane int32) {
	const fewestSamples = 64
	size, ring := k.lowest+lane, k.rings[k.buffer[margin+lane]:]
	known := min(size, k.pairs-size)
	var least, usual, most, samples int32
	for block := int32(0); block < known; block += known/(fewestSamples+known/8) + 1 {
		w, l := ring[k.at(DeckW, k.block+block)], ring[k.at(DeckL, k.block+block)]
		straight, crossed := winsOfL(w, l), winsOfL(w, l.turned())
		least, most, samples = least+min(straight, crossed), most+max(straight, crossed), samples+1
		if straight != crossed && k.swingOf(w, l.turned()) < k.swingOf(w, l) {
			usual += crossed
		} else {
			usual += straight
		}
	}
	slope := func(wins int32) float32 { return float32(wins)/float32(samples) - 1 }
	s.least, s.usual, s.most = slope(least), slope(usual), slope(most)
}

func winsOfL(w, l pair) int32 { return oneIf(l.first() > w.first()) + oneIf(l.second() > w.second()) }

// swingOf is the swing of two pairs that meet as they stand.
func (k *lanes) swingOf(w, l pair) int32 {
	round := func(w, l Code) int32 {
		if l > w {
			return k.weigh(w, DeckW)
		}
		return -k.weigh(l, DeckL)
	}
	return round(w.first(), l.first()) + round(w.second(), l.second())
}
