package beam

// The swing of a round is the change in the weight of L's cards: the losing card's
// weight if W loses it, and minus that if L does.

// card is a card in one of the decks, as the plain kernel holds it:
//
//	code × 2³² + the swing if it loses
//
// So the lower of two cards that meet is the loser, and its low 32 bits are the swing.
type card int64

const cardShift = 32

// hand is a pair of cards.
type hand struct{ first, second card }

func (w *weights) card(c Code, deck int32) card {
	return card(c)<<cardShift | card(uint32((1-2*deck)*w.weigh(c, deck)))
}

func (h hand) pair() pair { return makePair(Code(h.first>>cardShift), Code(h.second>>cardShift)) }

func (h hand) turned() hand { return hand{h.second, h.first} }

func swing(a, b card) int32 { return int32(min(a, b)) }

// foreseen is the swing that is expected of two pairs that are known to meet.
func foreseen(a, b hand) int32 {
	return min(int32(min(a.first, b.first)+min(a.second, b.second)), int32(min(a.first, b.second)+min(a.second, b.first)))
}

func (w *weights) hand(p pair, deck int32) hand {
	return hand{w.card(p.first(), deck), w.card(p.second(), deck)}
}
