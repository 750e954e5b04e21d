package beam

import "slices"

// The known meetings decide how L's size can change, whichever state plays them. In most, L
// wins as many rounds with its pair turned as without. The others, about two in five, leave
// a choice of one pair more or less. Their number up to a block is its slack.
//
//	size of L         ___╱   L wins all that it can
//	  │        __╱‾‾‾‾   ↕   slack
//	  ●───────‾╲___  ____↕
//	  │            ‾‾    ╲   L loses all that it can: the floor
//	  └────────────────────── block
//
// Both edges wander as a random walk does, by far more than a narrow window's width. So a
// route does not go by blocks and sizes, but by slack and by height above the floor. It can
// then follow any line whose slope is from 0 to 1, to the pair.

// leeway widens the envelope by so many pairs a block on each side, as swapped couples do.
// It also gives every block some slack.
const leeway = 0.012

// moment is a block, counted from when the envelope was measured, with its floor and slack in pairs.
type moment struct {
	block        int32
	floor, slack float32
}

// envelope is the sizes that L can reach from a state, less its size now.
type envelope struct {
	known []edges // by block, up to the last known meeting
	usual float32 // the share of the choices that L wins, if each meeting goes the cheaper way
}

type edges struct{ floor, slack int16 }

// measure follows the known meetings of the state in a lane.
func (e *envelope) measure(k *lanes, lane int32) {
	const weighEvery = 4 // choices
	size, ring := k.lowest+lane, k.rings[k.buffer[margin+lane]:]
	blocks := min(size, k.pairs-size)
	e.known = append(slices.Grow(e.known[:0], int(blocks)+1), edges{})
	var sum edges
	var won, weighed int32
	for block := range blocks {
		place := k.at(DeckW, k.block+block)
		w, l := ring[place], ring[across(place)]
		straight, crossed := winsOfL(w, l), winsOfL(w, l.turned())
		sum = edges{sum.floor + int16(min(straight, crossed)-1), sum.slack + int16(oneIf(straight != crossed))}
		e.known = append(e.known, sum)
		if int32(sum.slack) > weighEvery*weighed {
			won += oneIf(crossed > straight == (k.swingOf(w, l.turned()) < k.swingOf(w, l)))
			weighed++
		}
	}
	e.usual = float32(won) / float32(max(1, weighed))
}

// blocks is the number of known meetings.
func (e *envelope) blocks() int32 { return int32(len(e.known) - 1) }

// at returns the moment of a block. Past the known meetings, the edges go on as in their later half.
func (e *envelope) at(block int32) moment {
	last, wider := e.blocks(), float32(leeway*float32(block))
	end := e.known[min(block, last)]
	m := moment{block, float32(end.floor) - wider, float32(end.slack) + wider + wider}
	if block > last {
		half, halves := e.known[last/2], float32(block-last)/float32(last-last/2)
		m.floor += float32(halves * float32(end.floor-half.floor))
		m.slack += float32(halves * float32(end.slack-half.slack))
	}
	return m
}

// natural is the slope, in height by slack, that a beam search takes if it is left alone
// and L gains drift more pairs in each block.
func (e *envelope) natural(drift float32) float32 {
	const trendShare = 0.88 // of the change in L's size that the known meetings promise
	end := e.at(e.blocks())
	gain := float32(trendShare*(end.floor+float32(e.usual*end.slack))) + float32(drift*float32(end.block))
	return (gain - end.floor) / end.slack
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
