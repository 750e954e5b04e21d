package textfile

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Error is a fault in the content of a file. One that reports a size past its
// limit wraps war.ErrTooLarge.
type Error struct {
	File string // set by a caller that reads several
	Line int    // counted from 1, or 0 if the fault is not on one line
	Case int    // counted from 1, or 0 if the fault is not in one case
	Err  error
}

func (e *Error) Error() string {
	place := ""
	if e.Line > 0 {
		place = fmt.Sprintf("line %d, ", e.Line)
	}
	if e.Case > 0 {
		place += fmt.Sprintf("case %d", e.Case)
	}
	text := e.Err.Error()
	for _, before := range []string{strings.TrimSuffix(place, ", "), e.File} {
		if before != "" {
			text = before + ": " + text
		}
	}
	return text
}

func (e *Error) Unwrap() error { return e.Err }

// ReadError is a failure of the io.Reader, which says nothing about the content.
type ReadError struct{ Err error }

func (e *ReadError) Error() string {
	if failure, onDisk := errors.AsType[*fs.PathError](e.Err); onDisk {
		return fmt.Sprintf("%s %s: %v", failure.Op, Printable(failure.Path), failure.Err)
	}
	return e.Err.Error()
}

func (e *ReadError) Unwrap() error { return e.Err }

// Failed makes a ReadError of a failure to open or read. An Error or a ReadError passes unchanged.
func Failed(err error) error {
	if err == nil || Is[*Error](err) || Is[*ReadError](err) {
		return err
	}
	return &ReadError{Err: err}
}

// ErrMalformed is wrapped by an Error in the syntax of JSON or in compressed data,
// as opposed to one in what they hold.
var ErrMalformed = errors.New("malformed")

// Locate makes an Error of a cause. An Error or a ReadError passes unchanged.
func Locate(line, number int, err error) error {
	if err == nil || Is[*Error](err) || Is[*ReadError](err) {
		return err
	}
	return &Error{Line: line, Case: number, Err: err}
}

// InFile gives an Error the name of its file. Other errors pass unchanged.
func InFile(name string, err error) error {
	if fault, ok := err.(*Error); ok { //nolint:errorlint // one that is wrapped keeps the words around it
		return &Error{File: Printable(name), Line: fault.Line, Case: fault.Case, Err: fault.Err}
	} else if Is[*Error](err) {
		return &Error{File: Printable(name), Err: err}
	}
	return err
}

// Is reports whether err is or wraps an E.
func Is[E error](err error) bool {
	_, found := errors.AsType[E](err)
	return found
}

// Quote shows a piece of a file in a message, short and free of control characters.
func Quote[Text ~string | ~[]byte](text Text) string {
	const most = 40
	if len(text) > most {
		return strconv.Quote(string(text[:most])) + "..."
	}
	return strconv.Quote(string(text))
}

// Count gives a number with its noun, as in "1 card" and "2 cards".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// CurlAdvice is for a file that seems to have lost its line ends.
const CurlAdvice = "with curl, use --data-binary, since -d removes line ends"

// Printable is the name of a file, a job or a case as a terminal may show it: quoted if it is not plain text.
func Printable(name string) string {
	const longest = 1 << 10
	if len(name) > longest {
		name = "..." + name[len(name)-longest:]
	}
	if utf8.ValidString(name) && !strings.ContainsFunc(name, func(char rune) bool { return !strconv.IsGraphic(char) }) {
		return name
	}
	return strconv.QuoteToGraphic(name)
}
