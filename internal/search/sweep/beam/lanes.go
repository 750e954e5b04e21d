package beam

import "math"

const (
	// MaxWidth is the most sizes of L that a beam search can keep alive.
	MaxWidth = 256

	// vector is the most lanes that a kernel handles at once. Each row has
	// that much margin before its first lane, and more after its last.
	vector = 16
	margin = vector

	// dead is the offer of a lane with no state. As a choice it has three losses.
	dead = math.MaxInt32

	// maxCost is the highest cost that fits in an offer. Dearer states count as equal.
	maxCost = dead >> choiceBits
)

// row holds one field of every state. Lane i is at index margin+i.
type row[T int32 | pair] [rowLength]T

const rowLength = margin + MaxWidth + 3*vector

// list is some numbers, with room after them for a whole vector.
type list struct {
	items  row[int32]
	length int32
	_      [vector - 1]int32 // keeps the next row aligned
}

func (l *list) all() []int32 { return l.items[:l.length] }

// addIf appends an item if a condition holds. It does not branch, since most conditions here are coin tosses.
func (l *list) addIf(condition bool, item int32) {
	l.items[l.length] = item
	l.length += oneIf(condition)
}

func oneIf(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}

// lanes is the states of a beam search at the start of one block, and all that the
// kernel needs to take them to the next. Lane i holds the state, if there is one,
// in which L has lowest+i pairs.
//
// After a change to this layout, run go generate.
type lanes struct {
	cost    row[int32] // above that of the cheapest state
	buffer  row[int32] // where the state's decks start in rings; 0 if there is no state
	pending row[int32] // with an odd number of cards, the code of W's last card

	// Set by expand. An offer is a cost shifted left by choiceBits, with a choice
	// below it. best[i+1] is the best of those that end in lane i, from −1 to count.
	top    [2]row[pair] // by deck
	behind [2]row[pair] // the pair after that, turned over
	best   row[int32]

	// The vector kernels' notes in expand: the pairs of a prospect, and each state's
	// best offer for each number of losses. Their later steps borrow opposite and won.
	opposite [4]row[pair] //nolint:unused // only the assembly uses it
	offers   [3]row[int32]

	// Set by inherit, for the lanes of the next block: the two pairs that each
	// state has won, their places in its decks, and the choice that led to it.
	nextBuffer, nextPending row[int32]
	won                     [2]row[pair]
	place                   [2]row[int32]
	deferred                row[pair] // the top pair, turned over, if it gives way to the one behind
	choices                 [rowLength]Choice
	forks                   list    // the lanes that are not their parent's first child
	orphans                 list    // the buffers of states with no child
	meetings                [2]list // at which a couple is swapped, or a straddle may be turned
	gains                   list    // set by sift

	rings []pair // the decks of all states; see buffers.go
	slots int32  // in each deck's ring; a power of two
	pairs int32  // in both decks together
	block int32  // played since the beam search began

	epochBits int32 // an epoch is 1<<epochBits blocks

	lowest, count int32
	floor         int32 // the cost in the lowest offer
	window        window

	odd       bool
	locked    Choice // the turns that this block does not allow
	straddles int32  // the first block in which a straddle may end and still be turned

	weights

	// When W plays its highest card, each pair that it holds beyond lapStart costs
	// lapPrice, and fewer earn as much. Each beyond lateStart costs latePrice too.
	lapPrice, lapStart   int32
	latePrice, lateStart int32

	*swings // only the plain kernel has them
}

// window is the lanes of best that live on: count of them, from index first.
type window struct{ first, count int32 }

// facing is the place of the pair that the shorter deck's next won pair will meet, when L has some size.
func (k *lanes) facing(size int32) int32 {
	shorter, _ := k.ends(size)
	return k.at(int(oneIf(2*size > k.pairs)), shorter)
}

// ends returns the blocks in which the shorter deck and the longer will play the next pairs that they win.
func (k *lanes) ends(size int32) (shorter, longer int32) {
	return k.block + min(size, k.pairs-size), k.block + max(size, k.pairs-size)
}
