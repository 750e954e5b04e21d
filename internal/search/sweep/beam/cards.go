package beam

import (
	"math"
	"math/bits"
)

// Code stands for a card inside a beam search. A higher card has a higher code, and the
// code is also the card's weight, as a tiny floating-point number:
//
//	15      11 10                    0
//	| exponent |       mantissa       |    weight = 1.mantissa × 2^(exponent − 9)
//
// So one comparison plays a round, and no table is needed to price it.
type Code uint16

const (
	mantissaBits = 11

	// CodesPerBit is the number of codes from a weight to its double.
	CodesPerBit = 1 << mantissaBits

	// A code becomes a float32 when it is shifted to the top of the mantissa and
	// the exponent's bias is added.
	codeShift = 23 - mantissaBits
	codeBias  = (127 - 9) << 23

	// topCode is W's highest card, which never loses and so is never weighed.
	topCode Code = math.MaxUint16

	// TopWeight is the weight of L's highest card when a beam search starts.
	TopWeight = 1 << 21
	topOfL    = (21 + 9) << mantissaBits
)

// weight is the code's own weight, which a beam search adjusts; see weights.go.
func (c Code) weight() int32 { return truncate(int32(c)<<codeShift + codeBias) }

// truncate reads some bits as a float32, and drops its fraction.
func truncate(bits int32) int32 { return int32(math.Float32frombits(uint32(bits))) }

// pair is the two cards that a deck plays in one block, the first in the upper half.
type pair uint32

func makePair(first, second Code) pair { return pair(first)<<16 | pair(second) }

func (p pair) first() Code { return Code(p >> 16) }

func (p pair) second() Code { return Code(p) }

func (p pair) lowFirst() bool { return p.first() < p.second() }

func (p pair) turned() pair { return p.turnedIf(1) }

// turnedIf is the pair turned over if a bit is 1, and as it is if the bit is 0.
func (p pair) turnedIf(bit Choice) pair { return pair(bits.RotateLeft32(uint32(p), 16*int(bit))) }

// Choice is how a block is played, and what that does to L's size.
//
//	     6          5        4      3  2     1        0
//	| swap late | swap L | swap W | losses | turn L | turn W |
type Choice uint8

const (
	turnW Choice = 1 << iota // W's pair is turned over before it is played
	turnL
	_
	_
	swapW // the couple on top of W changes places first; see couples.go
	swapL
	swapLate // so does the one that faces the end of the shorter deck

	lossShift  = 2
	lateShift  = 6
	choiceBits = 7
	choiceMask = 1<<choiceBits - 1
)

// losses is how many of the block's two rounds L lost. Its size in pairs changes by 1 − losses.
func (c Choice) losses() int { return int(c >> lossShift & 3) }
