package main

import "warpath/tools/kernel/simd"

func sift(k *kernel) {
	meetings := argument(k.Func, "meetings", "list")
	count, buffers := meetings.scalar("length"), k.row("buffer")

	// In a short loop of its own, many lanes can wait for memory at once. It borrows rows that commit has done with.
	k.Comment("Fetch the pairs of each meeting, and of the one before.")
	meetings.field("items").Index(count).Store(k.zero) // so that the last vector has only real places
	k.forLanes(count, func(i simd.Scalar, here place) {
		entry := meetings.field("items").Index(i).Load()
		buffer := buffers.Gather(entry.And(k.Each(1<<laneBits - 1)))
		placeW := entry.ShiftRight(laneBits)
		for n, at := range [...]simd.Vector{placeW.Plus(-2).And(k.wrap), placeW} {
			w, l := k.rings.GatherPairs(buffer.Add(at))
			here.nthRow("won", n).Store(w)
			here.nthRow("opposite", n).Store(l)
		}
	})

	k.Comment("Keep those that gain.")
	kept, gains := k.newList(meetings), k.newList(k.field("gains"))
	left := count.Broadcast().Sub(k.LaneNumbers()) // positive in the lanes that hold an entry
	k.forLanes(count, func(i simd.Scalar, here place) {
		w := [2]hand{k.hand(here.nthRow("won", 0).Load(), k.w), k.hand(here.nthRow("won", 1).Load(), k.w)}
		var changes [2]simd.Vector // for each of L's pairs
		for n := range changes {
			l := k.hand(here.nthRow("opposite", n).Load(), k.l)
			outer := w[n][n].against(l) // it stays, and the inner cards change places
			changes[n] = outer.with(w[1-n][n].against(l)).Sub(outer.with(w[n][1-n].against(l)))
		}
		gain := changes[0].Add(changes[1])
		better := k.zero.Greater(gain).And(left.Greater(k.zero)).Pack()
		kept.add(better, meetings.field("items").Index(i).Load())
		gains.add(better, gain)
		left.Increase(k.Each(-k.Lanes))
	})
	kept.close()
	gains.close()
}
