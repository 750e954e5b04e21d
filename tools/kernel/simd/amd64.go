package simd

import "strings"

// amd64 is the operations on memory that AVX2 and AVX-512 do alike, a lane at a time.
// The instructions that gather are slower on many processors, and QEMU 7.2 gets
// VPGATHERDD wrong when its index is in Y4.
type amd64 struct {
	letter string   // of a whole vector's register
	insert template // the instruction that puts four lanes into one
}

// wide is an AVX2 template for vectors of this size.
func (x amd64) wide(t template) template {
	return template(strings.ReplaceAll(string(t), "Y{", x.letter+"{"))
}

// lane reads one lane by way of memory, where it costs a load and no shuffle.
func (amd64) lane(v Vector, lane int) *value {
	return v.f.scalar(template("MOVL #+{0h}, {d}").with(lane*WordSize), v.value).value
}

// byFours builds a vector from its parts of four lanes.
func (x amd64) byFours(f *Func, part func(firstLane int) Vector) Vector {
	v := part(0)
	for lane := 4; lane < f.Lanes; lane += 4 {
		v = f.vector(x.wide(x.insert+" $#, X{1}, Y{0}, Y{d}").with(lane/4), v.value, part(lane).value)
	}
	return v
}

func (x amd64) gather(from Pointer, indexes Vector) Vector {
	return x.byFours(from.f, func(first int) Vector {
		v := from.f.vector("VMOVD ({0})({1}*4), X{d}", from.base, x.lane(indexes, first))
		for i := 1; i < 4; i++ {
			v = from.f.vector(template("VPINSRD $#, ({0})({1}*4), X{2}, X{d}").with(i), from.base, x.lane(indexes, first+i), v.value)
		}
		return v
	})
}

func (x amd64) gatherPairs(from Pointer, indexes Vector) (first, second Vector) {
	f := from.f
	two := func(lane int) Vector {
		v := f.vector("VMOVQ ({0})({1}*4), X{d}", from.base, x.lane(indexes, lane))
		return f.vector("VMOVHPS ({0})({1}*4), X{2}, X{d}", from.base, x.lane(indexes, lane+1), v.value)
	}
	a, b := x.byFours(f, two).value, x.byFours(f, func(lane int) Vector { return two(lane + 2) }).value
	return f.vector(x.wide("VSHUFPS $0x88, Y{1m}, Y{0}, Y{d}"), a, b), f.vector(x.wide("VSHUFPS $0xdd, Y{1m}, Y{0}, Y{d}"), a, b)
}

func (x amd64) scatter(to Pointer, indexes Vector, from Pointer) {
	for lane := range to.f.Lanes {
		to.f.do("MOVL {2}, ({0})({1}*4)", to.base, x.lane(indexes, lane), from.Offset(lane*WordSize).LoadScalar().value)
	}
}

func (amd64) copyWords(to, from Pointer, words int) {
	for word := 0; word < words; word += to.f.Lanes {
		to.Offset(word * WordSize).Store(from.Offset(word * WordSize).Load())
	}
}
