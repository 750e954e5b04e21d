// Package analysis works out small games of War exactly, from the graph of all
// their states.
//
// # The graph
//
// Only the order of the cards matters, and not which deck is called A. So a
// state is an arrangement of the cards 0 to n-1 in two decks: W, which holds the
// highest card and wins every game that ends, and L. States are numbered in
// layers by the size of W, and all endings share the one number after them:
//
//	cards in W   1        2          …   n-1            n
//	states       (n-1)!   2×(n-1)!   …   (n-1)×(n-1)!   the end
//
// Ten cards give 16,329,600 states. The graph keeps each state's two successors
// and no predecessors.
//
// # Passes
//
// Every figure comes from passes that work out a state's value from its
// successors', layer by layer backward from the end, until the values settle.
// A round moves to the layer above or below, so no state reads its own layer.
// All cores can therefore share a layer, with no locks and the same result.
package analysis
