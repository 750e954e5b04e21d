package server

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"os"
	"path"
	"strings"

	"github.com/klauspost/compress/gzip"

	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/job"
	"warpath/internal/war"
)

const (
	fileField = "file"

	// formAllowance is the bytes that a body may have beyond its file's limit, for a form's frame and options.
	formAllowance = 64 << 10

	// maxFieldBytes is more than any valid option takes.
	maxFieldBytes = 4 << 10
)

// upload is a request's files, received in full, and the request's options.
type upload struct {
	spool   // the files, end to end
	parts   []part
	options *options
}

// part is one file of an upload.
type part struct {
	name string
	size int64
}

// files lists the files, which can be read until the upload is closed.
func (u *upload) files() []fileset.File {
	files, start := make([]fileset.File, len(u.parts)), int64(0)
	for i, p := range u.parts {
		content := sectionFile{io.NewSectionReader(u, start, p.size)}
		files[i] = fileset.File{Name: p.name, Open: func() (io.ReadCloser, error) { return content, nil }}
		start += p.size
	}
	if len(files) == 1 {
		files[0].Name = "" // a message need not say which
	}
	return files
}

type sectionFile struct{ *io.SectionReader }

func (sectionFile) Close() error { return nil }

func (u *upload) addFile(name string, content io.Reader) error {
	if len(u.parts) == fileset.MaxFiles {
		return fileset.ErrTooManyFiles
	}
	size, err := io.Copy(&u.spool, content)
	u.parts = append(u.parts, part{name: name, size: size})
	return err
}

// fileName is a part's file name with its folders, which Part.FileName drops.
func fileName(p *multipart.Part) (string, error) {
	const longest = 1 << 10
	_, parameters, _ := mime.ParseMediaType(p.Header.Get("Content-Disposition"))
	if len(parameters["filename"]) > longest {
		return "", job.Errorf(job.Invalid, "a file's name may have %d bytes", longest)
	}
	return strings.Clone(parameters["filename"]), nil
}

// receive takes a request's body, raw or as a form. The fields of a form join
// the options, where the query has not set them. Close the upload after use.
func (s *Server) receive(w http.ResponseWriter, r *http.Request, given *options, limit int64) (*upload, error) {
	if r.ContentLength > limit+formAllowance {
		return nil, bodyTooLarge(limit)
	}
	file := &upload{options: given}
	if err := file.fill(r.Header, newPacedBody(w, r, s.limits.patience), limit+formAllowance); err != nil {
		file.close()
		return nil, explainUpload(err, limit)
	}
	return file, nil
}

func (u *upload) fill(header http.Header, body io.Reader, limit int64) error {
	body = http.MaxBytesReader(nil, io.NopCloser(body), limit)
	switch encoding := strings.ToLower(header.Get("Content-Encoding")); encoding {
	case "", "identity":
	case "gzip", "x-gzip":
		unpacked, err := gzip.NewReader(body)
		if err != nil {
			return err
		}
		body = http.MaxBytesReader(nil, unpacked, limit)
	default:
		return refuse(http.StatusUnsupportedMediaType, "the content encoding is %.40q, and only gzip is supported", encoding)
	}

	// Only a form's content type means anything: curl sends any file as a URL-encoded form.
	kind, parameters, _ := mime.ParseMediaType(header.Get("Content-Type"))
	if kind != "multipart/form-data" {
		return u.addFile("", body)
	}
	if err := u.fillFromForm(multipart.NewReader(body, parameters["boundary"])); err != nil {
		return err
	}
	// Only at the end of the body is gzip's checksum tested, and a client that leaves noticed.
	_, err := io.Copy(io.Discard, body)
	return err
}

func (u *upload) fillFromForm(form *multipart.Reader) error {
	seen := map[string]bool{}
	for {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // a form that is cut short wraps io.EOF
			break
		} else if err != nil {
			return err
		}
		name := part.FormName()
		switch {
		case name == fileField:
			var path string
			if path, err = fileName(part); err == nil {
				err = u.addFile(path, part)
			}
		case seen[name]:
			return job.Errorf(job.Invalid, "the form has the field %q twice", name)
		case part.FileName() != "":
			return job.Errorf(job.Invalid, "the form's file is in the field %.40q, and must be in %q", name, fileField)
		default:
			err = u.addField(name, part)
		}
		if err != nil {
			return err
		}
		seen[name] = true
	}
	if !seen[fileField] {
		return job.Errorf(job.Invalid, "the form has no field %q", fileField)
	}
	return nil
}

func (u *upload) addField(name string, part io.Reader) error {
	if err := u.options.known(name); err != nil {
		return err
	}
	value, err := io.ReadAll(io.LimitReader(part, maxFieldBytes+1))
	if len(value) > maxFieldBytes {
		return job.Errorf(job.Invalid, "the form's field %q is too long", name)
	}
	u.options.fallBack(name, string(value))
	return err
}

// explainUpload gives a failure to receive a body its status.
func explainUpload(err error, limit int64) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return bodyTooLarge(limit)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return refuse(http.StatusRequestTimeout, "the request's body arrived too slowly")
	}
	if _, ours := errors.AsType[spoolError](err); ours || job.CodeOf(err) != job.Internal {
		return err
	}
	return job.Errorf(job.Malformed, "the request's body cannot be read: %w", err)
}

func bodyTooLarge(limit int64) error {
	return fmt.Errorf("%w: the body may have %d MiB, after decompression", war.ErrTooLarge, limit>>20)
}

// testSet is a test set in memory. Call release when it is no longer used.
type testSet struct {
	deals.Set
	fileName string // empty unless the body is a form with one file
	release  func()
}

// receiveTestSet receives and reads the test set in a request's body.
//
// A few bytes of gzip, or a recipe, can stand for the largest set. So reading
// takes the room of the largest, and gives back what the set turns out not to need.
func (s *Server) receiveTestSet(w http.ResponseWriter, r *http.Request, given *options) (testSet, error) {
	file, err := s.receive(w, r, given, deals.MaxBytes)
	if err != nil {
		return testSet{}, err
	}
	defer file.close()
	layout := option(given, "layout", deals.ParseLayout, deals.Detect)
	chosen, err := given.job()
	if err = cmp.Or(given.err, err); err != nil {
		return testSet{}, err
	}

	if err := s.cards.enter(r.Context(), war.MaxSetCards); err != nil {
		return testSet{}, err
	}
	held := 0
	defer func() { s.cards.leave(war.MaxSetCards - held) }()
	set, err := deals.Read(file.files(), layout, chosen)
	if err != nil {
		return testSet{}, err
	}
	_, _, held = set.Cards()
	received := testSet{Set: set, release: func() { s.cards.leave(held) }}
	if len(file.parts) == 1 {
		_, received.fileName = path.Split(file.parts[0].name)
	}
	return received, nil
}
