package layout

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"unicode/utf8"

	"warpath/internal/textfile"
	"warpath/internal/war"
)

// notCard says why a word is not a card.
func notCard(word []byte, suits war.Suits) error {
	_, isNamed := ParsePlayingCard(bytes.Trim(word, "'"))
	_, notNumber := strconv.ParseFloat(string(word), 64)
	switch {
	case IsCardWord(word):
		return fmt.Errorf("%s is not a card; write a playing card as its rank and suit, as in QH or 10D", textfile.Quote(word))
	case suits != "":
		return notPlayingCard(textfile.Quote(word))
	case isNamed:
		return needsSuits(textfile.Quote(word))
	case IsFace(word):
		return fmt.Errorf("%s is not a card; give playing cards a suit, as in KH, and set suits, such as suits=CDHS", textfile.Quote(word))
	case notNumber == nil && bytes.Contains(word, []byte("E+")):
		return fmt.Errorf("%s is not a card; a spreadsheet may have rounded it, so format the cells as whole numbers", textfile.Quote(word))
	}
	return fmt.Errorf("%s is not a card; cards are whole numbers from 0 to %d", textfile.Quote(word), war.MaxCard)
}

var cardWord = regexp.MustCompile(`(?i)^(of|ace|king|queen|jack|ten|nine|eight|seven|six|five|four|three|two|(club|diamond|heart|spade)s?)$`)

// IsCardWord reports whether a word is part of a playing card that is spelled out.
func IsCardWord(word []byte) bool { return cardWord.Match(word) }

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

// Until a file has been read, a playing card is the negative of its number under
// anySuits. So no count passes for one, and JSON may give its suits after its cases.
const anySuits war.Suits = "CDHS"

// ParsePlayingCard reads a card such as KH, as the negative number that stands for it.
func ParsePlayingCard(word []byte) (war.Card, bool) {
	const longest = len("10♥\uFE0F")
	if len(word) > longest {
		return 0, false
	}
	card, ok := anySuits.Card(string(word))
	return -card, ok
}

func startsPlayingCard(text []byte) bool {
	if end := bytes.IndexFunc(text, IsGap); end >= 0 {
		text = text[:end]
	}
	_, is := ParsePlayingCard(text)
	return is
}

// gap is what stands between two numbers. A gap of several characters counts as
// the widest of them, so ", " is a comma.
type gap uint8

const (
	gapNone gap = iota
	gapSpace
	gapComma
	gapTab
	gapQuote
	gapSemicolon
	gapWall // "|", "/" or "] [", which stand between decks and never between cards
	gapKinds
)

var gapOf = [utf8.RuneSelf]gap{
	' ': gapSpace, ',': gapComma, '\t': gapTab, '"': gapQuote, ';': gapSemicolon, '|': gapWall, '/': gapWall,
	'[': gapSpace, ']': gapSpace, '(': gapSpace, ')': gapSpace, '{': gapSpace, '}': gapSpace,
}

func gapKind(char rune) gap {
	if char < utf8.RuneSelf && (char > ' ' || gapOf[char] != gapNone) {
		return gapOf[char]
	}
	if textfile.IsSpace(char) {
		return gapSpace
	}
	return gapNone
}

// IsGap reports whether a character stands between cards.
func IsGap(char rune) bool { return gapKind(char) != gapNone }
