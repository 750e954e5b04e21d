package exact

import "math/bits"

// A weight is in parts of wholeWeight. The first leaves a tree of a few positions.
const (
	wholeWeight = 1024
	firstWeight = 120
)

// goal is what a search looks for: a game within a limit, which is at most
// MaxRounds, and odd just if L's size is. Only a search with no weight finds every such game.
type goal struct {
	limit  int
	weight int
}

func (g goal) longer() goal  { return goal{g.limit + 2, g.weight} }
func (g goal) lighter() goal { return goal{g.limit, g.weight * 6 / 7} }

// margin is the rounds that a weighted search adds to the bound of a position. The bound
// falls further short for each top card that L may hold, and for each round that is left,
// but for the last few.
func (g goal) margin(p *position) int {
	if g.weight == 0 {
		return 0
	}
	var inL set
	for r := p.now; r < p.end[deckL]; r++ {
		inL |= p.domains[cellAt(r, deckL)]
	}
	prey, left := bits.OnesCount64(uint64(inL&highest(topCards))), max(0, g.limit-p.now-p.size/4)
	return g.weight * prey * left / wholeWeight &^ 1 // lengths go in steps of two
}
