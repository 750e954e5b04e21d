package main

import "warpath/tools/kernel/simd"

// weights are those of the beam search, in every lane.
type weights struct {
	w, l              deck
	base, pivot, bend simd.Vector
}

// deck is how a deck weighs the cards that it loses.
type deck struct {
	slope, bias simd.Vector
	signed      func(weight simd.Vector) (swing simd.Vector)
}

func (k *kernel) loadWeights() weights {
	at := k.field("weights")
	w, l := at.field("curves").element(deckW), at.field("curves").element(deckL)
	return weights{
		w:    deck{w.each("slope"), w.each("bias"), func(weight simd.Vector) simd.Vector { return weight }},
		l:    deck{l.each("slope"), l.each("bias"), k.zero.Sub},
		base: at.each("base"), pivot: at.each("pivot"), bend: at.each("bend"),
	}
}

// doubled is W where sign is 1 and L where it is −1, with twice the swings. Where sign is 0, cards weigh nothing.
func (k *kernel) doubled(sign simd.Vector) deck {
	isW := sign.Greater(k.zero)
	return deck{
		slope: isW.Select(k.w.slope, k.l.slope), bias: isW.Select(k.w.bias, k.l.bias),
		signed: func(weight simd.Vector) simd.Vector { return weight.Add(weight).TimesSign(sign) },
	}
}

func (d deck) curve(code simd.Vector) simd.Vector { return code.Mul(d.slope).Add(d.bias).Truncate() }

func (k *kernel) extra(code simd.Vector) simd.Vector {
	return k.pivot.Sub(code).Max(k.zero).Mul(k.bend).ShiftRightSigned(constantOf("bendShift")).Add(k.base)
}
