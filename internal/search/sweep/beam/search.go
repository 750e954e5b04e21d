package beam

// Search is one beam search. It goes through a game block by block, and keeps the cheapest
// state for each size of L in a window of sizes. Call UseKernel before the first Start.
type Search struct {
	lanes
	vacancies []int32 // buffers with no state
	kernels   kernels
	kernel    kernel

	width  int32
	blocks int32    // the most that the rest of the game may take
	fixed  [2]int32 // the blocks in which each deck plays a pair that cannot be turned

	aim  aim
	lean int32 // what the lowest size is charged when the window must lose an end; see aim.go

	// The choice that led to each lane, for each block played: width of them to a
	// block, of which the first is for L's size in trailLowest.
	trail       []Choice
	trailLowest []int32

	copied Decks // the room for a State
	states int64 // expanded since the beam search began
}

// Block is the number of blocks played since Start.
func (p *Search) Block() int32 { return p.block }

// Pairs is the number of pairs in both decks together.
func (p *Search) Pairs() int32 { return p.pairs }

// States is the number of states expanded since Start.
func (p *Search) States() int64 { return p.states }

// Opening is the number of blocks left in which both decks play dealt cards.
func (p *Search) Opening() int32 { return max(0, min(p.fixed[DeckW], p.fixed[DeckL])-p.block) }

// Status is how a beam search stands.
type Status int

// The ways in which a search can stand.
const (
	Running  Status = iota
	Won             // L has no cards in the last block
	Hopeless        // no state can finish in time
)

// Start begins a beam search at the table's position, to find a game of at most limit rounds.
func (p *Search) Start(t *Table, costs *Costs, width, limit int) {
	k := &p.lanes
	sizeW, sizeL := int32(t.Size(DeckW)), int32(t.Size(DeckL))
	k.pairs, k.odd, k.block = (sizeW+sizeL)/2, sizeW%2 == 1, 0
	k.weights, k.lapPrice, k.lapStart, k.latePrice = costs.weights, costs.lap, sizeW/2, 0
	p.width, p.blocks, p.states = min(int32(width), k.pairs), int32(limit-t.Round())/2, 0
	p.trail, p.trailLowest = p.trail[:0], p.trailLowest[:0]
	p.aim.next, p.aim.ahead, p.lean = 0, p.aim.ahead[:0], 0
	p.kernel = p.kernels.pick(k.odd, p.width)
	if p.kernels.start != nil {
		p.kernels.start(k, costs)
	}

	if !k.odd {
		t.markCouples()
	}
	buffer := p.makeBuffers(p.width)
	for deck, cards := range t.cards {
		cards = cards[t.Round():]
		for block := range int32(len(cards) / 2) {
			k.rings[buffer+k.at(deck, block)] = makePair(costs.Codes[cards[2*block]], costs.Codes[cards[2*block+1]])
		}
		p.fixed[deck] = int32(t.dealt[deck]-t.Round()) / 2
	}

	k.lowest, k.count = sizeL/2, 1
	clear(k.buffer[:])
	k.buffer[margin], k.cost[margin] = buffer, 0
	k.pending[margin] = int32(costs.Codes[t.cards[DeckW][len(t.cards[DeckW])-1]])
	for i := range margin {
		k.offers[0][i], k.offers[1][i], k.best[i] = dead, dead, dead
	}
}

// Advance plays one block.
func (p *Search) Advance() Status {
	k := &p.lanes
	k.locked = 0
	if k.odd || k.block < p.fixed[DeckW] {
		k.locked |= turnW
	}
	if k.block < p.fixed[DeckL] {
		k.locked |= turnL
	}
	k.straddles = max(k.block+1, p.fixed[DeckW]) + 1 // a straddle must be won, and not yet in play
	p.remember()
	p.states += int64(p.width) - int64(len(p.vacancies))

	p.kernel.expand(k)
	if k.window = p.narrow(); k.window.count == 0 {
		return Hopeless
	}
	p.kernel.inherit(k)
	k.lowest, k.count = k.lowest+k.window.first-1, k.window.count
	p.balance()
	p.kernel.copyForks(k)
	p.kernel.commit(k)
	p.settleMeetings()

	p.trail = append(p.trail, k.choices[:p.width]...)
	p.trailLowest = append(p.trailLowest, k.lowest)
	k.block++
	if k.lowest == 0 {
		return Won
	}
	return Running
}

// narrow picks the lanes of best that live on, and marks the others dead.
func (p *Search) narrow() window {
	best := p.best[margin:]
	first, last := int32(0), p.count+1 // best[i] has size p.lowest+i−1

	// L needs a block for each of its pairs, and W must keep a pair to play.
	largest := min(p.blocks-p.block-1, p.pairs-1)
	for first <= last {
		switch {
		case best[first] == dead:
			first++
		case best[last] == dead || p.lowest+last-1 > largest:
			best[last] = dead
			last--
		case last-first < p.width:
			return window{first: first, count: last - first + 1}
		case best[first]>>choiceBits+p.lean > best[last]>>choiceBits && p.lowest+first > 1: // a finished game stays, whatever it cost
			best[first] = dead
		default:
			best[last] = dead
		}
	}
	return window{}
}

// Hurry sets the late price for the coming blocks: when W plays its highest card, each
// pair that it holds beyond so many costs that much more.
func (p *Search) Hurry(price, pairs int32) { p.latePrice, p.lateStart = price, pairs }

// Charge adds a price for each pair of L to every state's cost.
func (p *Search) Charge(perPair int32) {
	for i := range p.count {
		cost := int64(p.cost[margin+i]) + int64(perPair)*int64(i-p.count/2)
		p.cost[margin+i] = int32(min(max(-maxCost, cost), maxCost))
	}
}

// Cheapest returns the lane with the lowest cost, when each pair of L takes so much off.
func (p *Search) Cheapest(perPair int32) (lane int32) {
	for i := range p.count {
		if p.buffer[margin+i] != 0 && p.cost[margin+i]-i*perPair < p.cost[margin+lane]-lane*perPair {
			lane = i
		}
	}
	return lane
}

// Plan returns the choices that led to the state in a lane.
func (p *Search) Plan(lane int32) []Choice {
	plan, size := make([]Choice, p.block), p.lowest+lane
	for block := len(plan) - 1; block >= 0; block-- {
		plan[block] = p.trail[block*int(p.width)+int(size-p.trailLowest[block])]
		size += int32(plan[block].losses()) - 1
	}
	return plan
}
