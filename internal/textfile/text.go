package textfile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"warpath/internal/war"
)

// ErrNotText is the fault of a file that is binary, or in an unknown encoding.
var ErrNotText = errors.New("this is not text in UTF-8, or in UTF-16 with a byte order mark; unpack it, or save it as plain text or CSV")

// decode returns the text of a file as UTF-8 with "\n" at the ends of lines.
func (s *Source) decode(r io.Reader) io.Reader {
	data := bufio.NewReader(&meter{s, r, &s.input.packed, Failed})
	var plain io.Reader = data
	if head, _ := data.Peek(2); string(head) == "\x1F\x8B" {
		unpacked, err := gzip.NewReader(data)
		if err != nil {
			s.fail(damagedGzip(err)) // and the meter below reads no further
		}
		plain = unpacked
	}
	plain = &meter{s, plain, &s.input.bytes, damagedGzip}
	return &newlineReader{r: transform.NewReader(plain, utf16.BOMOverride(transform.Nop))}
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
	explain func(error) error
}

func (m *meter) Read(p []byte) (int, error) {
	if m.src.Err != nil {
		return 0, m.src.Err
	}
	n, err := m.r.Read(p)
	if *m.used += int64(n); *m.used > m.src.input.Limit {
		m.src.fail(fmt.Errorf("%w: the input may have %d MiB, after decompression", war.ErrTooLarge, m.src.input.Limit>>20))
	} else if err != nil && !atEnd(err) {
		m.src.fail(m.explain(err))
	}
	return n, cmp.Or(m.src.Err, err)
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

// pieceReader reads the pieces that next returns, until it reports that there are no more.
type pieceReader struct {
	next   func() ([]byte, bool)
	unread []byte
}

func (r *pieceReader) Read(p []byte) (int, error) {
	for len(r.unread) == 0 {
		piece, more := r.next()
		if !more {
			return 0, io.EOF
		}
		r.unread = piece
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

// atEnd reports whether err is the orderly end of a stream, and does not just wrap it.
func atEnd(err error) bool { return err == io.EOF } //nolint:errorlint // io.Reader returns io.EOF itself

// IsText reports whether a line is UTF-8 with no control character.
func IsText(line []byte) bool { return utf8.Valid(line) && !bytes.ContainsFunc(line, isControl) }

func isControl(char rune) bool { return unicode.IsControl(char) && !unicode.IsSpace(char) }

// IsSpace also covers the invisible marks that web pages and joined files leave behind.
func IsSpace(char rune) bool { return unicode.IsSpace(char) || char == '\uFEFF' || char == '\u200B' }
