package fileset

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/zip"
	"golang.org/x/text/encoding/charmap"

	"warpath/internal/textfile"
	"warpath/internal/war"
)

const (
	// maxZipDirectory bounds the lists of files in an input's zips, which archive/zip reads whole.
	// It has room for MaxFiles long names and for the hidden twins that macOS adds.
	maxZipDirectory = 8 << 20

	// maxPipedZip bounds a zip that has to be held in memory.
	maxPipedZip = 128 << 20
)

var errLongDirectory = fmt.Errorf("%w, and a zip's list of them %d MiB", ErrTooManyFiles, maxZipDirectory>>20)

func isZip(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06"))
}

// addZip adds the files in a zip, or none. stream reads the same bytes as file, from the start.
func (s *Set) addZip(zipName string, file, stream io.Reader) error {
	data, size, err := randomAccess(file, stream)
	if err != nil {
		return err
	}
	limited := &limitedReaderAt{data, maxZipDirectory - s.directory}
	archive, err := zip.NewReader(limited, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // CleanName makes such a path harmless
		return zipError(err)
	}
	s.directory, limited.left = maxZipDirectory-limited.left, math.MaxInt64

	var files []File
	for _, entry := range archive.File {
		name := entry.Name
		if !utf8.ValidString(name) { // as the format says; many programs write UTF-8 without its flag
			name, _ = charmap.CodePage437.NewDecoder().String(name) // which has a character for every byte
		}
		name = CleanName(name)
		member := File{Name: path.Join(zipName, name), InFolder: true, Open: func() (io.ReadCloser, error) { return openMember(entry) }}
		switch {
		case name == "[Content_Types].xml" || name == "META-INF/manifest.xml":
			return &textfile.Error{Err: errors.New("this is an Excel workbook or another office file, and not text; save the sheet as CSV")}
		case name == "" || strings.HasSuffix(entry.Name, "/") || strings.HasSuffix(entry.Name, `\`): // a folder
		case slices.ContainsFunc(strings.Split(name, "/"), isHidden):
			s.hidden = append(s.hidden, member)
		case entry.Flags&1 != 0:
			return &textfile.Error{Err: errors.New("the zip has a password; unpack it first")}
		case entry.CompressedSize64 > uint64(size): // files that share their data could keep a core busy for days
			return zipError(errors.New("its files take more room than it has"))
		case len(files) == MaxFiles:
			return ErrTooManyFiles
		default:
			size -= int64(entry.CompressedSize64)
			_ = member.Read(func(content io.Reader) (err error) { // any failure comes again when the file is read
				member.head, err = io.ReadAll(io.LimitReader(content, headSize))
				return err
			})
			files = append(files, member)
		}
	}
	s.Files = append(s.Files, files...)
	return nil
}

// member is an open file of a zip, whose failures are faults of the zip.
type member struct{ io.ReadCloser }

func openMember(entry *zip.File) (io.ReadCloser, error) {
	content, err := entry.Open()
	return member{content}, zipError(err)
}

func (m member) Read(p []byte) (int, error) {
	n, err := m.ReadCloser.Read(p)
	if errors.Is(err, io.EOF) {
		return n, err
	}
	return n, zipError(err)
}

// randomAccess returns the file itself if it allows that, and a copy in memory of one that is a pipe.
func randomAccess(file, stream io.Reader) (io.ReaderAt, int64, error) {
	if data, ok := file.(interface {
		io.ReaderAt
		io.Seeker
	}); ok {
		if size, err := data.Seek(0, io.SeekEnd); err == nil {
			return data, size, nil
		}
	}
	data, err := io.ReadAll(io.LimitReader(stream, maxPipedZip+1))
	if len(data) > maxPipedZip {
		err = &textfile.Error{Err: fmt.Errorf("%w: a zip in a pipe may have %d MiB", war.ErrTooLarge, maxPipedZip>>20)}
	}
	return bytes.NewReader(data), int64(len(data)), err
}

// zipError tells a damaged zip from a failure to read it.
func zipError(err error) error {
	if err == nil || textfile.Is[*fs.PathError](err) {
		return err
	}
	if errors.Is(err, zip.ErrAlgorithm) {
		err = errors.New("the zip is packed by a method other than deflate; unpack it first")
	} else if !errors.Is(err, war.ErrTooLarge) {
		err = fmt.Errorf("%w zip, damaged or cut short: %w", textfile.ErrMalformed, err)
	}
	return &textfile.Error{Err: err}
}

type limitedReaderAt struct {
	io.ReaderAt
	left int64
}

func (l *limitedReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	if l.left -= int64(len(p)); l.left < 0 {
		return 0, errLongDirectory
	}
	return l.ReaderAt.ReadAt(p, offset)
}
