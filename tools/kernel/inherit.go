package main

import "warpath/tools/kernel/simd"

// heir is a vector of states of the next block.
type heir struct {
	*kernel
	numbers, offer simd.Vector // of the lanes, and that each has taken
	alive          simd.Mask
	sizeL          simd.Vector // of the parent
	freeW, freeL   simd.Vector // the decks' first free places, unwrapped

	parents            [3]place // by L's losses
	oneLoss, twoLosses simd.Mask
}

// parent reads a row of the states' parents.
func (h *heir) parent(row string) simd.Vector {
	return h.ofParent(func(p place) simd.Pointer { return p.row(row) })
}

// parentsPair reads a deck's row of the states' parents.
func (h *heir) parentsPair(row string, deck int) simd.Vector {
	return h.ofParent(func(p place) simd.Pointer { return p.nthRow(row, deck) })
}

func (h *heir) ofParent(row func(place) simd.Pointer) simd.Vector {
	from := func(losses int) simd.Vector { return row(h.parents[losses]).Load() }
	return h.twoLosses.Select(from(2), h.oneLoss.Select(from(1), from(0)))
}

func (k *kernel) lossesOf(offer simd.Vector) simd.Vector { return offer.And(k.Each(3 << lossShift)) }

func (k *kernel) are(losses simd.Vector, n int) simd.Mask {
	return losses.Equal(k.Each(n << lossShift))
}

func inherit(k *kernel) {
	window := k.field("window")
	first, floor := window.scalar("first"), k.each("floor")
	old := k.from(first)                                           // its rows of the old block line up with the window
	smallest := k.scalar("lowest").Add(first).Plus(-2).Broadcast() // L's size in a parent of lane 0 that had no losses
	unlocked, straddles := k.field("locked").LoadByte().Broadcast().Equal(k.zero), k.each("straddles")
	freeW, freeL := k.block.Add(k.pairs).ShiftLeft(1), k.block.ShiftLeft(1).Plus(deckL) // if L had no pairs
	behindW := k.placeW(k.block.Plus(1))
	forks, numbers := k.newList(k.field("forks")), k.LaneNumbers().Copy()
	meetings := [2]list{k.newList(k.field("meetings").element(0)), k.newList(k.field("meetings").element(1))}

	k.forLanes(window.scalar("count"), func(lane simd.Scalar, here place) {
		h := &heir{kernel: k, numbers: numbers}
		level := old.from(lane)
		h.parents, h.offer = [...]place{level.shifted(-2), level.shifted(-1), level}, level.row("best").Load()
		k.field("choices").Index(lane.ShiftRight(2)).StoreBytes(h.offer.And(k.Each(1<<choiceBits - 1)))
		here.row("cost").Store(h.offer.ShiftRightSigned(choiceBits).Sub(floor).Min(k.Each(maxCost)))

		k.Comment("An earlier lane has the same parent if it took that many more losses.")
		losses := k.lossesOf(h.offer)
		h.oneLoss, h.twoLosses, h.alive = k.are(losses, 1), k.are(losses, 2), k.Each(dead).Greater(h.offer)
		before, beforeThat := k.lossesOf(h.parents[1].row("best").Load()), k.lossesOf(h.parents[0].row("best").Load())
		second := k.are(losses, 0).And(k.are(before, 1).Or(k.are(beforeThat, 2))).Or(h.oneLoss.And(k.are(before, 2)))
		forks.add(second.Pack(), numbers)
		here.row("nextBuffer").Store(h.parent("buffer").Where(h.alive))

		h.sizeL = smallest.Add(numbers).Add(losses.ShiftRight(lossShift))
		w, l := h.parentsPair("top", deckW), h.parentsPair("top", deckL)
		twice := h.sizeL.Add(h.sizeL)
		h.freeW, h.freeL = freeW.Sub(twice), freeL.Add(twice)
		if k.odd {
			h.listStraddles(meetings, smallest.Add(numbers).Plus(1), straddles)
		} else {
			w, l = h.swap(here, meetings, behindW, w, l)
		}
		h.play(here, unlocked, w, l)
		numbers.Increase(k.Each(k.Lanes))
	})
	forks.close()
	meetings[0].close()
	meetings[1].close()

	k.Comment("List the states that have no child.")
	orphans := k.newList(k.field("orphans"))
	k.forLanes(k.scalar("count"), func(_ simd.Scalar, here place) {
		child := func(losses int) simd.Mask {
			return k.are(k.lossesOf(here.row("best").Offset((2-losses)*simd.WordSize).Load()), losses)
		}
		buffer := here.row("buffer").Load()
		orphans.add(buffer.Greater(k.zero).AndNot(child(0).Or(child(1)).Or(child(2))).Pack(), buffer)
	})
	orphans.close()
}

// swap lists the couples that change places, and returns the pairs that are then on top.
func (h *heir) swap(here place, meetings [2]list, behindW, w, l simd.Vector) (_, _ simd.Vector) {
	inW, inL, late := h.offer.HasBit(swapW), h.offer.HasBit(swapL), h.offer.HasBit(constantOf("swapLate"))
	here.row("deferred").Store(inL.Select(l, w).SwapHalves())
	meetings[constantOf("topSwaps")].add(inW.Or(inL).And(h.alive).Pack(), h.meeting(behindW.Add(h.Each(deckL).Where(inL))))
	meetings[constantOf("lateSwaps")].add(late.And(h.alive).Pack(), h.meeting(h.freeW.Min(h.freeL).Xor(h.Each(deckL)).And(h.wrap)))
	return inW.Select(h.parentsPair("behind", deckW), w), inL.Select(h.parentsPair("behind", deckL), l)
}

// play notes the pairs that are won and their places.
func (h *heir) play(here place, unlocked simd.Mask, w, l simd.Vector) {
	h.Comment("Play both rounds at once, one in each half of the lane.")
	turned := func(pair simd.Vector, turn int) simd.Vector {
		return h.offer.HasBit(turn).Select(pair.SwapHalves(), pair)
	}
	if l = turned(l, turnL); !h.odd {
		w = turned(w, turnW)
	}
	high, low := w.MaxHalves(l), w.MinHalves(l)
	won := [2]simd.Vector{high.UpperHalves(low), high.LowerHalves(low)}
	toL := [2]simd.Mask{firstOf(l).Greater(firstOf(w)), h.secondOf(l).Greater(h.secondOf(w))}
	if h.odd {
		pending := h.parent("pending")
		for round, pair := range won {
			won[round] = toL[round].Select(pair, pending.LowerHalves(firstOf(pair)))
			pending = toL[round].Select(pending, h.secondOf(pair))
		}
		here.row("nextPending").Store(pending)
	} else {
		won[1] = unlocked.AndNot(h.oneLoss).Select(won[1].SwapHalves(), won[1]) // the mark of a couple
	}

	first := toL[0].Select(h.freeL, h.freeW)
	for round, place := range [...]simd.Vector{first, h.oneLoss.Select(toL[0].Select(h.freeW, h.freeL), first.Plus(2))} {
		here.nthRow("won", round).Store(won[round])
		here.nthRow("place", round).Store(place.And(h.wrap))
	}
}

func (h *heir) meeting(place simd.Vector) simd.Vector { return place.ShiftLeft(laneBits).Or(h.numbers) }

func (h *heir) listStraddles(meetings [2]list, nextSizeL, earliest simd.Vector) {
	end := func(sizeL simd.Vector) simd.Vector { return sizeL.Min(h.pairs.Sub(sizeL)).Add(h.block) }
	first, last := end(h.sizeL).Max(earliest), end(nextSizeL)
	for i, block := range [...]simd.Vector{last.Plus(-1), last} {
		meetings[i].add(h.alive.AndNot(first.Greater(block)).Pack(), h.meeting(h.placeW(block)))
	}
}

// commit lets the lanes with no state write to buffer 0, which is kept for that.
func commit(k *kernel) {
	k.forLanes(k.scalar("count"), func(_ simd.Scalar, here place) {
		buffer := here.row("nextBuffer").Load()
		here.row("buffer").Store(buffer)
		if k.odd {
			here.row("pending").Store(here.row("nextPending").Load())
		}
		var places [2]simd.Vector
		for round := range places {
			places[round] = buffer.Add(here.nthRow("place", round).Load())
		}
		for round, place := range places {
			k.rings.Scatter(place, here.nthRow("won", round))
		}
	})
}
