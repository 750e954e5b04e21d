package simd

// Vector is an int32 in each lane.
type Vector struct {
	f     *Func
	value *value
}

// Mask is a truth in each lane.
type Mask struct{ bits Vector } // all set or all clear

// Each is a constant with the same number in every lane.
func (f *Func) Each(n int) Vector { return f.literal(func(int) int { return n }) }

// LaneNumbers is the constant 0, 1, 2 and so on.
func (f *Func) LaneNumbers() Vector { return f.literal(func(lane int) int { return lane }) }

func (v Vector) binary(o op, w Vector) Vector { return v.f.vector(v.f.template(o), v.value, w.value) }

func (v Vector) unary(o op, number int) Vector {
	return v.f.vector(v.f.template(o).with(number), v.value)
}

// Add is v + w.
func (v Vector) Add(w Vector) Vector { return v.binary(opAdd, w) }

// Plus is v + n.
func (v Vector) Plus(n int) Vector { return v.Add(v.f.Each(n)) }

// Sub is v − w.
func (v Vector) Sub(w Vector) Vector { return v.binary(opSub, w) }

// Mul is v × w.
func (v Vector) Mul(w Vector) Vector { return v.binary(opMul, w) }

// TimesSign is v × sign, where sign is −1, 0 or 1. It may be faster than Mul.
func (v Vector) TimesSign(sign Vector) Vector { return v.binary(opTimesSign, sign) }

// Min is the lower of v and w.
func (v Vector) Min(w Vector) Vector { return v.binary(opMin, w) }

// Max is the higher of v and w.
func (v Vector) Max(w Vector) Vector { return v.binary(opMax, w) }

// And is v & w.
func (v Vector) And(w Vector) Vector { return v.binary(opAnd, w) }

// Or is v | w.
func (v Vector) Or(w Vector) Vector { return v.binary(opOr, w) }

// Xor is v ^ w.
func (v Vector) Xor(w Vector) Vector { return v.binary(opXor, w) }

// ShiftLeft is v << bits.
func (v Vector) ShiftLeft(bits int) Vector { return v.unary(opShiftLeft, bits) }

// ShiftRight is uint32(v) >> bits.
func (v Vector) ShiftRight(bits int) Vector { return v.unary(opShiftRight, bits) }

// ShiftRightSigned is v >> bits.
func (v Vector) ShiftRightSigned(bits int) Vector { return v.unary(opShiftRightSigned, bits) }

// Truncate reads v's bits as a float32, and drops its fraction.
func (v Vector) Truncate() Vector { return v.unary(opTruncate, 0) }

// MinHalves is the lower of v and w in each half of a lane, as uint16.
func (v Vector) MinHalves(w Vector) Vector { return v.binary(opMinHalves, w) }

// MaxHalves is the higher of v and w in each half of a lane, as uint16.
func (v Vector) MaxHalves(w Vector) Vector { return v.binary(opMaxHalves, w) }

// UpperHalves has v's upper half above w's.
func (v Vector) UpperHalves(w Vector) Vector { return v.binary(opUpperHalves, w) }

// LowerHalves has v's lower half above w's.
func (v Vector) LowerHalves(w Vector) Vector { return v.binary(opLowerHalves, w) }

// SwapHalves swaps the halves of each lane.
func (v Vector) SwapHalves() Vector { return v.f.swapHalves(v) }

// MinLane is the lowest of v's lanes.
func (v Vector) MinLane() Scalar { return v.f.reduce(opMinLane, v) }

// MaxLane is the highest of v's lanes.
func (v Vector) MaxLane() Scalar { return v.f.reduce(opMaxLane, v) }

// reduce gives its template two more registers to work in.
func (f *Func) reduce(o op, v Vector) Scalar {
	return f.scalar(f.template(o), v.value, f.temporary(), f.temporary())
}

// temporary is a vector register for one instruction to overwrite.
func (f *Func) temporary() *value { return f.compute(vectorClass, "") }

// Copy is a vector that starts equal to v, to be changed in place.
func (v Vector) Copy() Vector { return v.unary(opMoveVector, 0) }

// Increase adds w to v, in place.
func (v Vector) Increase(w Vector) { v.f.update(v.f.template(opAdd), v.value, w.value) }

// Lower makes v at most w, in place.
func (v Vector) Lower(w Vector) { v.f.update(v.f.template(opMin), v.value, w.value) }

// Equal is v == w.
func (v Vector) Equal(w Vector) Mask { return Mask{v.binary(opEqual, w)} }

// Greater is v > w.
func (v Vector) Greater(w Vector) Mask { return Mask{v.binary(opGreater, w)} }

// IfGreater is yes where v > w, and no elsewhere. It may be faster than Select.
func (v Vector) IfGreater(w, yes, no Vector) Vector {
	return v.f.vector(v.f.template(opIfGreater), v.value, w.value, yes.value, no.value)
}

// HasBit is v & bit != 0, for a power of two.
func (v Vector) HasBit(bit int) Mask { return Mask{v.binary(opHasBit, v.f.Each(bit))} }

// Where is v where m holds, and 0 elsewhere.
func (v Vector) Where(m Mask) Vector { return v.And(m.bits) }

// Unless is 0 where m holds, and v elsewhere.
func (v Vector) Unless(m Mask) Vector { return v.binary(opAndNot, m.bits) }

// And holds where both do.
func (m Mask) And(n Mask) Mask { return Mask{m.bits.And(n.bits)} }

// AndNot holds where m does and n does not.
func (m Mask) AndNot(n Mask) Mask { return Mask{m.bits.Unless(n)} }

// Or holds where either does.
func (m Mask) Or(n Mask) Mask { return Mask{m.bits.Or(n.bits)} }

// Xor holds where just one does.
func (m Mask) Xor(n Mask) Mask { return Mask{m.bits.Xor(n.bits)} }

// MinusOne is −1 where m holds, and 0 elsewhere.
func (m Mask) MinusOne() Vector { return m.bits }

// Select is yes where m holds, and no elsewhere.
func (m Mask) Select(yes, no Vector) Vector {
	f := m.bits.f
	return f.vector(f.template(opSelect), m.bits.value, yes.value, no.value)
}

// Any is zero if m holds nowhere.
func (m Mask) Any() Scalar { return m.bits.f.reduce(opAny, m.bits) }

// Packing moves the lanes in which a mask holds to the front of a vector, in order.
type Packing struct {
	Count Scalar // of those lanes
	Apply func(Vector) Vector
}

// Pack returns m's Packing.
func (m Mask) Pack() Packing { return m.bits.f.pack(m) }
