package layout

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"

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
