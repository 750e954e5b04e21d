package simd

import "maps"

// AVX512 is for amd64 processors that have AVX-512 with BW, DQ, VL and VBMI2. Its masks are
// vectors, as in the other instruction sets, and K1 holds one only within an operation.
var AVX512 = &Target{
	Name: "AVX512", Arch: "amd64", Lanes: 16,
	registers: [...][]string{scalarClass: AVX2.registers[scalarClass], vectorClass: numbered("", 0, 31)},
	enter:     "LEAQ constants<>(SB), R15; LEAQ 63(SP), R14; ANDQ $-64, R14",
	leave:     AVX2.leave,
	data:      AVX2.data, frame: AVX2.frame,
	compounds: zmm,
	templates: widened(map[op]template{
		opMoveVector:   "VMOVDQU32 Y{0m}, Y{d}",
		opReloadVector: "VMOVDQU32 {0}, Y{d}",
		opSpillVector:  "VMOVDQU32 Y{0}, {d}",
		opLoadVector:   "VMOVDQU32 #({0}), Y{d}",
		opStoreVector:  "VMOVDQU32 Y{1}, #({0})",
		opBroadcast:    "VPBROADCASTD {0}, Y{d}",
		opTimesSign:    eitherWay("VPMULLD"),
		opAnd:          eitherWay("VPANDD"),
		opAndNot:       "VPANDND Y{0m}, Y{1}, Y{d}",
		opOr:           eitherWay("VPORD"),
		opXor:          eitherWay("VPXORD"),
		opEqual:        "VPCMPEQD Y{1m}, Y{0}, K1; VPMOVM2D K1, Y{d}",
		opGreater:      "VPCMPGTD Y{1m}, Y{0}, K1; VPMOVM2D K1, Y{d}",
		opHasBit:       "VPTESTMD Y{1m}, Y{0}, K1; VPMOVM2D K1, Y{d}",
		opSelect: "VPTERNLOGD $0xca, Y{2m}, Y{1}, Y{0=} | " +
			"VPTERNLOGD $0xb8, Y{1m}, Y{0}, Y{2=} | VPTERNLOGD $0xe2, Y{2m}, Y{0}, Y{1=}",
		opIfGreater:   "VPCMPGTD Y{1m}, Y{0}, K1; VPBLENDMD Y{2m}, Y{3}, K1, Y{d}",
		opAny:         "VPMOVD2M Y{0}, K1; KMOVW K1, {d}",
		opUpperHalves: "VPSRLD $16, Y{0m}, Y{d}; VPSHLDD $16, Y{1m}, Y{d}, Y{d}",
		opLowerHalves: "VPSLLD $16, Y{1m}, Y{d}; VPSHLDD $16, Y{d}, Y{0}, Y{d}",
	}),
}

type avx512 struct{ amd64 }

var zmm = avx512{amd64{letter: "Z", insert: "VINSERTI32X4"}}

// widened returns AVX2's templates, with some replaced, for vectors twice the size.
func widened(replaced map[op]template) map[op]template {
	templates := maps.Clone(AVX2.templates)
	maps.Copy(templates, replaced)
	for o, t := range templates {
		templates[o] = zmm.wide(t)
	}
	for o, name := range map[op]template{opMinLane: "VPMINSD", opMaxLane: "VPMAXSD"} {
		templates[o] = "VEXTRACTI64X4 $1, Z{0}, Y{1}; " + name + " Y{0}, Y{1}, Y{1}; " +
			"VEXTRACTI32X4 $1, Y{1}, X{2}; " + name + " X{2}, X{1}, X{1}; " + acrossFour(name)
	}
	return templates
}

func (avx512) swapHalves(v Vector) Vector { return v.f.vector("VPROLD $16, Z{0m}, Z{d}", v.value) }

func (avx512) storeBytes(to Pointer, v Vector) {
	v.f.do(template("VPMOVDB Z{1}, #({0})").with(to.offset), to.base, v.value)
}

func (avx512) pack(m Mask) Packing {
	f, bits := m.bits.f, m.Any()
	return Packing{f.scalar("POPCNTL {0}, {d}", bits.value), func(v Vector) Vector {
		return f.vector("KMOVW {1}, K1; VPCOMPRESSD Z{0}, K1, Z{0=}", v.value, bits.value)
	}}
}
