package beam

// Some orders are changed after their pairs have gone under: those of couples with an even
// number of cards, and of straddles with an odd number. Either lies across two meetings.
// Few states change one in a block, so inherit lists them, each by the later meeting.

// A meeting is listed as the place of one of its pairs, shifted left by laneBits, and a lane.
const laneBits = 16

func splitMeeting(entry int32) (place, lane int32) {
	return entry >> laneBits, entry & (1<<laneBits - 1)
}

// settleMeetings follows commit.
func (p *Search) settleMeetings() {
	k := &p.lanes
	if !k.odd {
		k.swapCouples()
		return
	}
	for i, mark := range [...]Choice{turnedBefore, turnedLast} {
		p.kernel.sift(k, &k.meetings[i])
		k.turnStraddles(&k.meetings[i], mark)
	}
}
