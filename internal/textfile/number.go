package textfile

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"warpath/internal/war"
)

// IsDigit reports whether a byte is 0 to 9.
func IsDigit(char byte) bool { return char-'0' <= 9 }

// ScanDigits reads the digits that text starts with, and returns how many there are.
// The value stops just past war.MaxCard.
func ScanDigits(text []byte) (value int64, size int) {
	for ; size < len(text) && IsDigit(text[size]); size++ {
		value = min(value*10+int64(text[size]-'0'), war.MaxCard+1)
	}
	return value, size
}

// ParseWhole reads a number from 0 to war.MaxCard, also as programs write one that
// they hold as a float: 7.0 or 1.20e+01.
func ParseWhole(word []byte) (int, bool) {
	if value, size := ScanDigits(word); size == 0 || size == len(word) {
		return int(value), size > 0 && value <= war.MaxCard
	}
	digits, exponent, scientific := strings.Cut(strings.ToLower(string(word)), "e")
	_, fraction, _ := strings.Cut(digits, ".")
	shift, _ := strconv.Atoi(exponent)
	if shift > len(fraction) || !scientific && (fraction == "" || len(fraction) == 3) || strings.Trim(digits, "0123456789.") != "" {
		return 0, false // 1.23457E+09 has lost digits, and 7.000 is seven thousand in much of the world
	}
	value, err := strconv.ParseFloat(string(word), 64)
	return int(value), err == nil && value <= war.MaxCard && value == math.Trunc(value)
}

// WholeNumber is ParseWhole with an error that says what was read.
func WholeNumber(what, text string) (int, error) {
	value, ok := ParseWhole([]byte(text))
	if !ok {
		return 0, fmt.Errorf("%s is %s, and must be a whole number from 0 to %d", what, Quote(text), war.MaxCard)
	}
	return value, nil
}
