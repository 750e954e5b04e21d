// Package cnf states "this deal has a game of at most R rounds" as a formula in
// conjunctive normal form, so that any SAT solver can check a claim of optimality.
// It is written from the rules alone, and must never import a search or a bound.
//
// # The game as a table
//
// Call the deck with the highest card W, and the other L. The highest card never
// loses, so a game ends only when L is empty. Number the rounds from 0, and write
// each deck's cards at the rounds in which they are shown. The dealt cards come
// first. If L has won k of the rounds before round t, then W has won t−k, and the
// two cards of round t go
//
//	to rounds |L| + 2k and the next, in L,     if L's card is the higher
//	to rounds |W| + 2(t−k) and the next, in W, if W's is
//
// where |L| and |W| are the dealt sizes. The game is over at round t if t = |L| + 2k.
// So it has at most R rounds just if L never has more than K = ⌊(R − |L|) / 2⌋ wins.
// If K is negative, the formula is a plain contradiction.
//
// # Variables
//
// The n cards are renumbered 0 to n−1 in their order. An unknown card x has a variable
// "x ≥ v" for each v from 1 to n−1, which is known as the order encoding. For each
// round t before |L| + 2K there are these:
//
//	move(t)          the losing card goes under first; this is variable t+1
//	w(t), l(t)       the cards that W and L show, which are constants if they were dealt
//	first, second    the same two cards, in the order in which they go under
//	lWins            L takes the round
//	wFirst           W's card goes under first
//	going            the game is not over
//	wins(t, k)       the round is played, after k wins for L
//	step             one for each k and taker: wins(t, k), and that deck takes the round
//
// # Clauses
//
//  1. For each unknown card, x ≥ v+1 implies x ≥ v.
//  2. going and lWins imply l(t) > w(t). going and not lWins imply w(t) > l(t).
//  3. wFirst is true just if move(t) = lWins.
//  4. wFirst implies first = w(t) and second = l(t). Otherwise they are exchanged.
//  5. wins(0, 0) is true, wins(t, k) implies going, and it holds for at most one k.
//  6. A step is true just if its two conditions are.
//  7. A step implies that first and second are the cards at the two rounds given above.
//  8. A step implies wins(t+1, k), with k raised if L took the round, unless that ends
//     the game. A step that would raise k past K is false.
//
// # Why it is right
//
// Given a game of at most R rounds, give each variable the meaning above, make going, wins
// and the steps false after the game's end, and let the cards that no round fills be 0.
// Every clause then holds. So if the formula is unsatisfiable, there is no such game.
//
// Given a model, play its moves. By induction on t, wins(t, k) is true for L's real
// number of wins, and w(t) and l(t) are the real cards: 2 gives the round to the right
// deck, 3, 4 and 7 put its cards where the rules do, and 8 carries the count on. By 8
// the count never passes K. So the model's moves end the game within R rounds.
package cnf
