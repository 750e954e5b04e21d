package layout

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"unicode/utf8"

	"warpath/internal/textfile"
	"warpath/internal/war"
)

// Row is the numbers on a line, and what its punctuation says about them.
type Row struct {
	Numbers              []war.Card
	Line                 int
	Split                int // how many numbers come before the widest gap, or NoSplit unless it occurs just once
	widest               gap
	Kinds                uint8 // how many kinds of gap there are
	afterBlank, Indented bool
}

// NoSplit is the Split of a row that no one gap cuts in two.
const NoSplit = -1

const (
	// The most that bare numbers can need: a counted file with every count on a line of its own.
	maxRows    = 1 + 5*war.MaxCases
	maxNumbers = 1 + 3*war.MaxCases + war.MaxSetCards
)

var (
	errBrackets = errors.New("the brackets do not match; a deck in brackets must be on one line")
	errWall     = errors.New("there is more than one deck here, and there should be one")
)

// ReadRows reads the rest of a file as bare numbers.
func ReadRows(src *textfile.Source, parser *Parser) ([]Row, error) {
	var rows []Row
	for src.Next() {
		r, err := parser.parse(src.Text, src.Line)
		switch {
		case errors.Is(err, errCaseTooLarge) && len(rows) == 0:
			return nil, textfile.Locate(r.Line, 1, fmt.Errorf("%w; %s", err, textfile.CurlAdvice))
		case err != nil:
			return nil, textfile.Locate(r.Line, plainCaseAfter(rows), err)
		case len(rows) == maxRows:
			return nil, textfile.Locate(r.Line, 0, fmt.Errorf("%w, on %d lines at most", ErrTooManyCases, maxRows))
		}
		r.Numbers, r.afterBlank, r.Indented = slices.Clone(r.Numbers), src.AfterBlank, IsIndented(src.Text)
		rows = append(rows, r)
	}
	return rows, nil
}

// plainCaseAfter is the number of the case on the line after rows, or 0 if that
// depends on a layout which is not known yet.
func plainCaseAfter(rows []Row) int {
	switch {
	case len(rows) == 0 || HasWall(rows[0]) || All(rows, LooksLikePair):
		return len(rows) + 1
	case len(rows[0].Numbers) > 1 && !IsPerhapsPairs(rows):
		return len(rows)/2 + 1
	}
	return 0
}

// Parser turns lines into rows.
type Parser struct {
	Suits   war.Suits
	numbers []war.Card
	Total   int   // the numbers in the test set so far
	inJSON  bool  // where suits may come after the cards
	Doubt   error // the first sign that the cards are not those which were meant
}

// push adds a number to the current row or deck.
func (p *Parser) push(card war.Card) error {
	if p.numbers = append(p.numbers, card); len(p.numbers) > war.MaxCards {
		return errCaseTooLarge
	}
	if p.Total++; p.Total > maxNumbers {
		return ErrSetTooLarge
	}
	return nil
}

// parse reads a line or a cell. The row's numbers are valid until the next call.
func (p *Parser) parse(text []byte, line int) (Row, error) {
	p.numbers = p.numbers[:0]
	var (
		r             = Row{Line: line, Split: NoSplit}
		gaps, firstAt [gapKinds]int // for each kind of gap: how many, and where the first is
		pending       gap           // the gap since the last number
		depth         int           // of brackets
		closed        bool          // a list has ended, and no other has begun
	)
	endGap := func() {
		if gaps[pending]++; gaps[pending] == 1 {
			firstAt[pending] = len(p.numbers)
		}
	}
	for rest := text; len(rest) > 0; {
		char, size := utf8.DecodeRune(rest)
		kind := gapKind(char)
		switch {
		case char == ']', char == ')', char == '}':
			depth, closed = depth-1, true
		case char == '[', char == '(', char == '{':
			if depth++; closed {
				kind, closed = gapWall, false
			}
		case kind == gapNone:
			card, length, ok := p.card(rest, depth > 0)
			switch word := rest[:length]; {
			case !ok && !textfile.IsText(text):
				return r, fmt.Errorf("%w (at %s)", textfile.ErrNotText, textfile.Quote(word))
			case !ok:
				return r, notCard(word, p.Suits)
			case closed:
				return r, errBrackets
			case len(p.numbers) > 0 || pending == gapWall:
				endGap()
			}
			if err := p.push(card); err != nil {
				return r, err
			}
			if size, pending = length, gapNone; size < len(rest) && rest[size] == ' ' { // spares the loop a turn for each card
				size, pending = size+1, gapSpace
			}
		}
		rest, pending = rest[size:], max(pending, kind)
	}
	if pending == gapWall && gaps[gapWall] == 0 { // after a first wall it is a trailing separator
		endGap()
	}
	if depth != 0 {
		return r, errBrackets
	}

	r.Numbers = p.numbers
	for kind := gapSpace; kind < gapKinds; kind++ {
		if gaps[kind] > 0 {
			r.widest, r.Kinds = kind, r.Kinds+1
		}
	}
	if gaps[r.widest] == 1 {
		r.Split = firstAt[r.widest]
	}
	// With one kind of gap in a deck, that kind is what parts the cards.
	betweenDecks := r.Split != NoSplit && r.widest >= gapSemicolon
	if p.Doubt == nil && (r.Kinds > 2 || r.Kinds == 2 && !betweenDecks) {
		if number := groupedNumber(text); number != nil {
			p.Doubt = &textfile.Error{
				Line: line, Err: fmt.Errorf("%s may be one card or several; write cards without thousands separators", textfile.Quote(number)),
			}
		}
	}
	return r, nil
}

// card reads the word that text starts with, and returns its size.
func (p *Parser) card(text []byte, inBrackets bool) (card war.Card, size int, ok bool) {
	if value, size := textfile.ScanDigits(text); size == len(text) || text[size] == ' ' || text[size] == ',' {
		return war.Card(value), size, value <= war.MaxCard // nearly every word ends here
	}
	word := text
	if end := bytes.IndexFunc(text, IsGap); end >= 0 {
		word = text[:end]
	}
	size = len(word)
	if inBrackets { // NumPy prints [7. 2.] and Python ['7H'], but a bare "1." numbers an item of a list
		word = bytes.Trim(bytes.TrimSuffix(word, []byte(".")), "'")
	}
	if value, ok := textfile.ParseWhole(word); ok || p.Suits == "" && !p.inJSON {
		return war.Card(value), size, ok
	}
	card, ok = ParsePlayingCard(word)
	return card, size, ok
}

// deck reads a line or a cell that holds cards of one deck.
func (p *Parser) deck(text []byte, line int) ([]war.Card, error) {
	r, err := p.parse(text, line)
	if err == nil && HasWall(r) {
		err = errWall
	}
	return r.Numbers, err
}

// HasWall reports whether a row has a mark that stands only between decks.
func HasWall(r Row) bool { return r.widest == gapWall }

func isLone(r Row) bool { return len(r.Numbers) == 1 }

// IsColumn reports whether there is one number a line.
func IsColumn(rows []Row) bool { return All(rows, isLone) }

// quotedNumber matches a cell as a spreadsheet saves a number with thousands separators.
var quotedNumber = regexp.MustCompile(`"(\d{1,3}(?:,\d{3})+)"`)

// groupedNumber returns the first text like 1,234 or 1 234 that is alone in quotes, or on a
// line where every comma, or every space, between two digits is followed by just three.
func groupedNumber(text []byte) []byte {
	if match := quotedNumber.FindSubmatch(text); match != nil {
		return match[1]
	}
	digitsAt := func(text []byte) int { return len(text) - len(bytes.TrimLeft(text, "0123456789")) }
	for _, separator := range []string{",", " ", "\u00A0", "\u202F"} {
		var first []byte
		for rest := text; ; {
			before, after, found := bytes.Cut(rest, []byte(separator))
			if !found {
				break
			}
			lead := len(before) - len(bytes.TrimRight(before, "0123456789"))
			if trail := digitsAt(after); lead > 0 && trail > 0 {
				if lead > 3 || trail != 3 {
					first = nil
					break
				}
				if first == nil {
					first = rest[len(before)-lead : len(before)+len(separator)+trail]
				}
			}
			rest = after
		}
		if first != nil {
			return first
		}
	}
	return nil
}

// IsIndented reports whether a line's first cell is empty.
func IsIndented(text []byte) bool {
	for _, char := range text {
		if char != ' ' && char != '"' {
			return char == ',' || char == ';' || char == '\t'
		}
	}
	return false
}

// InCells reports whether more than spaces part the numbers.
func (r Row) InCells() bool { return r.widest > gapSpace }
