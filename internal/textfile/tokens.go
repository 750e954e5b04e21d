package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// NoValue is the kind of the next token at the end of the file, or at a fault.
const NoValue jsontext.Kind = 0

// Tokens reads JSON for a caller that knows what must come next.
type Tokens struct {
	*jsontext.Decoder
	src     *Source
	given   int64 // the bytes that the decoder has had
	midLine bool  // whether the last of them was not the end of a line
}

// NewTokens reads the rest of a file as JSON.
func NewTokens(src *Source) *Tokens {
	t := &Tokens{src: src}
	// Names are matched in any letter case, and text that is not UTF-8 is no fault of syntax.
	t.Decoder = jsontext.NewDecoder(&pieceReader{next: t.nextPiece}, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return t
}

// stringOrOddSpace finds the spaces that JSON does not know, such as no-break spaces, outside of strings.
var stringOrOddSpace = regexp.MustCompile(`("(?:[^"\\]|\\.)*"?)|[\pZ\x{FEFF}\x{200B}]`)

// nextPiece gives the decoder a line at a time, or part of a long one, so that a fault has
// a line. It leaves out comments, and bounds each value.
func (t *Tokens) nextPiece() ([]byte, bool) {
	piece, err := t.src.r.ReadSlice('\n')
	starts := !t.midLine && len(piece) > 0
	if t.midLine = errors.Is(err, bufio.ErrBufferFull); starts {
		t.src.Line++
	}
	switch text := bytes.TrimLeftFunc(piece, IsSpace); {
	case !starts || t.midLine:
	case len(text) == 0 || text[0] == '#':
		return nil, true
	case utf8.RuneCount(text) < len(text) || len(text) < len(bytes.TrimLeft(piece, " \t")):
		piece = stringOrOddSpace.ReplaceAll(text, []byte("$1 "))
	}
	if t.given += int64(len(piece)); t.given-t.InputOffset() > maxLine {
		t.src.fail(Locate(t.src.Line, 0, fmt.Errorf("%w, and so may a value in JSON", errLongLine)))
	}
	return piece, len(piece) > 0 && t.src.Err == nil
}

// malformed words an error of the decoder's.
func malformed(err error) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && !errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%w JSON: %w", ErrMalformed, syntax.Err)
	}
	return fmt.Errorf("%w: the JSON ends early", ErrMalformed)
}

// Accept consumes the next token if it is of that kind.
func (t *Tokens) Accept(kind jsontext.Kind) bool {
	if t.PeekKind() != kind {
		return false
	}
	_, err := t.ReadToken()
	return err == nil
}

// mismatch reports that the next value is not what is wanted, or is not JSON.
func (t *Tokens) mismatch(what, want string) error {
	if _, err := t.ReadToken(); err != nil {
		return malformed(err)
	}
	return fmt.Errorf("%s must be %s", what, want)
}

// Values calls value at each value at the top level of the file, to consume it.
func (t *Tokens) Values(value func() error) error {
	for t.PeekKind() != NoValue {
		if err := value(); err != nil {
			return err
		}
	}
	if _, err := t.ReadToken(); !atEnd(err) {
		return malformed(err)
	}
	return nil
}

// List calls item at each item of a list, to consume it.
func (t *Tokens) List(what string, item func() error) error {
	if !t.Accept('[') {
		return t.mismatch(what, "a list")
	}
	return t.Items(']', item)
}

// Items reads on to the end of a list or an object.
func (t *Tokens) Items(end jsontext.Kind, item func() error) error {
	for !t.Accept(end) {
		if err := item(); err != nil {
			return err
		}
	}
	return nil
}

// Object calls field at each field's value but null, to consume it, with the name in
// lower case. If some names are known, it refuses others.
func (t *Tokens) Object(what string, known []string, field func(name string) error) error {
	const mostFields = 64
	if !t.Accept('{') {
		return t.mismatch(what, "an object")
	}
	var seen []string
	return t.Items('}', func() error {
		name, err := t.Text("a field's name")
		name = strings.ToLower(name[:min(len(name), mostFields)])
		switch seen = append(seen, name); {
		case err != nil:
			return err
		case known != nil && !slices.Contains(known, name):
			return fmt.Errorf("unknown field %s; %s may have %s", Quote(name), what, strings.Join(known, ", "))
		case slices.Index(seen, name) < len(seen)-1:
			return fmt.Errorf("the field %s is given twice", Quote(name))
		case len(seen) > mostFields:
			return fmt.Errorf("%s may have %d fields", what, mostFields)
		case t.Accept('n'):
			return nil
		}
		return field(name)
	})
}

// Value consumes any value. The result is valid until the next token is looked at.
func (t *Tokens) Value() (jsontext.Value, error) {
	raw, err := t.ReadValue()
	if err != nil {
		return nil, malformed(err)
	}
	return raw, nil
}

// Text consumes a string.
func (t *Tokens) Text(what string) (string, error) {
	if t.PeekKind() != '"' {
		return "", t.mismatch(what, "a string")
	}
	raw, err := t.Value()
	if err != nil {
		return "", err
	}
	text, err := jsontext.AppendUnquote(nil, raw)
	if err != nil {
		return "", fmt.Errorf("%s is not valid UTF-8; save the file as UTF-8", what)
	}
	return string(text), nil
}

// Scalar consumes a string, a number or a boolean, and returns it as text.
func (t *Tokens) Scalar(what string) (string, error) {
	switch t.PeekKind() {
	case '"':
		return t.Text(what)
	case '[', '{':
		return "", t.mismatch(what, "a string, a number or a boolean")
	}
	raw, err := t.Value()
	if whole, ok := ParseWhole(raw); ok {
		return fmt.Sprint(whole), nil
	}
	return string(raw), err
}

// Bracketed returns the bracket or brace that text starts with, or 0, and what comes inside it.
func Bracketed(text []byte) (opening byte, inside []byte) {
	if text = bytes.TrimLeft(text, " \t"); len(text) == 0 || text[0] != '[' && text[0] != '{' {
		return 0, nil
	}
	return text[0], bytes.TrimLeftFunc(text[1:], IsSpace)
}
