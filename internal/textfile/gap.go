package textfile

import (
	"bytes"
	"unicode/utf8"

	"warpath/internal/war"
)

// Gap is what stands between two numbers. A gap of several characters counts as
// the widest of them, so ", " is a comma.
type Gap uint8

const (
	GapNone Gap = iota
	GapSpace
	gapComma
	gapTab
	gapQuote
	GapSemicolon
	GapWall // "|", "/" or "] [", which stand between decks and never between cards
	GapKinds
)

var gapOf = [utf8.RuneSelf]Gap{
	' ': GapSpace, ',': gapComma, '\t': gapTab, '"': gapQuote, ';': GapSemicolon, '|': GapWall, '/': GapWall,
	'[': GapSpace, ']': GapSpace, '(': GapSpace, ')': GapSpace, '{': GapSpace, '}': GapSpace,
}

func GapKind(char rune) Gap {
	if char < utf8.RuneSelf && (char > ' ' || gapOf[char] != GapNone) {
		return gapOf[char]
	}
	if IsSpace(char) {
		return GapSpace
	}
	return GapNone
}

func IsGap(char rune) bool { return GapKind(char) != GapNone }

// Until a file has been read, a playing card is the negative of its number under
// anySuits. So no count passes for one, and JSON may give its suits after its cases.
const AnySuits war.Suits = "CDHS"

func ParsePlayingCard(word []byte) (war.Card, bool) {
	const longest = len("10♥\uFE0F")
	if len(word) > longest {
		return 0, false
	}
	card, ok := AnySuits.Card(string(word))
	return -card, ok
}

func StartsPlayingCard(text []byte) bool {
	if end := bytes.IndexFunc(text, IsGap); end >= 0 {
		text = text[:end]
	}
	_, is := ParsePlayingCard(text)
	return is
}
