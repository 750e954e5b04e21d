package layout

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"warpath/internal/textfile"
	"warpath/internal/war"
)

// headingPattern matches "Player 1:", "deck B", "Player 2's cards", "A:" and the like, up to the cards.
var headingPattern = regexp.MustCompile(`(?i)^(?:(?:player|deck)[\s\pZ_#-]*([12ab]|one|two)\b` +
	`(?:['’]s)?(?:[\s\pZ]+(?:deck|cards|hand|pile)\b)?[\s\pZ]*[:=]?|([ab])[\s\pZ]*[:=])`)

// CutHeading returns the text around a line's first heading, and the deck that it names: 0, 1, or -1 for none.
func CutHeading(text []byte) (before []byte, deck int, after []byte) {
	const longest = 64 // spares the pattern a line of many cards
	for at, char := range text {
		if char < 'A' || !strings.ContainsRune("pdabPDAB", rune(char)) || at > 0 && (textfile.IsDigit(text[at-1]) || text[at-1]|' '-'a' < 26) {
			continue
		}
		if match := headingPattern.FindSubmatch(text[at:min(len(text), at+longest)]); match != nil {
			if name := strings.ToLower(string(match[1]) + string(match[2])); name == "2" || name == "b" || name == "two" {
				deck = 1
			}
			return bytes.TrimRight(text[:at], " \t|/"), deck, text[at+len(match[0]):]
		}
	}
	return text, -1, nil
}

// ReadPlayers reads decks under headings. The two of a case may come in either order.
func ReadPlayers(src *textfile.Source, parser *Parser) Reading {
	var (
		read  = Reading{Layout: Players}
		decks [2][]war.Card
		lines [2]int // of the case's headings; 0 for one that has not come yet
		deck  int
	)
	finish := func() {
		if missing := slices.Index(lines[:], 0); missing >= 0 {
			read.fail(lines[1-missing], fmt.Errorf("%w; the heading Player %d: is missing", ErrNoSecondDeck, missing+1))
		}
		read.add("", war.Deal{A: slices.Clone(decks[0]), B: slices.Clone(decks[1])}, lines[0], lines[1])
		decks, lines = [2][]war.Card{decks[0][:0], decks[1][:0]}, [2]int{}
	}
	for read.IsValid() && src.Next() {
		for rest := src.Text; len(rest) > 0 && read.IsValid(); {
			text, named, after := CutHeading(rest)
			if named < 0 || len(textfile.TrimFiller(text)) > 0 {
				cards, err := parser.deck(text, src.Line)
				if decks[deck] = append(decks[deck], cards...); len(decks[0])+len(decks[1]) > war.MaxCards {
					err = errCaseTooLarge
				}
				read.fail(src.Line, err)
			}
			if rest = after; named >= 0 {
				if lines[named] != 0 {
					finish()
				}
				deck, lines[named] = named, src.Line
			}
		}
	}
	finish()
	return read
}

// AsBlocks takes each run of rows between blank lines for a deck.
func AsBlocks(rows []Row) Reading {
	read, found := Reading{Layout: Players}, Blocks(rows)
	if len(found) > 1 && slices.ContainsFunc(found, func(block []Row) bool { return len(block) > 2 }) {
		read.Evidence = len(found) // such a block is too long to be a case of the lines layout
	}
	for pair := range slices.Chunk(found, 2) {
		var decks [2][]war.Card
		for i, block := range pair {
			for _, r := range block {
				if HasWall(r) {
					read.fail(r.Line, errWall)
				}
				if read.IsValid() && len(decks[i]) <= war.MaxCards {
					decks[i] = append(decks[i], r.Numbers...)
				}
			}
		}
		if len(pair) == 1 {
			read.fail(pair[0][0].Line, fmt.Errorf("%w; one blank line parts two blocks of cards", ErrNoSecondDeck))
		}
		read.add("", war.Deal{A: decks[0], B: decks[1]}, pair[0][0].Line, pair[len(pair)-1][0].Line)
	}
	return read
}

// Blocks splits rows at blank lines.
func Blocks(rows []Row) (found [][]Row) {
	start := 0
	for i, r := range rows {
		if i > 0 && r.afterBlank {
			found, start = append(found, rows[start:i]), i
		}
	}
	return append(found, rows[start:])
}
