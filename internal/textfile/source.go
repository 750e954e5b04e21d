package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"warpath/internal/war"
)

// Usage is what an input has used of its limits.
type Usage struct {
	packed, bytes       int64 // before and after gzip
	lines, Cases, Cards int
}

const (
	maxLine  = 16 << 20   // room for the longest solution, with ", " after each move
	maxDecks = 1 << 20    // room for the two decks of a case on one line, or for a heading over each card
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
// moves on returns false at the end or on a failure, and err tells which.
type Source struct {
	r          *bufio.Reader
	used       *Usage
	Text       []byte // the current line, valid until the next is read
	Line       int    // its number
	AfterBlank bool   // whether next passed a blank line on its way here
	held       bool   // the current line is to be handed out again
	Title      Title
	Head       []byte // the first bytes of content
	Err        error
}

// Title is a line that was passed over, though it was not blank or a comment.
type Title struct {
	Line int
	Text string
}

func NewSource(r io.Reader, used *Usage, limit int64) *Source {
	s := &Source{used: used}
	s.r = bufio.NewReader(s.decode(r, limit))
	return s
}

// fail keeps the first failure, and returns it.
func (s *Source) fail(err error) error {
	if s.Err == nil {
		s.Err = Locate(0, 0, err)
	}
	return s.Err
}

// Start passes the blank lines, the comments and the title at the top of a file.
// It reports whether JSON comes next, which is not read by lines. If not, the
// first line of content is current and next will hand it out again; text is empty
// if there is none. isContent picks out lines that would pass for a title or a comment.
func (s *Source) Start(isJSON, isContent func([]byte) bool) bool {
	const headerLines = 100 // how far down it pays to look twice at a comment
	for {
		ahead, _ := s.r.Peek(1 << 10) // s.err has any error
		if s.Head = append(s.Head[:0], ahead...); isJSON(ahead) {
			return true
		}
		if !s.nextRaw() {
			return false
		}
		switch text := TrimFiller(s.Text); {
		case len(text) == 0:
		case isComment(text) && (s.Line > headerLines || !numberHeading.Match(text) || !isContent(s.Text)):
		case s.Line <= headerLines && separatorHint.Match(text):
		case s.Title.Line == 0 && startsWithLetter(text) && !bytes.ContainsFunc(text, isControl) && !isContent(s.Text):
			s.Title = Title{Line: s.Line, Text: string(s.Text[:min(len(s.Text), maxDecks)])}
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
	if s.used.lines++; s.used.lines > maxLines {
		err = s.fail(errManyLines)
	} else if len(s.Text) > maxLine {
		err = s.fail(Locate(s.Line, 0, errLongLine))
	}
	if err == nil {
		s.Text = s.Text[:len(s.Text)-1]
	}
	return err == nil || atEnd(err)
}

// IsFiller reports whether a character can be part of a spreadsheet's empty row.
func IsFiller(char rune) bool { return strings.ContainsRune(`,;|"`, char) || IsSpace(char) }

// TrimFiller returns a line from its first character that means something.
func TrimFiller(text []byte) []byte { return bytes.TrimLeftFunc(text, IsFiller) }

// isComment takes a line that trimFiller left something of. A row whose first cell is
// a spreadsheet's error is not a comment, for the rest of it would be lost.
func isComment(text []byte) bool {
	return text[0] == '#' && (len(text) < len("#N/A") || text[1] < 'A' || !cellError.Match(text))
}

func startsWithLetter(text []byte) bool {
	char, _ := utf8.DecodeRune(text)
	return unicode.IsLetter(char)
}
