// Package cmdline reads a command line: the flags that several commands share, the
// variables that stand in for them, and the files that its arguments name.
package cmdline

import (
	"cmp"
	"fmt"
)

// UsageError is a mistake in the command line, as opposed to a failure.
type UsageError struct{ Err error }

func (e UsageError) Error() string { return e.Err.Error() }

func (e UsageError) Unwrap() error { return e.Err }

// Usagef is fmt.Errorf for a UsageError.
func Usagef(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

// StandardStream is the path that means standard input or output.
const StandardStream = "-"

// The service's address unless another is given.
const (
	DefaultListen = "127.0.0.1:8080"
	DefaultServer = "http://" + DefaultListen
)

// AtLeast returns a UsageError if a flag's value is below the least that it may have.
func AtLeast[T cmp.Ordered](flag string, value, least T) error {
	if value < least {
		return Usagef("%s is %v, and must be at least %v", flag, value, least)
	}
	return nil
}
