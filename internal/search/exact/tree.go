package exact

import (
	"slices"

	"warpath/internal/war"
)

// verdict is how a search ended.
type verdict uint8

const (
	refuted verdict = iota // there is no game within the limit
	solved                 // there is one
	unknown                // the search stopped before it could tell
)

const (
	// pinnedCards is how many of the highest cards the search keeps in one pair each.
	pinnedCards = 3

	// patience is the most moves that a search for a witness branches on. Nearly all need a few.
	patience = 64

	// witnessBlocks is how seldom a game that goes on needs a witness. Few lack one.
	witnessBlocks = 4

	// A position costs stateWork, and one more for each card. The way down a path
	// costs descentWork for each round.
	stateWork   = 12
	descentWork = 4

	// pollStates is how often a search asks whether it is interrupted.
	pollStates = 256

	// nextWinner stands for the question of who wins the next round, among the
	// rounds whose move the search may ask for.
	nextWinner = -1
)

// path leads from the opening to a position, by the answer to each question: 0 or 1.
type path []uint8

// tree is a depth-first search for a goal.
type tree struct {
	goal     goal
	position position
	prover   prover
	witness  witness
	path     path
	left     []path // what a search that has stopped did not get to

	work        int   // what is left of the attempt, in the unit of a result's States
	states      int64 // the positions that the attempt has examined
	interrupted func() bool
}

// begin starts an attempt.
func (t *tree) begin(work int, interrupted func() bool) {
	t.work, t.states, t.interrupted = work, 0, interrupted
}

// search looks below a path. If the verdict is unknown, any game is below one of the
// paths that are left.
func (t *tree) search(deal war.Deal, g goal, from path) (v verdict, left []path) {
	p := &t.position
	if !p.open(deal, g.limit) {
		return refuted, nil
	}
	for _, branch := range from {
		if !p.answer(p.question(), branch) {
			return refuted, nil
		}
	}
	t.witness.open(p)
	t.goal, t.path, t.left = g, append(t.path[:0], from...), nil
	v = t.visit()
	t.work -= descentWork * p.now
	return v, t.left
}

// solution returns the game that a search has just found.
func (t *tree) solution() war.Moves { return t.witness.solution(t.position.now) }

// visit searches the position. If that is refuted, it is left as it was found.
func (t *tree) visit() verdict {
	if v, decided := t.examine(); decided {
		if v == unknown {
			t.left = append(t.left, slices.Clone(t.path))
		}
		return v
	}
	p, depth := &t.position, len(t.path)
	question, before := p.question(), p.mark()
	for branch := range uint8(2) {
		v := refuted
		if t.path = append(t.path[:depth], branch); p.answer(question, branch) {
			v = t.visit()
		}
		if v == unknown && branch == 0 {
			t.left = append(t.left, slices.Concat(t.path[:depth], path{1}))
		}
		if v != refuted {
			return v
		}
		p.undo(before)
	}
	return refuted
}

// examine tries to decide the position without branching.
func (t *tree) examine() (v verdict, decided bool) {
	p := &t.position
	if p.midBlock() && !p.over() {
		return unknown, false
	}

	// 1. Is the attempt over? The position is then left for the next one.
	if t.work <= 0 || t.states%pollStates == 0 && t.interrupted() {
		return unknown, true
	}
	t.work, t.states = t.work-stateWork-p.size, t.states+1

	// 2. Does the lower bound rule it out?
	if !p.over() && t.prover.refute(p, p.limit-t.goal.margin(p)) {
		return refuted, true
	}

	// 3. Do any moves give these winners, and is that a whole game?
	if !p.over() && p.now/2%witnessBlocks != 0 {
		return unknown, false
	}
	v = t.witness.find(p)
	return v, v == refuted || v == solved && p.over()
}

// question returns what the search branches on: a round whose move is open, or nextWinner.
func (p *position) question() int {
	if p.over() { // the search for a witness gave up, so some move is open
		r := 0
		for p.rounds[r].moves != eitherMove {
			r++
		}
		return r
	}
	if p.midBlock() {
		return nextWinner
	}
	question, card := nextWinner, set(0)
	for c := cellAt(p.now, deckW); c < cellAt(p.known(), deckW); c++ {
		for cards := p.domains[c] & highest(pinnedCards); cards != 0; cards &= cards - 1 {
			if r := p.firstFork(c, cards&-cards); r >= 0 && cards&-cards > card {
				question, card = r, cards&-cards
			}
		}
	}
	return question
}

// firstFork returns the first round with an open move on a card's way to the pair
// that has a cell, or -1 if there is none.
func (p *position) firstFork(c cell, card set) int {
	fork := -1
	for own := true; p.domains[c] != card; own = false {
		r, _ := p.won(c)
		if !own && p.rounds[r].moves == eitherMove {
			fork = r
		}
		if c = cellAt(r, deckW); p.domains[c]&card == 0 {
			c = c.opponent()
		}
	}
	return fork
}

// answer takes one branch of a question, and reports whether any game may be left.
func (p *position) answer(question int, branch uint8) bool {
	if question != nextWinner {
		return p.decide(question, war.Move(branch))
	}
	return !p.mirrored(deck(branch)) && p.play(deck(branch))
}

// mirrored reports whether giving the next round to a deck would end a block of two
// pairs that L wins first and W second. Turning both pairs gives the same decks after it.
func (p *position) mirrored(d deck) bool {
	last := p.now - 1
	return d == deckW && p.pairAt(last, deckW) && p.pairAt(last, deckL) && p.rounds[last].winner.deck() == deckL
}
