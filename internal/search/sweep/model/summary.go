package model

import (
	"math"
	"math/bits"
	"slices"

	"warpath/internal/search/sweep/beam"
)

const (
	// topCards is how many of the highest cards a summary follows one by one.
	topCards = 64

	// bands is how many classes of rank it counts: the lower half of the cards, the
	// next quarter, and so on.
	bands = 7
)

// topCard is where one of the highest cards is, and what the known meetings will do to it.
type topCard struct {
	block  int32 // when it is played next, counted from now
	inL    bool
	victim bool // L holds it after the known meetings
	captor bool // W holds it, and it has its own pair of L to meet after the known meetings
}

// Summary is what matters about one state, gathered in one walk over its decks. The
// known meetings are taken to go as the sweep prefers: W's higher card captures
// L's higher if it can, and else gives way to its partner.
type Summary struct {
	pairs, size int32   // in both decks, and in L
	known       int32   // the blocks whose meetings are known
	sizeAfter   int32   // L's size after them
	trend       float32 // the change in L's size per block, until then
	opening     int32   // the blocks left in which both decks play dealt cards

	top      [topCards]topCard // by rank
	cards    int
	perRank  uint32       // 1<<32 ÷ cards
	victims  [bands]int32 // by band
	rankSums [2][2]int    // of each deck's higher and lower cards of a pair
}

// Ranks holds the rank of the card that each code stands for.
type Ranks [1 << 16]uint16

// Set fills in the codes of some costs.
func (r *Ranks) Set(costs *beam.Costs) {
	for card, code := range costs.Codes {
		r[code] = uint16(len(costs.Codes) - 1 - card)
	}
}

// KingWait is the number of blocks until W plays its highest card.
func (s *Summary) KingWait() int32 { return s.top[0].block }

// SizeAfter is the number of pairs that L holds after the known meetings.
func (s *Summary) SizeAfter() int32 { return s.sizeAfter }

// Victims has a bit for each of the highest cards, set if L holds it after the known meetings.
func (s *Summary) Victims(cards int) (bits uint16) {
	for rank, c := range s.top[:cards] {
		if c.victim {
			bits |= 1 << rank
		}
	}
	return bits
}

// Take summarizes the state in a lane, for a deal of so many cards.
func (s *Summary) Take(p *beam.Search, lane int32, ranks *Ranks, cards int) {
	state := p.State(lane)
	size, pairs := state.Size, p.Pairs()
	*s = Summary{pairs: pairs, size: size, known: min(size, pairs-size), sizeAfter: size, cards: cards}
	s.perRank = math.MaxUint32 / uint32(cards)
	s.opening = p.Opening()
	look := func(deck int, block int32) (high, low int) {
		a, b := state.Pair(deck, block)
		high, low = int(ranks[uint16(a)]), int(ranks[uint16(b)])
		s.rankSums[deck][0] += high
		s.rankSums[deck][1] += low
		if high < topCards {
			s.top[high] = topCard{block: block, inL: deck == beam.DeckL, captor: deck == beam.DeckW}
			if low < topCards { // a meeting parts it from its partner
				s.top[low] = topCard{block: block, inL: deck == beam.DeckL, captor: deck == beam.DeckW && block < s.known}
			}
		}
		return high, low
	}

	for block := range s.known {
		w0, w1 := look(beam.DeckW, block)
		l0, l1 := look(beam.DeckL, block)
		if l0 < w0 {
			w0, w1 = w1, w0
		}
		s.sizeAfter--
		if l0 < w0 {
			s.sizeAfter++
			s.leaveWithL(l0, w0)
		}
		if l1 < w1 {
			s.sizeAfter++
			s.leaveWithL(l1, w1)
		}
	}
	for block := s.known; block < size; block++ {
		s.leaveWithL(look(beam.DeckL, block))
	}
	for block := s.known; block < pairs-size; block++ {
		look(beam.DeckW, block)
	}
	s.trend = float32(s.sizeAfter-s.size) / float32(s.known)
	if card, ok := state.Pending(); ok && ranks[card] < topCards {
		s.top[ranks[card]] = topCard{block: pairs - size, captor: true}
	}
}

func (s *Summary) leaveWithL(high, low int) {
	for _, rank := range [2]int{high, low} {
		if rank < topCards {
			s.top[rank].victim, s.top[rank].captor = true, false
		}
		s.victims[s.band(rank)]++
	}
}

// band is 0 for the lower half of the cards, 1 for the next quarter, and so on.
func (s *Summary) band(rank int) int {
	return min(bands-1, bits.LeadingZeros32(uint32(rank)*s.perRank))
}

// NeededVictims is room enough for VictimBlocks.
const NeededVictims = 12

// VictimBlocks appends when those top cards are played that L holds after the known
// meetings and that W has few captors for, in order of time. It appends no more than
// blocks has room for.
func (s *Summary) VictimBlocks(blocks []int32) []int32 {
	const best = 20 // ranks
	spare := 0      // W's cards so far, less L's
	for _, c := range s.top[:best] {
		if !c.victim {
			spare++
		} else if spare--; spare <= 1 && len(blocks) < cap(blocks) {
			blocks = append(blocks, c.block)
		}
	}
	slices.Sort(blocks)
	return blocks
}

// landing estimates when a card that L wins in a coming block is played again.
func (s *Summary) landing(block int32) int32 { return block + max(s.pairs/64, s.sizeAt(block)) }

// sizeAt estimates L's size in a coming block.
func (s *Summary) sizeAt(block int32) int32 {
	return max(1, s.size+int32(s.trend*float32(min(block, s.known*3/2))))
}

// isOpen reports whether it is still undecided which pair a card of W will meet next.
func (s *Summary) isOpen(c topCard) bool { return c.block >= s.size }

// nextOpen estimates the block of the first meeting of a card of W that is still undecided.
func (s *Summary) nextOpen(c topCard) int32 {
	if s.isOpen(c) {
		return c.block
	}
	return c.block + s.pairs - s.sizeAt(c.block)
}
