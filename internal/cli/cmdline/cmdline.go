// Package cmdline reads a command line: the flags that several commands share, the
// variables that stand in for them, and the files that its arguments name.
package cmdline

// UsageError is a mistake in the command line, as opposed to a failure.
type UsageError struct{ Err error }

func (e UsageError) Error() string { return e.Err.Error() }

func (e UsageError) Unwrap() error { return e.Err }

// StandardStream is the path that means standard input or output.
const StandardStream = "-"

// The service's address unless another is given.
const (
	DefaultListen = "127.0.0.1:8080"
	DefaultServer = "http://" + DefaultListen
)
