// Package fileset lists the files that a user gives, whether singly, in folders or in
// zips, and puts them in order. It reads from the disk and never writes to it.
package fileset

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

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

	hidden bool   // it or a folder above it is hidden, in the folder or zip that was given
	head   []byte // its first bytes, once it is in a Set
}

// Read opens the file for read. A fault in the content comes back with the file's name.
func (f File) Read(read func(io.Reader) error) error {
	content, err := f.Open()
	if err == nil {
		defer content.Close()
		err = read(content)
	}
	return textfile.InFile(f.Name, textfile.Failed(err))
}

// List returns the file at a path, or those in and below a folder.
func List(root string) ([]File, error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		open := func() (io.ReadCloser, error) { return os.Open(root) }
		return []File{{Name: filepath.ToSlash(root), Open: open}}, nil //nolint:nilerr // opening it gives the error
	}
	var files []File
	root = filepath.Clean(root) + string(filepath.Separator) // which follows a link to a folder
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		hidden := err == nil && name != root && isHidden(entry.Name())
		switch {
		case err != nil || entry.IsDir() && !hidden:
			return textfile.Failed(err)
		case len(files) == MaxFiles:
			return ErrTooManyFiles
		}
		open := func() (io.ReadCloser, error) { return openPlain(name) }
		if files = append(files, File{Name: filepath.ToSlash(name), InFolder: true, Open: open, hidden: hidden}); entry.IsDir() {
			return filepath.SkipDir
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("the folder %s has no files", textfile.Printable(root))
	}
	return files, err
}

// openPlain opens a folder's file. A pipe or a device there could be waited on for ever.
func openPlain(name string) (io.ReadCloser, error) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", textfile.Printable(name))
	}
	return os.Open(name)
}

// isHidden reports whether a file or folder is one that systems leave among a user's own.
func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || name == "__MACOSX" || strings.EqualFold(name, "Thumbs.db") || strings.EqualFold(name, "desktop.ini")
}

// Alone reports whether an input is a single file that was given by its own path.
func Alone(files []File) bool { return len(files) == 1 && !files[0].InFolder }
