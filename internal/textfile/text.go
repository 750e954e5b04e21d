package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"

	"warpath/internal/war"
)

var ErrNotText = errors.New("this is not text in UTF-8 or UTF-16; unpack it, or save it as plain text or CSV")

// decode returns the text of a file as UTF-8 with "\n" at the ends of lines.
func (s *Source) decode(r io.Reader, limit int64) io.Reader {
	data := bufio.NewReader(&meter{s, r, &s.used.packed, limit, func(err error) error { return &ReadError{Err: err} }})
	var plain io.Reader = data
	if head, _ := data.Peek(2); string(head) == "\x1F\x8B" {
		unpacked, err := gzip.NewReader(data)
		if err != nil {
			_ = s.fail(damagedGzip(err)) // and the meter below reads no further
		}
		plain = unpacked
	}
	data = bufio.NewReader(&meter{s, plain, &s.used.bytes, limit, damagedGzip})

	head, _ := data.Peek(4) // the meter has kept any error
	decoder := utf16.BOMOverride(transform.Nop)
	switch {
	case string(head) == "\xFF\xFE\x00\x00", string(head) == "\x00\x00\xFE\xFF":
		decoder = utf32.UTF32(utf32.BigEndian, utf32.UseBOM).NewDecoder()
	case len(head) > 1 && head[0] == 0 && head[1] != 0: // the empty half of the first character
		decoder = utf16.UTF16(utf16.BigEndian, utf16.UseBOM).NewDecoder()
	case len(head) > 1 && head[0] != 0 && head[1] == 0:
		decoder = utf16.UTF16(utf16.LittleEndian, utf16.UseBOM).NewDecoder()
	}
	return &newlineReader{r: transform.NewReader(data, decoder)}
}

func damagedGzip(err error) error {
	return fmt.Errorf("%w gzip data, damaged or cut short: %w", ErrMalformed, err)
}

// meter counts bytes against a limit, and gives the source the first failure. That
// explains whatever the decoders above make of a text that stops short.
type meter struct {
	src     *Source
	r       io.Reader
	used    *int64
	limit   int64
	explain func(error) error
}

func (m *meter) Read(p []byte) (int, error) {
	if m.src.Err != nil {
		return 0, m.src.Err
	}
	n, err := m.r.Read(p)
	if *m.used += int64(n); *m.used > m.limit {
		return 0, m.src.fail(fmt.Errorf("%w: the input may have %d MiB, after decompression", war.ErrTooLarge, m.limit>>20))
	}
	if err != nil && !atEnd(err) {
		err = m.src.fail(m.explain(err))
	}
	return n, err
}

// newlineReader turns "\r\n" and "\r" into "\n".
type newlineReader struct {
	r       io.Reader
	afterCR bool
}

func (l *newlineReader) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	if !l.afterCR && bytes.IndexByte(p[:n], '\r') < 0 {
		return n, err
	}
	kept := p[:0]
	for _, char := range p[:n] {
		if char == '\r' {
			kept = append(kept, '\n')
		} else if char != '\n' || !l.afterCR {
			kept = append(kept, char)
		}
		l.afterCR = char == '\r'
	}
	return len(kept), err
}

// atEnd reports whether err is the orderly end of a stream, and does not just wrap it.
func atEnd(err error) bool { return err == io.EOF } //nolint:errorlint // io.Reader returns io.EOF itself

func IsText(line []byte) bool { return utf8.Valid(line) && !bytes.ContainsFunc(line, isControl) }

func isControl(char rune) bool { return unicode.IsControl(char) && !unicode.IsSpace(char) }

// IsSpace also covers the invisible marks that web pages and joined files leave behind.
func IsSpace(char rune) bool { return unicode.IsSpace(char) || char == '\uFEFF' || char == '\u200B' }
