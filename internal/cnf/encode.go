package cnf

import "slices"

// Literal is a variable's number, from 1, or its negative for "not".
type Literal int

// card has the literals "at least v", for v from 0 to the number of cards.
type card []Literal

// encoder makes the clauses of a formula. The numbers in its comments are those of the package's.
type encoder struct {
	*Formula
	emit      func(clause []Literal)
	variables int
	truth     Literal // a variable that is always true, for constants
	w, l      []card  // by round
	clause    []Literal
}

// encode passes each clause to emit, which must not keep it, and returns the number of variables.
func (f *Formula) encode(emit func(clause []Literal)) (variables int) {
	e := encoder{Formula: f, emit: emit, variables: f.rounds}
	e.truth = e.variable()
	emit([]Literal{e.truth})
	if f.mostWins < 0 {
		e.add(-e.truth)
		return e.variables
	}
	e.w, e.l = e.shown(f.dealtW), e.shown(f.dealtL)
	wins := []Literal{e.truth}
	for t := range f.rounds {
		wins = e.round(t, wins)
	}
	return e.variables
}

// round encodes round t. It takes wins(t, k) by k, with 0 for any that cannot
// hold, and returns the same for the next round.
func (e *encoder) round(t int, wins []Literal) (next []Literal) {
	move, lWins, wFirst, going := Literal(t+1), e.variable(), e.variable(), e.variable()
	w, l, first, second := e.w[t], e.l[t], e.unknown(), e.unknown()

	for v := range e.cards { // 2
		e.add(-going, -lWins, -w[v], l[v+1])
		e.add(-going, lWins, -l[v], w[v+1])
	}

	e.add(-move, -lWins, wFirst) // 3
	e.add(move, lWins, wFirst)
	e.add(-move, lWins, -wFirst)
	e.add(move, -lWins, -wFirst)

	e.equal(wFirst, first, w) // 4
	e.equal(wFirst, second, l)
	e.equal(-wFirst, first, l)
	e.equal(-wFirst, second, w)

	next = make([]Literal, min(len(wins), e.mostWins)+1)
	take := func(now, taken Literal, deck []card, at, winsAfter int) {
		step := e.variable()
		e.add(-now, -taken, step) // 6
		e.add(-step, now)
		e.add(-step, taken)

		for i, placed := range [2]card{first, second} { // 7
			if at+i < e.rounds {
				e.equal(step, deck[at+i], placed)
			}
		}

		if winsAfter > e.mostWins { // 8
			e.add(-step)
		} else if t+1 < len(e.dealtL)+2*winsAfter {
			if next[winsAfter] == 0 {
				next[winsAfter] = e.variable()
			}
			e.add(-step, next[winsAfter])
		}
	}
	for k, now := range wins {
		if now == 0 {
			continue
		}
		e.add(-now, going) // 5
		for _, other := range wins[:k] {
			if other != 0 {
				e.add(-now, -other)
			}
		}
		take(now, -lWins, e.w, len(e.dealtW)+2*(t-k), k)
		take(now, lWins, e.l, len(e.dealtL)+2*k, k+1)
	}
	return next
}

// shown returns a deck's card for each round.
func (e *encoder) shown(dealt []int) []card {
	cards := make([]card, e.rounds)
	for t := range cards {
		if t < len(dealt) {
			cards[t] = e.constant(dealt[t])
		} else {
			cards[t] = e.unknown()
		}
	}
	return cards
}

func (e *encoder) constant(value int) card {
	return slices.Concat(slices.Repeat(card{e.truth}, value+1), slices.Repeat(card{-e.truth}, e.cards-value))
}

func (e *encoder) unknown() card {
	c := e.constant(0)
	for v := 1; v < e.cards; v++ {
		c[v] = e.variable()
		e.add(-c[v], c[v-1]) // 1
	}
	return c
}

// equal makes two cards the same if a literal is true.
func (e *encoder) equal(when Literal, x, y card) {
	for v := 1; v < e.cards; v++ {
		e.add(-when, -x[v], y[v])
		e.add(-when, x[v], -y[v])
	}
}

func (e *encoder) variable() Literal {
	e.variables++
	return Literal(e.variables)
}

// add emits a clause, unless a constant makes it true. It leaves out the constants
// that are false, but for one if there would be no literal.
func (e *encoder) add(literals ...Literal) {
	e.clause = e.clause[:0]
	for _, literal := range literals {
		if literal == e.truth {
			return
		}
		if literal != -e.truth {
			e.clause = append(e.clause, literal)
		}
	}
	if len(e.clause) == 0 {
		e.clause = append(e.clause, -e.truth)
	}
	e.emit(e.clause)
}
