package fileset

import (
	"bufio"
	"errors"
	"io"
	"path"
	"slices"

	"warpath/internal/textfile"
	"warpath/internal/war"
)

// Set is an input with its zips opened.
type Set struct {
	// Files are in the natural order of their names, with a zip's files in its place.
	// They can be opened until Close: a pipe once, and others any number of times.
	Files []File

	hidden    []File
	held      []io.Closer
	directory int64 // the bytes that the zips' lists of files have taken
}

// Open looks at the start of each file. One that cannot be read fails only when it is opened again,
// since it may be of no interest.
func Open(files []File) (*Set, error) {
	s := new(Set)
	for _, file := range files {
		file.InFolder = !Alone(files)
		if file.hidden || file.InFolder && file.Name != "" && isHidden(path.Base(file.Name)) {
			s.hidden = append(s.hidden, file)
			continue
		}
		err := s.add(file)
		if err != nil {
			file.Open = func() (io.ReadCloser, error) { return nil, err }
			s.Files = append(s.Files, file)
		}
		if len(s.Files) > MaxFiles {
			err = ErrTooManyFiles
		}
		if errors.Is(err, war.ErrTooLarge) {
			s.Close()
			return nil, textfile.Locate(0, 0, err)
		}
	}
	if len(s.Files) == 0 {
		s.Close()
		return nil, &textfile.Error{Err: errors.New("there are no files, or only hidden ones")}
	}
	sortByName(s.Files)
	return s, nil
}

// headSize is enough of a file to tell what kind it is.
const headSize = 512

func (s *Set) add(file File) error {
	content, err := file.Open()
	if err != nil {
		return err
	}
	stream := bufio.NewReaderSize(content, headSize)
	if file.head, err = stream.Peek(headSize); err != nil && !errors.Is(err, io.EOF) {
		content.Close()
		return err
	}
	if isZip(file.head) {
		s.held = append(s.held, content)
		return s.addZip(file.Name, content, stream)
	}
	file.head = slices.Clone(file.head)
	open := file.Open
	if data, ok := content.(io.Seeker); ok && rewinds(data) {
		content.Close() // an input may have more files than a process may hold open
	} else {
		s.held = append(s.held, content)
		file.Open = func() (io.ReadCloser, error) {
			if first := stream; first != nil { // a pipe does not give its head twice
				stream = nil
				return io.NopCloser(first), nil
			}
			return open()
		}
	}
	s.Files = append(s.Files, file)
	return nil
}

func rewinds(data io.Seeker) bool {
	_, err := data.Seek(0, io.SeekStart)
	return err == nil
}

// HidesFiles reports whether the set has hidden files, apart from those that systems leave.
func (s *Set) HidesFiles() bool {
	return slices.ContainsFunc(s.hidden, func(f File) bool { return !litter.MatchString(f.Name) })
}

// Close lets go of the zips and pipes.
func (s *Set) Close() {
	for _, content := range s.held {
		content.Close()
	}
}
