// Package beam is a beam search over one stretch of a game. Its beam holds one state
// for each size of L, the losing deck, so that states compete only with their like.
//
// The order of a won pair has no effect until the pair reaches the top of its
// deck. So the search leaves pairs unordered, and chooses when it plays them and the
// opposing cards are known. Both decks bring up a pair together, so two rounds make
// a block, with four choices: turn W's pair over or not, and L's.
//
//	W plays   L plays   W takes     L takes   L's size in pairs
//	  9 4       7 2     9 7, 4 2       -             −1
//	  9 4       2 7       9 2         7 4             0
//
// Where a won pair lands, and so whom it meets next, depends only on the size of
// its deck. States with different sizes of L therefore try different meetings,
// while states of the same size are much alike. The search keeps the cheapest state
// for each size in a window, and takes them all forward a block at a time. The
// sizes are the lanes of a vector; see lanes.go, kernel.go for the steps, and
// expand.go for the arithmetic.
//
// The cost of a state is the weight of the cards that L will hold once every
// meeting that is known already has been played. A round moves only its losing
// card, so the cost is kept up to date by adding and subtracting those cards'
// weights. Weights fall steeply with rank, and are higher where W has few cards
// that could make the capture; see costs.go. A card may also weigh more when W loses it
// than when W takes it back, and the lowest cards more than middling ones; see weights.go.
//
// A search that is narrow for its deal plans a route for L's size through the next captures,
// and keeps its window on that; see aim.go, and envelope.go for the sizes that it can reach.
//
// When one deck takes both rounds of a block, the two pairs that it wins can still
// change places. That choice too is put off until their opponents are known, and is made
// again when they are played; see couples.go.
//
// Between beam searches, hill climbing mends the orders that later laps have shown to be poor; see climb.go.
//
// With an odd number of cards the decks' pairs are out of step. The search then follows
// L's pairs, which leaves two choices in a block. Each of W's pairs lies across two
// blocks, and its order is settled when the opponents in both are known; see straddles.go.
package beam
