// Package textfile is what files of deals and of solutions have in common: lines of
// text within limits, CSV under a header, JSON, and errors that name a place in a file.
// It touches only the readers and writers that it is given.
package textfile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"warpath/internal/war"
)

// Input is the files that are read together, and share the limits on size.
type Input struct {
	Limit int64 // on their bytes

	packed, bytes int64 // so far, before and after gzip
	lines         int
}

const (
	maxLine  = 16 << 20   // room for the longest solution, with ", " after each move
	maxTitle = 1 << 20    // room for a heading over each card
	maxLines = 50_000_000 // room for the largest test set, with a blank line after each card
)

var (
	errLongLine  = fmt.Errorf("%w: a line may have %d MiB", war.ErrTooLarge, maxLine>>20)
	errManyLines = fmt.Errorf("%w: the input may have %d lines", war.ErrTooLarge, maxLines)

	separatorHint = regexp.MustCompile(`^(?i:sep)=.{0,2}$`) // tells Excel how to open a CSV file
	numberHeading = regexp.MustCompile(`^#[,;\t|]`)         // a first column that is called #
	cellError     = regexp.MustCompile(`^#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|ERROR)!)`)
)

// Source hands out the lines of a file. As with a bufio.Scanner, a method that
// moves on returns false at the end or on a failure, and Err tells which.
type Source struct {
	r          *bufio.Reader
	input      *Input
	Text       []byte // the current line, valid until the next is read
	Line       int    // its number
	AfterBlank bool   // whether Next passed a blank line on its way here
	held       bool   // the current line is to be handed out again
	Title      Title
	Remarks    bool   // whether Start met anything but blank lines
	Head       []byte // the first bytes of content
	Err        error
}

// Title is a line that was passed over, though it was not blank or a comment.
type Title struct {
	Line int
	Text string
}

// Open starts on one of the input's files.
func (in *Input) Open(r io.Reader) *Source {
	s := &Source{input: in}
	s.r = bufio.NewReader(s.decode(r))
	return s
}

// fail keeps the first failure.
func (s *Source) fail(err error) { s.Err = cmp.Or(s.Err, Locate(0, 0, err)) }

// Start passes the blank lines, the comments and the title at the top of a file.
// It reports whether JSON comes next, which is not read by lines. If not, the
// first line of content is current and Next will hand it out again; Text is empty
// if there is none. isContent picks out lines that would pass for a title or a comment.
func (s *Source) Start(isJSON, isContent func([]byte) bool) bool {
	const headerLines = 100 // how far down it pays to look twice at a comment
	for {
		ahead, _ := s.r.Peek(1 << 10) // s.Err has any error
		if bytes.IndexByte(ahead[:min(len(ahead), 4)], 0) >= 0 {
			s.fail(ErrNotText)
		}
		if s.Head = append(s.Head[:0], ahead...); isJSON(ahead) {
			return true
		}
		if !s.nextRaw() {
			return false
		}
		text := TrimFiller(s.Text)
		switch s.Remarks = s.Remarks || len(text) > 0; {
		case len(text) == 0:
		case isComment(text) && (s.Line > headerLines || !numberHeading.Match(text) || !isContent(s.Text)):
		case s.Line <= headerLines && separatorHint.Match(text):
		case s.Title.Line == 0 && startsWithLetter(text) && !bytes.ContainsFunc(text, isControl) && !isContent(s.Text):
			s.Title = Title{Line: s.Line, Text: string(s.Text[:min(len(s.Text), maxTitle)])}
		default:
			s.held = true
			return false
		}
	}
}

// Next moves to the next line that is neither blank nor a comment.
func (s *Source) Next() bool {
	for s.AfterBlank = false; s.nextRaw(); {
		if text := TrimFiller(s.Text); len(text) == 0 {
			s.AfterBlank = true
		} else if !isComment(text) {
			return true
		}
	}
	return false
}

// nextRaw moves to the next line, whatever it holds.
func (s *Source) nextRaw() bool {
	if s.held {
		s.held = false
		return true
	}
	part, err := s.r.ReadSlice('\n')
	s.Text = append(s.Text[:0], part...)
	for err != nil && errors.Is(err, bufio.ErrBufferFull) && len(s.Text) <= maxLine {
		part, err = s.r.ReadSlice('\n')
		s.Text = append(s.Text, part...)
	}
	if len(s.Text) == 0 {
		return false
	}
	s.Line++
	if s.input.lines++; s.input.lines > maxLines {
		s.fail(errManyLines)
	} else if len(s.Text) > maxLine {
		s.fail(Locate(s.Line, 0, errLongLine))
	}
	if err == nil {
		s.Text = s.Text[:len(s.Text)-1]
	}
	return (err == nil || atEnd(err)) && s.Err == nil
}

// IsFiller reports whether a character can be part of a spreadsheet's empty row.
func IsFiller(char rune) bool { return strings.ContainsRune(`,;|"`, char) || IsSpace(char) }

// TrimFiller returns a line from its first character that means something.
func TrimFiller(text []byte) []byte { return bytes.TrimLeftFunc(text, IsFiller) }

// isComment takes a line that TrimFiller left something of. A row whose first cell is
// a spreadsheet's error is not a comment, for the rest of it would be lost.
func isComment(text []byte) bool {
	return text[0] == '#' && (len(text) < len("#N/A") || text[1] < 'A' || !cellError.Match(text))
}

func startsWithLetter(text []byte) bool {
	char, _ := utf8.DecodeRune(text)
	return unicode.IsLetter(char)
}
