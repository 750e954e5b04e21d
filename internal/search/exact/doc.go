// Package exact finds shortest games and proves them so, by iterative deepening.
// It does no I/O. Read the comment of [bound] first: the words are from there.
//
// It takes the best known lower bound as a limit, and searches depth first for a
// game within it. If there is none, the bound rises by two and it searches again.
//
// # Branch on winners, not on moves
//
// Where a pair lands depends only on which deck won each round so far. Millions of
// ways to play give only hundreds of sequences of winners, since most moves only
// exchange cards that go on to lose, or to win, either way. So the search branches on
// who wins the next round, and leaves the moves open as a constraint problem.
//
// A cell is the card that one deck shows in one round, and its domain is the set of
// cards that it may hold. A round that has been played is a constraint on four cells: the
// winner's card is above the loser's, and the two fill the next two cells of the
// winner's deck, in the order of the round's move. Say that W shows the pair {9 4}, and
// L shows {6 2}. These are the domains in the first of the two rounds:
//
//	                          W        L        the pair won
//	at first                  9 or 4   6 or 2
//	W wins the first round    9 or 4   6 or 2   9 or 4, with 6 or 2
//	L wins the second         9        2        9 with 2
//
// L can win the second round only with 6 against 4, which settles the first too.
// Propagation makes such deductions, forwards and backwards, until every round is arc
// consistent. It removes a card or a move only if no way to play that one round has
// it, so it loses no game. In a deal of over 64 cards the lower ones share the bits of a
// set, and cards that share a bit are taken to beat each other, which only removes less.
//
// # The witness
//
// Domains that are not empty do not show that any moves give these winners. So every
// few rounds, and at the end of a game, the search asks for a witness. That replays the
// last moves that it tried, with the real cards. If a round has the wrong winner, it
// branches on a move that brought one of the two cards there. If all those moves are
// decided, the same two cards meet in any game, and there is no witness. Its branches are
// undone afterwards, so the moves stay open. If it gives up, the position stands, and at
// the end of a game the tree branches on the moves. A witness there is a solution.
//
// # The tree
//
// Every branching has two answers that between them cover all games. Usually they are
// the next round's two winners. But the bound needs to know where the very highest cards
// lie, so when a pair of the known meetings may hold one, the search branches on the
// open moves that brought the card to that pair.
//
// One kind of game is left out. If both decks show a pair in a block, and L wins the
// first round and W the second, then turning both pairs exchanges the two rounds and
// leaves the same decks. That changes the winners of no other block, so any game
// has a twin of the same length with no such block.
//
// # The bound
//
// It must hold for any cards that the domains allow. There are three steps.
//
// The known meetings bound L's end. For each order of the two pairs in a round, the
// domains say which decks may win it. A tally along the rounds then gives the least and
// the most that L's end can be after each. A tally from the last one back gives the
// wins that are still owed, for which the end must leave room under the limit.
//
// The laps are argued as in [bound]. A card's first window covers every cell that
// may hold it. If those are in both decks it has a track in both, so that it can
// capture and be captured, but it does not count among the prey that must be. A
// hunter's credit is C(m) for the laps that W has left from the first round in
// which its track meets that of any prey, since it can meet no top card sooner.
//
// Forced wins lie past the known meetings. A captive lands in its captor's pair, so
// whenever W shows a top card, that is on the track of one at least as high which
// may be in W now. Prey therefore wins in each of its windows, up to the first that
// overlaps the track of a higher card. If there is none, it is never captured. If
// there is, each earlier win past the known meetings is in a round of its own, and
// takes room under the limit. That narrows the windows, and may force more.
//
// # The weighted search
//
// A deal that is too hard to prove should still get its shortest game. So some attempts
// search for one that beats the best so far, with a margin added to the bound, as in
// weighted A*. That cuts off the games that are only just possible, which are most of the
// tree and seldom real. Each time that it finds nothing, its weight falls. It can miss
// games, so nothing that it refutes ever counts towards a bound.
//
// # Attempts
//
// A proof may need many attempts. Each bound that is reached goes out in the result,
// for all workers. Within a limit, what is left to search is a list of pieces, each the
// part of the tree below a path. What a position branches on follows from its path
// alone, so any worker that shares the [Proofs] can search any piece. An attempt that
// stops replaces its piece by the branches that it did not get to. A piece leaves the
// list in no other way, and the bound rises when the list is empty.
package exact
