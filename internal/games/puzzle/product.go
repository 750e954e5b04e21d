package puzzle

import (
	"fmt"
	"math"
	"regexp"
	"strings"
)

// Bag counts the copies of each digit, from 0 to 9.
type Bag [10]int

var digitRange = regexp.MustCompile(`^\s*(\d)\s*(?:-\s*(\d)\s*)?$`)

// ParseBag reads digits and ranges of digits, such as "0-3,7". A digit that is
// named twice is in the bag twice.
func ParseBag(text string) (Bag, error) {
	var bag Bag
	for part := range strings.SplitSeq(text, ",") {
		match := digitRange.FindStringSubmatch(part)
		if match == nil || match[2] != "" && match[2] < match[1] {
			return Bag{}, fmt.Errorf("digits has %q, which is neither a digit nor a rising range such as 0-9", part)
		}
		for digit := match[1][0]; digit <= max(match[1], match[2])[0]; digit++ {
			bag[digit-'0']++
		}
	}
	return bag, nil
}

// Expectation is the solution of Product.
type Expectation struct {
	Optimal float64   `json:"optimal"` // the expected product under the best placing
	Random  float64   `json:"random"`  // and under placing at random
	First   []Opening `json:"first"`   // the best first move for each digit, in rising order
}

// Opening is where the first digit drawn belongs.
type Opening struct {
	Digit int   `json:"digit"`
	Place Place `json:"place"`
}

// Place is a digit's place in either of the two numbers.
type Place string

// The places.
const (
	Tens  Place = "tens"
	Units Place = "units"
)

// Product solves the game in which four digits are drawn from a bag, one at a
// time and without replacement. Each is placed for good in AB × CD before the
// next is drawn, and the aim is the least expected product.
func Product(bag Bag) (Expectation, error) {
	size := 0
	for _, copies := range bag {
		size += copies
	}
	if size < len(board{}) {
		return Expectation{}, fmt.Errorf("digits gives only %d to draw, and AB × CD needs at least %d", size, len(board{}))
	}

	start := board{vacant, vacant, vacant, vacant}
	whole := start.outlook(bag)
	result := Expectation{Optimal: whole.optimal, Random: whole.random}
	for digit, copies := range bag {
		if copies == 0 {
			continue
		}
		place := Tens
		if start.after(bag, digit, 1).optimal < start.after(bag, digit, 0).optimal {
			place = Units
		}
		result.First = append(result.First, Opening{Digit: digit, Place: place})
	}
	return result, nil
}

// board is the digits A, B, C and D.
type board [4]int

const vacant = -1

// outlook is the expected product of a board before the next draw.
type outlook struct{ optimal, random float64 }

// after is the outlook once a digit from the bag has been put in a place.
func (b board) after(bag Bag, digit, place int) outlook {
	b[place] = digit
	bag[digit]--
	return b.outlook(bag)
}

// outlook works backward from the full boards, given the digits still in the bag.
func (b board) outlook(bag Bag) outlook {
	var places []int
	for place, digit := range b {
		if digit == vacant {
			places = append(places, place)
		}
	}
	if len(places) == 0 {
		product := float64((10*b[0] + b[1]) * (10*b[2] + b[3]))
		return outlook{product, product}
	}

	var sum outlook
	draws := 0.0
	for digit, copies := range bag {
		if copies == 0 {
			continue
		}
		best, total := math.Inf(1), 0.0
		for _, place := range places {
			next := b.after(bag, digit, place)
			best, total = min(best, next.optimal), total+next.random
		}
		sum.optimal += float64(copies) * best
		sum.random += float64(copies) * total / float64(len(places))
		draws += float64(copies)
	}
	return outlook{sum.optimal / draws, sum.random / draws}
}
