package layout

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"warpath/internal/war"
)

// IsFace reports whether a word is a playing card that lacks its suit.
func IsFace(word []byte) bool { return len(word) == 1 && bytes.ContainsAny(word, "JQKA") }

// IsPlayingCard reports whether a card is a playing card that NumberCards has yet to number.
func IsPlayingCard(card war.Card) bool { return card < 0 }

func needsSuits(card string) error {
	return fmt.Errorf("%s is a playing card; set suits, such as suits=CDHS, to rank equal cards by their suits "+
		"from the lowest, since the table game's wars are not played", card)
}

func notPlayingCard(word string) error {
	return fmt.Errorf("%s is not a playing card; with suits, each card has a rank and a suit, as in AS or 10D", word)
}

// Validate is war.Deal.Validate for a deal that may hold playing cards.
func Validate(deal war.Deal) error {
	if err := deal.Validate(); err == nil || !slices.ContainsFunc(slices.Concat(deal.A, deal.B), IsPlayingCard) {
		return err
	}
	cards := slices.Concat(deal.A, deal.B)
	for i, card := range cards {
		if cards[i] = -card; !IsPlayingCard(card) {
			return notPlayingCard(fmt.Sprint(card))
		}
	}
	err := war.Deal{A: cards[:len(deal.A)], B: cards[len(deal.A):]}.Validate()
	if repeat, repeated := errors.AsType[*war.RepeatError](err); repeated {
		return fmt.Errorf("card %s appears twice, and a pack has one of each", anySuits.Name(repeat.Card))
	}
	return err
}

// NumberCards gives the playing cards of a valid deal their numbers under suits.
func NumberCards(deal war.Deal, suits war.Suits) error {
	switch first := deal.A[0]; {
	case suits == "" && IsPlayingCard(first):
		return needsSuits(anySuits.Name(-first))
	case suits == "":
		return nil
	case !IsPlayingCard(first):
		return notPlayingCard(fmt.Sprint(first))
	}
	for _, deck := range [][]war.Card{deal.A, deal.B} {
		for i, card := range deck {
			deck[i], _ = suits.Card(anySuits.Name(-card))
		}
	}
	return nil
}
