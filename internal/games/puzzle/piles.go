// Package puzzle solves five classic small games exactly, each from its rules.
package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

// The limits of the games on piles, set so that none takes more than seconds.
const (
	maxSticks   = 10_000_000
	maxTakes    = 100
	maxDivisors = 1_000_000
	maxPoints   = 100_000
)

// Verdict is the solution of a game on piles, for the player who is to move.
type Verdict[Move Take | Segment] struct {
	Win    bool  `json:"win"`
	Grundy int   `json:"grundy"` // the size of the Nim pile that the game is worth; 0 is a loss
	Move   *Move `json:"move"`   // a winning move, or nil if there is none
}

// Take is a move of Sticks or Divisors: the number taken from the pile.
type Take int

func (t Take) String() string { return fmt.Sprintf("take %d", int(t)) }

// Sticks solves the game in which a move takes one of the allowed numbers of
// sticks from a pile of n, and who cannot move loses.
func Sticks(ctx context.Context, n int, takes []int) (Verdict[Take], error) {
	takes = slices.Compact(slices.Sorted(slices.Values(takes)))
	if err := cmp.Or(checkRange("n", n, 0, maxSticks), checkRange("the count of numbers to take", len(takes), 1, maxTakes)); err != nil {
		return Verdict[Take]{}, err
	}
	if takes[0] < 1 {
		return Verdict[Take]{}, fmt.Errorf("take is %d, and must be at least 1", takes[0])
	}
	return solve(ctx, []int{n}, taken, func(pile int, moves []split) []split {
		for _, take := range takes {
			if take <= pile {
				moves = append(moves, split{pile - take})
			}
		}
		return moves
	})
}

// Divisors solves the game in which a move takes from a pile of n one of its
// divisors, but never the whole pile, and who cannot move loses.
func Divisors(ctx context.Context, n int) (Verdict[Take], error) {
	if err := checkRange("n", n, 1, maxDivisors); err != nil {
		return Verdict[Take]{}, err
	}
	return solve(ctx, []int{n}, taken, func(pile int, moves []split) []split {
		for d := 1; d*d <= pile && d < pile; d++ {
			if uint32(pile)%uint32(d) == 0 { // much faster than a 64-bit division
				moves = append(moves, split{pile - d})
				if d > 1 {
					moves = append(moves, split{pile - pile/d})
				}
			}
		}
		return moves
	})
}

// Segment is a move of Segments.
type Segment struct {
	Group  int    `json:"group"`  // the group of points, counted from 1
	Join   [2]int `json:"join"`   // the two points, counted from 1 round the group
	Leaves [2]int `json:"leaves"` // the free points on each side of the segment
}

func (s Segment) String() string {
	return fmt.Sprintf("join points %d and %d of group %d, which leaves groups of %d and %d",
		s.Join[0], s.Join[1], s.Group, s.Leaves[0], s.Leaves[1])
}

// Segments solves the game on separate groups of points in convex position. A move
// joins two points of a group by a segment that touches no other, which leaves a
// group on each side of it. Who cannot move loses.
func Segments(ctx context.Context, groups []int) (Verdict[Segment], error) {
	if len(groups) == 0 {
		return Verdict[Segment]{}, errors.New("n is empty, and must give at least one group of points")
	}
	for _, n := range groups {
		if err := checkRange("n", n, 0, maxPoints); err != nil {
			return Verdict[Segment]{}, err
		}
	}
	segment := func(index, _ int, left split) Segment {
		return Segment{Group: index + 1, Join: [2]int{1, left[0] + 2}, Leaves: left}
	}
	return solve(ctx, groups, segment, func(points int, moves []split) []split {
		for j := 0; j <= points-2-j; j++ {
			moves = append(moves, split{j, points - 2 - j})
		}
		return moves
	})
}

func taken(_, pile int, left split) Take { return Take(pile - left[0]) }

// split is what a move leaves of a pile: two smaller piles, which may be empty.
type split [2]int

// solve finds the Sprague–Grundy value of some piles, of which a move changes one.
// A pile's value is the least that none of its moves leads to, and the value of
// several piles is the xor of theirs.
//
// rules appends a pile's moves to a list. describe names the move that leaves a
// split of the pile at an index.
func solve[Move Take | Segment](
	ctx context.Context,
	piles []int,
	describe func(index, pile int, left split) Move,
	rules func(pile int, moves []split) []split,
) (Verdict[Move], error) {
	values := make([]int32, slices.Max(piles)+1)
	value := func(left split) int32 { return values[left[0]] ^ values[left[1]] }
	var moves []split
	var reached []bool
	for pile := range values {
		if err := ctx.Err(); err != nil {
			return Verdict[Move]{}, err
		}
		moves = rules(pile, moves[:0])
		// k moves cannot reach all of the k+1 values from 0 to k.
		reached = append(reached[:0], make([]bool, len(moves)+1)...)
		for _, left := range moves {
			if v := int(value(left)); v < len(reached) {
				reached[v] = true
			}
		}
		values[pile] = int32(slices.Index(reached, false))
	}

	var total int32
	for _, pile := range piles {
		total ^= values[pile]
	}
	verdict := Verdict[Move]{Win: total != 0, Grundy: int(total)}
	for index, pile := range piles {
		// A pile has a move to every lower value. A winning move makes the total 0.
		if want := values[pile] ^ total; want < values[pile] {
			moves = rules(pile, moves[:0])
			best := slices.IndexFunc(moves, func(left split) bool { return value(left) == want })
			verdict.Move = new(describe(index, pile, moves[best]))
			break
		}
	}
	return verdict, nil
}

func checkRange(name string, value, lowest, highest int) error {
	if value < lowest || value > highest {
		return fmt.Errorf("%s is %d, and must be from %d to %d", name, value, lowest, highest)
	}
	return nil
}
