package deals

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"warpath/internal/war"
)

// isFace reports whether a word is a playing card that lacks its suit.
func isFace(word []byte) bool { return len(word) == 1 && bytes.ContainsAny(word, "JQKA") }

func isPlayingCard(card war.Card) bool { return card < 0 }

func needsSuits(card string) error {
	return fmt.Errorf("%s is a playing card; set suits, such as suits=CDHS, to rank equal cards by their suits "+
		"from the lowest, since the table game's wars are not played", card)
}

func notPlayingCard(word string) error {
	return fmt.Errorf("%s is not a playing card; with suits, each card has a rank and a suit, as in AS or 10D", word)
}

// validate is war.Deal.Validate for a deal that may hold playing cards.
func validate(deal war.Deal) error {
	if err := deal.Validate(); err == nil || !slices.ContainsFunc(slices.Concat(deal.A, deal.B), isPlayingCard) {
		return err
	}
	cards := slices.Concat(deal.A, deal.B)
	for i, card := range cards {
		if cards[i] = -card; !isPlayingCard(card) {
			return notPlayingCard(fmt.Sprint(card))
		}
	}
	err := war.Deal{A: cards[:len(deal.A)], B: cards[len(deal.A):]}.Validate()
	if repeat, repeated := errors.AsType[*war.RepeatError](err); repeated {
		return fmt.Errorf("card %s appears twice, and a pack has one of each", anySuits.Name(repeat.Card))
	}
	return err
}

// numberCards gives the playing cards of a valid deal their numbers under suits.
func numberCards(deal war.Deal, suits war.Suits) error {
	switch first := deal.A[0]; {
	case suits == "" && isPlayingCard(first):
		return needsSuits(anySuits.Name(-first))
	case suits == "":
		return nil
	case !isPlayingCard(first):
		return notPlayingCard(fmt.Sprint(first))
	}
	for _, deck := range [][]war.Card{deal.A, deal.B} {
		for i, card := range deck {
			deck[i], _ = suits.Card(anySuits.Name(-card))
		}
	}
	return nil
}
