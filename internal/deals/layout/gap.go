package layout

import (
	"unicode/utf8"

	"warpath/internal/textfile"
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
