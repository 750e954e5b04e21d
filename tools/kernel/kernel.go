package main

import "warpath/tools/kernel/simd"

// kernel is a step that is being described, with what most steps need. What a step does not use costs nothing.
type kernel struct {
	*simd.Func
	place // of the lanes
	odd   bool

	rings        simd.Pointer
	zero, wrap   simd.Vector // wrap is the last place in a ring
	block, pairs simd.Vector
	weights
}

func newKernel(f *simd.Func, odd bool) *kernel {
	k := &kernel{Func: f, place: argument(f, "k", "lanes"), odd: odd, zero: f.Each(0)}
	k.rings = k.field("rings").LoadPointer()
	k.wrap = k.scalar("slots").ShiftLeft(1).Plus(-1).Broadcast()
	k.block, k.pairs = k.each("block"), k.each("pairs")
	k.weights = k.loadWeights()
	return k
}

// forLanes runs body on the lanes from 0 to count, which is positive, a vector at a
// time. It returns the lanes from the first that it did not cover.
func (k *kernel) forLanes(count simd.Scalar, body func(lane simd.Scalar, here place)) place {
	return k.from(k.Loop(count, k.Lanes, func(lane simd.Scalar) { body(lane, k.from(lane)) }))
}

// placeW is the place of the pair that W plays in a block. L's is the next.
func (k *kernel) placeW(block simd.Vector) simd.Vector { return block.Add(block).And(k.wrap) }

// list collects lanes in one of the beam's lists, without a branch.
type list struct {
	place
	length simd.Scalar
}

func (k *kernel) newList(at place) list { return list{at, k.Scalar(0)} }

func (l list) add(chosen simd.Packing, items simd.Vector) {
	l.field("items").Index(l.length).Store(chosen.Apply(items))
	l.length.Increase(chosen.Count)
}

func (l list) close() { l.field("length").StoreScalar(l.length) }
