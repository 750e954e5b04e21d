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

func makeCard(c Code, swing int32) card { return card(c)<<cardShift | card(uint32(swing)) }

// hand is a pair of cards.
type hand struct{ first, second card }

// swings holds the swing of each card that is in play, by its code and the deck that loses it.
type swings [1 << 16][2]int32

func fillSwings(k *lanes, costs *Costs) {
	if k.swings == nil {
		k.swings = new(swings)
	}
	for _, c := range costs.Codes {
		k.swings[c] = [...]int32{DeckW: costs.weigh(c, DeckW), DeckL: -costs.weigh(c, DeckL)}
	}
}

func (s *swings) card(c Code, deck int32) card { return makeCard(c, s[c][deck&1]) }

func (h hand) pair() pair { return makePair(Code(h.first>>cardShift), Code(h.second>>cardShift)) }

func (h hand) turned() hand { return hand{h.second, h.first} }

func swing(a, b card) int32 { return int32(min(a, b)) }

// foreseen is the swing that is expected of two pairs that are known to meet.
func foreseen(a, b hand) int32 {
	return min(int32(min(a.first, b.first)+min(a.second, b.second)), int32(min(a.first, b.second)+min(a.second, b.first)))
}

func (s *swings) hand(p pair, deck int32) hand {
	return hand{s.card(p.first(), deck), s.card(p.second(), deck)}
}
