// Package play plays War by fixed rules, which leave no choices.
//
// With no choices, each position has one successor, so a game either ends or
// falls into a cycle. Three shortcuts make it cheap to tell which.
//
// # The running score
//
// A deck's score is the sum of each card times its place from the bottom. Taking
// the top card removes the largest multiplier, and putting a card under raises
// every multiplier by one, which adds the sum of the cards:
//
//	deck, top first   sum   score
//	9 2 6             17    9×3 + 2×2 + 6×1 = 37
//	2 6                8    37 − 9×3 = 10
//	2 6 5             13    10 + 13 = 23
//
// Positions with different scores differ. Those with equal scores are compared
// card by card, so a repeat is never a guess.
//
// # One remembered position
//
// This is Brent's method. A game remembers one position, and replaces it after
// twice as many rounds each time. Once that position is on the cycle and is kept
// for a full lap, the game returns to it, and the rounds in between are the
// cycle's exact length. Memory does not grow with the rounds.
//
// The repeat found this way need not be the first. That matters only to a whole
// recursive game, whose rounds and score are those of the first repeat. It is
// played again as two games one lap apart, which meet at that very position.
//
// # The highest card
//
// Among n distinct cards from 1 up, the highest is at least n. Its holder never
// has that many cards left, so it starts no sub-game, and is never lost. If A
// holds it, then B can win neither outright nor by repetition, and the sub-game
// need not be played. If B holds it, A can still win by repetition.
package play
