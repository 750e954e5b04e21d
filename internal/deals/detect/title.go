package detect

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"warpath/internal/deals/layout"
	"warpath/internal/textfile"
)

var slashedDate = regexp.MustCompile(`\b(\d{4}/\d\d?/\d\d?|\d\d?/\d\d?/\d\d(\d\d)?)\b`)

// isSetContent reports whether a first line that starts with a letter is more than a title.
func isSetContent(text []byte) bool {
	return layout.IsSetHeader(text) || isHeading(text) || headsTwoColumns(text) || hasCards(text) && !numbersColumns(text)
}

// firstColumn matches c1 and the like, which is no card though c2 is.
var firstColumn = regexp.MustCompile(`(?i)\b[cdhs]0*[01]\b`)

// numbersColumns tells the header c1,c2,c3 from playing cards with their suits first.
func numbersColumns(text []byte) bool {
	text = text[:min(len(text), 1<<10)]
	h := parseHeader(string(text))
	return firstColumn.Match(text) && (h.numbered > 0 || h.shuffled)
}

// headsTwoColumns recognises "A  B", below which the decks run down and not across.
func headsTwoColumns(text []byte) bool {
	const longest = 64
	for i := range min(len(text), longest) {
		if text[i] == ' ' && len(text) <= 2*longest &&
			textfile.ParseColumn(string(text[:i])) == textfile.ColumnA && textfile.ParseColumn(string(text[i:])) == textfile.ColumnB {
			return !layout.IsSetHeader(text)
		}
	}
	return false
}

// hasCards tells a deck after a label or a typing slip from a title with numbers in it.
// A deck has three cards in a row, or two after a mere letter or so or around a bar,
// or no word but cards, spelled out or not, and slips of them, such as 1H, or l0 with a letter for the 1.
func hasCards(text []byte) bool {
	const longest = 1 << 10
	text = slashedDate.ReplaceAll(text[:min(len(text), longest)], []byte("date"))
	run, letters, others, afterNamed := 0, 0, 0, false
	for word := range bytes.FieldsFuncSeq(text, func(char rune) bool { return layout.IsGap(char) || strings.ContainsRune(":=", char) }) {
		_, isNumber := textfile.ParseWhole(word)
		_, isNamed := layout.ParsePlayingCard(word)
		bothNamed := isNamed && afterNamed // "as" alone is a word
		if afterNamed = isNamed; isNumber || isNamed || layout.IsFace(word) {
			if run++; run == 3 || run == 2 && (letters <= 2 || bothNamed || bytes.ContainsRune(text, '|')) {
				return true
			}
			continue
		}
		if run, letters = 0, letters+len(word); !textfile.IsDigit(word[0]) && !layout.IsCardWord(word) && len(bytes.Trim(word, "0123456789OolI")) > 0 {
			others++
		}
	}
	return others == 0
}

// isHeading reports whether a first line starts with a heading. "Player 1 to win" is a title.
func isHeading(text []byte) bool {
	before, deck, cards := layout.CutHeading(text[:min(len(text), 1<<10)])
	cards, _, _ = layout.CutHeading(cards)
	return deck >= 0 && len(textfile.TrimFiller(before)) == 0 && (!bytes.ContainsFunc(cards, unicode.IsLetter) || hasCards(cards))
}
