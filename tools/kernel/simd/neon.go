package simd

// NEON is for arm64, where every processor has it. The instructions in lower case
// are those that Go's assembler lacks; see words.go.
var NEON = &Target{
	Name: "NEON", Arch: "arm64", Lanes: 4,
	registers: [...][]string{
		scalarClass: append(numbered("R", 0, 17), numbered("R", 19, 25)...), // R18 is the operating system's
		vectorClass: numbered("", 0, 31),
	},
	enter: "MOVD $constants<>(SB), R26",
	leave: "RET",
	data:  "R26", frame: "RSP", slotsStart: 16, // past the saved link register
	encode:    encodeWord,
	compounds: neon{},
	templates: map[op]template{
		opMoveVector:       "VMOV V{0}.B16, V{d}.B16",
		opReloadVector:     "FMOVQ {0}, F{d}",
		opSpillVector:      "FMOVQ F{0}, {d}",
		opLoadVector:       "FMOVQ #({0}), F{d}",
		opStoreVector:      "FMOVQ F{1}, #({0})",
		opBroadcast:        "VDUP {0}, V{d}.S4",
		opAdd:              "VADD V{1}.S4, V{0}.S4, V{d}.S4",
		opSub:              "VSUB V{1}.S4, V{0}.S4, V{d}.S4",
		opMul:              "mul v{d}.4s, v{0}.4s, v{1}.4s",
		opTimesSign:        "mul v{d}.4s, v{0}.4s, v{1}.4s",
		opMin:              "smin v{d}.4s, v{0}.4s, v{1}.4s",
		opMax:              "smax v{d}.4s, v{0}.4s, v{1}.4s",
		opAnd:              "VAND V{1}.B16, V{0}.B16, V{d}.B16",
		opAndNot:           "bic v{d}.16b, v{0}.16b, v{1}.16b",
		opOr:               "VORR V{1}.B16, V{0}.B16, V{d}.B16",
		opXor:              "VEOR V{1}.B16, V{0}.B16, V{d}.B16",
		opShiftLeft:        "VSHL $#, V{0}.S4, V{d}.S4",
		opShiftRight:       "VUSHR $#, V{0}.S4, V{d}.S4",
		opShiftRightSigned: "sshr v{d}.4s, v{0}.4s, #",
		opTruncate:         "fcvtzs v{d}.4s, v{0}.4s",
		opEqual:            "VCMEQ V{1}.S4, V{0}.S4, V{d}.S4",
		opGreater:          "cmgt v{d}.4s, v{0}.4s, v{1}.4s",
		opHasBit:           "VCMTST V{1}.S4, V{0}.S4, V{d}.S4",
		opSelect: "VBSL V{2}.B16, V{1}.B16, V{0=}.B16 | " +
			"VBIT V{0}.B16, V{1}.B16, V{2=}.B16 | VBIF V{0}.B16, V{2}.B16, V{1=}.B16",
		opIfGreater:   "cmgt v{d}.4s, v{0}.4s, v{1}.4s; VBSL V{3}.B16, V{2}.B16, V{d}.B16",
		opAny:         "VADDV V{0}.S4, V{1}; FMOVS F{1}, {d}",
		opMinLane:     "sminv s{1}, v{0}.4s; FMOVS F{1}, {d}",
		opMaxLane:     "smaxv s{1}, v{0}.4s; FMOVS F{1}, {d}",
		opMinHalves:   "VUMIN V{1}.H8, V{0}.H8, V{d}.H8",
		opMaxHalves:   "VUMAX V{1}.H8, V{0}.H8, V{d}.H8",
		opUpperHalves: "VTRN2 V{0}.H8, V{1}.H8, V{d}.H8",
		opLowerHalves: "VTRN1 V{0}.H8, V{1}.H8, V{d}.H8",

		opMoveScalar:        "MOVD {0}, {d}",
		opReloadScalar:      "MOVD {0}, {d}",
		opSpillScalar:       "MOVD {0}, {d}",
		opConstant:          "MOVW $#, {d}",
		opLoadByte:          "MOVBU #({0}), {d}",
		opLoadScalar:        "MOVWU #({0}), {d}",
		opLoadPointer:       "MOVD #({0}), {d}",
		opStoreScalar:       "MOVW {1}, #({0})",
		opIndex:             "ADD {1}<<2, {0}, {d}",
		opShifted:           "ADD $#, {0}, {d}",
		opScalarAdd:         "ADDW {1}, {0}, {d}",
		opScalarAddConstant: "ADDW $#, {0}, {d}",
		opScalarSub:         "SUBW {1}, {0}, {d}",
		opScalarAnd:         "ANDW {1}, {0}, {d}",
		opScalarMin:         "CMPW {1}, {0}; CSELW LT, {0}, {1}, {d}",
		opScalarMax:         "CMPW {1}, {0}; CSELW GT, {0}, {1}, {d}",
		opScalarShiftLeft:   "LSLW $#, {0}, {d}",
		opScalarShiftRight:  "LSRW $#, {0}, {d}",
		opJumpIfLess:        "CMPW {1}, {0}; BLT label#",
		opJumpIfZero:        "CBZW {0}, label#",
	},
}

type neon struct{}

func (neon) swapHalves(v Vector) Vector { return v.f.vector("VREV32 V{0}.H8, V{d}.H8", v.value) }

func (neon) shuffleBytes(v, order Vector) Vector {
	return v.f.vector("VTBL V{1}.B16, [V{0}.B16], V{d}.B16", v.value, order.value)
}

func (n neon) storeBytes(to Pointer, v Vector) {
	v.f.do(template("FMOVS F{1}, #({0})").with(to.offset), to.base, n.shuffleBytes(v, v.f.Each(0x0c_08_04_00)).value)
}

func (neon) lane(v Vector, lane int) *value {
	return v.f.scalar(template("VMOV V{0}.S[#], {d}").with(lane), v.value).value
}

// loadLanes loads from each lane's index, and interleaves what lanes 0 and 1 read, and 2 and 3.
func (n neon) loadLanes(load template, from Pointer, indexes Vector) (lower, upper *value) {
	f := from.f
	one := func(lane int) *value { return f.vector(load, from.base, n.lane(indexes, lane)).value }
	two := func(lane int) *value {
		return f.vector("VZIP1 V{1}.S4, V{0}.S4, V{d}.S4", one(lane), one(lane+1)).value
	}
	return two(0), two(2)
}

func (n neon) gather(from Pointer, indexes Vector) Vector {
	lower, upper := n.loadLanes("FMOVS ({0})({1}<<2), F{d}", from, indexes)
	return from.f.vector("VZIP1 V{1}.D2, V{0}.D2, V{d}.D2", lower, upper)
}

func (n neon) gatherPairs(from Pointer, indexes Vector) (first, second Vector) {
	lower, upper := n.loadLanes("FMOVD ({0})({1}), F{d}", from, indexes.ShiftLeft(2))
	return from.f.vector("VZIP1 V{1}.D2, V{0}.D2, V{d}.D2", lower, upper), from.f.vector("VZIP2 V{1}.D2, V{0}.D2, V{d}.D2", lower, upper)
}

func (n neon) scatter(to Pointer, indexes Vector, from Pointer) {
	v := from.Load()
	for lane := range to.f.Lanes {
		word := to.Index(Scalar{to.f, n.lane(indexes, lane)})
		to.f.do(template("VST1 V{1}.S[#], ({0})").with(lane), word.base, v.value)
	}
}

// pack has no instruction that turns a mask into bits. It adds up a number for each lane
// in the mask, whose low byte is the offset of a row of the table, and the next byte a count.
func (n neon) pack(m Mask) Packing {
	f := m.bits.f
	numbers := f.literal(func(lane int) int { return 1<<8 | f.Lanes*WordSize<<lane }).Where(m)
	sum := f.scalar("VADDV V{0}.S4, V{1}; FMOVS F{1}, {d}", numbers.value, f.temporary())
	row := f.scalar("ADD {0}.UXTB, R26, {d}", sum.value)
	order := Pointer{f, row.value, f.packings(WordSize)}.Load()
	return Packing{sum.ShiftRight(8), func(v Vector) Vector { return n.shuffleBytes(v, order) }}
}

func (neon) copyWords(to, from Pointer, words int) {
	f := to.f
	for word := 0; word < words; word += 2 * f.Lanes {
		load := template("FLDPQ #({1}), (F{2}, F{3}); ").with(from.offset + word*WordSize)
		store := template("FSTPQ (F{2}, F{3}), #({0})").with(to.offset + word*WordSize)
		f.do(load+store, to.base, from.base, f.temporary(), f.temporary())
	}
}
