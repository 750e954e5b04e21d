package simd

// Scalar is one int32.
type Scalar struct {
	f     *Func
	value *value
}

// Scalar is a number, which may be changed in place.
func (f *Func) Scalar(n int) Scalar { return f.scalar(f.template(opConstant).with(n)) }

func (s Scalar) binary(o op, t Scalar) Scalar { return s.f.scalar(s.f.template(o), s.value, t.value) }

func (s Scalar) unary(o op, number int) Scalar {
	return s.f.scalar(s.f.template(o).with(number), s.value)
}

// Add is s + t.
func (s Scalar) Add(t Scalar) Scalar { return s.binary(opScalarAdd, t) }

// Plus is s + n.
func (s Scalar) Plus(n int) Scalar { return s.unary(opScalarAddConstant, n) }

// Sub is s − t.
func (s Scalar) Sub(t Scalar) Scalar { return s.binary(opScalarSub, t) }

// And is s & t.
func (s Scalar) And(t Scalar) Scalar { return s.binary(opScalarAnd, t) }

// Min is the lower of s and t.
func (s Scalar) Min(t Scalar) Scalar { return s.binary(opScalarMin, t) }

// Max is the higher of s and t.
func (s Scalar) Max(t Scalar) Scalar { return s.binary(opScalarMax, t) }

// ShiftLeft is s << bits.
func (s Scalar) ShiftLeft(bits int) Scalar { return s.unary(opScalarShiftLeft, bits) }

// ShiftRight is uint32(s) >> bits.
func (s Scalar) ShiftRight(bits int) Scalar { return s.unary(opScalarShiftRight, bits) }

// Increase adds t to s, in place.
func (s Scalar) Increase(t Scalar) { s.f.update(s.f.template(opScalarAdd), s.value, t.value) }

// Broadcast is s in every lane.
func (s Scalar) Broadcast() Vector { return s.f.vector(s.f.template(opBroadcast), s.value) }
