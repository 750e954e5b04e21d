package fileset

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"warpath/internal/textfile"
	"warpath/internal/war"
)

// MaxFiles is the most files in one input, with those in its zips.
const MaxFiles = 20_000

// ErrTooManyFiles reports an input with more than MaxFiles files.
var ErrTooManyFiles = fmt.Errorf("%w: the input may have %d files", war.ErrTooLarge, MaxFiles)

// File is a file of an input.
type File struct {
	Name     string // its path, with slashes; empty if it has none
	InFolder bool   // it is one of a folder's, even if it is the only one
	Open     func() (io.ReadCloser, error)
}

// List returns the file at a path, or those in and below a folder that are not hidden.
func List(root string) ([]File, error) {
	onDisk := func(name string, inFolder bool) File {
		return File{Name: filepath.ToSlash(name), InFolder: inFolder, Open: func() (io.ReadCloser, error) { return os.Open(name) }}
	}
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []File{onDisk(root, false)}, nil //nolint:nilerr // opening it gives the error
	}
	var files []File
	root = filepath.Clean(root) + string(filepath.Separator) // which follows a link to a folder
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == root:
			return err
		case isHidden(entry.Name()) && entry.IsDir():
			return filepath.SkipDir
		case isHidden(entry.Name()) || entry.IsDir():
			return nil
		case len(files) == MaxFiles:
			return ErrTooManyFiles
		}
		if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not a plain file", name)
		}
		files = append(files, onDisk(name, true))
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("the folder %s has no files", root)
	}
	return files, err
}

// isHidden reports whether a file or folder is one that systems leave among a user's own.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || name == "__MACOSX" || strings.EqualFold(name, "Thumbs.db") || strings.EqualFold(name, "desktop.ini")
}

// visitor reads a file. It is alone if it is the whole input, and not in a folder or a zip.
type visitor func(name string, alone bool, content io.Reader) error

// Walk visits the files in natural order, and in the place of a zip those that it holds.
// A *Error comes back with the name of its file.
func Walk(files []File, visit visitor) error {
	alone := len(files) == 1 && !files[0].InFolder
	if !alone {
		files = slices.DeleteFunc(slices.Clone(files), func(f File) bool { return f.Name != "" && isHidden(path.Base(f.Name)) })
		sortByName(files, func(f File) string { return f.Name })
	}
	visited := 0
	counting := func(name string, alone bool, content io.Reader) error {
		if visited++; visited > MaxFiles {
			return &textfile.Error{Err: ErrTooManyFiles}
		}
		return InFile(name, visit(name, alone, content))
	}
	for _, file := range files {
		if err := open(file, alone, counting); err != nil {
			return InFile(file.Name, err)
		}
	}
	if visited == 0 {
		return &textfile.Error{Err: errors.New("there are no files, or only hidden ones")}
	}
	return nil
}

func open(file File, alone bool, visit visitor) error {
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	buffered := bufio.NewReader(content)
	head, err := buffered.Peek(len(zipMagic))
	switch {
	case string(head) == zipMagic || string(head) == emptyZipMagic:
		return walkZip(file.Name, content, buffered, visit)
	case err != nil && !errors.Is(err, io.EOF):
		return err
	}
	return visit(file.Name, alone, buffered)
}

// InFile gives a fault in the content the name of its file, unless it has one.
func InFile(name string, err error) error {
	fault, inContent := errors.AsType[*textfile.Error](err)
	if !inContent || fault.File != "" {
		return err
	}
	if direct, ok := err.(*textfile.Error); ok { //nolint:errorlint // one that is wrapped keeps the words around it
		named := *direct
		named.File = textfile.Printable(name)
		return &named
	}
	return &textfile.Error{File: textfile.Printable(name), Err: err}
}

// sortByName puts files in the natural order of their clean names.
func sortByName[F any](files []F, nameOf func(F) string) {
	clean := make(map[string]string, len(files))
	for _, file := range files {
		clean[nameOf(file)] = CleanName(nameOf(file))
	}
	slices.SortStableFunc(files, func(a, b F) int { return compareNatural(clean[nameOf(a)], clean[nameOf(b)]) })
}

// compareNatural orders names with each run of digits as its number, so 2 comes before 10.
func compareNatural(a, b string) int {
	for x, y := a, b; x != "" || y != ""; {
		var p, q string
		p, x = cutPiece(x)
		q, y = cutPiece(y)
		order := strings.Compare(p, q)
		if startsWithDigit(p) && startsWithDigit(q) {
			p, q = strings.TrimLeft(p, "0"), strings.TrimLeft(q, "0")
			order = cmp.Or(cmp.Compare(len(p), len(q)), strings.Compare(p, q))
		}
		if order != 0 {
			return order
		}
	}
	return strings.Compare(a, b)
}

// cutPiece cuts off a run of digits, or one other byte.
func cutPiece(name string) (piece, rest string) {
	size := max(len(name)-len(strings.TrimLeft(name, "0123456789")), min(len(name), 1))
	return name[:size], name[size:]
}

func startsWithDigit(text string) bool { return text != "" && text[0]-'0' <= 9 }

// CleanName makes a file's path into text that leads only downward. A byte that
// is not text becomes %XX, which keeps two such names apart.
func CleanName(name string) string {
	var text strings.Builder
	for rest := path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))[1:]; rest != ""; {
		char, size := utf8.DecodeRuneInString(rest)
		if char == 0 || char == utf8.RuneError && size == 1 {
			fmt.Fprintf(&text, "%%%02X", rest[0])
		} else {
			text.WriteString(rest[:size])
		}
		rest = rest[size:]
	}
	return text.String()
}
