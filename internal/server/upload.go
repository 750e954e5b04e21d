package server

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/klauspost/compress/gzip"

	"warpath/api"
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

	maxNameBytes = 1 << 10
)

// upload is a request's files, received in full, and the request's options.
type upload struct {
	spool   *spool // the files, end to end
	files   []fileset.File
	options *options
}

// addFile keeps a file, named by the Content-Disposition of its part or its request.
func (u *upload) addFile(disposition string, content io.Reader) error {
	_, parameters, _ := mime.ParseMediaType(disposition) // Part.FileName would drop the folders
	switch {
	case len(u.files) == fileset.MaxFiles:
		return fileset.ErrTooManyFiles
	case len(parameters["filename"]) > maxNameBytes:
		return job.Errorf(job.Invalid, "a file's name may have %d bytes", maxNameBytes)
	}
	open, err := u.spool.add(content)
	u.files = append(u.files, fileset.File{Name: strings.Clone(parameters["filename"]), Open: open})
	return err
}

// name is the name of the only file, without its folders.
func (u *upload) name() string {
	name := u.files[0].Name
	if len(u.files) > 1 || name == "-" { // which is curl's standard input
		return ""
	}
	return name[strings.LastIndexAny(name, `/\`)+1:]
}

// receive takes a request's body, raw or as a form. The fields of a form join
// the options, where the query has not set them. Close the upload's spool after use.
func (s *Server) receive(w http.ResponseWriter, r *http.Request, given *options, limit int64) (*upload, error) {
	if r.ContentLength > limit+formAllowance {
		return nil, bodyTooLarge(limit)
	}
	spool, err := newSpool()
	if err != nil {
		return nil, err
	}
	file := &upload{spool: spool, options: given}
	if err := file.fill(r.Header, newPacedBody(w, r, s.limits.patience), limit+formAllowance); err != nil {
		spool.close()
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
		return u.addFile(header.Get("Content-Disposition"), body)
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
		switch name := part.FormName(); {
		case name == fileField:
			err = u.addFile(part.Header.Get("Content-Disposition"), part)
		case seen[name]:
			return job.Errorf(job.Invalid, "the form has the field %q twice", name)
		case part.FileName() != "":
			return job.Errorf(job.Invalid, "the form's file is in the field %.40q, and must be in %q", name, fileField)
		default:
			seen[name], err = true, u.addField(name, part)
		}
		if err != nil {
			return err
		}
	}
	if len(u.files) == 0 {
		return job.Errorf(job.Invalid, "the form has no field %q", fileField)
	}
	return nil
}

func (u *upload) addField(name string, part io.Reader) error {
	value, err := io.ReadAll(io.LimitReader(part, maxFieldBytes+1))
	if err == nil && len(value) > maxFieldBytes {
		err = job.Errorf(job.Invalid, "the form's field %q is too long", name)
	}
	return cmp.Or(u.options.add(url.Values{name: {string(value)}}), err)
}

// explainUpload gives a failure to receive a body its status.
func explainUpload(err error, limit int64) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return bodyTooLarge(limit)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return refuse(http.StatusRequestTimeout, "the request's body arrived too slowly")
	}
	if _, ours := errors.AsType[*api.Problem](err); ours || job.CodeOf(err) != job.Internal {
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
	name    string // of its file or its folder, if that is known
	release func()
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
	defer file.spool.close()
	layout := option(given, "layout", job.OneOf(deals.Layouts()...), deals.Detect)
	folder := option(given, "folder", parseText, "")
	chosen, err := given.job()
	if err = cmp.Or(given.err, err); err != nil {
		return testSet{}, err
	}

	if err := s.cards.enter(r.Context(), war.MaxSetCards); err != nil {
		return testSet{}, err
	}
	held := 0
	defer func() { s.cards.leave(war.MaxSetCards - held) }()
	for i := range file.files {
		file.files[i].InFolder = folder != ""
	}
	set, err := deals.Read(file.files, layout, chosen)
	if err != nil {
		return testSet{}, err
	}
	_, _, held = set.Cards()
	return testSet{Set: set, name: job.NameOfFile(cmp.Or(folder, file.name(), set.Folder)), release: func() { s.cards.leave(held) }}, nil
}

func (s *Server) check(w http.ResponseWriter, r *http.Request, given *options) error {
	set, err := s.receiveTestSet(w, r, given)
	if err != nil {
		return err
	}
	result := set.Summary()
	set.release() // before a slow client gets its reply
	return reply(w, result)
}
