package layout

import (
	"bytes"
	"unicode/utf8"

	"warpath/internal/textfile"
	"warpath/internal/war"
)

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
