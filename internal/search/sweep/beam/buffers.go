package beam

import (
	"math/bits"
	"slices"
)

// Each state has a buffer in lanes.rings. It holds a ring of slots, in which slot b has
// the places of W's pair and L's for block b, and then the state's past:
//
//	| W L | W L | …  slots of them | past: epochs | reach |
//
// A state inherits its parent's buffer, so most blocks copy nothing. When a parent
// has a second child, that one moves into the buffer of a state that died. The two
// are usually close kin, and only the slots that were filled since they parted are
// copied. The past tells when that was: it is a ring of stamps, each with the time and
// L's size at the start of an epoch. Two states with the same stamp were then the same state.
//
// Couples and straddles that were changed since then lie in the slots where the shorter
// deck grew, or in the top slot, which is not read again. The reach is the last block in
// which the state, or one before it, changed one.
const (
	epochs = 32

	// A stamp is (block+slots)<<stampShift + size. An epoch lasts slots>>stampShift blocks
	// or more, which leaves room for the size. Short epochs copy less, and with this shift the
	// longest game's stamps still fit. A stamp of 0 is from so long ago that no slot is shared.
	stampShift = 9

	// copyRun is the slots that the vector kernels copy at a time. No ring is shorter.
	copyRun = 16

	// lineWords is the pairs in a cache line. Every buffer starts on one.
	lineWords = 16
)

func (k *lanes) stride() int32 { return 2*k.slots + epochs + lineWords }

// at is the place, from a state's buffer, of the pair that a deck plays in a block.
func (k *lanes) at(deck int, block int32) int32 { return 2*(block&(k.slots-1)) + int32(deck) }

// before is the place of the pair that the same deck plays a block earlier.
func (k *lanes) before(place int32) int32 { return (place - 2) & (2*k.slots - 1) }

// after is the place of the pair that the same deck plays a block later.
func (k *lanes) after(place int32) int32 { return (place + 2) & (2*k.slots - 1) }

// across is the place of the pair that the other deck plays in the same block.
func across(place int32) int32 { return place ^ 1 }

func (k *lanes) past(buffer int32) *[epochs]pair { return (*[epochs]pair)(k.rings[buffer+2*k.slots:]) }

func (k *lanes) reach(buffer int32) *pair { return &k.rings[buffer+2*k.slots+epochs] }

// reached notes that a state has changed an order, up to the pair in some place.
func (k *lanes) reached(buffer, place int32) {
	*k.reach(buffer) = pair(k.block + (place>>1-k.block)&(k.slots-1))
}

// makeBuffers makes room for width states, and returns the buffer of the first.
func (p *Search) makeBuffers(width int32) int32 {
	p.slots = max(copyRun, int32(1)<<bits.Len32(uint32(p.pairs-1)))
	p.epochBits = int32(max(3, bits.Len32(uint32(p.slots>>stampShift))-1))

	size := int((width + 1) * p.stride()) // buffer 0 is for no state
	p.rings = slices.Grow(p.rings[:0], size)[:size]
	p.vacancies = p.vacancies[:0]
	for buffer := width * p.stride(); buffer > 0; buffer -= p.stride() {
		p.vacancies = append(p.vacancies, buffer)
		*p.past(buffer), *p.reach(buffer) = [epochs]pair{}, 0
	}
	p.vacancies = p.vacancies[:width-1]
	return p.stride()
}

// remember stamps each state's past, if the block begins an epoch.
func (p *Search) remember() {
	if p.block&(1<<p.epochBits-1) != 0 {
		return
	}
	pasts, stamp := p.rings[2*p.slots+p.block>>p.epochBits%epochs:], (p.block+p.slots)<<stampShift+p.lowest
	for lane, buffer := range p.buffer[margin : margin+p.count] {
		pasts[buffer] = pair(stamp) + pair(lane)
	}
}

// balance leaves a buffer in orphans for each fork. Both lists are in order of size,
// so pairing them off keeps kin together.
func (p *Search) balance() {
	forks, orphans := int(p.forks.length), int(p.orphans.length)
	if orphans >= forks {
		p.vacancies = append(p.vacancies, p.orphans.items[forks:orphans]...)
		return
	}
	left := len(p.vacancies) - (forks - orphans)
	copy(p.orphans.items[orphans:], p.vacancies[left:])
	p.vacancies = p.vacancies[:left]
}

func copyForks(k *lanes) {
	for i, lane := range k.forks.all() {
		buffer, parent := k.orphans.items[i], k.nextBuffer[margin+lane]
		k.nextBuffer[margin+lane] = buffer

		// Each deck grew from where it ended when the two parted, and an order may have changed across that end.
		stamp := k.parting(buffer, parent)
		size := stamp & (k.slots - 1)
		then := (stamp-size)>>stampShift - k.slots
		shorterFrom, longerFrom := then+min(size, k.pairs-size)-1, then+max(size, k.pairs-size)-1
		shorterLast, longerLast := k.ends(k.lowest + lane)
		shorterLast = max(shorterLast, int32(*k.reach(buffer)))

		to, from := k.rings[buffer:][:2*k.slots], k.rings[parent:][:2*k.slots]
		copySlots(to, from, max(shorterFrom, k.block+1), shorterLast)
		copySlots(to, from, max(longerFrom, shorterLast+1), longerLast)
		*k.past(buffer), *k.reach(buffer) = *k.past(parent), *k.reach(parent)
	}
}

// parting returns the latest stamp that two buffers share, or 0.
func (k *lanes) parting(buffer, other int32) int32 {
	ours, theirs, now := k.past(buffer), k.past(other), uint32(k.block>>k.epochBits)
	for age := range uint32(epochs) {
		if epoch := (now - age) % epochs; ours[epoch] == theirs[epoch] {
			return int32(ours[epoch])
		}
	}
	return 0
}

// copySlots copies those of a range of blocks from one ring to another.
func copySlots(to, from []pair, first, last int32) {
	for place, end := 2*int(first), 2*int(last+1); place < end; {
		start := place & (len(from) - 1)
		place += copy(to[start:], from[start:min(start+end-place, len(from))])
	}
}
