package beam

// weights say what a card weighs, from its code. The weight has two parts:
//
//	weight                             The curve falls steeply from L's highest card. Each deck
//	  │╲                               has its own, for the cards that it loses.
//	  │ ╲
//	  │  ╲__             ╱  bend       The extra is base for the cards above the pivot, and
//	  │     ‾‾──___ ___╱               rises or falls from there to the lowest card.
//	  └────────────┴─────── rank
//	             pivot
//
// The vector kernels work both out, which is quicker than a table in a vector's lanes.
type weights struct {
	curves      [2]curve // by the deck that loses the card
	base        int32
	pivot, bend int32 // each code below the pivot adds bend >> bendShift
}

const bendShift = 12

// curve turns a code into the bits of a float32. The plain curve gives the code's own weight.
type curve struct{ slope, bias int32 }

var plainCurve = curve{1 << codeShift, codeBias}

func (c curve) at(code Code) int32 { return truncate(int32(code)*c.slope + c.bias) }

// tilted is the curve that agrees with this one at the code top, and is higher by
// so many of a float32's last bits for each code below it.
func (c curve) tilted(top Code, tilt int32) curve {
	return curve{c.slope - tilt, c.bias + tilt*int32(top)}
}

// weigh is the weight of a card that a deck loses.
func (w *weights) weigh(c Code, deck int32) int32 {
	return w.curves[deck&1].at(c) + w.base + max(0, w.pivot-int32(c))*w.bend>>bendShift
}
