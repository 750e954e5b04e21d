package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"unicode/utf8"

	"warpath/internal/job"
)

func (s *Server) editJob(w http.ResponseWriter, r *http.Request, given *options) error {
	fields, err := readFields(w, r)
	if err != nil {
		return err
	}
	if err := given.add(fields); err != nil {
		return err
	}
	changes, err := given.job()
	if err != nil {
		return err
	}
	var name *string // here alone an empty option means something: no name
	if _, named := given.values["name"]; named {
		name = &changes.Name
	} else if changes.Priority == 0 {
		return job.Errorf(job.Invalid, "nothing to change; give name or priority")
	}
	return s.changeJob(w, r, "job edited", func(ctx context.Context, id job.ID) (job.Job, error) {
		return s.Store.Edit(ctx, id, name, changes.Priority)
	})
}

// readFields reads a body that holds only options: a JSON object, whatever its content type, or either kind of form.
func readFields(w http.ResponseWriter, r *http.Request) (url.Values, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, formAllowance))
	if len(body) == formAllowance && err != nil {
		return nil, job.Errorf(job.TooLarge, "the body holds only options, and may have %d KiB", formAllowance>>10)
	}
	var fields url.Values
	switch kind, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); {
	case err != nil || len(bytes.TrimSpace(body)) == 0:
	case kind == "multipart/form-data":
		fields, err = formFields(multipart.NewReader(bytes.NewReader(body), parameters["boundary"]))
	case kind == "application/json" || bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")):
		return jsonFields(body)
	default:
		fields, err = url.ParseQuery(string(bytes.TrimRight(body, "\r\n")))
	}
	if err != nil {
		return nil, job.Errorf(job.Malformed, "the request's body cannot be read: %w", err)
	}
	return fields, nil
}

func formFields(parts *multipart.Reader) (url.Values, error) {
	form, err := parts.ReadForm(formAllowance) // which holds all of it, so no file is made
	if err != nil {
		return nil, err
	}
	if len(form.File) > 0 {
		return nil, errors.New("this route takes no file")
	}
	return form.Value, nil
}

func jsonFields(body []byte) (url.Values, error) {
	var object map[string]json.RawMessage
	if err := json.Unmarshal(body, &object); err != nil || !utf8.Valid(body) {
		return nil, job.Errorf(job.Malformed, `the body must be a JSON object in UTF-8, such as {"priority": 30}`)
	}
	fields := url.Values{}
	for name, value := range object {
		var text string // null leaves it empty
		var number json.Number
		if json.Unmarshal(value, &text) != nil && json.Unmarshal(value, &number) != nil {
			return nil, job.Errorf(job.Invalid, "the field %.40q must be a string or a number", name)
		}
		fields.Set(name, text+string(number))
	}
	return fields, nil
}
