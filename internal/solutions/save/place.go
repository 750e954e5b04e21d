package save

import (
	"archive/zip"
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
	"time"

	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/safefile"
	"warpath/internal/textfile"
)

// place is a file on the disk, and the cases that go in it.
type place struct {
	path   string
	parts  []deals.Part // one, unless it is a zip
	zipped bool
	folder string // the output, if that is a folder
}

// InFiles reports whether the path is a folder or a zip, which gets a file for each of a test set's.
func (t Target) InFiles() bool { return t.isFolder() || t.isZip() }

func (t Target) isFolder() bool { return t.Path != "" && os.IsPathSeparator(t.Path[len(t.Path)-1]) }

func (t Target) isZip() bool { return strings.EqualFold(filepath.Ext(t.Path), ".zip") }

// IsStream reports whether the output is standard output, a pipe or a device.
func (t Target) IsStream() bool { return t.IsStdout() || safefile.IsStream(t.Path) }

// IsStdout reports whether the output is standard output.
func (t Target) IsStdout() bool { return t.Path == "" || t.Path == "-" }

func (t Target) stream(write func(io.Writer) error) error {
	if t.IsStdout() {
		return safefile.Buffered(t.Stdout(), write)
	}
	return safefile.Write(t.Path, 0o666, write)
}

// places lists the files that the cases go to, or none for a stream. In a folder or
// a zip, the cases of a test set that is a single file go under name, or the fallback if that does not suit.
func (t Target) places(cases []job.NamedDeal, name, fallback string) ([]place, error) {
	if t.IsStream() {
		return nil, nil
	}
	places := []place{{path: t.Path, parts: []deals.Part{{Cases: len(cases)}}, zipped: t.isZip()}}
	if t.InFiles() {
		if !isPlainName(name) {
			name = fallback
		}
		parts := deals.Parts(cases)
		for i := range parts {
			if parts[i].File = cmp.Or(parts[i].File, name); !isPlainName(parts[i].File) {
				return nil, fmt.Errorf("cannot write %q into %s: it would be hidden, or outside it; give -o a file", parts[i].File, t.Path)
			}
		}
		if places[0].parts = parts; t.isFolder() {
			places = nil
			for _, part := range parts {
				places = append(places, place{path: filepath.Join(t.Path, part.File), parts: []deals.Part{part}, folder: t.Path})
			}
		}
	}
	return places, t.refuseInputs(places)
}

// isPlainName reports whether a name, which may come from a server, leads only downward and hides nothing.
func isPlainName(name string) bool {
	return filepath.IsLocal(name) && path.Clean(name) == name && !strings.Contains("/"+name, "/.") && !strings.Contains(name, `\`)
}

func (t Target) refuseInputs(places []place) error {
	bySize := map[int64][]fs.FileInfo{} // which spares comparing each with each
	for _, input := range t.Inputs {
		bySize[input.Size()] = append(bySize[input.Size()], input)
	}
	for _, p := range places {
		info, err := os.Stat(p.path)
		if err == nil && slices.ContainsFunc(bySize[info.Size()], func(input fs.FileInfo) bool { return os.SameFile(info, input) }) {
			return p.refuse("it is an input, and an input is never overwritten")
		}
	}
	return nil
}

func (p place) refuse(why string) error {
	return fmt.Errorf("cannot write %s: %s", textfile.Printable(p.path), why)
}

// prepare makes the folders of the places, and checks that each can be written.
func prepare(places []place) error {
	for _, p := range places {
		if err := p.makeFolder(); err != nil {
			return err
		}
		if err := safefile.Check(p.path); err != nil {
			return err
		}
	}
	return nil
}

// makeFolder makes the way to a file of a folder, unless a link would lead it outside.
func (p place) makeFolder() error {
	if p.folder == "" {
		return nil
	}
	if err := os.MkdirAll(p.folder, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(p.folder)
	if err != nil {
		return err
	}
	defer root.Close()
	name := p.parts[0].File
	switch info, err := root.Stat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return root.MkdirAll(path.Dir(name), 0o777)
	case err != nil:
		return p.refuse(err.Error())
	case !info.Mode().IsRegular():
		return p.refuse("it is not a plain file")
	}
	return nil
}

// write replaces the file with what encode makes of its parts.
func (p place) write(encode func(io.Writer, deals.Part) error) error {
	if err := p.makeFolder(); err != nil {
		return err
	}
	return safefile.Write(p.path, 0o666, func(w io.Writer) error {
		if !p.zipped {
			return encode(w, p.parts[0])
		}
		archive := zip.NewWriter(w)
		for _, part := range p.parts {
			entry, err := archive.CreateHeader(&zip.FileHeader{Name: part.File, Method: zip.Deflate, Modified: time.Now()})
			if err != nil {
				return err
			}
			if err := encode(entry, part); err != nil {
				return err
			}
		}
		return archive.Close()
	})
}
