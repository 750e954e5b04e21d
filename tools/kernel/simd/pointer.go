package simd

// WordSize is the bytes in a lane, which is also the unit of indexes. No index may be negative.
const WordSize = 4

// Pointer is an address.
type Pointer struct {
	f      *Func
	base   *value
	offset int // in bytes
}

// Offset is the address so many bytes on. It costs nothing, but a vector at an
// offset that is no multiple of its size may take an instruction more to reach.
func (p Pointer) Offset(bytes int) Pointer { return Pointer{p.f, p.base, p.offset + bytes} }

// Index is the address of word i.
func (p Pointer) Index(i Scalar) Pointer {
	return Pointer{p.f, p.f.compute(scalarClass, p.f.template(opIndex), p.base, i.value), p.offset}
}

// Shifted is the address of a word, in a register of its own.
func (p Pointer) Shifted(words int) Pointer {
	return Pointer{p.f, p.f.compute(scalarClass, p.f.template(opShifted).with(words*WordSize), p.base), p.offset}
}

// at is the template of an operation on the memory at p.
func (p Pointer) at(o op) template { return p.f.template(o).with(p.offset) }

// Load reads a vector.
func (p Pointer) Load() Vector { return p.f.vector(p.at(opLoadVector), p.base) }

// Store writes a vector.
func (p Pointer) Store(v Vector) { p.f.do(p.at(opStoreVector), p.base, v.value) }

// LoadScalar reads an int32.
func (p Pointer) LoadScalar() Scalar { return p.f.scalar(p.at(opLoadScalar), p.base) }

// StoreScalar writes an int32.
func (p Pointer) StoreScalar(s Scalar) { p.f.do(p.at(opStoreScalar), p.base, s.value) }

// LoadByte reads a uint8.
func (p Pointer) LoadByte() Scalar { return p.f.scalar(p.at(opLoadByte), p.base) }

// LoadPointer reads a pointer, or the start of a slice.
func (p Pointer) LoadPointer() Pointer {
	return Pointer{p.f, p.f.compute(scalarClass, p.at(opLoadPointer), p.base), 0}
}

// StoreBytes writes each lane, which must be from 0 to 255, as one byte.
func (p Pointer) StoreBytes(v Vector) { p.f.storeBytes(p, v) }

// Gather reads the word at each lane's index.
func (p Pointer) Gather(indexes Vector) Vector { return p.f.gather(p.resolved(), indexes) }

// GatherPairs reads the word at each lane's index, and the next.
func (p Pointer) GatherPairs(indexes Vector) (first, second Vector) {
	return p.f.gatherPairs(p.resolved(), indexes)
}

// Scatter copies each lane of the vector at from to the word at its index.
func (p Pointer) Scatter(indexes Vector, from Pointer) { p.f.scatter(p.resolved(), indexes, from) }

// CopyFrom copies words, a multiple of eight of them.
func (p Pointer) CopyFrom(from Pointer, words int) { p.f.copyWords(p, from, words) }

// resolved is p with no offset.
func (p Pointer) resolved() Pointer {
	if p.offset == 0 {
		return p
	}
	return Pointer{p.f, p.Shifted(p.offset / WordSize).base, 0}
}
