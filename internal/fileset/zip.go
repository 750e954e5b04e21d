package fileset

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"warpath/internal/textfile"
	"warpath/internal/war"
)

const (
	zipMagic      = "PK\x03\x04"
	emptyZipMagic = "PK\x05\x06"

	// maxZipDirectory bounds a zip's list of files, which archive/zip reads whole.
	// It has room for MaxFiles long names and for the hidden twins that macOS adds.
	maxZipDirectory = 8 << 20

	// maxPipedZip bounds a zip that has to be held in memory.
	maxPipedZip = 128 << 20
)

var errLongDirectory = fmt.Errorf("%w, and a zip's list of them %d MiB", ErrTooManyFiles, maxZipDirectory>>20)

// walkZip visits the files in a zip. stream reads the same bytes as file, from the start.
func walkZip(name string, file, stream io.Reader, visit visitor) error {
	data, size, err := randomAccess(file, stream)
	if err != nil {
		return err
	}
	limited := &limitedReaderAt{data, maxZipDirectory}
	archive, err := zip.NewReader(limited, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // cleanName makes such a path harmless
		return zipError(err)
	}
	limited.left = math.MaxInt64

	var entries []*zip.File
	for _, entry := range archive.File {
		isFolder := strings.HasSuffix(entry.Name, "/") || strings.HasSuffix(entry.Name, `\`) || CleanName(entry.Name) == ""
		switch name := CleanName(entry.Name); {
		case name == "[Content_Types].xml" || name == "META-INF/manifest.xml":
			return &textfile.Error{Err: errors.New("this is an Excel workbook or another office file, and not text; save the sheet as CSV")}
		case isFolder || slices.ContainsFunc(strings.Split(name, "/"), isHidden):
		case entry.Flags&1 != 0:
			return &textfile.Error{Err: errors.New("the zip has a password; unpack it first")}
		case entry.CompressedSize64 > uint64(size): // files that share their data could keep a core busy for days
			return zipError(errors.New("its files take more room than it has"))
		case len(entries) == MaxFiles:
			return &textfile.Error{Err: ErrTooManyFiles}
		default:
			size -= int64(entry.CompressedSize64)
			entries = append(entries, entry)
		}
	}
	sortByName(entries, func(entry *zip.File) string { return entry.Name })
	for _, entry := range entries {
		if err := visitEntry(entry, path.Join(name, CleanName(entry.Name)), visit); err != nil {
			return err
		}
	}
	return nil
}

func visitEntry(entry *zip.File, name string, visit visitor) error {
	content, err := entry.Open()
	if err != nil {
		return InFile(name, zipError(err))
	}
	defer content.Close()
	err = visit(name, false, content)
	if failure, ok := errors.AsType[*textfile.ReadError](err); ok {
		return InFile(name, zipError(failure.Err))
	}
	return err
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
	if _, onDisk := errors.AsType[*fs.PathError](err); onDisk {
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

// Pack writes the files of an input as one zip that reads as they do.
func Pack(w io.Writer, files []File) error {
	archive := zip.NewWriter(w)
	err := Walk(files, func(name string, _ bool, content io.Reader) error {
		// A hidden folder that the user named, or that a path leads through, hides nothing.
		parts := strings.Split(CleanName(name), "/")
		for i, part := range parts {
			if isHidden(part) {
				parts[i] = "_" + part
			}
		}
		entry, err := archive.Create(strings.Join(parts, "/"))
		if err == nil {
			_, err = io.Copy(entry, content)
		}
		return err
	})
	if err != nil {
		return err
	}
	return archive.Close()
}
