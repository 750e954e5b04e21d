package job

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// MustBe is the error of a parser that serves several options. It says what a right value is.
type MustBe string

func (m MustBe) Error() string { return "must be " + string(m) }

// Explain makes an Invalid error of a parser's, and names the option where the parser could not.
func Explain(name, text string, err error) error {
	if _, nameless := errors.AsType[MustBe](err); nameless {
		return Errorf(Invalid, "%s is %.40q, and %w", name, text, err)
	}
	return Errorf(Invalid, "%w", err)
}

// none is NoLimit as text, in any letter case.
const none = "none"

// format is the inverse of the options' parsers.
func format[T comparable](value T) string {
	switch value := any(value); value {
	case *new(T):
		return ""
	case NoLimit, time.Duration(NoLimit):
		return none
	}
	if truth, ok := any(value).(*bool); ok {
		return strconv.FormatBool(*truth)
	}
	return fmt.Sprint(value)
}

// OneOf returns a parser that takes only the choices.
func OneOf[T ~string](choices ...T) func(string) (T, error) {
	return func(text string) (T, error) {
		if !slices.Contains(choices, T(text)) {
			return "", MustBe("one of " + strings.Join(namesOf(choices), ", "))
		}
		return T(text), nil
	}
}

func namesOf[T ~string](choices []T) (names []string) {
	for _, choice := range choices {
		names = append(names, string(choice))
	}
	return names
}

// FromOneTo returns a parser of the numbers from 1 to most.
func FromOneTo(most int) func(string) (int, error) {
	return func(text string) (int, error) {
		if n, err := strconv.Atoi(text); err == nil && n >= 1 && n <= most {
			return n, nil
		}
		return 0, MustBe(fmt.Sprintf("from 1 to %d", most))
	}
}

func parseName(text string) (string, error) { return text, ValidateName(text) }

// ParseBool reads the value of an option that is true or false.
func ParseBool(text string) (bool, error) {
	if value, err := strconv.ParseBool(text); err == nil {
		return value, nil
	}
	return false, MustBe("true or false")
}

func parseSwitch(text string) (*bool, error) {
	value, err := ParseBool(text)
	return &value, err
}

func parseTarget(text string) (int, error) {
	if strings.EqualFold(text, none) {
		return NoLimit, nil
	}
	if target, err := strconv.Atoi(text); err == nil && target > 0 {
		return target, nil
	}
	return 0, MustBe("a positive number of rounds or proofs, or " + none)
}

func parseTimeLimit(text string) (time.Duration, error) {
	if strings.EqualFold(text, none) {
		return NoLimit, nil
	}
	if limit, err := ParseDuration(text); err == nil && limit > 0 {
		return limit, nil
	}
	return 0, MustBe("a positive duration such as 90s or 10m, or " + none)
}

// durationTerm is a number and its unit at the start of a text.
var durationTerm = regexp.MustCompile(`^\s*(\d+\.?\d*|\.\d+)\s*(\pL+)\s*`)

// ParseDuration reads a duration in Go's form or as people type it: 1h30m, 7d,
// 2 min, 1.5 hours. A bare number other than 0 has no unit, and is refused.
func ParseDuration(text string) (time.Duration, error) {
	if d, err := time.ParseDuration(text); err == nil {
		return d, nil
	}
	var sum float64
	for rest := text; ; {
		term := durationTerm.FindStringSubmatch(rest)
		if term == nil || unitOf(term[2]) == 0 {
			break
		}
		number, _ := strconv.ParseFloat(term[1], 64) // too large a one is infinite
		if sum += number * float64(unitOf(term[2])); sum >= math.MaxInt64 {
			break
		}
		if rest = rest[len(term[0]):]; rest == "" {
			return time.Duration(math.Round(sum)), nil
		}
	}
	return 0, MustBe("a duration with its unit, such as 90s, 10m or 7d")
}

// unitOf returns a unit of time, or 0 if the word is none.
func unitOf(word string) time.Duration {
	if word == "M" { // months, to some
		return 0
	}
	switch strings.ToLower(word) {
	case "ms":
		return time.Millisecond
	case "s", "sec", "secs", "second", "seconds":
		return time.Second
	case "m", "min", "mins", "minute", "minutes":
		return time.Minute
	case "h", "hr", "hrs", "hour", "hours":
		return time.Hour
	case "d", "day", "days":
		return 24 * time.Hour
	case "w", "week", "weeks":
		return 7 * 24 * time.Hour
	}
	return 0
}

// ParseTime reads a time in RFC 3339's form, which may have a space for its T, and
// may lack its zone, its seconds or all but the date. One with no zone is in local.
func ParseTime(text string, local *time.Location) (time.Time, error) {
	text = strings.ToUpper(strings.TrimSpace(text))
	if date, clock, found := strings.Cut(text, " "); found && len(date) == len(time.DateOnly) {
		text = date + "T" + clock
	}
	text = strings.Replace(text, " ", "+", 1) // what a query makes of an offset that was not escaped
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if t, err := time.ParseInLocation(layout, text, local); err == nil {
			return t, nil
		}
	}
	return time.Time{}, MustBe("a time such as 2026-12-01 or 2026-12-01T09:30:00Z")
}
