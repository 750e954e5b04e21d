package main

import "warpath/tools/kernel/simd"

// copyForks takes a fork at a time, and uses vectors to compare and to copy. It copies
// more slots than the plain one, which does no harm: they come from the parent too.
func copyForks(k *kernel) {
	run, epochs := constantOf("copyRun"), constantOf("epochs")
	count := k.field("forks").scalar("length")
	k.If(count, func() {
		slots, pairs, block, lowest := k.scalar("slots"), k.scalar("pairs"), k.scalar("block"), k.scalar("lowest")
		lastSlot, places, wholeRuns := slots.Plus(-1), slots.ShiftLeft(1), k.Scalar(-run)
		ends := func(block, size simd.Scalar) (shorter, longer simd.Scalar) {
			other := pairs.Sub(size)
			return size.Min(other).Add(block), size.Max(other).Add(block)
		}

		item := func(i simd.Scalar, list string) simd.Scalar {
			return k.from(i).field(list).field("items").LoadScalar()
		}
		note := func(i simd.Scalar, n int) simd.Pointer { return k.from(i).nthRow("opposite", n) } // expand has done with these

		// In a loop with no branch to mispredict, many forks can wait for memory at once.
		k.Comment("Find what each fork must copy.")
		k.Loop(count, 1, func(i simd.Scalar) {
			lane, buffer := item(i, "forks"), item(i, "orphans")
			nextBuffer := k.from(lane).row("nextBuffer")
			parent := nextBuffer.LoadScalar()
			nextBuffer.StoreScalar(buffer)
			note(i, 0).StoreScalar(parent)

			toPast, fromPast := k.rings.Index(buffer.Add(places)), k.rings.Index(parent.Add(places))
			stamp := k.parting(toPast, fromPast)
			reach := toPast.Offset(epochs * simd.WordSize)
			shorterLast, longerLast := ends(block, lowest.Add(lane))
			shorterLast = shorterLast.Max(reach.LoadScalar())
			reach.StoreScalar(fromPast.Offset(epochs * simd.WordSize).LoadScalar())

			size := stamp.And(lastSlot)
			shorterFrom, longerFrom := ends(stamp.Sub(size).ShiftRight(constantOf("stampShift")).Sub(slots).Plus(-1), size)
			shorterFrom, longerFrom = shorterFrom.Max(block).And(wholeRuns), longerFrom.Max(shorterLast).And(wholeRuns)
			note(i, 1).StoreScalar(shorterFrom)
			note(i, 2).StoreScalar(longerFrom)
			note(i, 3).StoreScalar(shorterLast.Sub(shorterFrom).Max(longerLast.Sub(longerFrom)).Plus(1))
		})

		k.Comment("One inner loop serves both ranges, for its exit is hard to predict.")
		k.Loop(count, 1, func(i simd.Scalar) {
			to, from := k.rings.Index(item(i, "orphans")), k.rings.Index(note(i, 0).LoadScalar())
			starts := [...]simd.Scalar{note(i, 1).LoadScalar(), note(i, 2).LoadScalar()}
			k.Loop(note(i, 3).LoadScalar(), run, func(done simd.Scalar) {
				for _, start := range starts {
					place := start.Add(done).And(lastSlot).ShiftLeft(1)
					to.Index(place).CopyFrom(from.Index(place), 2*run)
				}
			})
		})
	})
}

// parting copies one past over another, and returns the latest stamp that they shared, or 0.
func (k *kernel) parting(to, from simd.Pointer) simd.Scalar {
	var latest simd.Vector
	for epoch := 0; epoch < constantOf("epochs"); epoch += k.Lanes {
		ours, theirs := to.Offset(epoch*simd.WordSize), from.Offset(epoch*simd.WordSize).Load()
		shared := theirs.Where(theirs.Equal(ours.Load()))
		ours.Store(theirs)
		if epoch > 0 {
			shared = shared.Max(latest)
		}
		latest = shared
	}
	return latest.MaxLane()
}
