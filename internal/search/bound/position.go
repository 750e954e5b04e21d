package bound

import "warpath/internal/war"

// Deck is every card that a deck has held, each at the round in which it is
// shown. The cards are those of a canonical deal.
type Deck struct {
	Cards []uint16
	Dealt int // the first Dealt cards were dealt, and the rest were won in pairs
}

// Position is a game whose moves are decided late: the order of a won pair is
// open until the first of its cards has been shown.
type Position struct {
	W, L  Deck
	Round int // the rounds that have been played
}

// Open sets the position to that of a valid deal after its forced opening, the
// rounds in which both decks show dealt cards. It reuses the decks' memory.
func (p *Position) Open(deal war.Deal) {
	deal = deal.Canonical()
	opening := min(len(deal.A), len(deal.B))
	p.W.deal(deal.A, opening)
	p.L.deal(deal.B, opening)
	for p.Round = 0; p.Round < opening; {
		p.Play()
	}
}

func (d *Deck) deal(cards []war.Card, rounds int) {
	if room := len(cards) + 2*rounds; cap(d.Cards) < room {
		d.Cards = make([]uint16, room)
	}
	d.Cards, d.Dealt = d.Cards[:len(cards)], len(cards)
	for i, card := range cards {
		d.Cards[i] = uint16(card)
	}
}

// Over reports whether L is empty.
func (p *Position) Over() bool { return p.Round == len(p.L.Cards) }

// Play plays the next round with the cards as they lie, and puts the winning
// card under first. The game must not be over.
func (p *Position) Play() {
	w, l := p.W.Cards[p.Round], p.L.Cards[p.Round]
	taker := [2]*Deck{&p.W, &p.L}[beats(l, w)]
	taker.Cards = append(taker.Cards, max(w, l), min(w, l))
	p.Round++
}

// Size is the number of cards in the deal.
func (p *Position) Size() int { return len(p.W.Cards) + len(p.L.Cards) - 2*p.Round }

// Known is the round up to which both decks' cards are known.
func (p *Position) Known() int { return min(len(p.W.Cards), len(p.L.Cards)) }

// Aligned reports whether the decks bring up their pairs together, as they do
// when the number of cards is even. Two rounds then make a block.
func (p *Position) Aligned() bool { return (p.W.Dealt^p.L.Dealt)&1 == 0 }

// beats is 1 if a is the higher card, and 0 if not.
func beats(a, b uint16) int { return int((uint32(b) - uint32(a)) >> 31) }
