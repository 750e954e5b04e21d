package solutions

import (
	"cmp"
	"fmt"
	"slices"
)

// MaxBytes limits the files of solutions in one input, together and after decompression.
const MaxBytes = 1 << 30

// Format is a way of writing solutions.
type Format string

// The formats.
const (
	Text Format = "text"
	JSON Format = "json"
	CSV  Format = "csv"
)

// Formats lists the formats.
func Formats() []Format { return []Format{Text, JSON, CSV} }

// ParseFormat returns the format of that name, or Text for no name.
func ParseFormat(name string) (Format, error) {
	if format := cmp.Or(Format(name), Text); slices.Contains(Formats(), format) {
		return format, nil
	}
	return "", fmt.Errorf("format is %q, and must be text, json or csv", name)
}
