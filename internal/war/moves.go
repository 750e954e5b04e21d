package war

import (
	"fmt"
	"slices"
)

// Move says which of a round's two cards goes under the deck first.
type Move uint8

// The two moves.
const (
	WinnerFirst Move = 0
	LoserFirst  Move = 1
)

// Moves is a sequence of moves, one bit each. The zero value is empty, and
// since every game has a round, empty stands for "no solution".
//
// Move i is bit i%8 of byte i/8, and the unused bits of the last byte are zero.
// Stored solutions have this layout, so it cannot change:
//
//	byte 0: 7 6 5 4 3 2 1 0    byte 1: - - - - - 10 9 8
//
// Like a slice, a copy of a Moves shares its memory. Change only those you made.
type Moves struct {
	bits []byte
	n    int
}

// NewMoves returns n moves, all WinnerFirst.
func NewMoves(n int) Moves { return Moves{bits: make([]byte, (n+7)/8), n: n} }

// MovesFromBytes is the inverse of Bytes, for n moves. It does not copy bits.
func MovesFromBytes(bits []byte, n int) (Moves, error) {
	if n < 0 || len(bits) != (n+7)/8 || n%8 != 0 && bits[n/8]>>(n%8) != 0 {
		return Moves{}, fmt.Errorf("%d bytes do not hold exactly %d moves", len(bits), n)
	}
	return Moves{bits: bits, n: n}, nil
}

// ParseMoves is the inverse of String.
func ParseMoves(text string) (Moves, error) {
	if len(text) > MaxRounds {
		return Moves{}, fmt.Errorf("%w: %d moves, and a solution may have %d", ErrTooLarge, len(text), MaxRounds)
	}
	m := NewMoves(len(text))
	for i, char := range text {
		if char != '0' && char != '1' {
			return Moves{}, fmt.Errorf("move %d is %q, not 0 or 1", i+1, char)
		}
		m.bits[i/8] |= byte(char-'0') << (i % 8)
	}
	return m, nil
}

// Len is the number of moves.
func (m Moves) Len() int { return m.n }

// At returns move i, counted from 0.
func (m Moves) At(i int) Move { return Move(m.bits[i>>3] >> (i & 7) & 1) }

// Set replaces move i.
func (m Moves) Set(i int, move Move) {
	m.bits[i>>3] = m.bits[i>>3]&^(1<<(i&7)) | byte(move)<<(i&7)
}

// Append adds a move at the end.
func (m *Moves) Append(move Move) {
	if m.n&7 == 0 {
		m.bits = append(m.bits, 0)
	}
	m.bits[m.n>>3] |= byte(move) << (m.n & 7)
	m.n++
}

// Prefix returns a copy of the first n moves.
func (m Moves) Prefix(n int) Moves {
	prefix := Moves{bits: slices.Clone(m.bits[:(n+7)/8]), n: n}
	if n%8 != 0 {
		prefix.bits[n/8] &= 1<<(n%8) - 1
	}
	return prefix
}

// Beats reports whether m is a solution and other is a longer one, or none.
func (m Moves) Beats(other Moves) bool { return m.n > 0 && (other.n == 0 || m.n < other.n) }

// Bytes returns the packed moves, without copying them.
func (m Moves) Bytes() []byte { return m.bits }

// AppendDigits appends a 0 or a 1 for each move to text.
func (m Moves) AppendDigits(text []byte) []byte {
	text = slices.Grow(text, m.n)
	for _, eight := range m.bits[:m.n/8] {
		text = append(text, digitsOf[eight][:]...)
	}
	if rest := m.n % 8; rest > 0 {
		text = append(text, digitsOf[m.bits[m.n/8]][:rest]...)
	}
	return text
}

// digitsOf has the digits of each byte of moves. A download is mostly these, by the million.
var digitsOf = func() (digits [256][8]byte) {
	for eight := range digits {
		for i := range 8 {
			digits[eight][i] = '0' + byte(eight>>i&1)
		}
	}
	return digits
}()

// String gives a 0 or a 1 for each move.
func (m Moves) String() string { return string(m.AppendDigits(nil)) }

// MarshalText implements [encoding.TextMarshaler], with the digits of String.
func (m Moves) MarshalText() ([]byte, error) { return m.AppendDigits(nil), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (m *Moves) UnmarshalText(text []byte) (err error) {
	*m, err = ParseMoves(string(text))
	return err
}
