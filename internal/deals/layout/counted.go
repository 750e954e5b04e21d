package layout

import (
	"errors"
	"fmt"
	"slices"

	"warpath/internal/textfile"
	"warpath/internal/war"
)

// sizePlace says where a counted file states the size of each deck.
type sizePlace uint8

const (
	sizeNowhere sizePlace = iota
	sizeSameLine
	sizeLineAbove
	sizeBothAbove // the two on one line, before the case
	sizeShared    // one for both decks, on a line before the case
	sizePlaces
)

// shape says which counts a counted file states. A file keeps to one shape.
type shape struct {
	cases   bool // the first line is the number of cases
	cards   bool // each case starts with its number of cards
	sizes   sizePlace
	wrapped bool // a deck runs on over lines until it has its size
	joined  bool // another number of cases follows the last case, as in files that were joined
}

// shapes returns every choice of counts: those that most files have, and the rest.
func shapes() (usual, rare []shape) {
	for sizes := range sizePlaces {
		for _, s := range []shape{{cases: true}, {cards: true}, {cases: true, cards: true}, {}} {
			if s.sizes = sizes; sizes >= sizeBothAbove {
				rare = append(rare, s)
			} else if s != (shape{}) {
				usual = append(usual, s)
			}
			if sizes >= sizeLineAbove {
				rare = append(rare, shape{cases: s.cases, cards: s.cards, sizes: sizes, wrapped: true})
			}
			if s.joined = true; s.cases {
				rare = append(rare, s)
			}
		}
	}
	return usual, rare
}

// AsCounted reads the rows in each usual shape and, unless the caller has settled the matter, in the rare ones.
// More files fit those in part by chance, so a fault in one counts only if it has clearly more signs and no shape fits.
func AsCounted(rows []Row, settled bool) (readings []Reading) {
	usual, rare := shapes()
	for _, s := range usual {
		readings = append(readings, s.read(rows))
	}
	if settled {
		return readings
	}
	var faulty []Reading
	signs := slices.MaxFunc(readings, func(a, b Reading) int { return a.Evidence - b.Evidence }).Evidence
	for _, s := range rare {
		if read := s.read(rows); read.IsValid() {
			readings = append(readings, read)
		} else if !s.wrapped && read.Evidence > signs+1 {
			faulty = append(faulty, read)
		}
	}
	if slices.ContainsFunc(readings, Reading.IsValid) {
		return readings
	}
	return append(readings, faulty...)
}

// countedReader walks over rows in one shape. It goes on after a wrong count and
// keeps a tally, since a file whose other counts are right is a counted one with a
// fault, and must not be taken for another layout.
type countedReader struct {
	Reading
	shape
	rows         []Row // those not read yet
	line         int   // of the last row that was read
	stuck        bool  // the rows have stopped fitting the shape
	right, wrong int   // counts that did and did not match; the file's end makes none wrong
}

func (s shape) read(rows []Row) Reading {
	c := countedReader{Reading: Reading{Layout: Counted}, shape: s, rows: rows}
	for more := true; more; more = s.joined && len(c.rows) > 0 && c.fits() {
		stated, found, line := 0, 0, c.rows[0].Line
		if s.cases {
			stated = c.counts("the number of cases", 1)[0]
		}
		for !c.atEnd() && c.fits() && (!s.joined || found < stated) && c.readCase() {
			found++
		}
		if s.cases && c.fits() && stated == found && (stated > 0 || !s.joined) {
			c.right++
		} else if s.cases {
			if s == (shape{cases: true}) && found > 0 && looksCounted(rows, stated > found) {
				c.right++
			}
			c.fail(line, &textfile.Error{Line: line, Err: fmt.Errorf("%s stated, %d found", textfile.Count(stated, "case"), found)})
		}
	}
	if c.right > c.wrong {
		c.Evidence = c.right
	}
	return c.Reading
}

// atEnd reports whether no case is left. Where their number is not stated, a line of 0 may follow the last.
func (c *countedReader) atEnd() bool {
	isZero := func(number war.Card) bool { return number == 0 }
	return len(c.rows) == 0 || len(c.rows) == 1 && !c.cases && len(c.Cases) > 0 && All(c.rows[0].Numbers, isZero)
}

// fits is false once a few wrong counts ahead of the right ones show that this is not the shape.
func (c *countedReader) fits() bool { return !c.stuck && c.wrong <= c.right+2 }

// looksCounted judges a file that starts with a lone number which is not its number
// of cases, and has no other counts. The number may instead be a deck of one card.
func looksCounted(rows []Row, cutShort bool) bool {
	if len(rows)%2 == 1 {
		return !IsColumn(rows)
	}
	return cutShort && rows[0].Numbers[0] <= war.MaxCases &&
		!slices.ContainsFunc(rows[1:len(rows)-1], isLone) && !IsConsecutive(AsLines(rows[:2]))
}

// readCase reports whether the rows held a whole case.
func (c *countedReader) readCase() bool {
	var cards int
	var sizes [2]int
	if c.cards {
		if cards = c.counts("the number of cards", 1)[0]; !c.stuck && c.endsInHalfOf(cards) {
			c.right += 2
		}
	}
	statedOn := c.line
	switch c.sizes {
	case sizeBothAbove:
		sizes = c.counts("the sizes of the decks", 2)
	case sizeShared:
		sizes = c.counts("the size of the decks", 1)
	}
	a := c.deck(sizes[0])
	if len(c.rows) == 0 {
		c.stop(ErrNoSecondDeck)
	}
	lineA := c.line
	b := c.deck(sizes[1])
	if c.cards {
		c.compare(cards, len(a)+len(b), statedOn)
	}
	c.add("", war.Deal{A: a, B: b}, lineA, c.line)
	return !c.stuck
}

// endsInHalfOf reports whether all that is left is one deck, said to hold half of so
// many cards. The two counts then vouch for each other, though neither can be checked.
func (c *countedReader) endsInHalfOf(cards int) bool {
	oneDeck := c.sizes == sizeSameLine && len(c.rows) == 1 || c.sizes == sizeLineAbove && len(c.rows) == 2 && isLone(c.rows[0])
	return oneDeck && cards >= 4 && len(c.rows[0].Numbers) > 0 && int(c.rows[0].Numbers[0]) == cards/2
}

func (c *countedReader) deck(stated int) []war.Card {
	if c.sizes == sizeLineAbove {
		stated = c.counts("the size of a deck", 1)[0]
	}
	cards := slices.Clip(c.take())
	// Each line of a wrapped deck is as long as the first, but for the last.
	for width := len(cards); c.wrapped && !c.stuck && len(c.rows) > 0 && width > 0 && len(cards)%width == 0 &&
		len(cards) < min(stated, war.MaxCards) && len(c.rows[0].Numbers) <= width; {
		cards = append(cards, c.take()...)
	}
	switch {
	case c.sizes >= sizeLineAbove:
		c.compare(stated, len(cards), c.line)
	case c.sizes == sizeSameLine && len(cards) == 2 && cards[0] == 1:
		cards = cards[1:] // right, but too common a start of a two-card deck to show anything
	case c.sizes == sizeSameLine && len(cards) > 0:
		c.compare(int(cards[0]), len(cards)-1, c.line)
		cards = cards[1:]
	}
	return cards
}

// counts reads a row that must hold n counts and nothing else.
func (c *countedReader) counts(what string, n int) [2]int {
	numbers := c.take()
	if len(numbers) == n && !slices.ContainsFunc(numbers, IsPlayingCard) {
		return [2]int{int(numbers[0]), int(numbers[n-1])}
	}
	if !c.stuck {
		c.wrong++
		c.stop(fmt.Errorf("%s should be alone on this line", what))
	}
	return [2]int{}
}

func (c *countedReader) take() []war.Card {
	if c.stuck || len(c.rows) == 0 {
		c.stop(errors.New("the file is cut short after this line"))
		return nil
	}
	r := c.rows[0]
	if c.rows, c.line = c.rows[1:], r.Line; HasWall(r) {
		c.fail(r.Line, errWall)
	}
	return r.Numbers
}

func (c *countedReader) compare(stated, found, line int) {
	switch {
	case c.stuck:
	case stated != found:
		if cutShort := len(c.rows) == 0 && found < stated && stated <= war.MaxCards; !cutShort {
			c.wrong++
		}
		c.fail(line, fmt.Errorf("%s stated, %d found", textfile.Count(stated, "card"), found))
	case found > 1 || found == 1 && len(c.rows) > 0: // a 0 before no cards, or a 1 before the last number, is as likely a card
		c.right++
	}
}

func (c *countedReader) stop(err error) {
	c.fail(c.line, err)
	c.stuck = true
}
