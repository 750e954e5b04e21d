package war

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Suits ranks the four suits of playing cards by their initials, lowest first,
// as in CDHS. It is empty where the cards are plain numbers.
type Suits string

// ParseSuits returns the order that the text gives in either letter case, or none for no text.
func ParseSuits(text string) (Suits, error) {
	order := strings.ToUpper(text)
	if sorted := slices.Sorted(slices.Values([]byte(order))); order != "" && string(sorted) != "CDHS" {
		return "", fmt.Errorf("suits is %.40q, and must be the letters C, D, H and S, from the lowest suit to the highest", text)
	}
	return Suits(order), nil
}

// PackSize is the number of playing cards.
const PackSize = 52

var (
	ranks = []string{"2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"}

	// spellings turns the other ways to write a playing card into the usual one. Phones
	// put U+FE0F after a suit, to have it drawn in colour.
	spellings = strings.NewReplacer("T", "10", "\uFE0F", "", "\uFE0E", "",
		"♣", "C", "♦", "D", "♥", "H", "♠", "S", "♧", "C", "♢", "D", "♡", "H", "♤", "S", "❤", "H")
)

// Card returns the number of a playing card such as AS, 10d, TD, K♥ or H7, from 1 to
// PackSize. The ace is high, and equal ranks go by the suits.
func (s Suits) Card(name string) (Card, bool) {
	name = spellings.Replace(strings.ToUpper(name))
	if name == "" {
		return 0, false
	}
	if strings.IndexByte(string(s), name[0]) >= 0 { // the suit comes first
		name = name[1:] + name[:1]
	}
	rank, suit := slices.Index(ranks, name[:len(name)-1]), strings.IndexByte(string(s), name[len(name)-1])
	return Card(len(s)*rank + suit + 1), rank >= 0 && suit >= 0
}

// Name is the inverse of Card. With no suits, a card's name is its number.
func (s Suits) Name(card Card) string {
	if s == "" || card < 1 || card > PackSize {
		return strconv.Itoa(int(card))
	}
	return ranks[int(card-1)/len(s)] + string(s[int(card-1)%len(s)])
}
