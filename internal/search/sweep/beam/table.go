package beam

import (
	"slices"

	"warpath/internal/war"
)

// The two decks, as indexes.
const (
	DeckW = 0
	DeckL = 1
)

// dealt marks a card that no round has put in its place.
const dealt = -1

// Table is one real game, in which the order of a won pair can still be changed
// until the pair is played. It turns a prefix of moves into the position where
// a beam search starts, and the beam search's plan back into moves.
type Table struct {
	// cards[deck][r] is the card that the deck plays in round r, and wonIn[deck][r]
	// is the round that put it there. Both grow as rounds are won.
	cards [2][]uint16
	wonIn [2][]int32

	dealt [2]int     // the decks' sizes at the start
	moves []war.Move // one for each round played
}

// Reset starts a game of a canonical deal.
func (t *Table) Reset(deal war.Deal) {
	for deck, cards := range [2][]war.Card{deal.A, deal.B} {
		t.cards[deck], t.wonIn[deck] = t.cards[deck][:0], t.wonIn[deck][:0]
		for _, card := range cards {
			t.cards[deck] = append(t.cards[deck], uint16(card))
			t.wonIn[deck] = append(t.wonIn[deck], dealt)
		}
		t.dealt[deck] = len(cards)
	}
	t.moves = t.moves[:0]
}

// Round is the number of rounds played.
func (t *Table) Round() int { return len(t.moves) }

// Size is the number of cards in a deck.
func (t *Table) Size(deck int) int { return len(t.cards[deck]) - t.Round() }

// Over reports whether W has won.
func (t *Table) Over() bool { return t.Size(DeckL) == 0 }

// KingWait is the number of blocks until W plays its highest card.
func (t *Table) KingWait() int32 {
	king := uint16(t.dealt[DeckW] + t.dealt[DeckL] - 1)
	return int32(slices.Index(t.cards[DeckW][t.Round():], king) / 2)
}

// AtBlock reports whether a beam search can start here: L holds whole pairs, and W at least one.
func (t *Table) AtBlock() bool { return t.Size(DeckL)%2 == 0 && t.Size(DeckW) >= 2 }

// taker is the deck that wins a round.
func (t *Table) taker(round int) int {
	if t.cards[DeckL][round] > t.cards[DeckW][round] {
		return DeckL
	}
	return DeckW
}

// Play plays one round.
func (t *Table) Play(move war.Move) {
	round := t.Round()
	w, l, taker := t.cards[DeckW][round], t.cards[DeckL][round], t.taker(round)
	first, second := max(w, l), min(w, l)
	if move == war.LoserFirst {
		first, second = second, first
	}
	t.cards[taker] = append(t.cards[taker], first, second)
	t.wonIn[taker] = append(t.wonIn[taker], int32(round), int32(round))
	t.moves = append(t.moves, move)
}

// Replay plays the first rounds of some moves.
func (t *Table) Replay(moves war.Moves, rounds int) {
	for round := range rounds {
		t.Play(moves.At(round))
	}
}

// Follow plays a beam search's plan, one block for each choice.
func (t *Table) Follow(plan []Choice) {
	odd := t.Size(DeckW)%2 == 1
	for _, c := range plan {
		round := t.Round()
		if !odd {
			t.swapCouples(c)
		}
		if c&turnW != 0 {
			t.turn(DeckW, round)
		}
		if c&turnL != 0 {
			t.turn(DeckL, round)
		}
		t.Play(war.WinnerFirst)
		t.Play(war.WinnerFirst)
		if odd {
			t.turnStraddles(c)
		} else if deck := t.taker(round); t.endsCouple(deck, len(t.cards[deck])-2) {
			t.turn(deck, len(t.cards[deck])-2)
		}
	}
}

// turn swaps the two cards that a deck plays from a round on, by changing the move that put them there.
func (t *Table) turn(deck, round int) {
	cards := t.cards[deck][round:]
	cards[0], cards[1] = cards[1], cards[0]
	t.moves[t.wonIn[deck][round]] ^= 1
}

// isPair reports whether the two cards that a deck plays from a round on were won together.
func (t *Table) isPair(deck, round int) bool {
	return t.wonIn[deck][round] != dealt && t.wonIn[deck][round] == t.wonIn[deck][round+1]
}

// startsPair reports whether the card that a deck plays in a round is the first of a won pair.
func (t *Table) startsPair(deck, round int) bool {
	return round >= t.dealt[deck] && (round-t.dealt[deck])&1 == 0
}

// Solution packs the moves played.
func (t *Table) Solution() war.Moves {
	moves := war.NewMoves(t.Round())
	for round, move := range t.moves {
		moves.Set(round, move)
	}
	return moves
}
