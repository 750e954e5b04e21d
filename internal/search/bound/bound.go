package bound

import "warpath/internal/war"

// Of returns a number of rounds that no solution of a valid deal is shorter
// than. Like every solution's length, it is odd just if L's size is. It takes
// time in proportion to the number of cards, once they are ranked.
func Of(deal war.Deal) int {
	var (
		position Position
		prover   Prover
	)
	position.Open(deal)
	return prover.Bound(&position)
}

// Prover reasons about the games that go on from a position, which must not be
// in the middle of a block. It owns scratch memory. The zero value is ready.
type Prover struct {
	meetings meetings
	laps     laps
}

// Bound returns a length that no game through the position is shorter than.
func (pr *Prover) Bound(p *Position) int {
	pr.meetings.count(p)
	least := pr.meetings.bound(p)
	if p.Over() {
		return least
	}
	pr.laps.find(p)

	// Bisect over the lengths least, least+2 and so on. The laps refute nothing
	// once L has time to take all of W's cards, which sets the range.
	for lengths := p.Size(); lengths > 0; {
		half := lengths / 2
		limit := least + 2*half
		if h := newHorizon(p, &pr.meetings, limit); pr.laps.refute(&h) {
			least, lengths = limit+2, lengths-half-1
		} else {
			lengths = half
		}
	}
	return least
}
