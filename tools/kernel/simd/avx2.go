package simd

import "strings"

// AVX2 is for amd64 processors that have AVX2 and POPCNT. It uses no other extension.
var AVX2 = &Target{
	Name: "AVX2", Arch: "amd64", Lanes: 8,
	registers: [...][]string{
		scalarClass: strings.Fields("AX BX CX DX SI DI R8 R9 R10 R11 R12 R13"),
		vectorClass: numbered("", 0, 15),
	},
	enter: "LEAQ constants<>(SB), R15; LEAQ 31(SP), R14; ANDQ $-32, R14",
	leave: "VZEROUPPER; RET",
	data:  "R15", frame: "R14",
	compounds: avx2{amd64{letter: "Y", insert: "VINSERTI128"}},
	templates: map[op]template{
		opMoveVector:       "VMOVDQU Y{0m}, Y{d}",
		opReloadVector:     "VMOVDQU {0}, Y{d}",
		opSpillVector:      "VMOVDQU Y{0}, {d}",
		opLoadVector:       "VMOVDQU #({0}), Y{d}",
		opStoreVector:      "VMOVDQU Y{1}, #({0})",
		opBroadcast:        "VMOVD {0}, X{d}; VPBROADCASTD X{d}, Y{d}",
		opAdd:              eitherWay("VPADDD"),
		opSub:              "VPSUBD Y{1m}, Y{0}, Y{d}",
		opMul:              eitherWay("VPMULLD"),
		opTimesSign:        "VPSIGND Y{1m}, Y{0}, Y{d}",
		opMin:              eitherWay("VPMINSD"),
		opMax:              eitherWay("VPMAXSD"),
		opAnd:              eitherWay("VPAND"),
		opAndNot:           "VPANDN Y{0m}, Y{1}, Y{d}",
		opOr:               eitherWay("VPOR"),
		opXor:              eitherWay("VPXOR"),
		opShiftLeft:        "VPSLLD $#, Y{0}, Y{d}",
		opShiftRight:       "VPSRLD $#, Y{0}, Y{d}",
		opShiftRightSigned: "VPSRAD $#, Y{0}, Y{d}",
		opTruncate:         "VCVTTPS2DQ Y{0m}, Y{d}",
		opEqual:            eitherWay("VPCMPEQD"),
		opGreater:          "VPCMPGTD Y{1m}, Y{0}, Y{d}",
		opHasBit:           "VPAND Y{1m}, Y{0}, Y{d}; VPCMPEQD Y{1m}, Y{d}, Y{d}",
		opSelect:           "VBLENDVPS Y{0}, Y{1m}, Y{2}, Y{d}",
		opIfGreater:        "VPCMPGTD Y{1m}, Y{0}, Y{d}; VBLENDVPS Y{d}, Y{2m}, Y{3}, Y{d}",
		opAny:              "VMOVMSKPS Y{0}, {d}",
		opMinLane:          acrossLanes("VPMINSD"),
		opMaxLane:          acrossLanes("VPMAXSD"),
		opMinHalves:        eitherWay("VPMINUW"),
		opMaxHalves:        eitherWay("VPMAXUW"),
		opUpperHalves:      "VPSRLD $16, Y{1}, Y{d}; VPBLENDW $0xaa, Y{0m}, Y{d}, Y{d}",
		opLowerHalves:      "VPSLLD $16, Y{0}, Y{d}; VPBLENDW $0x55, Y{1m}, Y{d}, Y{d}",

		opMoveScalar:        "MOVQ {0}, {d}",
		opReloadScalar:      "MOVQ {0}, {d}",
		opSpillScalar:       "MOVQ {0}, {d}",
		opConstant:          "MOVL $#, {d}",
		opLoadByte:          "MOVBLZX #({0}), {d}",
		opLoadScalar:        "MOVL #({0}), {d}",
		opLoadPointer:       "MOVQ #({0}), {d}",
		opStoreScalar:       "MOVL {1}, #({0})",
		opIndex:             "LEAQ ({0})({1}*4), {d}",
		opShifted:           "LEAQ #({0}), {d}",
		opScalarAdd:         "LEAL ({0})({1}*1), {d}",
		opScalarAddConstant: "LEAL #({0}), {d}",
		opScalarSub:         "SUBL {1m}, {0=}",
		opScalarAnd:         "ANDL {1m}, {0=} | ANDL {0m}, {1=}",
		opScalarMin:         "CMPL {0=}, {1}; CMOVLGT {1}, {d} | CMPL {1=}, {0}; CMOVLGT {0}, {d}",
		opScalarMax:         "CMPL {0=}, {1}; CMOVLLT {1}, {d} | CMPL {1=}, {0}; CMOVLLT {0}, {d}",
		opScalarShiftLeft:   "SHLL $#, {0=}",
		opScalarShiftRight:  "SHRL $#, {0=}",
		opJumpIfLess:        "CMPL {0}, {1m}; JLT label#",
		opJumpIfZero:        "TESTL {0}, {0}; JEQ label#",
	},
}

// eitherWay is the template of an instruction whose arguments can change places.
func eitherWay(name template) template {
	return name + " Y{1m}, Y{0}, Y{d} | " + name + " Y{0m}, Y{1}, Y{d}"
}

// acrossLanes is the template that folds a vector in half three times.
func acrossLanes(name template) template {
	return "VEXTRACTI128 $1, Y{0}, X{1}; " + name + " X{0}, X{1}, X{1}; " + acrossFour(name)
}

// acrossFour ends that, once the first argument to work in has four lanes left.
func acrossFour(name template) template {
	return "VPSHUFD $0x4e, X{1}, X{2}; " + name + " X{2}, X{1}, X{1}; " +
		"VPSHUFD $0xb1, X{1}, X{2}; " + name + " X{2}, X{1}, X{1}; VMOVD X{1}, {d}"
}

type avx2 struct{ amd64 }

func (avx2) shuffleBytes(v, order Vector) Vector {
	return v.f.vector("VPSHUFB Y{1m}, Y{0}, Y{d}", v.value, order.value)
}

func (avx2) permute(v, order Vector) Vector {
	return v.f.vector("VPERMD Y{0m}, Y{1}, Y{d}", v.value, order.value)
}

func (x avx2) swapHalves(v Vector) Vector {
	return x.shuffleBytes(v, v.f.literal(func(lane int) int { return 0x01_00_03_02 + lane%4*0x04_04_04_04 }))
}

func (x avx2) storeBytes(to Pointer, v Vector) {
	lowBytes := x.shuffleBytes(v, v.f.Each(0x0c_08_04_00)) // of the four lanes in each half of the vector
	joined := x.permute(lowBytes, v.f.literal(func(lane int) int { return lane % 2 * 4 }))
	v.f.do(template("VMOVQ X{1}, #({0})").with(to.offset), to.base, joined.value)
}

func (x avx2) pack(m Mask) Packing {
	f := m.bits.f
	bits := f.scalar("VMOVMSKPS Y{0}, {d}", m.bits.value)
	order := f.vector(template("VPMOVZXBD #(R15)({0}*8), Y{d}").with(f.packings(1)), bits.value)
	return Packing{f.scalar("POPCNTL {0}, {d}", bits.value), func(v Vector) Vector { return x.permute(v, order) }}
}
