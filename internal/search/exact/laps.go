package exact

import (
	"math/bits"

	"warpath/internal/search/bound"
)

// topCards is how many of the highest cards the bound follows. More save fewer positions than they cost.
const topCards = 12

// window is the rounds from one up to but not including another. The zero value is empty.
type window struct{ from, to int }

// times is a set of rounds, with a bit for each from now. The last bit stands for all later ones too.
type times uint64

const lastTime = 63

// hunter is a top card that may be in W.
type hunter struct {
	track times // where it may be shown, if it stays in W
	hunts int   // its laps from the first in which it may capture top cards
}

// prover applies the lower bound to a position. It owns scratch memory.
type prover struct {
	horizon
	now, known, limit int
	size              int
	step              int // the rounds in a block: 2 if the decks are aligned, else 1

	places [topCards][2]window // by rank, where a card may lie in each deck
	laps   [MaxRounds + 1]int  // by round, the most laps that W has left
}

// refute tries to show that no game of the position ends within a limit. The
// position must not be over, nor in the middle of a block.
func (pr *prover) refute(p *position, limit int) bool {
	least := pr.count(p)
	if least > limit {
		return true
	}
	pr.now, pr.known, pr.limit, pr.size = p.now, p.known(), limit, p.size
	pr.step = 1 + int(bit(p.aligned))
	pr.locate(p)
	for forced := 0; least+2*forced <= limit; {
		pr.allow(p, limit-2*forced, limit)
		pr.countLaps()
		more, hopeless := pr.hunt()
		if hopeless || more <= forced {
			return hopeless
		}
		forced = more
	}
	return true
}

// locate finds the places of the top cards, in whole blocks.
func (pr *prover) locate(p *position) {
	clear(pr.places[:])
	for d, end := range p.end {
		for r := p.now; r < end; r += pr.step {
			cards := p.domains[cellAt(r, deck(d))] | p.domains[cellAt(r+pr.step-1, deck(d))]
			for cards &= highest(topCards); cards != 0; cards &= cards - 1 {
				place := &pr.places[setBits-1-bits.TrailingZeros64(uint64(cards))][d]
				if place.to == 0 {
					place.from = r
				}
				place.to = r + pr.step
			}
		}
	}
}

// nextInW is the first round at which a card can land if W wins it in round r or later.
func (pr *prover) nextInW(r int) int { return max(r+pr.step, pr.size+2*r-pr.most[r]) }

// countLaps fills in W's laps at the start of each block.
func (pr *prover) countLaps() {
	for r := pr.limit - pr.step; r >= pr.now; r -= pr.step {
		pr.laps[r] = 1
		if next := pr.nextInW(r); next < pr.limit {
			pr.laps[r] = min(1+pr.laps[next], bound.MaxLaps-1)
		}
	}
}

// lapsFrom returns W's laps from the first of some rounds, or 0 if there are none.
func (pr *prover) lapsFrom(t times) int {
	if t == 0 {
		return 0
	}
	return pr.laps[pr.now+bits.TrailingZeros64(uint64(t))&-pr.step]
}

// during returns the rounds of a window that is not empty.
func (pr *prover) during(w window) times {
	return 2<<min(uint(w.to-1-pr.now), lastTime) - 1<<min(uint(w.from-pr.now), lastTime)
}

// followW returns the rounds in which a card of W may be shown for as long as it wins.
func (pr *prover) followW(w window) (track times) {
	for w.from < pr.limit {
		if track |= pr.during(w); w.to >= pr.limit { // the later windows lie within this one
			break
		}
		w = window{pr.nextInW(w.from), pr.size + 2*w.to - pr.least[w.to]}
	}
	return track
}

// followL returns the same for a card of L, given the rounds in which W may show a
// higher one. It also counts those past the known meetings that the card is sure to win.
func (pr *prover) followL(w window, higher times) (trail times, forced int) {
	for w.from < w.to {
		if trail |= pr.during(w); trail&higher == 0 && w.from >= pr.known {
			forced++
		}
		if w.to == pr.limit {
			break
		}
		w = window{max(w.from+pr.step, pr.least[w.from]), pr.most[w.to]}
	}
	return trail, forced
}

// hunt follows the top cards, from the highest down. It looks for some that W cannot
// all capture, and counts the rounds past the known meetings that they are sure to win.
func (pr *prover) hunt() (forced int, hopeless bool) {
	var (
		hunters       = make([]hunter, 0, topCards)
		growth        = &bound.Captures
		prey          int   // the cards so far that are surely in L
		lying, trails times // where those that may be in L lie now, and may ever be shown
		tracks        times // where W may show any card so far
	)
	if pr.step == 2 {
		growth = &bound.CapturesInBlocks
	}
	for rank := range pr.places {
		inW, inL := pr.places[rank][deckW], pr.places[rank][deckL]
		if inW.to != 0 {
			track := pr.followW(inW)
			tracks |= track
			// The cards so far are higher, so a meeting with one captures nothing.
			hunters = append(hunters, hunter{track, max(0, pr.lapsFrom(track&trails)-1)})
		}
		if inL.to == 0 {
			continue
		}
		if lying&pr.during(inL) != 0 { // two may fall in one block
			growth = &bound.Captures
		}
		trail, wins := pr.followL(inL, tracks)
		lying, trails = lying|pr.during(inL), trails|trail
		captures := 0
		for i := range hunters {
			h := &hunters[i]
			h.hunts = max(h.hunts, pr.lapsFrom(h.track&trail))
			captures += growth[h.hunts]
		}
		if inW.to == 0 {
			if prey, forced = prey+1, forced+wins; trail&tracks == 0 || captures < prey {
				return 0, true
			}
		}
	}
	return forced, false
}
