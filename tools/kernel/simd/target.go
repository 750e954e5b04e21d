package simd

import "strconv"

// Target is an instruction set.
type Target struct {
	Name  string // the suffix of its functions
	Arch  string // as in GOARCH
	Lanes int    // in a vector

	registers [classes][]string
	templates map[op]template
	compounds

	enter, leave string // the first and last instructions of a function
	data, frame  string // the registers that enter points at the constants and at the stack slots
	slotsStart   int    // the offset of the first stack slot from frame

	// encode finishes an instruction, if the assembler needs help with some.
	encode func(line string) string
}

// compounds are the operations that one template cannot express.
type compounds interface {
	swapHalves(v Vector) Vector
	storeBytes(to Pointer, v Vector)
	gather(from Pointer, indexes Vector) Vector
	gatherPairs(from Pointer, indexes Vector) (first, second Vector)
	scatter(to Pointer, indexes Vector, from Pointer)
	pack(m Mask) Packing
	copyWords(to, from Pointer, words int)
}

// A template is the assembly for an operation. Semicolons part its instructions, and
// bars part its forms, of which the allocator takes the one that needs fewest moves.
//
//	{d}    the register of the result
//	{0}    the register of the first argument, and so on
//	{0m}   that, or the argument's place in memory
//	{0h}   the argument's place in memory
//	{0=}   a register that holds the argument before, and the result after
//	#      the operation's number: a shift, an offset in bytes or a label
//
// A vector register is only a number, so the template puts its letter in front.
type template string

// op is an operation that every Target has a template for.
type op int

const (
	// On vectors and masks.
	opMoveVector op = iota
	opReloadVector
	opSpillVector
	opLoadVector
	opStoreVector
	opBroadcast
	opAdd
	opSub
	opMul
	opTimesSign
	opMin
	opMax
	opAnd
	opAndNot
	opOr
	opXor
	opShiftLeft
	opShiftRight
	opShiftRightSigned
	opTruncate
	opEqual
	opGreater
	opHasBit
	opSelect
	opIfGreater
	opAny
	opMinLane
	opMaxLane
	opMinHalves
	opMaxHalves
	opUpperHalves
	opLowerHalves

	// On scalars and pointers.
	opMoveScalar
	opReloadScalar
	opSpillScalar
	opConstant
	opLoadByte
	opLoadScalar
	opLoadPointer
	opStoreScalar
	opIndex
	opShifted
	opScalarAdd
	opScalarAddConstant
	opScalarSub
	opScalarAnd
	opScalarMin
	opScalarMax
	opScalarShiftLeft
	opScalarShiftRight
	opJumpIfLess
	opJumpIfZero
)

// numbered names a range of registers.
func numbered(prefix string, first, last int) (names []string) {
	for i := first; i <= last; i++ {
		names = append(names, prefix+strconv.Itoa(i))
	}
	return names
}
