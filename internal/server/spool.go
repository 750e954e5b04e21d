package server

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"os"
)

// spool is a temporary file that holds an upload until it is whole, so that a slow
// client ties up a little disk and never the memory that reading a test set takes.
type spool struct {
	file *os.File
	size int64
}

func newSpool() (*spool, error) {
	file, err := os.CreateTemp("", "warpath-upload-")
	if err != nil {
		return nil, cannotSpool(err)
	}
	// A file with no name goes away even if the process is killed. Windows refuses, and close removes it.
	_ = os.Remove(file.Name())
	return &spool{file: file}, nil
}

// add appends content, and returns a way to read it again.
func (s *spool) add(content io.Reader) (open func() (io.ReadCloser, error), err error) {
	start := s.size
	size, err := io.Copy(s, content)
	return func() (io.ReadCloser, error) { return section{io.NewSectionReader(s.file, start, size)}, nil }, err
}

func (s *spool) Write(p []byte) (int, error) {
	n, err := s.file.Write(p)
	if s.size += int64(n); err != nil {
		return n, cannotSpool(err)
	}
	return n, nil
}

func (s *spool) close() {
	s.file.Close()
	os.Remove(s.file.Name())
}

// section can be read at any place, as a zip needs.
type section struct{ *io.SectionReader }

func (section) Close() error { return nil }

// cannotSpool reports a failure of the server's disk, without the file's path.
func cannotSpool(err error) error {
	return refuse(http.StatusServiceUnavailable,
		"the server cannot keep the upload in its folder for temporary files (TMPDIR): %v", cmp.Or(errors.Unwrap(err), err))
}
