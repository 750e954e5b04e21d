package api

import (
	"bufio"
	"context"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/textproto"
)

// File is one of the files of a test set or of an import.
type File struct {
	Name string // its path, with slashes

	// Open gives the content from its start. It is called when the file's turn
	// comes, and again if the service was busy and the request is repeated.
	Open func() (io.ReadCloser, error)
}

// CheckOptions say how to read a test set.
type CheckOptions struct {
	Layout Layout // by default, detected
	Suits  string // read playing cards, with the suits in this order
}

func (o CheckOptions) request() request {
	return request{method: http.MethodPost, path: "/v1/check", query: query{"layout": string(o.Layout), "suits": o.Suits}}
}

// Check says how the service reads a test set, in any layout or as a zip of files. Nothing is stored.
func (c *Client) Check(ctx context.Context, testSet io.Reader, options CheckOptions) (CheckResult, error) {
	r := options.request()
	r.body = testSet
	return call[CheckResult](ctx, c, r)
}

// CheckFiles is [Client.Check] for files that make one test set.
func (c *Client) CheckFiles(ctx context.Context, files []File, options CheckOptions) (CheckResult, error) {
	r := options.request()
	r.files = files
	return call[CheckResult](ctx, c, r)
}

// setForm makes files the body of a request. They are opened one at a time, as the body is read.
func setForm(req *http.Request, files []File) {
	frame := multipart.NewWriter(nil)
	req.Header.Set("Content-Type", frame.FormDataContentType())
	req.GetBody = func() (io.ReadCloser, error) {
		body, w := io.Pipe() // net/http always closes a body, which ends the writing
		go func() { w.CloseWithError(writeForm(w, frame.Boundary(), files)) }()
		return body, nil
	}
}

func writeForm(w io.Writer, boundary string, files []File) error {
	buffer := bufio.NewWriterSize(w, 64<<10)
	form := multipart.NewWriter(buffer)
	if err := form.SetBoundary(boundary); err != nil {
		return err
	}
	for _, file := range files {
		if err := file.writeTo(form); err != nil {
			return err
		}
	}
	return errors.Join(form.Close(), buffer.Flush())
}

func (f File) writeTo(form *multipart.Writer) error {
	content, err := f.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	// Unlike CreateFormFile, this carries any name unchanged, even one with control characters.
	disposition := mime.FormatMediaType("form-data", map[string]string{"name": "file", "filename": f.Name})
	part, err := form.CreatePart(textproto.MIMEHeader{"Content-Disposition": {disposition}})
	if err != nil {
		return err
	}
	_, err = io.Copy(part, content)
	return err
}
