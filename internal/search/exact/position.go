package exact

import "warpath/internal/war"

// MaxRounds is the longest game that the search looks for.
const MaxRounds = 300

// maxCells has room for a W of MaxRounds cards that wins every round.
const maxCells = 2 * 3 * MaxRounds

// deck is W or L.
type deck uint8

const (
	deckW deck = iota
	deckL
)

// cell is the card that one deck shows in one round.
type cell uint16

func cellAt(round int, d deck) cell { return cell(2*round) + cell(d) }

func (c cell) round() int { return int(c / 2) }
func (c cell) deck() deck { return deck(c % 2) }

// opponent is the cell that c meets, and next the one under c in its deck.
func (c cell) opponent() cell { return c ^ 1 }
func (c cell) next() cell     { return c + 2 }

// The moves that a round may still have are a set too, with a bit for each.
const (
	winnerFirst set = 1 << war.WinnerFirst
	loserFirst  set = 1 << war.LoserFirst
	eitherMove      = winnerFirst | loserFirst
)

// round is a round whose winner has been decided.
type round struct {
	moves  set
	winner cell
	pair   cell // the first of the two that it fills
}

// change is a set that was narrowed, and what it held before.
type change struct {
	at  *set
	was set
}

// ends says how far a game has come.
type ends struct {
	now int    // the rounds that have been played
	end [2]int // for each deck, the first round for which it has no card yet
}

// position is all the games, within a limit, whose rounds so far have had the same winners.
type position struct {
	ranking
	ends
	limit   int
	dealt   [2][]war.Card
	size    int  // the cards in dealt
	opening int  // the rounds in which both decks show dealt cards
	aligned bool // whether the decks show their pairs together

	domains [maxCells]set     // the cards that each cell may hold
	sources [maxCells][2]cell // by move, the cell whose card comes to it; itself if it was dealt
	rounds  [MaxRounds]round

	trail   []change
	pending []int // the rounds that propagate has yet to revise
}

// open sets the position to that of a deal after its opening, and reports
// whether L's wins there leave room for a game within the limit.
func (p *position) open(deal war.Deal, limit int) bool {
	w, l := deal.A, deal.B
	if deal.Winner() == war.B {
		w, l = l, w
	}
	if len(l) > limit {
		return false
	}
	w = w[:min(len(w), limit)] // the rest are never shown
	p.reset(w, l)
	p.ends = ends{end: [2]int{len(w), len(l)}}
	p.limit, p.dealt, p.trail = limit, [2][]war.Card{w, l}, p.trail[:0]
	p.size, p.opening, p.aligned = len(w)+len(l), min(len(w), len(l)), (len(w)+len(l))%2 == 0
	for d, cards := range p.dealt {
		for r, card := range cards {
			c := cellAt(r, deck(d))
			p.domains[c], p.sources[c] = p.only(card), [2]cell{c, c}
		}
	}
	for r := range p.opening {
		winner := deckW
		if l[r] > w[r] {
			winner = deckL
		}
		if !p.play(winner) {
			return false
		}
	}
	return true
}

// over reports whether L is empty.
func (p *position) over() bool { return p.now == p.end[deckL] }

// known is the round up to which both decks have cards.
func (p *position) known() int { return min(p.end[deckW], p.end[deckL]) }

// midBlock reports whether an odd number of rounds have been played since the opening.
func (p *position) midBlock() bool { return (p.now-p.opening)%2 != 0 }

// pairAt reports whether a pair that the deck has won starts at a round.
func (p *position) pairAt(r int, d deck) bool {
	return r >= len(p.dealt[d]) && (r-len(p.dealt[d]))%2 == 0
}

// won reports whether a cell was filled by a round, and by which.
func (p *position) won(c cell) (r int, ok bool) {
	source := p.sources[c][0]
	return source.round(), source != c
}

// mark is a position to go back to.
type mark struct {
	ends
	changes int
}

func (p *position) mark() mark { return mark{p.ends, len(p.trail)} }

func (p *position) undo(m mark) {
	for i := len(p.trail) - 1; i >= m.changes; i-- {
		*p.trail[i].at = p.trail[i].was
	}
	p.ends, p.trail = m.ends, p.trail[:m.changes]
}

// play gives the next round to a deck. It reports false if it finds that no game
// is left, and the position is then only good for undo.
func (p *position) play(d deck) bool {
	winner, pair := cellAt(p.now, d), cellAt(p.end[d], d)
	loser := winner.opponent()
	if p.domains[winner]&p.above(p.domains[loser]) == 0 || d == deckL && p.end[d]+2 > p.limit {
		return false
	}
	both := p.domains[winner] | p.domains[loser]
	p.domains[pair], p.sources[pair] = both, [2]cell{winner, loser}
	p.domains[pair.next()], p.sources[pair.next()] = both, [2]cell{loser, winner}
	p.rounds[p.now] = round{moves: eitherMove, winner: winner, pair: pair}
	p.now, p.end[d] = p.now+1, p.end[d]+2
	return p.propagate(p.now - 1)
}

// decide gives a round that has been played one of its moves, and reports as play does.
func (p *position) decide(r int, move war.Move) bool {
	p.narrow(&p.rounds[r].moves, 1<<move)
	return p.propagate(r)
}

// narrow replaces a set, and reports whether that changed it.
func (p *position) narrow(at *set, to set) bool {
	if *at == to {
		return false
	}
	p.trail, *at = append(p.trail, change{at, *at}), to
	return true
}

// propagate revises a round, and then each that shares a narrowed cell, until
// nothing changes. It reports false if a round is left with no move.
func (p *position) propagate(r int) bool {
	for p.pending = p.pending[:0]; p.revise(&p.rounds[r]); {
		last := len(p.pending) - 1
		if last < 0 {
			return true
		}
		r, p.pending = p.pending[last], p.pending[:last]
	}
	return false
}

// revise keeps only the cards and moves with which a round can be played as decided.
func (p *position) revise(r *round) bool {
	winner, loser := p.domains[r.winner], p.domains[r.winner.opponent()]
	first, second := p.domains[r.pair], p.domains[r.pair.next()]

	var moves, highFirst, lowSecond, highSecond, lowFirst set
	if high := winner & first & p.above(loser&second); high != 0 && r.moves&winnerFirst != 0 {
		moves, highFirst, lowSecond = winnerFirst, high, loser&second&p.below(high)
	}
	if high := winner & second & p.above(loser&first); high != 0 && r.moves&loserFirst != 0 {
		moves, highSecond, lowFirst = moves|loserFirst, high, loser&first&p.below(high)
	}
	if moves == 0 {
		return false
	}
	p.narrow(&r.moves, moves)
	p.narrowShown(r.winner, highFirst|highSecond)
	p.narrowShown(r.winner.opponent(), lowFirst|lowSecond)
	p.narrowWon(r.pair, highFirst|lowFirst)
	p.narrowWon(r.pair.next(), highSecond|lowSecond)
	return true
}

// narrowShown narrows a cell for the round that shows it, and tells the one that filled it.
func (p *position) narrowShown(c cell, to set) {
	if p.narrow(&p.domains[c], to) {
		if r, ok := p.won(c); ok {
			p.pending = append(p.pending, r)
		}
	}
}

// narrowWon narrows a cell for the round that filled it, and tells the one that shows it.
func (p *position) narrowWon(c cell, to set) {
	if p.narrow(&p.domains[c], to) && c.round() < p.now {
		p.pending = append(p.pending, c.round())
	}
}
