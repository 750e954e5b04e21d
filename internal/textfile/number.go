package textfile

import (
	"bytes"
	"fmt"

	"warpath/internal/war"
)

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
// they hold as a float: 7.0 or 1.20e+01. An exponent must not stand for digits that
// were rounded away, as it does in 1.23457E+09.
func ParseWhole(word []byte) (int, bool) {
	value, size := ScanDigits(word)
	if size == 0 || size == len(word) {
		return int(value), size > 0 && value <= war.MaxCard
	}
	fraction, hasPoint := bytes.CutPrefix(word[size:], []byte("."))
	exponent, shift := []byte(nil), int64(0)
	if at := bytes.IndexAny(fraction, "eE"); at == 0 || at > 0 && hasPoint {
		fraction, exponent = fraction[:at], bytes.TrimPrefix(fraction[at+1:], []byte("+"))
		if shift, size = ScanDigits(exponent); size == 0 || size < len(exponent) || shift > int64(len(fraction)) {
			return 0, false
		}
	} else if !hasPoint || len(fraction) == 0 || len(fraction) == 3 { // 7.000 is seven thousand in much of the world
		return 0, false
	}
	for _, digit := range fraction[:shift] {
		if value = value*10 + int64(digit-'0'); !IsDigit(digit) || value > war.MaxCard {
			return 0, false
		}
	}
	return int(value), value <= war.MaxCard && len(bytes.TrimLeft(fraction[shift:], "0")) == 0
}

func WholeNumber(what string, text []byte) (int, error) {
	value, ok := ParseWhole(text)
	if !ok {
		return 0, fmt.Errorf("%s is %s, and must be a whole number from 0 to %d", what, Quote(text), war.MaxCard)
	}
	return value, nil
}
