package textfile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// NoValue is the kind of the next token at the end of the file, or at a fault.
const NoValue jsontext.Kind = 0

// Tokens reads JSON for a caller that knows what must come next. It is also the
// io.Reader below its decoder, which it feeds no more than a line at a time, so as to
// know the line of a fault, to pass over comments, and to bound each token.
type Tokens struct {
	*jsontext.Decoder
	Src *Source

	ended                       bool // whether the line has been read to its end
	inString, escaped, inRemark bool
	run                         int // bytes since the last value or name ended
}

func NewTokens(src *Source) *Tokens {
	t := &Tokens{Src: src, ended: true}
	// Names are matched in any letter case, and text that is not UTF-8 is no fault of syntax.
	t.Decoder = jsontext.NewDecoder(t, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return t
}

func (t *Tokens) Read(p []byte) (n int, err error) {
	for n < min(len(p), 1<<12) {
		char, err := t.Src.r.ReadByte()
		if err != nil {
			return n, err
		}
		if t.ended {
			t.Src.Line++
		}
		switch t.ended = char == '\n'; {
		case t.inString:
			t.inString, t.escaped = t.escaped || char != '"', !t.escaped && char == '\\'
		case t.inRemark || char == '#':
			t.inRemark, char = !t.ended, ' '
		case char == '"':
			t.inString = true
		case char == ',' || char == ':' || char == ']' || char == '}':
			t.run = 0
		case char >= utf8.RuneSelf: // perhaps a no-break space, or the byte order mark of a second file
			_ = t.Src.r.UnreadByte() // which cannot fail after a read
			if wide, _, _ := t.Src.r.ReadRune(); IsSpace(wide) {
				char = ' '
			}
		}
		if t.run++; t.run > maxLine {
			return n, t.Src.fail(Locate(t.Src.Line, 0, errLongLine))
		}
		if p[n], n = char, n+1; t.ended && n > 1 && p[n-2] > ' ' {
			break
		}
	}
	return n, nil
}

// Malformed words an error of the decoder's.
func Malformed(err error) error {
	if err == nil {
		return nil
	}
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

// Mismatch reports that the next value is not what is wanted, or is not JSON.
func (t *Tokens) Mismatch(what, want string) error {
	if _, err := t.ReadToken(); err != nil {
		return Malformed(err)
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
		return Malformed(err)
	}
	return nil
}

// List calls item at each item of a list, to consume it.
func (t *Tokens) List(what string, item func() error) error {
	if !t.Accept('[') {
		return t.Mismatch(what, "a list")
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
		return t.Mismatch(what, "an object")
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

// text consumes a string.
func (t *Tokens) Text(what string) (string, error) {
	if t.PeekKind() != '"' {
		return "", t.Mismatch(what, "a string")
	}
	raw, err := t.ReadValue()
	if err != nil {
		return "", Malformed(err)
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
		return "", t.Mismatch(what, "a string, a number or a boolean")
	}
	raw, err := t.ReadValue()
	if whole, ok := ParseWhole(raw); ok {
		return fmt.Sprint(whole), nil
	}
	return string(raw), Malformed(err)
}

func StartsWithBracket(text []byte) bool {
	for _, char := range text {
		if char != ' ' && char != '\t' {
			return char == '{' || char == '['
		}
	}
	return false
}
