package cnf

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"warpath/internal/war"
)

// MaxSize is the most that rounds × rounds × cards may be. A formula has about twice
// as many clauses, so the largest is under a gigabyte, and far past any solver.
const MaxSize = 20_000_000

// Formula is satisfiable if and only if a deal has a game of at most so many rounds.
// It holds no clauses, and makes them as it writes them.
type Formula struct {
	dealtW, dealtL []int
	cards          int
	asked          int // R
	mostWins       int // K
	rounds         int // the longest game that R allows, or 0 if there is none
}

// New returns the formula for a valid deal. Past MaxSize its error wraps war.ErrTooLarge.
func New(deal war.Deal, rounds int) (*Formula, error) {
	if rounds < 0 {
		return nil, fmt.Errorf("rounds is %d, and must be at least 0", rounds)
	}
	if most := int(math.Sqrt(float64(MaxSize / deal.Size()))); rounds > most {
		return nil, fmt.Errorf("%w: %d rounds, and a formula for %d cards may have %d", war.ErrTooLarge, rounds, deal.Size(), most)
	}
	w, l := deal.A, deal.B
	if slices.Max(l) > slices.Max(w) {
		w, l = l, w
	}
	sorted := slices.Sorted(slices.Values(slices.Concat(w, l)))
	f := &Formula{dealtW: renumber(w, sorted), dealtL: renumber(l, sorted), cards: len(sorted), asked: rounds, mostWins: -1}
	if rounds >= len(l) {
		f.mostWins = (rounds - len(l)) / 2
		f.rounds = len(l) + 2*f.mostWins
	}
	return f, nil
}

func renumber(deck, sorted []war.Card) []int {
	places := make([]int, len(deck))
	for i, card := range deck {
		places[i], _ = slices.BinarySearch(sorted, card)
	}
	return places
}

// WriteDIMACS writes the formula in the format that SAT solvers read.
func (f *Formula) WriteDIMACS(ctx context.Context, w io.Writer) error {
	variables, clauses := f.size()
	head := fmt.Sprintf("c Satisfiable if and only if this deal of War has a game of at most %d rounds.\n"+
		"c W %v\nc L %v\nc The first %d variables are the moves: true puts the losing card under first.\np cnf %d %d\n",
		f.asked, f.dealtW, f.dealtL, f.rounds, variables, clauses)
	return f.write(ctx, w, syntax{head: head, betweenLiterals: " ", betweenClauses: " 0\n", tail: " 0\n"})
}

// WriteJSON writes the formula as an object with rounds, variables, and clauses as lists of literals.
func (f *Formula) WriteJSON(ctx context.Context, w io.Writer) error {
	variables, _ := f.size()
	head := fmt.Sprintf(`{"rounds":%d,"variables":%d,"clauses":[`+"\n[", f.asked, variables)
	return f.write(ctx, w, syntax{head: head, betweenLiterals: ",", betweenClauses: "],\n[", tail: "]\n]}\n"})
}

// size makes the clauses only to count them, since a header comes before them.
func (f *Formula) size() (variables, clauses int) {
	variables = f.encode(func([]Literal) { clauses++ })
	return variables, clauses
}

// syntax is the text around a formula's literals.
type syntax struct{ head, betweenLiterals, betweenClauses, tail string }

func (f *Formula) write(ctx context.Context, w io.Writer, s syntax) (err error) {
	out, before := bufio.NewWriter(w), s.head
	f.encode(func(clause []Literal) {
		if err != nil {
			return
		}
		text := out.AvailableBuffer()
		for _, literal := range clause {
			text, before = strconv.AppendInt(append(text, before...), int64(literal), 10), s.betweenLiterals
		}
		before = s.betweenClauses
		if _, err = out.Write(text); err == nil {
			err = ctx.Err()
		}
	})
	if err != nil {
		return err
	}
	if _, err := out.WriteString(s.tail); err != nil {
		return err
	}
	return out.Flush()
}
