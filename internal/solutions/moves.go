package solutions

import (
	"fmt"
	"regexp"
	"strings"

	"warpath/internal/textfile"
	"warpath/internal/war"
)

const spreadsheetAdvice = "export the solutions again, and import the moves column as text"

// spreadsheetNumber matches 1.01E+25, 101.0 and 1,010,101 as any country writes them.
var spreadsheetNumber = regexp.MustCompile(`^(\d+([.,]\d+)?[eE][+-]?\d+|\d+\.\d+|\d{2,},0+|\d{1,3}([.,]\d{3})+|(?i:inf)|#NUM!)$`)

// parseMoves reads a line or a cell of moves, and holds them against the stated
// length, if any. It returns no moves for a case that is skipped.
func parseMoves(text, stated string) (war.Moves, error) {
	text = strings.TrimFunc(text, func(char rune) bool {
		return textfile.IsFiller(char) || char == '[' || char == ']' || char == '\'' || char == '=' // '011 and ="011" keep a cell text
	})
	if text == "-" {
		text = ""
	}
	moves, err := war.ParseMoves(text)
	if err != nil {
		if longest := 1 << 10; len(text) <= longest && spreadsheetNumber.MatchString(text) {
			return war.Moves{}, fmt.Errorf("a spreadsheet has turned the moves into the number %s; %s", textfile.Quote(text), spreadsheetAdvice)
		}
		if moves, err = war.ParseMoves(closeUp(text)); err != nil {
			return war.Moves{}, err
		}
	}

	if stated == "" || stated == "-" {
		return moves, nil
	}
	length, err := textfile.WholeNumber("length", stated)
	switch found := moves.Len(); {
	case err != nil:
		return war.Moves{}, err
	case length == found:
		return moves, nil
	case found == textfile.MaxCell && found < length:
		return war.Moves{}, fmt.Errorf("length is %d, but a spreadsheet has cut the moves at %d; keep long solutions as text or JSON", length, found)
	case found > 0 && found < length && (text[0] == '1' || found == 1):
		return war.Moves{}, fmt.Errorf("length is %d, but there are %d moves: a spreadsheet may have turned them into a number "+
			"and dropped the leading zeros; %s", length, found, spreadsheetAdvice)
	default:
		return war.Moves{}, fmt.Errorf("length is %d, but there are %d moves", length, found)
	}
}

// closeUp removes the separators between moves.
func closeUp(text string) string {
	return strings.Map(func(char rune) rune {
		if textfile.IsFiller(char) {
			return -1
		}
		return char
	}, text)
}
