package war

import (
	"slices"
)

// Zero is a way of numbering moves: it says which card a 0 puts under first.
// Inside Warpath moves are always numbered by ZeroHigh.
type Zero string

// The numberings.
const (
	ZeroHigh Zero = "high" // the winning card
	ZeroLow  Zero = "low"  // the losing card
	ZeroA    Zero = "a"    // deck A's card
	ZeroB    Zero = "b"    // deck B's card
)

// Zeros lists the numberings.
func Zeros() []Zero { return []Zero{ZeroHigh, ZeroLow, ZeroA, ZeroB} }

// Import replays moves that are numbered by z, and returns them numbered by
// ZeroHigh. If they are not a solution, the error is a *Fault.
func (z Zero) Import(d Deal, moves Moves) (Moves, error) {
	ours := NewMoves(moves.Len())
	err := replay(d, moves, func(g *Game, round int) Move {
		move := moves.At(round) ^ z.flip(g)
		ours.Set(round, move)
		return move
	})
	if err != nil {
		return Moves{}, err
	}
	return ours, nil
}

// Export returns a solution, or no moves, numbered by z. ZeroHigh does not look
// at the deal. For the others, moves that are not a solution give a *Fault.
func (z Zero) Export(d Deal, moves Moves) (Moves, error) {
	if z == ZeroHigh || moves.Len() == 0 {
		return moves, nil
	}
	theirs := NewMoves(moves.Len())
	err := replay(d, moves, func(g *Game, round int) Move {
		theirs.Set(round, moves.At(round)^z.flip(g))
		return moves.At(round)
	})
	if err != nil {
		return Moves{}, err
	}
	return theirs, nil
}

// flip is 1 if z and ZeroHigh disagree about the game's next round.
func (z Zero) flip(g *Game) Move {
	if z == ZeroLow || z == ZeroA && g.Taker() == B || z == ZeroB && g.Taker() == A {
		return 1
	}
	return 0
}

// Numbering imports the solutions of one file. It notes which other numberings would
// suit all of them, since a judge's Zero is easily mistaken.
type Numbering struct {
	zero   Zero
	others []Zero // those under which every solution so far is right
	failed bool
}

// NewNumbering starts on a file whose moves are said to be numbered by zero.
func NewNumbering(zero Zero) *Numbering {
	others := slices.DeleteFunc(Zeros(), func(z Zero) bool { return z == zero })
	return &Numbering{zero: zero, others: others}
}

// Import is Zero.Import.
func (n *Numbering) Import(d Deal, moves Moves) (Moves, error) {
	n.others = slices.DeleteFunc(n.others, func(other Zero) bool {
		_, err := other.Import(d, moves)
		return err != nil
	})
	ours, err := n.zero.Import(d, moves)
	n.failed = n.failed || err != nil
	return ours, err
}

// Advice names the numberings under which all the solutions pass, as in "they all pass
// with zero=low". It is empty if there is none, or if no solution has failed.
func (n *Numbering) Advice() string {
	if !n.failed || len(n.others) == 0 {
		return ""
	}
	advice := "they all pass with zero=" + string(n.others[0])
	for _, other := range n.others[1:] {
		advice += " or zero=" + string(other)
	}
	return advice
}
