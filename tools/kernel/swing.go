package main

import (
	"math"

	"warpath/tools/kernel/simd"
)

// card is a code, and the swing if the card loses.
type card struct {
	code, swing simd.Vector
	extra       simd.Vector // the part of its weight that is the same in both decks
}

type hand [2]card

func firstOf(pair simd.Vector) simd.Vector { return pair.ShiftRight(16) }

func (k *kernel) secondOf(pair simd.Vector) simd.Vector { return pair.And(k.Each(math.MaxUint16)) }

func (k *kernel) card(code simd.Vector, d deck) card {
	return card{code: code, extra: k.extra(code)}.in(d)
}

// in is the card in some deck.
func (c card) in(d deck) card {
	c.swing = d.signed(d.curve(c.code).Add(c.extra))
	return c
}

func (k *kernel) hand(pair simd.Vector, d deck) hand {
	return hand{k.card(firstOf(pair), d), k.card(k.secondOf(pair), d)}
}

func either(m simd.Mask, yes, no card) card {
	return card{m.Select(yes.code, no.code), m.Select(yes.swing, no.swing), m.Select(yes.extra, no.extra)}
}

func swing(a, b card) simd.Vector { return a.code.IfGreater(b.code, b.swing, a.swing) }

// swings are a card's swings against each card of a pair. They can be shared by all the pairs that the card is in.
type swings [2]simd.Vector

func (c card) against(h hand) swings { return swings{swing(c, h[0]), swing(c, h[1])} }

// with is what is foreseen when the two cards meet that pair together.
func (s swings) with(t swings) simd.Vector { return s[0].Add(t[1]).Min(s[1].Add(t[0])) }

func foreseen(a, b hand) simd.Vector { return a[0].against(b).with(a[1].against(b)) }
