package exact

import "warpath/internal/war"

// witness looks for moves that give each round of a position its winner. It
// starts from the last that it tried, which are seldom far wrong.
type witness struct {
	moves [MaxRounds]war.Move
	cards [maxCells]war.Card // by those moves

	// One search branches on at most patience moves, and has so many left.
	patience, left int
}

// open takes the dealt cards of a position.
func (w *witness) open(p *position) {
	for d, cards := range p.dealt {
		for r, card := range cards {
			w.cards[cellAt(r, deck(d))] = card
		}
	}
	clear(w.moves[:])
}

// find is solved if there are such moves and refuted if there are none, unless it
// gives up. It leaves the position as it was.
func (w *witness) find(p *position) verdict {
	w.left = w.patience
	return w.repair(p)
}

func (w *witness) repair(p *position) verdict {
	wrong := w.replay(p)
	if wrong == p.now {
		return solved
	}
	r := max(w.lastOpenMove(p, cellAt(wrong, deckW)), w.lastOpenMove(p, cellAt(wrong, deckL)))
	if r < 0 { // the same two cards meet there, whatever the other moves
		return refuted
	}
	if w.left--; w.left < 0 {
		return unknown
	}
	before := p.mark()
	for _, move := range [2]war.Move{w.moves[r] ^ 1, w.moves[r]} {
		v := refuted
		if p.decide(r, move) {
			v = w.repair(p)
		}
		if p.undo(before); v != refuted {
			return v
		}
	}
	return refuted
}

// replay plays the moves, but for those that the position has ruled out, and
// returns the first round that has the wrong winner or has none yet.
func (w *witness) replay(p *position) int {
	for r := range p.rounds[:p.now] {
		round := &p.rounds[r]
		high, low := w.cards[round.winner], w.cards[round.winner.opponent()]
		if high < low {
			return r
		}
		if round.moves>>(w.moves[r]&1)&1 == 0 {
			w.moves[r] ^= 1
		}
		turn := 2 * cell(w.moves[r])
		w.cards[round.pair+turn], w.cards[round.pair.next()-turn] = high, low
	}
	return p.now
}

// lastOpenMove follows a cell's card back to the latest round whose move is still open, or returns -1.
func (w *witness) lastOpenMove(p *position, c cell) int {
	for r, ok := p.won(c); ok; r, ok = p.won(c) {
		if p.rounds[r].moves == eitherMove {
			return r
		}
		c = p.sources[c][w.moves[r]]
	}
	return -1
}

// solution returns the moves of the first so many rounds.
func (w *witness) solution(rounds int) war.Moves {
	moves := war.NewMoves(rounds)
	for r, move := range w.moves[:rounds] {
		moves.Set(r, move)
	}
	return moves
}
